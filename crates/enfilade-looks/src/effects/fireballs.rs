//! Fireballs, which play a film once, and the rings that spread from a blast.

use glam::Vec3;

use super::source::Source;
use crate::canvas::{Canvas, Paint};
use crate::{Quad, Sprite};

const LIGHT_COLOUR: Vec3 = Vec3::new(1.0, 0.5, 0.1);
/// Metres that the light of a fireball of 1 m first reaches. It grows with the root of the radius.
const LIGHT_REACH: f32 = 75.0;
const BRIGHTNESS: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Film {
    Bang,
    Sheet,
    Flak,
    /// A ring that spreads across this axis.
    Ring(Vec3),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fireball {
    pub film: Film,
    pub radius: f32,
    pub life: f32,
    pub casts_light: bool,
}

#[derive(Debug)]
struct Burning {
    ball: Fireball,
    source: Source,
    roll: f32,
    /// Its colour runs from black to white as it plays.
    is_lit: bool,
}

/// When the pool is full, none appears.
#[derive(Debug, Default)]
pub(super) struct Fireballs {
    live: Vec<Burning>,
    size: usize,
}

impl Fireballs {
    pub fn begin(&mut self, now: f64, size: usize) {
        self.size = size;
        self.live.retain(|Burning { ball, source, .. }| now < source.time + f64::from(ball.life));
    }

    /// Whether it takes one that would be this many pixels in radius.
    pub fn has_room(&self, pixels: f32) -> bool {
        // Distant ones may not take the last of the pool from near ones.
        self.live.len() < if pixels < 8.0 { self.size / 2 } else { self.size }
    }

    pub fn add(&mut self, ball: Fireball, source: Source, roll: f32, is_lit: bool) {
        self.live.push(Burning { ball, source, roll, is_lit });
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for Burning { ball, source, roll, is_lit } in &self.live {
            if source.time <= canvas.now + 1e-9 {
                let at = canvas.view.place(source.place(canvas.now));
                ball.draw(canvas, at, canvas.age(source.time) / ball.life, *roll, *is_lit);
            }
        }
    }
}

impl Fireball {
    fn draw(&self, canvas: &mut Canvas, at: Vec3, spent: f32, roll: f32, is_lit: bool) {
        let left = 1.0 - spent;
        if self.casts_light {
            canvas.light(at, LIGHT_COLOUR, left * left, LIGHT_REACH * left * self.radius.sqrt());
        }
        if !canvas.view.sees(at, self.radius) {
            return;
        }
        let (first, frames) = match self.film {
            Film::Bang => (Sprite::BANG, 16),
            Film::Sheet => (Sprite::SHEET, 9),
            Film::Flak => (Sprite::FLAK, 9),
            Film::Ring(axis) => {
                let (right, up) = axis.any_orthonormal_pair();
                let radius = self.radius * (1.0 - left * left).max(0.01);
                let light = Vec3::new(0.15, 0.4, 1.0) * 5.0 * left.powi(3);
                return canvas
                    .scene
                    .particles
                    .push(Quad::new(Sprite::SHOCK, at, up * radius, radius, light).across(right));
            }
        };
        // Drawn nearer and smaller, it looks the same but is not sliced by the hull that it sits on.
        let distance = at.length().max(1e-3);
        let nearer = (1.0 - 0.5 * self.radius / distance).max(0.3);
        let clear = (distance / self.radius - 0.3).clamp(0.0, 1.0);
        if self.casts_light && !canvas.original && self.film == Film::Bang {
            canvas.glow(
                Sprite::GLOW,
                at * nearer,
                2.5 * self.radius * nearer,
                LIGHT_COLOUR * 0.8 * clear * left.powi(4),
            );
        }
        let brightness = if is_lit { BRIGHTNESS * spent } else { BRIGHTNESS };
        let frame = spent * frames as f32;
        for (index, weight) in [(frame as usize, 1.0 - frame.fract()), (frame as usize + 1, frame.fract())] {
            if index < frames {
                let paint = Paint::new(Vec3::splat(brightness * weight * clear), weight * clear);
                let quad = canvas.facing(first.frame(index), at * nearer, self.radius * nearer, roll, paint);
                canvas.scene.particles.push(quad);
            }
        }
    }
}
