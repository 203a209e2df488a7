//! The films of fireballs, and clouds of smoke.

use glam::{Vec2, Vec3, Vec4};

use super::curves::{bell, ramp, rays};
use crate::random::clouds;

/// The light of gas at a heat from 0 to 1: dull red, orange, yellow and then white.
fn flame(heat: f32) -> Vec3 {
    let heat = heat.clamp(0.0, 1.0);
    Vec3::new(heat.powf(2.2), 0.75 * heat.powf(3.9), 0.45 * heat.powi(7))
}

/// A fireball a share of the way through its life. It swells, cools from the outside, and thins to smoke.
pub(super) fn ball(at: Vec2, spent: f32, seed: f32, raggedness: f32) -> Vec4 {
    let inside = at / (0.82 - 0.5 * (1.0 - spent).powi(4));
    if inside.length() > 1.2 {
        return Vec4::ZERO;
    }
    // Noise taken on the face of a ball crowds toward its rim, which makes it look round.
    let bulge = (1.3 - inside.length_squared()).max(0.0).sqrt();
    let point = inside.extend(bulge * 0.8 - spent * 0.9 + seed);
    let lumps = clouds(point * 2.1) - 0.5;
    let folds = (clouds(point * 3.3 + lumps * 1.5 + 11.0) - 0.5).abs() * 4.0;
    let out = inside.length() - lumps * raggedness - folds * 0.08 + ramp(1.0, 1.2, inside.length());
    let body = ramp(1.0, 0.72 - 0.4 * spent, out) * ramp(1.0, 0.85, at.length());
    // Soot gathers on the crests, and the fire shows longest in the folds between them.
    let crust = ramp(-0.12, 0.14, clouds(point * 1.7 + 23.0) - 0.5 + 0.12 * out) * ramp(0.02, 0.4, spent);
    let heat = 1.15 - 0.45 * out * out - 0.8 * spent + (0.3 - folds) * (0.2 + 0.35 * spent) - 0.5 * crust;
    let cover = body * ramp(1.0, 0.45, spent) * (0.5 + 0.48 * ramp(0.0, 0.2, spent));
    let soot = Vec3::new(0.005, 0.0036, 0.003) * (0.15 + folds) * cover;
    (flame(heat) * body * ramp(1.0, 0.7, spent) + soot).extend(cover)
}

/// A flak shell's flash: a spiked star that hollows out. It only adds light.
pub(super) fn flak(at: Vec2, spent: f32) -> Vec4 {
    let out = at.length() / (0.95 - 0.5 * (1.0 - spent).powi(3));
    let grain = clouds((at * 5.0).extend(spent * 1.5));
    let reach = 0.5 + 0.3 * rays(at, 4.0, 3.0).powi(2) + 0.4 * grain;
    let heat = ramp(1.15, 0.0, out / reach).sqrt() * (1.0 - 0.6 * spent) * (0.65 + 0.8 * grain);
    (flame(heat * (1.0 - spent * bell(out, 0.4))) * (1.0 - spent) * ramp(1.0, 0.8, at.length())).extend(0.0)
}

pub(super) fn smoke(at: Vec2, which: f32) -> Vec4 {
    let lumps = clouds((at * 2.4).extend(which * 9.0));
    let cover =
        ramp(0.95, 0.1, at.length() + (0.5 - lumps) * 0.8) * ramp(1.0, 0.7, at.length()) * ramp(0.15, 0.75, lumps);
    Vec3::splat(0.2 + 0.8 * ramp(0.25, 0.7, clouds((at * 3.5).extend(which * 9.0 + 4.0)))).extend(1.0) * cover
}
