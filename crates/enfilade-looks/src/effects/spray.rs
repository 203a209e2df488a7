//! The bounded pools of everything loose in space: particles, sparks and fireballs.

use enfilade::ShipFrame;
use glam::{DVec3, Vec3};

use super::fireballs::Fireballs;
use super::particles::{Particles, Pool};
use super::sparks::Sparks;
use crate::camera::View;
use crate::canvas::Canvas;
use crate::random::Random;
use crate::{Camera, Options};

/// Where and when something starts, and the velocity that it carries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub at: DVec3,
    pub drift: Vec3,
    pub time: f64,
}

impl Source {
    pub fn aboard(ship: &ShipFrame, time: f64) -> Self {
        Self { at: ship.pose.position, drift: ship.velocity.as_vec3(), time }
    }

    /// Where it has drifted to at a moment.
    pub fn place(&self, time: f64) -> DVec3 {
        self.at + (self.drift * (time - self.time) as f32).as_dvec3()
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { at: self.at + by.as_dvec3(), ..self }
    }

    /// The same, once it has drifted for some seconds. They may be fewer than none.
    pub fn later(self, seconds: f32) -> Self {
        let time = self.time + f64::from(seconds);
        Self { at: self.place(time), time, ..self }
    }
}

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
