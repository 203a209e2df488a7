//! The texture of gates' and warps' tunnels.

use glam::{IVec2, Vec2, Vec4, ivec2, vec2};

use super::Picture;
use crate::random::Random;

const SIDE: u32 = 256;

/// Paints the texture of a [`TunnelMesh`](crate::TunnelMesh). Sample it repeating, with its mip levels.
///
/// Red is cloud, green is thin veins, and blue is the patches in which the other layer's veins shine.
pub fn tunnel_texture() -> Picture {
    let mut picture = Picture::blank(SIDE, SIDE, SIDE.ilog2() + 1);
    picture.paint([0, 0], SIDE as usize, |at| {
        let at = at / 2.0 + 0.5;
        let bent = at + vec2(billows(at, ivec2(2, 3), 1), billows(at, ivec2(2, 4), 2)) * 0.07;
        let vein = |cells, seed, sharpness: f32| (-billows(bent, cells, seed).abs() * sharpness).exp();
        let cloud = 0.45 + 0.85 * billows(bent, ivec2(2, 7), 3);
        let veins = 0.75 * vein(ivec2(1, 5), 4, 38.0) + 0.3 * vein(ivec2(2, 11), 5, 24.0);
        let patches = (0.5 + 1.7 * billows(at, ivec2(2, 4), 6)).clamp(0.0, 1.0).powi(2);
        Vec4::new(cloud, veins, patches, 1.0).clamp(Vec4::ZERO, Vec4::ONE)
    });
    picture
}

/// Four octaves of noise about zero, which repeats from 0 to 1.
fn billows(at: Vec2, cells: IVec2, seed: u64) -> f32 {
    (0..4).map(|octave| gradients(at, cells << octave, seed * 4 + octave as u64) * 0.48f32.powi(octave)).sum()
}

fn gradients(at: Vec2, cells: IVec2, seed: u64) -> f32 {
    // Each octave is shifted, so that their grids do not line up.
    let at = at * cells.as_vec2() + Random(seed).in_cube().truncate();
    let (cell, inside) = (at.floor().as_ivec2(), at - at.floor());
    let corner = |x, y| {
        let wrapped = (cell + ivec2(x, y)).rem_euclid(cells).as_u64vec2();
        Vec2::from_angle(Random(seed << 32 | wrapped.x << 16 | wrapped.y).angle()).dot(inside - ivec2(x, y).as_vec2())
    };
    let ease = inside * inside * (3.0 - 2.0 * inside);
    let sides = vec2(corner(0, 0), corner(0, 1)).lerp(vec2(corner(1, 0), corner(1, 1)), ease.x);
    sides.x + (sides.y - sides.x) * ease.y
}
