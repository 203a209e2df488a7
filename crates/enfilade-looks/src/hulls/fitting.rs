//! A point of a hull that an effect comes from.

use enfilade::Pose;
use glam::DVec3;

/// An engine, a running light, or another point of a part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fitting {
    pub part: Option<u16>,
    /// In the frame of that part, or else of the ship.
    pub pose: Pose,
    /// In the ship's frame.
    pub rest: DVec3,
    pub size: f32,
}
