//! How a missile leaves its ship, and how it moves.

use glam::DVec3;

use super::{Missile, Missiles};
use crate::ships::flight::{INERTIA_PERIOD, kept};
use crate::time::{Span, Time};
use crate::world::execution::{SHIPS_A_JOB, for_each};
use crate::{Catalog, Launch, Rules, WeaponDef, math};

const SPEED_INERTIA: f64 = 0.84;
const TURN_INERTIA: f64 = 0.71;
/// A rail pushes a missile down, and then stops it, at this share of its speed a second.
const RAIL_PUSH: f64 = 0.5;
/// Seconds of thrust in a launch.
const BURN: f64 = 0.5;
/// Metres a second at which a jettisoned thing drops.
const JETTISON_SPEED: f64 = 12.5;

/// The shares of its speed and of its turn that a missile keeps over a step.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    speed: f64,
    pub turn: f64,
}

impl Kept {
    pub fn over(step: &Span) -> Self {
        Self { speed: kept(SPEED_INERTIA, step.seconds), turn: kept(TURN_INERTIA, step.seconds) }
    }
}

impl Launch {
    /// Seconds before the missile steers.
    pub(super) fn duration(self) -> f64 {
        if self == Self::Pod { 0.5 } else { 1.0 }
    }
}

impl Missiles {
    pub fn fly(&mut self, step: &Span, catalog: &Catalog, rules: &Rules, threads: bool) {
        if self.len() > 0 {
            let kept = Kept::over(step);
            for_each(threads, SHIPS_A_JOB, &mut self.slots, |_, missile| {
                missile.iter_mut().for_each(|missile| missile.fly(&catalog[missile.weapon].def, step, kept, rules));
            });
        }
    }
}

impl Missile {
    pub(super) fn is_launching(&self, def: &WeaponDef, now: Time) -> bool {
        now < self.launched.after(def.launch.duration())
    }

    fn fly(&mut self, def: &WeaponDef, step: &Span, kept: Kept, rules: &Rules) {
        self.previous = self.pose;
        if self.is_launching(def, step.start) {
            self.launch(def, step, rules);
        } else {
            let goal = self.stick * def.turn_rate.to_radians();
            self.spin = goal + (self.spin - goal) * kept.turn;
            let turn = self.spin.extend(0.0) * step.seconds;
            self.turned += self.pose.rotation * turn;
            self.pose.rotation = (self.pose.rotation * math::turn_by(turn)).normalize();
            self.velocity = (self.pose.forward() * self.throttle * def.speed).lerp(self.velocity, kept.speed);
        }
        self.pose.position += self.velocity * step.seconds;
    }

    /// Nothing slows a missile during its launch, so unless its thrust is cut short it leaves well above its speed.
    fn launch(&mut self, def: &WeaponDef, step: &Span, rules: &Rules) {
        let (from, to) = ((step.start - self.launched).seconds(), (step.end - self.launched).seconds());
        let during = |start: f64, end: f64| (to.min(end) - from.max(start)).max(0.0);
        let (throttle, lit, drop) = match def.launch {
            Launch::Pod => (2.0, 0.0, 0.0),
            Launch::Rail => (1.0, 0.5, RAIL_PUSH * def.speed * (during(0.0, 0.25) - during(0.25, 0.5))),
            Launch::Jettison => (0.0, 0.0, if from == 0.0 { JETTISON_SPEED } else { 0.0 }),
        };
        // Multiples of its speed that it gains a second.
        let gain = (1.0 - SPEED_INERTIA) / INERTIA_PERIOD * throttle;
        let burn = if rules.launches_overshoot { BURN } else { BURN.min(1.0 / gain) };
        self.throttle = if to > lit { throttle } else { 0.0 };
        self.velocity += self.pose.rotation * DVec3::new(0.0, -drop, -gain * def.speed * during(lit, lit + burn));
    }
}
