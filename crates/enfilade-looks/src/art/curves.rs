//! The curves that pictures are shaded with.

use glam::Vec2;

use crate::random::noise;

/// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub(super) fn bell(distance: f32, width: f32) -> f32 {
    (-(distance / width).powi(2)).exp()
}

/// Noise that depends only on the way from the middle.
pub(super) fn rays(at: Vec2, count: f32, seed: f32) -> f32 {
    noise((at.normalize_or_zero() * count).extend(seed))
}
