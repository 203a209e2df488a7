//! The upper left panel: the scenario, the time left and what remains of each side.

use bevy::prelude::*;

use super::MARGIN;
use crate::canvas::theme::*;
use crate::canvas::{Canvas, clipped};
use crate::sortie::{Score, Sortie};

const SIZE: Vec2 = Vec2::new(250.0, 72.0);

pub fn draw(canvas: &mut Canvas, sortie: &Sortie, score: &Score, now: f64) {
    let corner = Vec2::splat(MARGIN);
    canvas.panel(area(corner, SIZE), CYAN);
    let row = |down| (corner + vec2(14.0, down), corner + vec2(SIZE.x - 14.0, down));
    // A frame is timed to the nanosecond below, which must not show as another second.
    let left = (sortie.scenario.duration - now - 1e-6).max(0.0).ceil() as u64;
    canvas.text(row(18.0).0, STRONG, BRIGHT, clipped(&sortie.scenario.name, 17).to_uppercase());
    canvas.text(row(18.0).1, SMALL.right(), DIM, format!("{}:{:02}", left / 60, left % 60));
    for (side, (name, colour)) in [("ALLIES", CYAN), ("HOSTILES", RED)].into_iter().enumerate() {
        let (start, end) = row(39.0 + 17.0 * side as f32);
        canvas.text(start, CAPTION, DIM, name);
        canvas.bar(start + Vec2::X * 68.0, 118.0, score.alive[side] as f64 / score.fielded[side].max(1) as f64, colour);
        canvas.text(end, SMALL.right(), colour, score.alive[side].to_string());
    }
}
