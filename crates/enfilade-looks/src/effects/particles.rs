//! Sprites that fly straight, and change size and colour as they age.

use std::ops::{Add, Mul};

use glam::Vec3;

use super::source::Source;
use crate::Sprite;
use crate::canvas::{Canvas, Paint};
use crate::random::Random;

/// Pools are separate so that one busy effect cannot starve the others.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pool {
    Fire,
    Wakes,
    Smoke,
    /// Spent cases and fragments.
    Solids,
}

/// A kind of particle. The curves pass through their values at birth, midlife and death.
#[derive(Clone, Copy, Debug)]
pub(super) struct Template {
    pub pool: Pool,
    pub life: [f32; 2],
    pub speed: [f32; 2],
    /// Its direction strays by up to half of this on each axis.
    pub spread: f32,
    pub radius: [f32; 3],
    pub colour: [[f32; 3]; 3],
    pub cover: [f32; 3],
    pub brightness: f32,
    /// The first of its pictures, and how many there are to pick from.
    pub sprites: (Sprite, usize),
    /// The most radians a second that it turns.
    pub spin: f32,
}

impl Template {
    /// A soft white glow that stands still and fades in a second.
    pub const GLOW: Self = Self {
        pool: Pool::Fire,
        life: [1.0; 2],
        speed: [0.0; 2],
        spread: 0.0,
        radius: [1.0; 3],
        colour: [[1.0; 3], [0.5; 3], [0.0; 3]],
        cover: [0.0; 3],
        brightness: 1.0,
        sprites: (Sprite::GLOW, 1),
        spin: 0.0,
    };
    /// The same, as a cloud.
    pub const CLOUD: Self = Self { sprites: (Sprite::SMOKE, 4), spin: 1.0, ..Self::GLOW };

    pub fn sized(self, scale: f32) -> Self {
        Self { radius: self.radius.map(|radius| radius * scale), ..self }
    }

    /// Larger and faster alike.
    pub fn scaled(self, scale: f32) -> Self {
        Self { speed: self.speed.map(|speed| speed * scale), ..self.sized(scale) }
    }
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    source: Source,
    life: f32,
    radius: [f32; 3],
    colour: [Vec3; 3],
    cover: [f32; 3],
    brightness: f32,
    roll: f32,
    spin: f32,
    sprite: Sprite,
}

/// One pool. When it is full it takes no more.
#[derive(Debug, Default)]
pub(super) struct Particles {
    live: Vec<Particle>,
    size: usize,
}

/// The quadratic through three values, at 0, a half and 1.
fn curve<T: Copy + Add<Output = T> + Mul<f32, Output = T>>([start, middle, end]: [T; 3], t: f32) -> T {
    start * ((1.0 - t) * (1.0 - 2.0 * t)) + middle * (4.0 * t * (1.0 - t)) + end * (t * (2.0 * t - 1.0))
}

impl Particles {
    pub fn begin(&mut self, now: f64, size: usize) {
        self.size = size;
        self.live.retain(|particle| now < particle.source.time + f64::from(particle.life));
    }

    pub fn room(&self) -> usize {
        self.size.saturating_sub(self.live.len())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for particle in self.live.iter().filter(|particle| particle.source.time <= canvas.now + 1e-9).take(self.size) {
            let age = canvas.age(particle.source.time);
            let spent = age / particle.life;
            let (at, radius) = (canvas.view.place(particle.source.place(canvas.now)), curve(particle.radius, spent));
            if radius <= 0.0 || !canvas.view.sees(at, radius) {
                continue;
            }
            // One under a pixel is widened and dimmed, lest it twinkle. One about the camera thins, lest it blind.
            let distance = at.length();
            let shown = radius.max(distance * canvas.view.pixel * 1.5);
            let kept = (radius / shown).powi(2) * (distance / radius - 1.0).min(1.0);
            if kept > 0.01 {
                let light = curve(particle.colour, spent).clamp(Vec3::ZERO, Vec3::ONE) * particle.brightness;
                let paint = Paint::new(light * kept, curve(particle.cover, spent).clamp(0.0, 1.0) * kept);
                let quad = canvas.facing(particle.sprite, at, shown, particle.roll + particle.spin * age, paint);
                canvas.scene.particles.push(quad);
            }
        }
    }

    /// Sends one particle along a unit vector, or any way.
    pub fn emit(&mut self, template: &Template, source: Source, way: Option<Vec3>, now: f64, random: &mut Random) {
        let life = random.between(template.life);
        if self.room() == 0 || source.time + f64::from(life) <= now {
            return;
        }
        let way = match way {
            Some(way) => (way + random.in_cube() * template.spread / 2.0).normalize_or(way),
            None => random.direction(),
        };
        self.live.push(Particle {
            source: Source { drift: source.drift + way * random.between(template.speed), ..source },
            life,
            radius: template.radius,
            colour: template.colour.map(Vec3::from),
            cover: template.cover,
            brightness: template.brightness,
            roll: random.angle(),
            spin: template.spin * random.signed(),
            sprite: template.sprites.0.frame(random.below(template.sprites.1)),
        });
    }
}
