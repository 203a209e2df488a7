//! Shots in flight: their pieces, their distant form, their lights and their wakes.

use std::f32::consts::TAU;

use enfilade::{ShotFrame, Side, math};
use glam::{DVec3, EulerRot, Quat, Vec2, Vec3};

use super::spray::Spray;
use crate::canvas::Canvas;
use crate::outfits::{Outfit, Outfits, shot_light};
use crate::random::Random;
use crate::{Form, PieceDef, Quad, Sprite};

/// A shot whose half-width is under this many pixels is one streak.
const FAR_PIXELS: f32 = 2.5;
/// A streak fills more of its quad than a piece does, so it is this share of the width.
const STREAK_WIDTH: f32 = 0.6;
/// A streak dimmed to less than this share is not drawn.
const FAINTEST: f32 = 0.02;

pub(crate) fn draw(canvas: &mut Canvas, outfits: &Outfits, spray: &mut Spray) {
    let (view, original) = (canvas.view, canvas.original);
    for shot in &canvas.frame.shots {
        let Some(outfit) = outfits.get(shot.weapon) else { continue };
        if let Some(wake) = &outfit.look.wake {
            spray.wake(wake, shot);
        }
        let at = view.place(shot.position);
        if !view.sees(at, outfit.extent) {
            continue;
        }
        let distance = at.length();
        let light = &outfit.look.light;
        if canvas.has_room_for_light(distance, light.reach) && (!original || light.colour.is_some()) {
            cast_light(canvas, shot, outfit);
        }
        let far = &outfit.far;
        if original || distance <= outfit.look.detail_distance || far.half_width > FAR_PIXELS * view.pixel * distance {
            draw_pieces(canvas, shot, outfit, at);
            continue;
        }
        let (half_width, kept) = canvas.widen(far.half_width * STREAK_WIDTH, distance);
        if kept > FAINTEST {
            let (way, mut paint) = (heading(shot), outfit.far_paint(shot.side, shot.age));
            paint.gain *= kept;
            // It lengthens backward as it widens, so that it still shows which way it flies.
            let half_length = far.half_length.max(half_width * far.slenderness);
            let centre = at + way * (far.ahead + far.half_length - half_length);
            let streak = Quad::new(Sprite::STREAK, centre, way * half_length, half_width, paint);
            canvas.scene.shots.push(streak);
        }
    }
    if original {
        light_the_latest(canvas, outfits);
    }
}

#[inline]
fn heading(shot: &ShotFrame) -> Vec3 {
    shot.velocity.normalize_or(Vec3::NEG_Z)
}

#[inline(never)]
fn cast_light(canvas: &mut Canvas, shot: &ShotFrame, outfit: &Outfit) {
    let light = &outfit.look.light;
    let own = light.colour.map(|colour| colour * outfit.fade(shot.side, shot.age * outfit.ageing));
    let colour = own.unwrap_or(shot_light(shot.side, shot.player));
    canvas.light(canvas.view.place(shot.position), colour, light.intensity, light.reach);
}

/// Lights the players' latest two shots, and the latest two of everyone else's.
fn light_the_latest(canvas: &mut Canvas, outfits: &Outfits) {
    let mut latest: [[Option<(&ShotFrame, &Outfit)>; 2]; 2] = [[None; 2]; 2];
    for shot in &canvas.frame.shots {
        let mut held = outfits.get(shot.weapon).filter(|it| it.look.light.colour.is_none()).map(|it| (shot, it));
        for place in &mut latest[usize::from(shot.player)] {
            if held.is_some_and(|(shot, _)| place.is_none_or(|(other, _)| shot.age < other.age)) {
                std::mem::swap(place, &mut held);
            }
        }
    }
    latest.into_iter().flatten().flatten().for_each(|(shot, outfit)| cast_light(canvas, shot, outfit));
}

#[inline(never)]
fn draw_pieces(canvas: &mut Canvas, shot: &ShotFrame, outfit: &Outfit, at: Vec3) {
    let (look, distance) = (&outfit.look, at.length());
    let flight = math::facing(shot.velocity.as_dvec3(), DVec3::Y).as_quat();
    // Seeded by the shot, so that its pieces keep their places from frame to frame.
    let mut random = Random(u64::from(shot.id.0));
    for piece in &look.pieces {
        let spin = piece.spin * (shot.age * TAU / 360.0);
        let mut turn = flight;
        if spin != Vec3::ZERO {
            turn *= Quat::from_euler(EulerRot::YXZ, spin.y, spin.x, spin.z);
        }
        if piece.flickers {
            turn *= Quat::from_rotation_z(Random(u64::from(shot.id.0) << 32 | (shot.age * 100.0) as u64).angle());
        }
        let mut offset = piece.offset;
        if piece.stray != Vec2::ZERO {
            offset += Vec2::from_angle(random.angle()) * random.between(piece.stray);
        }
        let ahead = piece.hostile_ahead.filter(|_| shot.side == Side::Hostile).unwrap_or(piece.ahead);
        let offset = offset.extend(-ahead - piece.stray_ahead * random.share());
        if canvas.original && piece.is_long() && distance > look.vanish_distance {
            continue;
        }
        let light = outfit.piece_light(piece, shot.side, shot.age * outfit.ageing);
        for copy in 0..piece.copies {
            let share = copy as f32 / piece.copies as f32;
            let turn = if copy == 0 { turn } else { turn * Quat::from_rotation_z(TAU * share) };
            draw_piece(canvas, piece, at + turn * offset, turn, light, distance <= look.detail_distance);
        }
    }
    if let Some(first) = look.pieces.first().filter(|_| !canvas.original) {
        // A halo, which brightens as crossed quads vanish end on: that is how their firer and their target see them.
        let (way, far) = (heading(shot), &outfit.far);
        let end_on = if first.is_long() { (way.dot(at) / distance.max(1e-3)).powi(16) } else { 0.0 };
        let light = outfit.piece_light(first, shot.side, shot.age * outfit.ageing) * (0.07 + 0.2 * end_on);
        let half_width = far.half_width + (far.half_width * 3.0).min(1.5);
        let halo = Quad::new(Sprite::GLOW, at + way * far.ahead, way * far.half_length * 1.6, half_width, light);
        canvas.scene.particles.push(halo);
    }
}

fn draw_piece(canvas: &mut Canvas, piece: &PieceDef, at: Vec3, turn: Quat, light: Vec3, near: bool) {
    let [right, up, forward] = [Vec3::X, Vec3::Y, Vec3::NEG_Z].map(|axis| turn * axis);
    let (half, kept) = canvas.widen(piece.width / 2.0, at.length());
    let quad = |centre, along| Quad::new(piece.sprite(), centre, along, half, light * kept);
    let along = forward * piece.length / 2.0;
    let shots = &mut canvas.scene.shots;
    match piece.form {
        Form::Bolt if near => shots.extend([up, right].map(|way| quad(at + along, along).across(way))),
        Form::Bolt if canvas.original => shots.push(quad(at + along, along).across(up)),
        Form::Bolt => shots.push(quad(at + along, along)),
        Form::Blade => shots.push(quad(at, along).across(up)),
        Form::Square => shots.push(quad(at, up * half).across(right)),
        Form::Star => {
            shots.extend([(up, right), (forward, up), (right, forward)].map(|(a, b)| quad(at, a * half).across(b)));
        }
        Form::Flare => shots.push(quad(at, canvas.view.up * half)),
        Form::Shell => canvas.shell(at, along * 2.0, piece.width / 2.0, Vec3::new(0.6, 0.45, 0.25)),
    }
}
