//! How a missile leaves its ship, and how it moves.

use glam::DVec3;

use crate::base::{SHIPS_A_JOB, Span, Time, for_each, math};
use crate::defs::{Catalog, INERTIA_PERIOD, Launch, Rules, WeaponDef, kept};
use crate::state::{Missile, Missiles};

const SPEED_INERTIA: f64 = 0.84;
const TURN_INERTIA: f64 = 0.71;
/// A rail pushes a missile down, and then stops it, at this fraction of its speed a second.
const RAIL_PUSH: f64 = 0.5;
/// Seconds of thrust in a launch.
const BURN: f64 = 0.5;
/// Metres a second at which a jettisoned thing drops.
const JETTISON_SPEED: f64 = 12.5;

/// The fractions of its speed and of its turn that a missile keeps over a step.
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

pub(crate) fn fly(missiles: &mut Missiles, step: &Span, catalog: &Catalog, rules: &Rules, threads: bool) {
    if missiles.len() > 0 {
        let kept = Kept::over(step);
        for_each(threads, SHIPS_A_JOB, &mut missiles.slots, |_, missile| {
            missile.iter_mut().for_each(|missile| fly_one(missile, &catalog[missile.weapon].def, step, kept, rules));
        });
    }
}

pub(super) fn is_launching(missile: &Missile, def: &WeaponDef, now: Time) -> bool {
    now < missile.launched.after(def.launch.duration())
}

fn fly_one(missile: &mut Missile, def: &WeaponDef, step: &Span, kept: Kept, rules: &Rules) {
    missile.previous = missile.pose;
    if is_launching(missile, def, step.start) {
        boost(missile, def, step, rules);
    } else {
        let goal = missile.stick * def.turn_rate.to_radians();
        missile.spin = goal + (missile.spin - goal) * kept.turn;
        let turn = missile.spin.extend(0.0) * step.seconds;
        missile.turned += missile.pose.rotation * turn;
        missile.pose.rotation = (missile.pose.rotation * math::turn_by(turn)).normalize();
        missile.velocity = (missile.pose.forward() * missile.throttle * def.speed).lerp(missile.velocity, kept.speed);
    }
    missile.pose.position += missile.velocity * step.seconds;
}

/// Nothing slows a missile during its launch, so unless its thrust is cut short it leaves well above its speed.
fn boost(missile: &mut Missile, def: &WeaponDef, step: &Span, rules: &Rules) {
    let (from, to) = ((step.start - missile.launched).seconds(), (step.end - missile.launched).seconds());
    let during = |start: f64, end: f64| (to.min(end) - from.max(start)).max(0.0);
    let (throttle, lit, drop) = match def.launch {
        Launch::Pod => (2.0, 0.0, 0.0),
        Launch::Rail => (1.0, 0.5, RAIL_PUSH * def.speed * (during(0.0, 0.25) - during(0.25, 0.5))),
        Launch::Jettison => (0.0, 0.0, if from == 0.0 { JETTISON_SPEED } else { 0.0 }),
    };
    // Multiples of its speed that it gains a second.
    let gain = (1.0 - SPEED_INERTIA) / INERTIA_PERIOD * throttle;
    let burn = if rules.launches_overshoot { BURN } else { BURN.min(1.0 / gain) };
    missile.throttle = if to > lit { throttle } else { 0.0 };
    missile.velocity += missile.pose.rotation * DVec3::new(0.0, -drop, -gain * def.speed * during(lit, lit + burn));
}
