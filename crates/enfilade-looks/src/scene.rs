//! What to show and play for one frame, as plain data.
//!
//! Positions are relative to the camera, in metres, along the world's axes. Colours are linear.

use bytemuck::{Pod, Zeroable};
use enfilade::Portal;
use glam::{Quat, Vec2, Vec3, Vec4};

use crate::{SoundId, Sprite};

/// Everything but the hulls. [`Looks::draw`](crate::Looks::draw) fills it, reusing its memory.
///
/// Draw `triangles`, then `particles`, then `shots`, after the hulls: unlit, two-sided, depth-tested and without
/// writing depth. A fragment is the [atlas](crate::atlas)'s texel times the colour, and blends as
/// `source + (1 - source alpha) × destination`, so that light that adds and smoke that covers share one pipeline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Shots in flight.
    pub shots: Vec<Quad>,
    /// Particles, flashes and glows. Those that cover come first.
    pub particles: Vec<Quad>,
    /// Beams, trails, shields and glows on hulls: three vertices to a triangle.
    pub triangles: Vec<Vertex>,
    /// Gates' and warps' tunnels, which are drawn first.
    pub tunnels: TunnelMesh,
    /// The nearest lights, within the [budget](crate::Options::light_budget).
    pub lights: Vec<Light>,
    /// How to draw each of the frame's ships, in the same order.
    pub ships: Vec<ShipLook>,
    /// Every sound that is playing.
    pub voices: Vec<Voice>,
    /// What the [player](crate::Camera::player) feels.
    pub feedback: Feedback,
}

/// One textured rectangle, as a 40-byte instance. [`Quad::corner`] is its vertex shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Its middle.
    pub centre: Vec3,
    /// Half its width.
    pub half_width: f32,
    /// From its middle to the top of its sprite. It is never zero.
    pub along: Vec3,
    /// Multiplies the red, green and blue of `colour`. Above 1 it blooms.
    pub gain: f32,
    /// Red, green, blue and cover, in 255ths. With no cover it only adds light.
    pub colour: [u8; 4],
    /// The way its width runs, in 127ths. With all three zero it turns about `along` to face the camera.
    pub across: [i8; 3],
    /// Its cell of the atlas.
    pub sprite: Sprite,
}

impl Quad {
    /// The place of a corner, where `x` and `y` are each -1 or 1.
    pub fn corner(&self, x: f32, y: f32) -> Vec3 {
        let (mut along, mut across) = (self.along, Vec3::from(self.across.map(f32::from)).normalize_or_zero());
        if self.across == [0; 3] {
            let sight = self.centre.normalize_or(Vec3::NEG_Z);
            across = sight.cross(along).normalize_or(sight.any_orthonormal_vector());
            // Seen end on, a streak becomes a dot and not a sliver.
            let up = across.cross(sight);
            along += up * (self.half_width - along.dot(up)).max(0.0);
        }
        self.centre + across * self.half_width * x + along * y
    }

    /// The atlas coordinates of a corner.
    pub fn uv(&self, x: f32, y: f32) -> Vec2 {
        self.sprite.uv(x, y)
    }

    /// What its texels are multiplied by.
    pub fn tint(&self) -> Vec4 {
        Vec4::from(self.colour.map(f32::from)) / 255.0 * Vec3::splat(self.gain).extend(1.0)
    }
}

/// A corner of a triangle, in 36 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// In the atlas.
    pub uv: Vec2,
    /// Red, green, blue and cover, which multiply the texel.
    pub colour: [f32; 4],
}

/// Every tunnel in sight, as one indexed mesh.
///
/// Draw it after the hulls and before the rest, with the same blend and depth test. [`TunnelVertex::shade`] is its
/// fragment shader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TunnelMesh {
    /// Ring by ring from each mouth. A ring ends with its first vertex again, for the texture's sake.
    pub vertices: Vec<TunnelVertex>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
}

/// A vertex of a tunnel, in 60 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct TunnelVertex {
    /// Where it is.
    pub position: Vec3,
    /// Multiplies its light.
    pub gain: f32,
    /// Two places in the [`tunnel_texture`](crate::tunnel_texture), which repeats.
    pub uv: [Vec2; 2],
    /// The square roots of its red, green and blue, and then its cover.
    pub colour: [f32; 4],
    /// The light that its normal adds.
    pub highlight: Vec3,
}

impl TunnelVertex {
    /// The colour and cover of a point between vertices, given the texels at its two `uv`.
    pub fn shade(&self, [first, second]: [Vec3; 2]) -> Vec4 {
        let colour = Vec4::from(self.colour);
        let cloud = first.x * second.x * 4.0;
        let vein = first.y * second.z + second.y * first.z;
        let body = colour.truncate() * colour.truncate() + self.highlight;
        let white = body.max_element() * vein * vein * 4.0;
        ((body * (0.02 + cloud.powi(3) * 0.3 + vein * 4.0) + white) * self.gain).extend(colour.w)
    }
}

/// A point light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is.
    pub position: Vec3,
    /// From 0 to 1.
    pub colour: Vec3,
    /// At 1, a hull a third of `reach` away is about as bright as in sunlight.
    pub intensity: f32,
    /// Metres at which it has died away.
    pub reach: f32,
}

/// How to draw one ship's hull.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShipLook {
    /// From 1 down to 0 under a cloak.
    pub opacity: f32,
    /// The colour of its cloak's shimmer. [`Scene::triangles`] already holds it for ships near enough to show it.
    pub shimmer: Vec3,
    /// A turn in its own frame, while its cloak changes.
    pub wobble: Quat,
    /// None of it is drawn: it is out of the world, or the viewer is.
    pub hidden: bool,
    /// What lies behind this plane, which is in the world, is not drawn.
    pub portal: Option<Portal>,
    /// Scales it along its own Z, as it enters a warp.
    pub stretch: f32,
    /// Its materials give off their glow. A collapsing gate's flicker, and then go out.
    pub lit: bool,
}

impl ShipLook {
    /// A ship as it was built.
    pub const PLAIN: Self = Self {
        opacity: 1.0,
        shimmer: Vec3::ZERO,
        wobble: Quat::IDENTITY,
        hidden: false,
        portal: None,
        stretch: 1.0,
        lit: true,
    };
}

/// A sound that is playing. Start one whose `id` is new, move one that is known, and stop one that has gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    /// The same for as long as it plays.
    pub id: u64,
    /// What [`Looks::sound`](crate::Looks::sound) turns into samples.
    pub sound: SoundId,
    /// Where it is now, for panning. At zero it is in the listener's head.
    pub position: Vec3,
    /// From 0 to 1, with distance already allowed for.
    pub volume: f32,
    /// Its rate of playing, where 1 is as made.
    pub speed: f32,
    /// It repeats until it has gone.
    pub looped: bool,
}

/// What a player feels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Feedback {
    /// How hard the view shakes, from 0 to 2.
    pub shake: f32,
    /// That shake at this moment, as a turn in the camera's own frame.
    pub jolt: Quat,
    /// How red the view is, from 0 to 0.3.
    pub tint: f32,
    /// A gamepad's heavy motor, from 0 to 1.
    pub strong_rumble: f32,
    /// A gamepad's light motor, from 0 to 1.
    pub weak_rumble: f32,
}
