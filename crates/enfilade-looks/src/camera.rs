//! Where the viewer is, and what they can see.

use enfilade::{Pose, ShipId};
use glam::{DVec3, Vec2, Vec3};

/// The viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// In the world. It looks along its -Z.
    pub pose: Pose,
    /// The angle from the bottom of the picture to the top, in radians.
    pub fov: f32,
    /// The picture's width and height, in pixels.
    pub viewport: Vec2,
    /// The ship whose hits, guns and engine the viewer feels and hears.
    pub player: Option<ShipId>,
    /// It is inside that ship, whose own shield and sparks are then left out.
    pub in_cockpit: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let viewport = Vec2::new(1920.0, 1080.0);
        Self { pose: Pose::IDENTITY, fov: 60f32.to_radians(), viewport, player: None, in_cockpit: false }
    }
}

/// A camera, worked out for quick tests.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub eye: DVec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    pub player: Option<ShipId>,
    pub cockpit: Option<ShipId>,
    /// The width of a pixel a metre away.
    pub pixel: f32,
    tangents: Vec2,
    secants: Vec2,
}

impl View {
    pub fn new(camera: &Camera) -> Self {
        /// Room for the view to shake after the scene is made.
        const MARGIN: f32 = 1.1;
        let turn = camera.pose.rotation.as_quat();
        let viewport = camera.viewport.max(Vec2::ONE);
        let pixel = 2.0 * (camera.fov.clamp(1e-4, 3.1) / 2.0).tan() / viewport.y;
        let tangents = viewport / 2.0 * pixel * MARGIN;
        Self {
            eye: camera.pose.position,
            right: turn * Vec3::X,
            up: turn * Vec3::Y,
            forward: turn * Vec3::NEG_Z,
            player: camera.player,
            cockpit: camera.player.filter(|_| camera.in_cockpit),
            pixel,
            tangents,
            secants: tangents.map(|tangent| tangent.hypot(1.0)),
        }
    }

    /// A point of the world, relative to the camera.
    #[inline]
    pub fn place(&self, point: DVec3) -> Vec3 {
        (point - self.eye).as_vec3()
    }

    /// Whether any of a ball may be in the picture.
    #[inline]
    pub fn sees(&self, at: Vec3, radius: f32) -> bool {
        let edge = self.tangents * at.dot(self.forward) + self.secants * radius;
        (at.dot(self.right).abs() <= edge.x) & (at.dot(self.up).abs() <= edge.y)
    }

    /// How many pixels a length would cover at a point of the world, were the camera to face it.
    pub fn pixels(&self, point: DVec3, length: f32) -> f32 {
        length / (self.place(point).length() * self.pixel)
    }

    /// The share of its particles that an effect of this radius is worth, from 0 to 1.
    pub fn detail(&self, point: DVec3, radius: f32) -> f32 {
        /// An effect with this radius in pixels is shown in full.
        const FULL: f32 = 40.0;
        let share = self.pixels(point, radius) / FULL;
        if share > 0.04 { share.min(1.0) } else { 0.0 }
    }
}
