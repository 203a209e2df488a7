//! Sparks: small streaks that slow as they fly.

use std::collections::VecDeque;

use glam::{Quat, Vec2, Vec3};

use super::source::Source;
use crate::canvas::Canvas;
use crate::random::Random;
use crate::{Quad, SparksDef, Sprite};

pub(crate) const HULL: SparksDef = SparksDef { length: 0.9, speed: Vec2::new(7.5, 12.5), ..SparksDef::COMPONENT };
pub(crate) const SHIELD: SparksDef = SparksDef { width: 0.2, colour: [Vec3::new(0.1, 0.35, 1.0), Vec3::ZERO], ..HULL };

const BRIGHTNESS: f32 = 5.0;

#[derive(Clone, Copy, Debug)]
struct Spark {
    source: Source,
    way: Vec3,
    speed: f32,
    def: SparksDef,
}

/// When the pool is full, a new spark replaces the oldest.
#[derive(Debug, Default)]
pub(super) struct Sparks {
    live: VecDeque<Spark>,
    size: usize,
}

impl Sparks {
    pub fn begin(&mut self, now: f64, size: usize) {
        self.size = size;
        self.live.retain(|spark| now < spark.source.time + f64::from(spark.def.life));
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for Spark { source, way, speed, def } in &self.live {
            let age = canvas.age(source.time);
            let drag = -def.speed_kept.ln();
            let flown = speed * if drag > 1e-4 { -(-drag * age).exp_m1() / drag } else { age };
            let at = canvas.view.place(source.place(canvas.now)) + *way * flown;
            if age < def.life && canvas.view.sees(at, def.length) {
                let spent = age / def.life;
                // Hot metal cools through yellow and orange. A blue spark has no red to keep.
                let cooling = Vec3::ONE.lerp(Vec3::new(1.0, 0.4, 0.1), (spent * 3.0).min(1.0));
                let colour = def.colour[0].lerp(def.colour[1], spent);
                let colour = if def.colour == SparksDef::COMPONENT.colour { colour * cooling } else { colour };
                let half_width = (def.width / 2.0).max(at.length() * canvas.view.pixel * 1.5);
                let light = colour * BRIGHTNESS * (1.0 - spent) * def.width / 2.0 / half_width;
                canvas.scene.particles.push(Quad::new(Sprite::SPARK, at, *way * def.length / 2.0, half_width, light));
            }
        }
    }

    /// Throws sparks about a unit vector, or every way.
    pub fn throw(&mut self, def: &SparksDef, source: Source, about: Option<Vec3>, random: &mut Random) {
        for _ in 0..def.count {
            let way = match about {
                Some(normal) => {
                    let (right, up) = normal.any_orthonormal_pair();
                    let mut turn = |axis| Quat::from_axis_angle(axis, def.spread.to_radians() * random.signed());
                    turn(up) * turn(right) * normal
                }
                None => random.direction(),
            };
            if self.live.len() >= self.size {
                self.live.pop_front();
            }
            self.live.push_back(Spark { source, way, speed: random.between(def.speed), def: *def });
        }
    }
}
