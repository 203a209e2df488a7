//! Repeatable randomness for the sky.

use bevy::prelude::*;

/// A number from 0 to 1 that depends only on `key`.
pub(super) fn chance(key: u32) -> f32 {
    let mixed = (key ^ key >> 16).wrapping_mul(0x7feb_352d);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x846c_a68b);
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from -1 to 1, with features about 1 apart.
fn smooth(at: Vec3, seed: u32) -> f32 {
    const STRIDES: UVec3 = UVec3::new(0x8da6_b343, 0xd816_3841, 0xcb1a_b31f);
    // Truncating is much quicker than `floor`, and the same for positive numbers.
    let at = at + 1024.0;
    let cell = at.as_ivec3();
    let within = at - cell.as_vec3();
    let ease = within * within * (3.0 - 2.0 * within);
    let low = cell.as_uvec3().wrapping_mul(STRIDES);
    let high = low.wrapping_add(STRIDES);
    let layer = |z: u32| {
        let corners = [low.x ^ low.y, high.x ^ low.y, low.x ^ high.y, high.x ^ high.y];
        Vec4::from(corners.map(|corner| chance(corner ^ z ^ seed)))
    };
    let square = layer(low.z).lerp(layer(high.z), ease.z);
    let edge = square.xy().lerp(square.zw(), ease.y);
    edge.x.lerp(edge.y, ease.x) * 2.0 - 1.0
}

/// Layers of ever finer noise, mostly from -1 to 1. Each is turned against the last, which hides their grids.
pub(super) fn cloudy(mut at: Vec3, layers: u32, seed: u32) -> f32 {
    const TURN_AND_SHRINK: Mat3 = Mat3::from_cols_array(&[0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28]);
    let (mut sum, mut weight) = (0.0, 0.7);
    for layer in 0..layers {
        at = TURN_AND_SHRINK * at;
        sum += weight * smooth(at, seed.wrapping_mul(0x9e37_79b9).wrapping_add(layer));
        weight *= 0.62;
    }
    sum
}
