//! What the drawing of a plain beam and of a nova both start from.

use enfilade::{Shooter, Side, WeaponId};
use glam::DVec3;

/// What an event says of a beam.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    pub by: Shooter,
    pub weapon: WeaponId,
    pub side: Side,
    pub from: DVec3,
    pub to: DVec3,
    pub struck: bool,
    pub charge: f32,
    pub time: f64,
}
