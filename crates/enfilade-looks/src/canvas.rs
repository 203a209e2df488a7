//! The few strokes that every effect is drawn with.

use std::f32::consts::TAU;

use enfilade::{Frame, Mount, Pose, ShipFrame};
use glam::{Vec2, Vec3, Vec4};

use crate::camera::View;
use crate::{Light, Options, Quad, Scene, Sprite, Vertex};

/// Half the width, in pixels, below which a thing that must stay visible dims instead of shrinking.
const LEAST_PIXELS: f32 = 1.4;
/// A light that reaches more metres than this is turned down.
const FULL_REACH: f32 = 15.0;
/// Vertices after which hulls, shields and trails are left undrawn.
const MOST_VERTICES: usize = 300_000;

/// A colour as a [`Quad`] holds it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Paint {
    pub colour: [u8; 4],
    pub gain: f32,
}

impl Paint {
    pub fn new(light: Vec3, cover: f32) -> Self {
        let gain = light.max_element().max(1e-6);
        Self { colour: ((light / gain).extend(cover) * 255.0 + 0.5).to_array().map(|channel| channel as u8), gain }
    }
}

impl From<Vec3> for Paint {
    fn from(light: Vec3) -> Self {
        Self::new(light, 0.0)
    }
}

impl Quad {
    /// One that turns about `along` to face the camera.
    #[inline]
    pub(crate) fn new(sprite: Sprite, centre: Vec3, along: Vec3, half_width: f32, paint: impl Into<Paint>) -> Self {
        let Paint { colour, gain } = paint.into();
        Self { centre, half_width, along, gain, colour, across: [0; 3], sprite }
    }

    /// The same, with its width held along a unit vector.
    pub(crate) fn across(self, direction: Vec3) -> Self {
        Self { across: (direction * 127.0).to_array().map(|axis| axis as i8), ..self }
    }
}

/// A point of a ribbon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knot {
    pub at: Vec3,
    /// The way that the ribbon runs here.
    pub along: Vec3,
    pub half_width: f32,
    pub light: Vec3,
}

/// A scene being drawn.
pub(crate) struct Canvas<'a> {
    pub scene: &'a mut Scene,
    pub frame: &'a Frame,
    pub view: View,
    pub now: f64,
    pub original: bool,
    /// The least half-width of what must stay visible, a metre away.
    least: f32,
    light_budget: usize,
    /// A light whose reach ends farther off than this has already lost its place.
    light_cutoff: f32,
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a mut Scene, frame: &'a Frame, view: View, options: &Options) -> Self {
        scene.ships.clear();
        scene.voices.clear();
        let (original, light_budget) = (options.original, options.light_budget);
        let least = if original { 0.0 } else { LEAST_PIXELS * view.pixel };
        let mut canvas = Self { scene, frame, view, now: frame.time, original, least, light_budget, light_cutoff: 0.0 };
        canvas.wipe();
        canvas
    }

    /// Takes away everything that has been drawn.
    pub fn wipe(&mut self) {
        self.scene.shots.clear();
        self.scene.particles.clear();
        self.scene.triangles.clear();
        self.scene.tunnels.vertices.clear();
        self.scene.tunnels.indices.clear();
        self.scene.lights.clear();
        self.light_cutoff = f32::INFINITY;
    }

    /// Seconds since a moment.
    pub fn age(&self, moment: f64) -> f32 {
        (self.now - moment).max(0.0) as f32
    }

    /// A half-width that shows at this distance, and the share of its brightness that it keeps for being widened.
    #[inline]
    pub fn widen(&self, half_width: f32, distance: f32) -> (f32, f32) {
        let widened = half_width.max(self.least * distance);
        let share = half_width / widened.max(1e-9);
        (widened, share.max((share * 12.0).min(0.25)))
    }

    /// A square that faces the camera, turned by `roll` radians.
    pub fn facing(&self, sprite: Sprite, at: Vec3, radius: f32, roll: f32, paint: impl Into<Paint>) -> Quad {
        let top = Vec2::from_angle(roll) * radius;
        Quad::new(sprite, at, self.view.up * top.x + self.view.right * top.y, radius, paint)
    }

    /// A point of light that stays visible from afar.
    pub fn glow(&mut self, sprite: Sprite, at: Vec3, radius: f32, light: Vec3) {
        if radius > 0.0 && self.view.sees(at, radius) {
            // The bright part of a glow is about half its width.
            let (half, kept) = self.widen(radius / 2.0, at.length());
            self.scene.particles.push(Quad::new(sprite, at, self.view.up * half * 2.0, half * 2.0, light * kept));
        }
    }

    /// A flame that starts at `at` and reaches `length` from it.
    pub fn plume(&mut self, at: Vec3, length: Vec3, half_width: f32, light: Vec3) {
        self.scene.particles.push(Quad::new(Sprite::PLUME, at + length / 2.0, length / 2.0, half_width, light));
    }

    /// Whether a light this far away could be among the nearest.
    #[inline]
    pub fn has_room_for_light(&self, distance: f32, reach: f32) -> bool {
        distance - reach < self.light_cutoff
    }

    pub fn light(&mut self, position: Vec3, colour: Vec3, intensity: f32, reach: f32) {
        let shines = intensity > 0.0 && reach > 0.0;
        if shines && self.has_room_for_light(position.length(), reach) && self.view.sees(position, reach) {
            // Light falls with the square of distance, so a far-reaching one would bleach the hull beside it.
            let intensity = intensity * (FULL_REACH / reach).min(1.0).powf(0.6);
            self.scene.lights.push(Light { position, colour, intensity, reach });
            if self.scene.lights.len() > self.light_budget.saturating_mul(2) {
                self.keep_nearest_lights();
            }
        }
    }

    pub fn keep_nearest_lights(&mut self) {
        let gap = |light: &Light| light.position.length() - light.reach;
        let lights = &mut self.scene.lights;
        if lights.len() > self.light_budget {
            self.light_cutoff =
                gap(lights.select_nth_unstable_by(self.light_budget, |a, b| gap(a).total_cmp(&gap(b))).1);
            lights.truncate(self.light_budget);
        }
    }

    pub fn has_room_for_triangles(&self) -> bool {
        self.scene.triangles.len() < MOST_VERTICES
    }

    /// Joins two edges with two triangles.
    pub fn span(&mut self, [a, b]: [Vertex; 2], [c, d]: [Vertex; 2]) {
        self.scene.triangles.extend([a, b, c, c, b, d]);
    }

    /// Joins each edge to the next.
    pub fn strip(&mut self, edges: impl IntoIterator<Item = [Vertex; 2]>) {
        let mut last = None;
        for edge in edges {
            last.replace(edge).into_iter().for_each(|last| self.span(last, edge));
        }
    }

    /// A band of light that faces the camera and stays visible from afar, painted with a sprite's middle row.
    ///
    /// However far off, it keeps the share `faintest` of its light.
    pub fn ribbon(&mut self, sprite: Sprite, faintest: f32, knots: impl IntoIterator<Item = Knot>) {
        let mut last = None;
        for knot in knots {
            let (half_width, kept) = self.widen(knot.half_width, knot.at.length());
            let across = knot.at.cross(knot.along).normalize_or(self.view.right) * half_width;
            let edge = edge(sprite, knot.at, across, knot.light * kept.max(faintest));
            last.replace(edge).into_iter().for_each(|last| self.span(last, edge));
        }
    }

    /// A solid, pointed cylinder from `tail` to `tail + length`, lit from above the camera.
    pub fn shell(&mut self, tail: Vec3, length: Vec3, radius: f32, colour: Vec3) {
        const SIDES: u8 = 8;
        /// How far along, and how wide.
        const OUTLINE: [(f32, f32); 5] = [(0.0, 0.0), (0.0, 1.0), (0.7, 1.0), (0.9, 0.6), (1.0, 0.0)];
        if !self.has_room_for_triangles() {
            return;
        }
        let (right, up) = length.normalize().any_orthonormal_pair();
        let lamp = (self.view.up - self.view.forward * 0.6).normalize();
        let point = |side: u8, (along, girth): (f32, f32)| {
            let way = Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES));
            tail + length * along + (right * way.x + up * way.y) * radius * girth
        };
        for (side, band) in (0..SIDES).flat_map(|side| OUTLINE.windows(2).map(move |band| (side, band))) {
            let [[a, b], [c, d]] = [band[0], band[1]].map(|ring| [point(side, ring), point(side + 1, ring)]);
            let normal = (d - a).cross(c - b).normalize_or_zero();
            // Nothing writes depth, so the far side must be left out.
            if normal.dot(a) < 0.0 {
                let shade = (colour * (0.08 + normal.dot(lamp).max(0.0))).extend(1.0);
                self.span([a, b].map(|at| Vertex::plain(at, shade)), [c, d].map(|at| Vertex::plain(at, shade)));
            }
        }
    }

    /// Where a part is in the world, or with no part the ship. A part that is out of sight is nowhere.
    pub fn pose_of(&self, ship: &ShipFrame, part: Option<u16>) -> Option<Pose> {
        let Some(part) = part else { return Some(ship.pose) };
        let part = self.frame.parts_of(ship).get(usize::from(part)).filter(|part| part.shown)?;
        Some(ship.pose.then(&part.pose))
    }

    pub fn muzzle(&self, ship: &ShipFrame, mount: &Mount) -> Option<Pose> {
        Some(self.pose_of(ship, mount.part)?.then(&mount.pose))
    }
}

/// One edge of a strip, painted with a sprite's middle row.
pub(crate) fn edge(sprite: Sprite, at: Vec3, across: Vec3, light: Vec3) -> [Vertex; 2] {
    [-1.0, 1.0].map(|side| Vertex::new(at + across * side, sprite.uv(side, 0.0), light.extend(0.0)))
}

impl Vertex {
    pub(crate) fn new(position: Vec3, uv: Vec2, colour: Vec4) -> Self {
        Self { position, uv, colour: colour.to_array() }
    }

    pub(crate) fn plain(position: Vec3, colour: Vec4) -> Self {
        Self::new(position, Sprite::SOLID.uv(0.0, 0.0), colour)
    }
}
