//! The bounded pools of everything loose in space: particles, sparks and fireballs.

use enfilade::ShotFrame;
use glam::{Vec2, Vec3};

use super::fireballs::{Fireball, Fireballs};
use super::particles::{Particles, Pool, Template};
use super::source::Source;
use super::sparks::Sparks;
use crate::camera::View;
use crate::canvas::Canvas;
use crate::random::Random;
use crate::{Camera, Options, ParticlesDef, SparksDef};

#[derive(Debug)]
pub(crate) struct Spray {
    pub(super) pools: [Particles; 4],
    pub(super) sparks: Sparks,
    pub(super) fireballs: Fireballs,
    pub(super) random: Random,
    pub(super) view: View,
    pub(super) now: f64,
    /// Seconds of streams that this frame emits.
    pub(super) elapsed: f32,
    pub(super) original: bool,
}

impl Default for Spray {
    fn default() -> Self {
        Self {
            pools: Default::default(),
            sparks: Sparks::default(),
            fireballs: Fireballs::default(),
            random: Random::default(),
            view: View::new(&Camera::default()),
            now: 0.0,
            elapsed: 0.0,
            original: false,
        }
    }
}

impl Spray {
    pub fn begin(&mut self, canvas: &Canvas, since: f64, options: &Options) {
        /// Seconds. After a longer gap a stream does not catch up.
        const LONGEST_STEP: f32 = 0.5;
        (self.view, self.now, self.original) = (canvas.view, canvas.now, canvas.original);
        self.elapsed = canvas.age(since).min(LONGEST_STEP);
        let third = options.particle_budget / 3;
        for (pool, size) in [(Pool::Fire, third), (Pool::Wakes, third), (Pool::Smoke, third), (Pool::Solids, 400)] {
            self.pools[pool as usize].begin(self.now, size);
        }
        self.sparks.begin(self.now, if self.original { 256 } else { 2048 });
        self.fireballs.begin(self.now, if self.original { 128 } else { 1024 });
    }

    /// Calls `emit` for each moment of this frame at which a stream that is now at `source` lets something go.
    pub(super) fn stream(&mut self, source: Source, rate: f32, mut emit: impl FnMut(&mut Self, Source)) {
        let count = self.random.about(rate * self.elapsed);
        for index in 0..count {
            let ago = self.elapsed * (index as f32 + self.random.share()) / count as f32;
            emit(self, source.later(-ago));
        }
    }

    /// Sends one particle along a unit vector, or any way.
    pub(super) fn emit(&mut self, template: &Template, source: Source, way: Option<Vec3>) {
        self.pools[template.pool as usize].emit(template, source, way, self.now, &mut self.random);
    }

    /// Sends `count` particles at once, or fewer when an effect of this radius is far away.
    pub(super) fn burst(&mut self, template: &Template, count: u32, radius: f32, source: Source, way: Option<Vec3>) {
        let count = self.random.about(count as f32 * self.view.detail(source.at, radius));
        for _ in 0..self.pools[template.pool as usize].room().min(count as usize) {
            self.emit(template, source, way);
        }
    }

    #[inline(never)]
    pub fn wake(&mut self, wake: &ParticlesDef, shot: &ShotFrame) {
        let detail = self.view.detail(shot.position, 2.0 * wake.radius[1]);
        if detail == 0.0 || self.pools[Pool::Wakes as usize].room() == 0 {
            return;
        }
        /// The particles a second whose light adds up to the wake's colour.
        const FULL_RATE: f32 = 160.0;
        let template = Template {
            pool: Pool::Wakes,
            life: wake.life.into(),
            speed: wake.speed.into(),
            spread: wake.spread,
            radius: wake.radius,
            colour: wake.colour.map(Vec3::into),
            brightness: (FULL_RATE / (wake.rate * detail)).min(1.5),
            ..Template::CLOUD
        };
        let way = shot.velocity.normalize_or(Vec3::NEG_Z);
        let (right, up) = way.any_orthonormal_pair();
        let fired = self.now - f64::from(shot.age);
        let source = Source { at: shot.position, drift: shot.velocity, time: self.now };
        self.stream(source, wake.rate * detail, |spray, source| {
            let stray = Vec2::new(spray.random.signed(), spray.random.signed()) * wake.stray;
            let source =
                Source { drift: Vec3::ZERO, ..source.moved(right * stray.x + up * stray.y - way * wake.behind) };
            if source.time >= fired {
                spray.emit(&template, source, Some(way));
            }
        });
    }

    /// Throws sparks about a unit vector, or every way.
    pub fn sparks(&mut self, def: &SparksDef, source: Source, about: Option<Vec3>) {
        if self.view.pixels(source.at, def.length) >= 1.0 {
            self.sparks.throw(def, source, about, &mut self.random);
        }
    }

    /// Starts a fireball at its source's moment, which may be yet to come.
    pub(super) fn fireball(&mut self, ball: Fireball, source: Source) {
        self.ignite(ball, source, false);
    }

    /// Likewise, one that starts black and brightens.
    pub(super) fn lit_fireball(&mut self, ball: Fireball, source: Source) {
        self.ignite(ball, source, true);
    }

    fn ignite(&mut self, ball: Fireball, source: Source, is_lit: bool) {
        let pixels = self.view.pixels(source.at, ball.radius);
        if self.fireballs.has_room(pixels) && pixels > 0.5 && self.now < source.time + f64::from(ball.life) {
            self.fireballs.add(ball, source, self.random.angle(), is_lit);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let glows = canvas.scene.particles.len();
        self.pools[Pool::Smoke as usize].draw(canvas);
        self.pools[Pool::Solids as usize].draw(canvas);
        self.fireballs.draw(canvas);
        // Nothing is sorted, so what covers goes first, lest distant smoke hide a near flash.
        canvas.scene.particles.rotate_left(glows);
        self.pools[Pool::Fire as usize].draw(canvas);
        self.pools[Pool::Wakes as usize].draw(canvas);
        self.sparks.draw(canvas);
    }
}
