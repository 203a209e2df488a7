//! Ships bouncing off each other. Each ship meets at most its earliest contact in a step.

pub(crate) mod pair_cache;

use glam::DVec3;

use self::pair_cache::{Neighbours, PairCache};
use super::hits::{Payload, PendingHit};
use crate::base::math::{box_crossing, sphere_crossing};
use crate::base::{ANY, Path, Purpose, SHIPS_A_JOB, STOP, Span, for_each, math};
use crate::defs::{Catalog, Quadrant};
use crate::protocol::{EventKind, Relation};
use crate::query::{HEAP, Hit, Sphere, View};
use crate::state::{Body, Sim};

/// Damage for each metre a second that the lighter ship's velocity changes by.
const DAMAGE: f64 = 0.4;
/// The fraction of that which a player does to an ally.
const PLAYER_ON_ALLY: f64 = 0.25;
/// Ships that still overlap are parted by this fraction of the smaller's radius.
const CLEARANCE: f64 = 0.2;
/// A ship in a heap is jostled by up to this many of its radii in a step.
const JOSTLE: f64 = 4.0;
/// The most places along its way at which a ship is tried against another's faces.
const MOST_SAMPLES: f64 = 64.0;

/// A ship meeting another. One that is in a heap meets itself, and is only moved by `depth` along `normal`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collision {
    other: usize,
    fraction: f64,
    /// From the other ship toward this one.
    normal: DVec3,
    /// How far they overlap then.
    depth: f64,
}

/// The collision phase's cache, and what it finds.
#[derive(Debug, Default)]
pub(crate) struct Collisions {
    pairs: PairCache,
    /// For each job, the slots of the ships that met something, in order.
    by_job: Vec<Vec<(usize, Collision)>>,
    collisions: Vec<(usize, Collision)>,
}

impl Collisions {
    /// The slots of the ships that met, some of them twice.
    pub fn involved(&self) -> impl Iterator<Item = usize> {
        self.collisions.iter().flat_map(|(slot, collision)| [*slot, collision.other])
    }

    pub fn found_a_heap(&self) -> bool {
        self.collisions.iter().any(|(slot, collision)| *slot == collision.other)
    }
}

/// Finds each ship's earliest contact. A ship that is struck on its faces leaves that to the other.
pub(crate) fn detect(view: &View, Collisions { pairs, by_job, collisions }: &mut Collisions) {
    let collides = |slot: usize| {
        let body = &view.bodies[slot];
        body.systems.collisions
            && body.unit.is_none()
            && body.dock.is_none()
            && !body.jumping
            && !body.transit.intangible
    };
    pairs.update(view, collides);
    let earliest = |slot: usize| {
        let (sphere, mut earliest) = (&view.space.spheres[slot], None::<Collision>);
        let neighbours = pairs.neighbours(slot);
        if neighbours == Neighbours::Nobody || !sphere.is_present() || sphere.has_faces || !collides(slot) {
            return None;
        }
        let mut overlapping = 0;
        let mut try_against = |other: u32| {
            let other = other as usize;
            let collision = (other != slot && view.space.spheres[other].is_present())
                .then(|| meet(view, slot, other))
                .flatten()
                .filter(|collision| collides(other) && is_there(view, slot, collision));
            let is_earlier =
                |new: &Collision| earliest.is_none_or(|old| (new.fraction, new.other) < (old.fraction, old.other));
            earliest = collision.filter(is_earlier).or(earliest);
            let is_peer = 2.0 * view.space.spheres[other].radius >= sphere.radius;
            overlapping += u32::from(is_peer && collision.is_some_and(|collision| collision.fraction == 0.0));
            if overlapping < HEAP { 1.0 } else { STOP }
        };
        if let Neighbours::One(other) = neighbours {
            try_against(other);
        } else {
            let path = Path { start: sphere.start, travel: sphere.travel, radius: sphere.radius, tags: ANY };
            view.space.ships.bvh.along(view.vectors, path, &mut try_against);
        }
        if overlapping >= HEAP {
            let way = view.rng(view.bodies[slot].id, view.step.start, Purpose::Jostle).in_ball();
            let (normal, length) = way.normalize_and_length();
            earliest = Some(Collision { other: slot, fraction: 0.0, normal, depth: length * JOSTLE * sphere.radius });
        }
        Some((slot, earliest?))
    };
    by_job.resize_with(view.bodies.len().div_ceil(SHIPS_A_JOB), Vec::new);
    for_each(view.threads, 1, by_job, |job, found| {
        let slots = job * SHIPS_A_JOB..view.bodies.len().min((job + 1) * SHIPS_A_JOB);
        found.extend(slots.filter_map(earliest));
    });
    collisions.clear();
    by_job.iter_mut().for_each(|found| collisions.append(found));
}

/// Whether neither ship's portal has cut away the place where they meet.
fn is_there(view: &View, slot: usize, collision: &Collision) -> bool {
    let own = &view.space.spheres[slot];
    let at = own.centre_at(collision.fraction) - collision.normal * (own.radius - collision.depth.max(0.0));
    view.bodies[slot].shows(at) && view.bodies[collision.other].shows(at)
}

fn meet(view: &View, slot: usize, other: usize) -> Option<Collision> {
    let (own, theirs) = (&view.space.spheres[slot], &view.space.spheres[other]);
    let (start, travel) = (own.start - theirs.start, own.travel - theirs.travel);
    let (enter, _) = sphere_crossing(start, travel, own.radius + theirs.radius)?;
    if theirs.has_faces {
        return meet_faces(view, own, other);
    }
    let (fraction, apart) = (enter.max(0.0), start + travel * enter.max(0.0));
    let depth = own.radius + theirs.radius - apart.length();
    // Ships at one point have no line between them, so their slots choose one.
    let any_way = || math::turn_from_degrees(DVec3::new(47.0, 137.5, 0.0) * (slot + other) as f64) * DVec3::X;
    let normal = apart.try_normalize().unwrap_or_else(|| any_way() * if slot < other { -1.0 } else { 1.0 });
    (depth > 1e-6 || travel.dot(normal) < 0.0).then_some(Collision { other, fraction, normal, depth })
}

fn meet_faces(view: &View, own: &Sphere, other: usize) -> Option<Collision> {
    let (body, ship) = (&view.bodies[other], view.posed(other));
    let (from, to) = (body.previous.to_inner(own.start), body.pose.to_inner(own.centre_at(1.0)));
    box_crossing(from, to - from, &ship.kind.shape.bounds.widened(own.radius))?;
    let samples = (from.distance(to) * 2.0 / own.radius).ceil().clamp(1.0, MOST_SAMPLES);
    (1..=samples as u32).map(|sample| f64::from(sample) / samples).find_map(|fraction| {
        let centre = from.lerp(to, fraction);
        let mut nearest: Option<(f64, u16, DVec3)> = None;
        ship.parts_near(centre, own.radius, |part, point| {
            let distance = point.distance(centre);
            nearest = nearest.filter(|old| (old.0, old.1) < (distance, part)).or(Some((distance, part, point)));
        });
        let (distance, _, point) = nearest?;
        let normal = body.rotation_at(fraction) * (centre - point).normalize_or(DVec3::Y);
        Some(Collision { other, fraction, normal, depth: own.radius - distance })
    })
}

/// Bounces the ships that met.
pub(crate) fn bounce(sim: &mut Sim, found: &Collisions, step: &Span, catalog: &Catalog, hits: &mut Vec<PendingHit>) {
    for (index, (slot, collision)) in found.collisions.iter().enumerate() {
        let earlier = &found.collisions[..index];
        let theirs = earlier.binary_search_by_key(&collision.other, |(slot, _)| *slot);
        let body = &mut sim.ships.bodies[*slot];
        if collision.other == *slot && !catalog[body.kind].def.obstacle {
            shove(body, DVec3::ZERO, collision.normal * collision.depth, 0.0);
        } else if !theirs.is_ok_and(|theirs| earlier[theirs].1.other == *slot) {
            bounce_pair(sim, [*slot, collision.other], collision, step, catalog, hits);
        }
    }
}

fn bounce_pair(
    sim: &mut Sim,
    slots: [usize; 2],
    collision: &Collision,
    step: &Span,
    catalog: &Catalog,
    hits: &mut Vec<PendingHit>,
) {
    let Ok(bodies) = sim.ships.bodies.get_disjoint_mut(slots) else { return };
    let kinds = [0, 1].map(|side| &catalog[bodies[side].kind]);
    let lightness = [0, 1]
        .map(|side| if kinds[side].def.obstacle || bodies[side].transit.frozen { 0.0 } else { 1.0 / kinds[side].mass });
    let total = lightness[0] + lightness[1];
    if total == 0.0 {
        return;
    }
    let Collision { fraction, normal, depth, .. } = *collision;
    let poses = [0, 1].map(|side| bodies[side].pose_at(fraction));
    let at = poses[0].position - normal * (kinds[0].radius - depth.max(0.0));
    let their_velocity =
        if kinds[1].is_struck_on_faces() { bodies[1].velocity_at(at - poses[1].position) } else { bodies[1].velocity };
    let impulse = 2.0 * (their_velocity - bodies[0].velocity).dot(normal).max(0.0) / total;
    let parting = if depth > 1e-6 { depth + CLEARANCE * kinds[0].radius.min(kinds[1].radius) } else { 0.0 };

    let is_allied = sim.teams.relation(bodies[0].team, bodies[1].team) == Relation::Ally;
    let shooters = [0, 1].map(|side| bodies[side].shooter(None));
    let moment = step.moment(fraction);
    if impulse > 0.0 {
        let ships = shooters.map(|shooter| shooter.ship);
        sim.events.post(moment, EventKind::Collided { ships, at, impulse: normal * impulse });
    }
    for (side, body) in bodies.into_iter().enumerate() {
        let (away, by) = (if side == 0 { normal } else { -normal }, shooters[1 - side]);
        shove(
            body,
            away * impulse * lightness[side],
            away * parting * lightness[side] / total,
            (1.0 - fraction) * step.seconds,
        );
        if impulse > 0.0 && !kinds[side].has_components() && (sim.rules.friendly_fire || !is_allied) {
            let damage = DAMAGE * impulse * lightness[0].max(lightness[1]);
            let damage = damage * if by.player && is_allied { PLAYER_ON_ALLY } else { 1.0 };
            let (local, normal) = (poses[side].to_inner(at), poses[side].rotation.conjugate() * -away);
            let quadrant = Quadrant::of(local, kinds[side].bounds.size());
            let hit = Hit { object: slots[side] as u32, along: fraction, local, normal, quadrant, part: None };
            hits.push(PendingHit { payload: Payload::collision(by, damage), hit, moment, direction: away });
        }
    }
}

/// Changes a ship's velocity for the rest of the step, unless its host is the one who moves it.
fn shove(body: &mut Body, gain: DVec3, parting: DVec3, seconds_left: f64) {
    if body.systems.flight && !body.transit.frozen {
        body.velocity += gain;
        body.pose.position += gain * seconds_left + parting;
    }
}
