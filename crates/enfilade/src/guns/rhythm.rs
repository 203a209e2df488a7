//! How long a mount waits after a firing: its refire, its bursts and its heat.

use serde::{Deserialize, Serialize};

use super::step::Gunnery;
use super::{Armament, Gun};
use crate::dice::Purpose;
use crate::time::{Span, Time};
use crate::{WeaponDef, limits};

/// Refire time while aiming blind, as a percentage.
const BLIND_REFIRE: u64 = 135;

/// A mount's heat, as a share of its limit. It is worked out when it is read, so a mount that cools costs nothing.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Heat {
    level: f64,
    cools_from: Time,
    /// It is overheated until then.
    pub locked_until: Time,
}

impl Heat {
    pub fn at(&self, moment: Time, def: &WeaponDef) -> f64 {
        (self.level - (moment - self.cools_from).seconds() / def.cooling).max(0.0)
    }

    fn add(&mut self, heat: f64, def: &WeaponDef, now: Time, next_firing: Time) {
        (self.level, self.cools_from) = (self.at(now, def) + heat, next_firing);
        // A sum of firings that should come to exactly the limit may fall a hair short.
        if self.level >= 1.0 - 1e-6 {
            *self =
                Self { level: 1.0, cools_from: now, locked_until: now.after((1.0 - def.resume_heat) * def.cooling) };
        }
    }
}

/// A burst goes on by itself only while it keeps to its time, give or take the step that coarse rules round to.
fn keeps_time(due: Time, step: &Span) -> bool {
    due + (step.end - step.start) > step.start
}

impl Gun {
    pub(crate) fn is_bursting(&self, step: &Span) -> bool {
        self.burst_left > 0 && keeps_time(self.ready_at, step)
    }
}

impl Armament {
    /// Whether any of its mounts may be in the middle of a burst.
    pub(crate) fn may_be_bursting(&self, step: &Span) -> bool {
        self.burst_due > Time::ZERO && keeps_time(self.burst_due, step)
    }
}

impl<Out> Gunnery<'_, Out> {
    /// Counts a firing that adds this much heat. Returns when the next may be, were it not for the heat.
    pub(super) fn count_firing(&mut self, mount: usize, now: Time, heat: f64) -> Time {
        let (weapon, gun) = (self.weapon(mount), &self.arms.guns[mount]);
        let (def, pattern) = (&weapon.def, &weapon.pattern);
        // A burst that was broken off is forgotten after as long a wait as would have followed it.
        let goes_on = gun.burst_left > 0 && now < gun.ready_at + self.period(mount, pattern.fire_rate);
        let left = if goes_on { gun.burst_left } else { pattern.burst } - 1;
        let (gap, jitter) = def.gap(pattern.burst.saturating_sub(left + 1));
        let (mut rate, jitter) = if left > 0 { (1.0 / gap, jitter) } else { (pattern.fire_rate, def.reload_jitter) };
        if jitter > 0.0 {
            let mut dice = self.view.dice(self.body.id, now, Purpose::Refire).keyed(mount as u64);
            rate = 1.0 / (1.0 / rate + dice.between(0.0, jitter));
        }
        let next = now + self.period(mount, rate);
        let gun = &mut self.arms.guns[mount];
        if heat > 0.0 {
            gun.heat.add(heat, def, now, next);
        }
        (gun.burst_left, gun.ready_at) = (left, next);
        if gun.heat.locked_until > now {
            let reloaded = if left > 0 { now + self.period(mount, pattern.fire_rate) } else { next };
            let gun = &mut self.arms.guns[mount];
            (gun.burst_left, gun.ready_at) = (0, reloaded.max(gun.heat.locked_until));
        } else if left > 0 {
            self.arms.burst_due = self.arms.burst_due.max(next);
        }
        next
    }

    /// The shortest time between two of a mount's firings.
    pub(crate) fn refire(&self, mount: usize) -> Time {
        let weapon = self.weapon(mount);
        let burst_rate = weapon.def.shortest_gap().map_or(0.0, f64::recip);
        self.period(mount, weapon.pattern.fire_rate.max(burst_rate))
    }

    /// The time between firings at a rate, as the mount's scale and the rules make it.
    fn period(&self, mount: usize, rate: f64) -> Time {
        let rate = (rate * self.arms.guns[mount].scale.fire_rate).min(limits::FIRE_RATE);
        let percent =
            if self.arms.aiming_blind && self.kind.mounts[mount].station.obeys_trigger() { BLIND_REFIRE } else { 100 };
        if !self.view.rules.rounded_refire {
            return Time::period(rate * 100.0 / percent as f64);
        }
        let tick_rate = self.view.rules.tick_rate;
        let ticks = (f64::from(tick_rate) / rate + 1e-9).min(1e9) as u64 * percent / 100;
        // A hair short, since ticks of a fractional number of nanoseconds start a hair early.
        (Time::of_tick(ticks, tick_rate) - Time(2)).max(Time(1))
    }
}
