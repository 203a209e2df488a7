//! A mount's cooldown after a firing: its refire, its bursts and its heat.

use super::FireContext;
use crate::base::{Purpose, Time, limits};

/// Refire time while aiming blind, as a percentage.
const BLIND_REFIRE: u64 = 135;

impl<Out> FireContext<'_, Out> {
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
            let mut rng = self.view.rng(self.body.id, now, Purpose::Refire).keyed(mount as u64);
            rate = 1.0 / (1.0 / rate + rng.between(0.0, jitter));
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
