//! Light that lies on a hull: a capital ship's shield, a force field, and a cloaked hull round a hit.

use enfilade::{Contact, ShipId, ShipType};
use glam::{Vec2, Vec3, Vec4};

use super::bubbles::{DARK, DECAY, EXPOSURE, ramp};
use crate::canvas::Canvas;
use crate::random::Random;
use crate::{HullMesh, Sprite, Vertex};

/// Draws a point this share of the way from the camera, so that it does not fight with the hull under it.
pub(super) const LIFT: f32 = 0.998;
const MOST_PATCHES: usize = 50;
const HITS_A_PART: usize = 8;
const MOST_TRIANGLES: usize = 3000;
/// Metres.
const GREATEST_REACH: f32 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Glow {
    Shield,
    ForceField,
    Reveal,
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    /// In the part's frame.
    at: Vec3,
    /// From the hit, as a share of the reach.
    distance: f32,
    /// The same, across the line of sight.
    across: Vec2,
}

/// The triangles of one part that are near one hit.
#[derive(Debug)]
struct Patch {
    glow: Glow,
    ship: ShipId,
    part: Option<u16>,
    time: f64,
    triangles: Vec<[Corner; 3]>,
}

#[derive(Debug, Default)]
pub(crate) struct Patches {
    live: Vec<Patch>,
    spare: Vec<Vec<[Corner; 3]>>,
}

impl Glow {
    /// Seconds until it is dark everywhere.
    fn life(self) -> f32 {
        match self {
            Self::Shield => (2.0 - DARK) / DECAY,
            Self::ForceField => (1.0 - DARK) / DECAY,
            Self::Reveal => 1.0,
        }
    }
}

impl Patches {
    pub fn add(
        &mut self,
        canvas: &Canvas,
        glow: Glow,
        contact: &Contact,
        kind: &ShipType,
        hull: &[HullMesh],
        time: f64,
    ) {
        let Some(ship) = canvas.frame.ship(contact.ship).filter(|_| canvas.age(time) < glow.life()) else { return };
        let struck = contact.part.and_then(|part| kind.parts.get(usize::from(part)));
        let across_part = struck.map_or(0.0, |part| part.geometry.bounds.size().length() as f32);
        let reach = match glow {
            Glow::Shield => (0.3 * across_part).min(GREATEST_REACH),
            Glow::ForceField => across_part,
            Glow::Reveal => 1.123 * kind.radius as f32,
        };
        let pixels = canvas.view.pixels(contact.at, reach);
        if reach <= 0.0 || pixels < 2.0 || !canvas.view.sees(canvas.view.place(contact.at), 2.0 * reach) {
            return;
        }
        let fineness = if glow == Glow::Shield { (pixels / 8.0).clamp(2.0, 5.0) } else { 1.5 };
        for meshes in hull.chunk_by(|a, b| a.part == b.part) {
            let part = meshes[0].part;
            let Some(pose) = canvas.pose_of(ship, part).filter(|_| glow == Glow::Reveal || part == contact.part) else {
                continue;
            };
            if !self.has_room(ship.id, part, glow, time) {
                continue;
            }
            // Its cells are laid on as the camera sees them, so that no slope of the hull smears them.
            let sight = (pose.rotation.conjugate() * (contact.at - canvas.view.eye)).as_vec3().normalize_or(Vec3::Y);
            let mut cutter = Cutter {
                hit: pose.to_inner(ship.pose.to_outer(contact.local)).as_vec3(),
                axes: sight.any_orthonormal_pair(),
                reach,
                longest: reach / fineness,
                triangles: self.spare.pop().unwrap_or_default(),
            };
            meshes.iter().flat_map(HullMesh::triangles).for_each(|triangle| cutter.cut(triangle));
            if cutter.triangles.is_empty() {
                self.spare.push(cutter.triangles);
            } else {
                self.live.push(Patch { glow, ship: ship.id, part, time, triangles: cutter.triangles });
            }
        }
    }

    /// Under steady fire a part takes its hits at intervals, so that it always shows both young rings and old.
    fn has_room(&self, ship: ShipId, part: Option<u16>, glow: Glow, time: f64) -> bool {
        const AT_ONCE: usize = 2;
        let mut alike = self.live.iter().filter(|patch| (patch.ship, patch.part, patch.glow) == (ship, part, glow));
        let (count, interval) = (alike.clone().count(), f64::from(glow.life()) / (HITS_A_PART - AT_ONCE) as f64);
        let is_due = count < AT_ONCE || count < HITS_A_PART && alike.all(|patch| time - patch.time >= interval);
        is_due && self.live.len() < MOST_PATCHES
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        for mut over in self.live.extract_if(.., |patch| patch.draw(canvas).is_none()) {
            over.triangles.clear();
            self.spare.push(over.triangles);
        }
    }
}

/// Gathers the triangles near a hit, halving those too large to show a ring.
struct Cutter {
    hit: Vec3,
    axes: (Vec3, Vec3),
    reach: f32,
    longest: f32,
    triangles: Vec<[Corner; 3]>,
}

impl Cutter {
    fn cut(&mut self, [a, b, c]: [Vec3; 3]) {
        let nearest = self.hit.clamp(a.min(b).min(c), a.max(b).max(c));
        if nearest.distance_squared(self.hit) > self.reach * self.reach || self.triangles.len() == MOST_TRIANGLES {
            return;
        }
        let first_edge = |[a, b, _]: &[Vec3; 3]| a.distance_squared(*b);
        let longer = |one, other| if first_edge(&other) > first_edge(&one) { other } else { one };
        let [a, b, c] = longer(longer([a, b, c], [b, c, a]), [c, a, b]);
        let middle = a.midpoint(b);
        // Far from its pivot, an edge may be too short for its middle to differ from its ends.
        if a.distance(b) > self.longest && middle != a && middle != b {
            self.cut([a, middle, c]);
            return self.cut([middle, b, c]);
        }
        self.triangles.push([a, b, c].map(|at| {
            let offset = (at - self.hit) / self.reach;
            let across = Vec2::new(offset.dot(self.axes.0), offset.dot(self.axes.1));
            Corner { at, distance: offset.length(), across: across.clamp(Vec2::NEG_ONE, Vec2::ONE) * 0.9 }
        }));
    }
}

impl Patch {
    /// `None` once it is over.
    fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let age = Some(canvas.age(self.time)).filter(|age| *age < self.glow.life())?;
        let pose = canvas.pose_of(canvas.frame.ship(self.ship)?, self.part)?;
        if !canvas.has_room_for_triangles() || canvas.view.cockpit == Some(self.ship) && self.glow == Glow::Reveal {
            return Some(());
        }
        let (origin, turn) = (canvas.view.place(pose.position), glam::Mat3::from_quat(pose.rotation.as_quat()));
        // A force field's cells jump a hundred times a second.
        let jump = Vec2::from_angle(Random((canvas.now * 100.0) as u64).angle()) * 0.7;
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|corner| (origin + turn * corner.at) * LIFT);
            let normal = (b - a).cross(c - a);
            if normal.dot(a) >= 0.0 && self.glow != Glow::ForceField {
                continue;
            }
            let vertices = [(a, corners[0]), (b, corners[1]), (c, corners[2])].map(|(at, corner)| match self.glow {
                Glow::Shield => {
                    let edge = ((1.0 - corner.distance) * 2.0).clamp(0.0, 1.0);
                    cells(at, corner.across, ramp(2.0 * corner.distance - DECAY * age) * edge)
                }
                Glow::ForceField => {
                    let own = ramp(1.0 - DECAY * age);
                    cells(at, jump.rotate(corner.across), own + Vec3::Z * own.y)
                }
                Glow::Reveal => {
                    let opacity = ((1.0 - corner.distance) * 1.123 / 0.45).min(1.0) - age;
                    let shade = 0.05 + 0.35 * normal.normalize_or_zero().dot(-at.normalize_or_zero());
                    Vertex::plain(at, Vec4::new(shade * 0.85, shade, shade * 1.2, 1.0) * opacity.max(0.0))
                }
            });
            if vertices.iter().any(|vertex| vertex.colour != [0.0; 4]) {
                canvas.scene.triangles.extend(vertices);
            }
        }
        Some(())
    }
}

/// A hull's shield is three times as bright as a bubble, whose far side and narrow rings need more exposure.
fn cells(at: Vec3, across: Vec2, light: Vec3) -> Vertex {
    Vertex::new(at, Sprite::CELLS.uv(across.x, across.y), (light * 3.0 * EXPOSURE / 2.5).extend(0.0))
}
