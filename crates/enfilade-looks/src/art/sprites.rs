//! How each sprite is painted. A point runs from -1 to 1, and things that fly point up.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4};

use super::curves::{bell, ramp, rays};
use super::{Sprite, fire};
use crate::random::{Random, clouds, noise};

/// Takes a point, and which picture of its run this is.
type Painter = fn(Vec2, f32) -> Vec4;

pub(super) const PAINTERS: [(Sprite, usize, Painter); 27] = [
    (Sprite::SOLID, 1, |_, _| Vec4::ONE),
    (Sprite::GLOW, 1, |at, _| light(core(at.length(), 0.25))),
    (Sprite::FLARE, 1, |at, _| light(flare(at))),
    (Sprite::BOLT, 1, |at, _| light(rod(at, 1.0))),
    (Sprite::TRACER, 1, |at, _| light(tracer(at, 0.3))),
    (Sprite::PLASMA, 1, |at, _| light(plasma(at))),
    (Sprite::HELIX, 1, |at, _| light(helix(at))),
    (Sprite::RIPPLE, 1, |at, _| {
        light(rod(at, 0.75 + 0.25 * (at.y * 5.0 * PI).cos()) * (0.6 + 0.4 * (at.y * 5.0 * PI).cos()))
    }),
    (Sprite::ORB, 1, |at, _| light(orb(at))),
    (Sprite::RING, 1, |at, _| light(core((at.length() - 0.7) * 4.0, 0.2))),
    (Sprite::DIAMOND, 1, |at, _| light(core((at.abs().element_sum() - 0.72) * 4.0, 0.2))),
    (Sprite::STREAK, 1, |at, _| {
        light(ramp(0.9, 0.0, at.x.abs()).powi(2) * ramp(1.0, 0.3, at.y) * ramp(-1.1, 0.0, at.y))
    }),
    (Sprite::SPARK, 1, |at, _| light(tracer(at, 0.22))),
    (Sprite::PLUME, 1, |at, _| light(plume(at, 0.25, 0.0))),
    (Sprite::BURST, 1, |at, _| light(burst(at, 0.0))),
    (Sprite::CELLS, 1, |at, _| light(cells(at))),
    (Sprite::BUBBLE, 1, |at, _| light((at.length() / 0.9).min(1.0).powi(18) * ramp(0.93, 0.88, at.length()))),
    (Sprite::SHOCK, 1, |at, _| light(shock(at))),
    (Sprite::SMOKE, 4, fire::smoke),
    (Sprite::FRAGMENT, 4, fragment),
    (Sprite::FLICKER_BURST, 3, |at, frame| light(burst(at, 7.0 + 5.0 * frame))),
    (Sprite::FLICKER_PLUME, 3, |at, frame| light(plume(at, 1.1, 7.0 + 5.0 * frame))),
    (Sprite::BANG, 16, |at, frame| fire::ball(at, frame / 16.0, 0.0, 0.75)),
    (Sprite::SHEET, 9, |at, frame| fire::ball(at, frame / 9.0, 31.0, 1.25)),
    (Sprite::FLAK, 9, |at, frame| fire::flak(at, frame / 9.0)),
    (Sprite::CASE, 8, case),
    (Sprite::STRAND, 1, |at, _| light(0.7 * core(at.x * 1.6, 0.1) * ramp(1.3, 0.0, at.y.abs()).sqrt())),
];

fn light(brightness: f32) -> Vec4 {
    Vec3::splat(brightness.clamp(0.0, 1.0)).extend(0.0)
}

/// A hot core in a faint halo that ends at 1. Made bright, the core burns to white and the halo keeps its colour.
fn core(distance: f32, width: f32) -> f32 {
    0.87 * bell(distance, width) + 0.13 * ramp(1.0, 0.0, distance.abs()).powi(2)
}

fn rod(at: Vec2, girth: f32) -> f32 {
    let taper = (1.0 - at.y.powi(4)).max(0.01);
    core(at.x / (girth * taper), 0.26) * ramp(1.0, 0.5, at.y.abs())
}

fn tracer(at: Vec2, width: f32) -> f32 {
    let body = ramp(-1.2, 0.7, at.y) * ramp(1.0, 0.7, at.y).sqrt();
    core(at.x / (0.25 + 0.75 * body), width) * body * body
}

fn flare(at: Vec2) -> f32 {
    let (out, turned) = (at.length(), Vec2::from_angle(PI / 4.0).rotate(at));
    let cross = |at: Vec2| bell(at.abs().min_element(), 0.012 + 0.03 * (1.0 - out).max(0.0).powi(3));
    let spokes = 0.3 * cross(at) + 0.08 * cross(turned) + 0.07 * rays(at, 7.0, 2.0).powi(3);
    0.85 * bell(out, 0.13) + 0.15 * bell(out, 0.33) + spokes * (1.0 - out).max(0.0).powi(2)
}

fn plasma(at: Vec2) -> f32 {
    let churn = clouds(Vec3::new(at.x * 2.5, at.y * 4.0, 5.0));
    tracer(Vec2::new(at.x + (churn - 0.5) * 0.6 * (1.0 - at.y), at.y), 0.45)
        * (0.3 + 1.4 * churn)
        * ramp(1.0, 0.6, at.x.abs())
}

fn helix(at: Vec2) -> f32 {
    let swing = 0.55 * (at.y * 3.0 * PI).sin() * (1.0 - at.y * at.y);
    let strands = bell(at.x - swing, 0.09) + bell(at.x + swing, 0.09);
    0.8 * rod(at, 0.7) + 0.35 * strands * ramp(1.0, 0.6, at.y.abs())
}

fn orb(at: Vec2) -> f32 {
    let out = at.length();
    let arcs = bell(clouds((at.normalize_or_zero() * 1.6 + at * 1.2).extend(out * 1.5)) - 0.5, 0.025);
    0.9 * core(out, 0.3) + 0.3 * arcs * ramp(0.95, 0.25, out)
}

fn plume(at: Vec2, raggedness: f32, seed: f32) -> f32 {
    let along = (at.y + 1.0) / 2.0;
    let churn = clouds(Vec3::new(at.x * 4.0, at.y * 2.0, seed)) - 0.5;
    let girth = (0.6 + 0.4 * ramp(0.0, 0.2, along)) * (1.0 - 0.8 * along * along);
    let body = core((at.x + churn * raggedness * along) / girth, 0.42);
    body * ramp(0.0, 0.12, along) * (1.0 - along).powf(1.6) * (1.0 + 2.0 * churn * raggedness) * 1.2
}

fn burst(at: Vec2, seed: f32) -> f32 {
    core(at.length() / (0.4 + 0.6 * rays(at, 5.0, seed + 2.0).powi(2)), 0.4)
}

fn cells(at: Vec2) -> f32 {
    let (at, period) = (at * 10.0, Vec2::new(1.0, 3f32.sqrt()));
    let [a, b] = [at, at + period / 2.0].map(|at| at.rem_euclid(period) - period / 2.0);
    let inside = if a.length_squared() < b.length_squared() { a } else { b };
    let out = inside.x.abs().max(inside.abs().dot(period / 2.0)) * 2.0;
    (0.2 + 0.65 * ramp(0.55, 1.0, out).powi(2)) * (0.4 + 0.9 * noise(((at - inside) * 3.1).extend(1.0)))
}

fn shock(at: Vec2) -> f32 {
    let out = at.length();
    let wake = (out / 0.88).min(1.0).powi(12) * (0.2 + clouds((at.normalize_or_zero() * 9.0).extend(out * 3.0)));
    (0.3 * wake + 0.7 * bell(out - 0.87, 0.02)) * ramp(0.92, 0.87, out)
}

/// An uneven polygon of flat facets.
fn fragment(at: Vec2, which: f32) -> Vec4 {
    let mut random = Random(which as u64);
    let faces = (0..6u8).map(|face| {
        let way = Vec2::from_angle((f32::from(face) + 0.7 * random.share()) * PI / 3.0);
        (at.dot(way) / random.between([0.25, 0.7]), way)
    });
    let (out, way) = faces.fold((0.0, Vec2::ZERO), |best, face| if face.0 > best.0 { face } else { best });
    let shade = if out < 0.4 { 0.4 } else { 0.35 + 0.3 * way.y } * (0.5 + clouds((at * 5.0).extend(which)));
    Vec3::splat(shade).extend(1.0) * ramp(1.0, 0.94, out)
}

/// A brass tube, foreshortened more in each picture.
fn case(at: Vec2, which: f32) -> Vec4 {
    let (half_length, across) = (0.82 - 0.06 * which, at.x / 0.28);
    let shine = 0.25 + 0.5 * (1.0 - across * across).max(0.0) + 0.5 * bell(across + 0.35, 0.18);
    let groove = 1.0 - 0.7 * bell(at.y + half_length * 0.75, 0.04);
    let cover = ramp(1.0, 0.9, across.abs()) * ramp(half_length, half_length - 0.04, at.y.abs());
    (Vec3::new(0.8, 0.52, 0.16) * shine * groove).extend(1.0) * cover
}
