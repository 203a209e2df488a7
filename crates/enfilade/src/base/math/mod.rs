//! Geometry that gives the same bits on every processor. All trigonometry comes from `libm`.

mod bounds;
mod intersect;
mod pose;

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DQuat, DVec3};

pub use self::bounds::Bounds;
pub(crate) use self::intersect::*;
pub use self::pose::Pose;

/// The way a ship's nose, a muzzle or an attachment points in its own frame.
pub const FORWARD: DVec3 = DVec3::NEG_Z;

/// A right-handed turn about a unit axis, in radians.
pub fn turn_about(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_xyzw(axis.x * sin, axis.y * sin, axis.z * sin, cos)
}

/// The turn about a vector, by its length in radians.
#[inline]
pub fn turn_by(scaled_axis: DVec3) -> DQuat {
    let squared = scaled_axis.length_squared() / 4.0;
    if squared > 0.002 {
        let angle = scaled_axis.length();
        return turn_about(scaled_axis / angle, angle);
    }
    // A ship's turn in one step is nearly always this small, where these series are exact to rounding.
    let series = |[a, b, c, d]: [f64; 4]| 1.0 - squared * (a - squared * (b - squared * (c - squared * d)));
    let axis = scaled_axis * (series([1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0, 1.0 / 362_880.0]) / 2.0);
    DQuat::from_xyzw(axis.x, axis.y, axis.z, series([1.0 / 2.0, 1.0 / 24.0, 1.0 / 720.0, 1.0 / 40_320.0]))
}

/// The turn given by angles in degrees about X, Y and Z. Z is applied first, then X, then Y.
pub fn turn_from_degrees(angles: DVec3) -> DQuat {
    let about = |axis, degrees: f64| turn_about(axis, degrees.to_radians());
    about(DVec3::Y, angles.y) * about(DVec3::X, angles.x) * about(DVec3::Z, angles.z)
}

/// The orientation whose nose points along `direction`, with its top as near to `up` as it can be.
pub fn facing(direction: DVec3, up: DVec3) -> DQuat {
    let back = -direction.normalize_or(FORWARD);
    let right = up.cross(back);
    let right = if right.length_squared() > 1e-12 * up.length_squared() {
        right.normalize()
    } else {
        across(DVec3::X, back).unwrap_or(DVec3::Y)
    };
    DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize()
}

/// The direction of `vector` once flattened across a unit axis, unless the two are parallel.
pub(crate) fn across(vector: DVec3, axis: DVec3) -> Option<DVec3> {
    let flat = vector - axis * vector.dot(axis);
    (flat.length_squared() > 1e-12 * vector.length_squared()).then(|| flat.normalize())
}

/// The same angle, from -π to π.
pub(crate) fn wrap_angle(angle: f64) -> f64 {
    if (-PI..=PI).contains(&angle) { angle } else { angle - TAU * libm::round(angle / TAU) }
}

pub(crate) fn lerp(from: f64, to: f64, fraction: f64) -> f64 {
    from + (to - from) * fraction
}

/// Moves a share up toward 1 or down toward 0, arriving on time despite rounding.
pub(crate) fn towards(fraction: f64, up: bool, by: f64) -> f64 {
    let goal = f64::from(u8::from(up));
    if (goal - fraction).abs() <= by + 1e-9 { goal } else { fraction + by.copysign(goal - fraction) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_turn_is_the_one_that_trigonometry_gives() {
        let axis = DVec3::new(2.0, -3.0, 6.0) / 7.0;
        for angle in [0.0, 1e-9, 0.01, 0.0894, 0.0895, 1.0] {
            assert!(turn_by(axis * angle).abs_diff_eq(turn_about(axis, angle), 3e-16), "{angle}");
        }
    }
}
