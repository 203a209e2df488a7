//! What the pilot sees of their own ship: the canopy's frame, and the flush of a hit.

use bevy::prelude::*;

use crate::canvas::Canvas;

const STRUT: Color = Color::srgb(0.035, 0.047, 0.065);
const SHELF: Color = Color::srgb(0.06, 0.08, 0.105);
const EDGE: Color = Color::srgb(0.17, 0.24, 0.31);

/// Reddens the sides of the view, and leaves the middle clear to aim through.
pub fn tint(canvas: &mut Canvas, strength: f32) {
    let size = canvas.size();
    // Light adds up linearly, so the fade must be steep to look gentle.
    let stop = |step: u8| {
        let outward = f32::from(step) / 8.0 - 1.0;
        (size.x * (outward + 1.0) / 2.0, Color::srgba(1.0, 0.1, 0.05, strength * 0.5 * outward.powi(6)))
    };
    for ((from, left), (to, right)) in (0..16).filter(|_| strength > 0.0).map(|step| (stop(step), stop(step + 1))) {
        canvas.wash(Rect::new(from, 0.0, to, size.y), left, right);
    }
}

/// Blacks out a share of the view's height at its top, and again at its bottom.
pub fn letterbox(canvas: &mut Canvas, share: f32) {
    let size = canvas.size();
    for (top, bottom) in [(-1.0, size.y * share), (size.y * (1.0 - share), size.y + 1.0)] {
        canvas.block(Rect::new(-1.0, top, size.x + 1.0, bottom), Color::BLACK);
    }
}

/// A dashboard under the instruments, and a strut up each side.
pub fn frame(canvas: &mut Canvas) {
    let size = canvas.size();
    for mirrored in [false, true] {
        let place = |x: f32, y: f32| vec2(if mirrored { size.x - x } else { x }, y);
        let strut = [place(300.0, size.y - 170.0), place(168.0, 250.0), place(190.0, 170.0), place(400.0, -20.0)];
        canvas.path(&strut, 19.0, EDGE);
        canvas.path(&strut, 16.0, STRUT);
        canvas.path(&strut, 5.0, SHELF);
        canvas.line(place(168.0, 250.0), place(-10.0, 226.0), 9.0, STRUT);
    }
    let left = [(-10.0, 196.0), (330.0, 178.0), (420.0, 96.0), (size.x / 2.0 - 130.0, 84.0)];
    let right = left.into_iter().rev().map(|(x, up)| (size.x - x, up));
    let brow: Vec<_> = left.into_iter().chain(right).map(|(x, up)| vec2(x, size.y - up)).collect();
    for pair in brow.windows(2) {
        let floor = |point: Vec2| point.with_y(size.y + 2.0);
        // Each piece runs a little into the next, so that no seam shows.
        let next = pair[1] + (pair[1] - pair[0]).normalize_or_zero() * 1.5;
        canvas.fill(&[pair[0], next, floor(next), floor(pair[0])], STRUT);
    }
    canvas.path(&brow.iter().map(|&point| point + Vec2::Y * 5.0).collect::<Vec<_>>(), 9.0, SHELF);
    canvas.path(&brow, 1.5, EDGE);
}
