//! The grain that is painted over the ground.

use glam::{Vec2, Vec3};

use super::Picture;
use super::curves::ramp;
use crate::random::{clouds, noise};

/// Paints pale grit and tufts, which tile. A [`LandMesh`](crate::LandMesh)'s colours are multiplied by them.
pub fn soil() -> Picture {
    let mut picture = Picture::blank(512, 512, 10);
    picture.paint([0, 0], 512, |at| {
        // Near its far edges it fades into what lies just beyond its near ones.
        let blend = |inner: f32, outer: &dyn Fn() -> f32, share: f32| {
            if share > 0.0 { inner + (outer() - inner) * share } else { inner }
        };
        let row = |at: Vec2| blend(grain(at), &|| grain(at - Vec2::X * 2.0), ramp(0.8, 1.0, at.x));
        Vec3::splat(blend(row(at), &|| row(at - Vec2::Y * 2.0), ramp(0.8, 1.0, at.y))).extend(1.0)
    });
    picture
}

fn grain(at: Vec2) -> f32 {
    let (mottle, grit) = (clouds((at * 7.0).extend(0.0)), noise((at * 110.0 + 100.0).extend(3.0)));
    let tufts = ramp(0.56, 0.7, clouds((at * 26.0).extend(9.0)));
    ((0.5 + 0.5 * mottle + 0.22 * grit) * (1.0 - 0.38 * tufts)).min(1.0)
}
