//! The panels that are painted over a hull.

use glam::{Vec2, Vec3};

use super::Picture;
use super::curves::ramp;
use crate::random::{Random, clouds};

/// Paints light grey panels with dark seams, which tile. A [plated](crate::MaterialDef::plated) material's colour is
/// multiplied by them, at its [`HullMesh`](crate::HullMesh)'s `uvs`.
pub fn plating() -> Picture {
    let mut picture = Picture::blank(512, 512, 10);
    picture.paint([0, 0], 512, |at| Vec3::splat(shade(at)).extend(1.0));
    picture
}

fn shade(at: Vec2) -> f32 {
    // The tile is cut in two, and the half with the point in two again, until it is one panel.
    let (mut low, mut high, mut random) = (Vec2::NEG_ONE, Vec2::ONE, Random(3));
    for depth in 0..7 {
        if depth > 3 && random.share() < 0.25 {
            break;
        }
        let size = high - low;
        let axis = usize::from(size.y > size.x * 1.6);
        let cut = low[axis] + size[axis] * [0.375, 0.5, 0.625][random.below(3)];
        let beyond = at[axis] > cut;
        (if beyond { &mut low } else { &mut high })[axis] = cut;
        random.0 = random.0.wrapping_mul(31).wrapping_add(u64::from(beyond));
    }
    let from_edge = (at - low).min(high - at).min_element();
    let seam = 0.4 + 0.6 * ramp(0.001, 0.006, from_edge);
    let grime = 1.0 - 0.25 * ramp(0.05, 0.0, from_edge) * clouds((at * 14.0).extend(0.0));
    let wear = 0.9 + 0.2 * clouds(Vec3::new(at.x * 16.0, at.y * 4.0, 7.0));
    let tone = random.between([0.76, 0.95]);
    let detail = match random.below(14) {
        0 if from_edge > 0.025 => 0.55 + 0.3 * (at.y * 190.0).sin(),
        1 => 0.7,
        2 => 1.0 - 0.4 * ramp(0.005, 0.001, (from_edge - 0.03).abs()),
        _ => 1.0,
    };
    (tone * seam * grime * wear * detail).min(1.0)
}
