//! Where a turret can point, and the way that it gets there.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DVec3};

use super::turret::{Aim, Swing, Turret};
use crate::base::math::{lerp, wrap_angle};

/// Limits are inclusive, rounding notwithstanding.
const LEEWAY: f64 = 1e-9;
/// What a radian of travel to the other stop costs, against a radian nearer the target, when it is in the dead zone.
const RELUCTANCE: f64 = 0.1;

impl Aim {
    /// The angles of a direction in a turret's frame.
    pub(crate) fn toward(way: DVec3) -> Self {
        Self { yaw: libm::atan2(-way.x, -way.z), pitch: libm::atan2(way.y, (way.x * way.x + way.z * way.z).sqrt()) }
    }

    pub(crate) fn direction(self) -> DVec3 {
        -self.axes().z_axis
    }

    /// Those of a barrel that points this way.
    #[inline]
    pub(crate) fn axes(self) -> DMat3 {
        let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (libm::sincos(self.yaw), libm::sincos(self.pitch));
        let (right, back) = (DVec3::new(cos_yaw, 0.0, -sin_yaw), DVec3::new(sin_yaw, 0.0, cos_yaw));
        DMat3::from_cols(right, (back * sin_pitch).with_y(cos_pitch), (back * cos_pitch).with_y(-sin_pitch))
    }

    pub(crate) fn lerp(self, to: Self, fraction: f64) -> Self {
        Self { yaw: lerp(self.yaw, to.yaw, fraction), pitch: lerp(self.pitch, to.pitch, fraction) }
    }
}

impl Turret {
    pub(crate) fn yaw_limits(&self) -> Option<[f64; 2]> {
        self.def.yaw.filter(|[low, high]| low != high && high - low < 360.0).map(|limits| limits.map(f64::to_radians))
    }

    pub(crate) fn first_aim(&self) -> Aim {
        self.nearest_legal(Aim { yaw: 0.0, pitch: self.rest_pitch }, 0.0, 0.0).0
    }

    /// The legal angles nearest to those wanted, and whether they count as being there.
    ///
    /// The yaw is unwrapped, so that going straight to it from `yaw_now` is the shortest legal way round.
    pub(crate) fn nearest_legal(&self, wanted: Aim, yaw_now: f64, pitch_slack: f64) -> (Aim, bool) {
        let [low, high] = self.def.pitch.map(f64::to_radians);
        let pitch = wanted.pitch.clamp(low, high);
        let past_limit = (wanted.pitch - pitch).abs();
        let pitch_fits = past_limit <= LEEWAY || past_limit < pitch_slack;
        let Some([low, high]) = self.yaw_limits() else {
            return (Aim { yaw: yaw_now + wrap_angle(wanted.yaw - yaw_now), pitch }, pitch_fits);
        };
        let yaw = low - LEEWAY + (wanted.yaw - low + LEEWAY).rem_euclid(TAU);
        if yaw <= high + LEEWAY {
            return (Aim { yaw: yaw.clamp(low, high), pitch }, pitch_fits);
        }
        let cost = |stop: f64| wrap_angle(yaw - stop).abs() + RELUCTANCE * (stop - yaw_now).abs();
        (Aim { yaw: if cost(high) <= cost(low) { high } else { low }, pitch }, false)
    }

    /// As `nearest_legal`, toward a point. Any yaw will do for one that is within `near` metres of the yaw axis.
    pub(crate) fn aim_for(&self, way: DVec3, near: f64, yaw_now: f64, pitch_slack: f64) -> (Aim, bool) {
        let exact = self.nearest_legal(Aim::toward(way), yaw_now, pitch_slack);
        if exact.1 || way.with_y(0.0).length() > near {
            return exact;
        }
        self.nearest_legal(Aim { yaw: yaw_now, pitch: (PI / 2.0).copysign(way.y) }, yaw_now, pitch_slack)
    }

    /// Turns each axis as far toward legal angles as `seconds` allow.
    pub(crate) fn swing(&self, from: Aim, goal: Aim, seconds: f64) -> Swing {
        let most = self.turn_rate * seconds;
        let approach =
            |from: f64, goal: f64| if (goal - from).abs() <= most { goal } else { from + most.copysign(goal - from) };
        let to = Aim { yaw: approach(from.yaw, goal.yaw), pitch: approach(from.pitch, goal.pitch) };
        let laps = if self.yaw_limits().is_some() { 0.0 } else { to.yaw - wrap_angle(to.yaw) };
        Swing { from: Aim { yaw: from.yaw - laps, ..from }, to: Aim { yaw: to.yaw - laps, ..to } }
    }

    /// Whether its arc mask is open toward a direction in the ship's frame. All four bits round it must be.
    pub(crate) fn is_open(&self, way: DVec3) -> bool {
        let Some(rows) = &self.def.arc else { return true };
        // Masks are laid out for axes in which +Y is down and +Z is forward.
        let (x, y, z) = (way.x, -way.y, -way.z);
        let index = |angle: f64, cells: f64| ((angle + TAU) * cells / PI - 0.5).round_ties_even() as i32;
        let (row, column) = (index(libm::atan2(x, z), 16.0), index(libm::atan2((x * x + z * z).sqrt(), y), 32.0));
        let bits = 1 << (-column).rem_euclid(16) | 1 << (1 - column).rem_euclid(16);
        [row, row + 1].iter().all(|row| rows[row.rem_euclid(32) as usize] & bits == bits)
    }
}
