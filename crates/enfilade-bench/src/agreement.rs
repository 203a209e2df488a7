//! Whether a peer and the engine find the same shots to strike the same ships.
//!
//! Where they differ, brute force in `f64` decides whether the shot was a graze, or met one of the peer's known
//! limits. The engine's own answer is never excused by those.

use enfilade::Mesh;
use enfilade::glam::DVec3;

use crate::recording::{Bodies, Moment, Place, Segment};

/// Metres. A shot is a graze if moving it this far changes what it strikes.
const GRAZE: f64 = 0.05;
/// The most that a few `f32` roundings change a squared distance, as a share of it.
const BLUR: f64 = 4.0 * f32::EPSILON as f64;

/// How a contender's idea of a hit departs from the true one.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    /// Not at all.
    True,
    /// A segment that starts inside a body strikes it only as it leaves, and not at once.
    Hollow,
    /// It squares the distance to a sphere in `f32`, which at 300 km blurs the edge by tens of metres.
    Short,
}

/// The first segment on which the two differ without excuse. `found` is the ship that the peer found for each.
pub fn first_dispute(bodies: &Bodies, moment: &Moment, found: &[Option<u32>], sight: Sight) -> Option<usize> {
    (0..moment.segments.len()).find(|&index| {
        let (ours, theirs) = (moment.struck[index], found[index]);
        let case = Case { bodies, places: &moment.places, segment: moment.segments[index], ships: [ours, theirs] };
        ours != theirs && !(case.allows(ours, Sight::True) && case.allows(theirs, sight))
    })
}

/// One segment, and the ships that it is said to strike.
struct Case<'a> {
    bodies: &'a Bodies,
    places: &'a [Place],
    segment: Segment,
    ships: [Option<u32>; 2],
}

impl Case<'_> {
    /// Whether this is the right answer for the segment, or for one within a graze of it.
    fn allows(&self, answer: Option<u32>, sight: Sight) -> bool {
        let nudges = DVec3::AXES.into_iter().flat_map(|axis| [axis * GRAZE, axis * -GRAZE]);
        let blurs: &[f64] = if sight == Sight::Short { &[0.0, BLUR, -BLUR] } else { &[0.0] };
        let mut tries =
            [DVec3::ZERO].into_iter().chain(nudges).flat_map(|by| blurs.iter().map(move |&blur| (by, blur)));
        tries.any(|(nudge, blur)| {
            let distance = |ship| self.distance_to(ship, self.segment.from.as_dvec3() + nudge, blur, sight);
            let nearest = self.ships.into_iter().flatten().filter_map(distance).reduce(f64::min);
            match answer {
                None => nearest.is_none(),
                Some(ship) => distance(ship).zip(nearest).is_some_and(|(own, nearest)| own <= nearest + GRAZE),
            }
        })
    }

    fn distance_to(&self, ship: u32, from: DVec3, blur: f64, sight: Sight) -> Option<f64> {
        let own = (0..).zip(self.places).filter(|&(body, _)| self.bodies.ship_of(body) == ship);
        let crossings = own.filter_map(|(body, place)| {
            let unturn = place.rotation.as_dquat().normalize().inverse();
            let from = unturn * (from - place.position.as_dvec3());
            let direction = unturn * self.segment.direction.as_dvec3().normalize();
            match self.bodies.instance(body) {
                None => {
                    let radius = f64::from(self.bodies.radii[body as usize]);
                    cross_sphere(radius * radius + blur * from.length_squared(), from, direction)
                }
                Some(instance) => cross_mesh(&self.bodies.meshes[instance.mesh], from, direction),
            }
        });
        crossings
            .map(|Crossing { distance, leaving }| if leaving && sight != Sight::Hollow { 0.0 } else { distance })
            .filter(|&distance| distance <= f64::from(self.segment.length))
            .reduce(f64::min)
    }
}

/// Where an endless ray first crosses a closed surface.
struct Crossing {
    distance: f64,
    leaving: bool,
}

fn cross_sphere(radius_squared: f64, from: DVec3, direction: DVec3) -> Option<Crossing> {
    let middle = -from.dot(direction);
    let half_chord = (radius_squared - (from + direction * middle).length_squared()).sqrt();
    let both = [(middle - half_chord, false), (middle + half_chord, true)];
    both.into_iter().find(|&(distance, _)| distance >= 0.0).map(|(distance, leaving)| Crossing { distance, leaving })
}

fn cross_mesh(mesh: &Mesh, from: DVec3, direction: DVec3) -> Option<Crossing> {
    let crossings = mesh.triangles.iter().filter_map(|face| {
        let [a, b, c] = face.map(|corner| mesh.vertices[corner as usize].as_dvec3() - from);
        let sides = DVec3::from([a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(direction)));
        let through = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
        let distance = a.dot(b.cross(c)) / sides.element_sum();
        (through && distance >= 0.0).then_some(Crossing { distance, leaving: sides.element_sum() > 0.0 })
    });
    crossings.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

#[cfg(test)]
mod tests {
    use enfilade::glam::{Quat, Vec3};

    use super::*;
    use crate::recording::Instance;
    use crate::scenes::capitals;

    /// Whether two answers agree on a 100 m shot along +X, with ship 0 at the origin and ship 1 at x = 30.
    fn agree(bodies: &Bodies, from: [f32; 3], ours: Option<u32>, theirs: Option<u32>, sight: Sight) -> bool {
        let moment = Moment {
            places: [0.0, 30.0].map(|x| Place { position: Vec3::X * x, rotation: Quat::IDENTITY }).to_vec(),
            segments: vec![Segment { from: from.into(), direction: Vec3::X, length: 100.0 }],
            struck: vec![ours],
        };
        first_dispute(bodies, &moment, &[theirs], sight).is_none()
    }

    /// Two ships that are 10 m long from their middles, as spheres and as meshes.
    fn both_shapes() -> [Bodies; 2] {
        let instances = [0, 1].map(|ship| Instance { ship, mesh: capitals::MODELS }).to_vec();
        [
            Bodies { radii: vec![10.0; 2], ..Bodies::default() },
            Bodies { radii: Vec::new(), meshes: capitals::meshes(), instances },
        ]
    }

    #[test]
    fn a_lost_hit_an_invented_one_or_the_wrong_ship_is_a_dispute_on_either_side() {
        for bodies in both_shapes() {
            for (z, right, wrong) in [(9.9, Some(0), None), (10.1, None, Some(0)), (1.0, Some(0), Some(1))] {
                assert!(agree(&bodies, [-50.0, 0.0, z], right, right, Sight::True));
                assert!(!agree(&bodies, [-50.0, 0.0, z], right, wrong, Sight::Hollow));
                assert!(!agree(&bodies, [-50.0, 0.0, z], wrong, right, Sight::Hollow));
            }
        }
    }

    #[test]
    fn a_graze_within_five_centimetres_may_go_either_way() {
        for bodies in both_shapes() {
            for z in [9.96, 10.04] {
                assert!(agree(&bodies, [-50.0, 0.0, z], Some(0), None, Sight::True));
                assert!(agree(&bodies, [-50.0, 0.0, z], None, Some(0), Sight::True));
            }
        }
    }

    #[test]
    fn only_a_hollow_peer_may_miss_a_segment_that_is_wholly_inside() {
        let instances = [0, 1].map(|ship| Instance { ship, mesh: 0 }).to_vec();
        for bodies in [
            Bodies { radii: vec![90.0; 2], ..Bodies::default() },
            Bodies { radii: Vec::new(), meshes: capitals::meshes(), instances },
        ] {
            assert!(agree(&bodies, [-50.0, 1.0, 1.0], Some(0), None, Sight::Hollow));
            assert!(!agree(&bodies, [-50.0, 1.0, 1.0], Some(0), None, Sight::True));
            assert!(!agree(&bodies, [-50.0, 1.0, 1.0], None, Some(0), Sight::Hollow));
        }
    }
}
