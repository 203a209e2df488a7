//! The beams that draw a warp's tunnel, and those of a standing projection.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, PI};

use enfilade::{ShipFrame, TunnelFrame};
use glam::{DVec3, Vec2, Vec3, vec3};

use super::dice::Dice;
use super::ease::smooth_area;
use super::shape::{self, LEAD, Shape};
use crate::canvas::{Canvas, Knot, edge};
use crate::effects::particles::{Pool, Template};
use crate::effects::source::Source;
use crate::effects::spray::Spray;
use crate::hulls::Kit;
use crate::{Quad, Sprite};

const RED: Vec3 = vec3(1.0, 0.05, 0.03);
/// The radius of a fighter's warp tunnel, which beams and particles are sized for.
const USUAL_SIZE: f32 = 20.0;
/// Particles a second from the end of each beam.
const RATE: f32 = 120.0;
const MOTE: Template = Template {
    pool: Pool::Wakes,
    life: [1.2, 1.3],
    speed: [10.0, 12.0],
    spread: 0.15,
    radius: [0.5, 0.33, 0.25],
    colour: [[0.3; 3], [0.03, 0.0, 0.15], [0.0; 3]],
    brightness: 14.0,
    ..Template::GLOW
};

/// Radians that a warp's beams have turned: they spin up, hold, and spin down.
fn turned(progress: f32) -> f32 {
    let rising = 0.2 * smooth_area(1.0, 6.0, (progress / 0.2).min(1.0));
    let falling = 0.3 * smooth_area(6.0, 0.0, ((progress - 0.7) / 0.3).max(0.0));
    (rising + 6.0 * (progress - 0.2).clamp(0.0, 0.5) + falling) / 3.0
}

/// Even beams turn one way, and odd ones the other.
fn way(beam: usize) -> f32 {
    if beam.is_multiple_of(2) { 1.0 } else { -1.0 }
}

pub fn warp(canvas: &mut Canvas, spray: &mut Spray, shape: Shape, spacing: f32, ship: &ShipFrame, kit: &Kit) {
    let (tunnel, progress) = (shape.tunnel, shape.tunnel.progress as f32);
    let (front, size) = (shape.front(spacing, progress), tunnel.radius as f32);
    let depth = front.depth + tunnel.extra_depth as f32;
    let pixels = canvas.view.pixels(tunnel.pose.position, size);
    if pixels < 2.0 || !canvas.view.sees(canvas.view.place(tunnel.pose.position), depth + 2.0 * size) {
        return;
    }
    let (scale, brightness) = ((size / USUAL_SIZE).max(1.0).powf(0.7), ((1.0 - progress) / 0.1).min(1.0));
    let radius = if front.depth > LEAD { front.radius } else { 0.3 };
    let (aft, turned) = (-tunnel.pose.forward().as_vec3(), turned(progress));
    for beam in 0..4 {
        let (sin, cos) = (beam as f32 * FRAC_PI_2 + way(beam) * turned).sin_cos();
        let end = tunnel.pose.to_outer(-vec3(radius * sin, radius * cos, depth).as_dvec3());
        let projector = kit.projectors.get(beam % kit.projectors.len().max(1));
        let start = projector.and_then(|it| Some(canvas.pose_of(ship, it.part)?.to_outer(it.pose.position)));
        draw(canvas, [start.unwrap_or(ship.pose.to_outer(DVec3::NEG_Z * 3.0)), end], 1.1 * scale, brightness);
        let source = Source { at: end, drift: Vec3::ZERO, time: canvas.now };
        let detail = canvas.view.detail(end, size / 2.0);
        spray.stream(source, RATE * detail * detail, |spray, it| spray.emit(&MOTE.scaled(scale), it, Some(aft)));
    }
}

/// How brightly a strand of a projection shows. It drops out one throw in ten.
pub fn flicker(dice: &Dice, tunnel: &TunnelFrame, strand: usize) -> f32 {
    match dice.held(tunnel.owner.slot() * 8 + strand).share() < 0.1 {
        true if dice.by_frame => 0.0,
        true => 0.7,
        false => 1.0,
    }
}

pub fn standing(canvas: &mut Canvas, dice: &Dice, tunnel: &TunnelFrame) {
    let swing = 0.7 * PI * (0.5 * canvas.now).sin() as f32;
    for beam in 0..6 {
        let (index, brightness) = (beam as f32, flicker(dice, tunnel, beam));
        let aside = Vec2::from_angle(-(index * FRAC_PI_3 + way(beam) * swing)) * 85.714_29 * (index + 1.0);
        let end = aside.extend(-((5.0 - index).powi(2) * shape::reach(tunnel.age) + 750.0));
        if brightness > 0.0 {
            draw(canvas, [tunnel.pose.position, tunnel.pose.to_outer(end.as_dvec3())], 14.0, brightness);
        }
    }
}

/// A cap and three blades, clear at the projector. From afar it is one streak.
fn draw(canvas: &mut Canvas, ends: [DVec3; 2], half_width: f32, brightness: f32) {
    let [from, to] = ends.map(|end| canvas.view.place(end));
    let (Some(along), light) = ((to - from).try_normalize(), RED * brightness) else { return };
    if half_width < from.length().min(to.length()) * canvas.view.pixel || !canvas.has_room_for_triangles() {
        let (half_width, kept) = canvas.widen(half_width, to.length());
        let streak = Quad::new(Sprite::STREAK, from.midpoint(to), (to - from) / 2.0, half_width, light * 2.0 * kept);
        return canvas.scene.particles.push(streak);
    }
    let (right, up) = along.any_orthonormal_pair();
    for blade in [0.0, 1.0, 2.0].map(|blade| Vec2::from_angle(blade * FRAC_PI_3) * half_width) {
        let across = right * blade.x + up * blade.y;
        canvas.span(edge(Sprite::GLOW, from, across, Vec3::ZERO), edge(Sprite::GLOW, to, across, light * 3.0));
    }
    canvas.glow(Sprite::GLOW, to, 2.0 * half_width, light * 5.0);
    if !canvas.original {
        let hot = (RED + 0.12) * brightness;
        let knot = |at, half_width| Knot { at, along, half_width, light: hot * 5.0 };
        canvas.ribbon(Sprite::STRAND, 0.0, [knot(from, 0.15 * half_width), knot(to, 0.7 * half_width)]);
        canvas.glow(Sprite::FLARE, to, 4.0 * half_width, (RED + 0.4) * 7.0 * brightness);
        canvas.glow(Sprite::FLARE, from, 1.2 * half_width, hot * 2.5);
    }
}
