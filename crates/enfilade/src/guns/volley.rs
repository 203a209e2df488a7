//! When guns fire, and what they pay. A volley is the guns of a battery that are due at one instant.

use std::ops::Range;

use super::step::Gunnery;
use crate::dice::Purpose;
use crate::time::Time;
use crate::weapons::Cost;
use crate::{Hold, Station, WeaponKind, limits};

/// Guns in a worse condition than this misfire.
const SOUND_CONDITION: f64 = 0.9;
/// Refire time while aiming blind, as a percentage.
const BLIND_REFIRE: u64 = 135;
/// Seconds that each count of a weapon's sound period lasts.
const SOUND_STEP: f64 = 0.04;

impl Gunnery<'_, '_> {
    /// Fires a battery for as long as `window` lasts: the trigger's guns, or else the mounts of one turret or rack.
    pub(crate) fn fire_volleys(&mut self, battery: Range<usize>, window: Range<Time>, by_trigger: bool) {
        let mut now = window.start;
        let mut soonest = Time::NEVER;
        for mount in battery.clone().filter(|&mount| !by_trigger || self.kind.mounts[mount].station.obeys_trigger()) {
            let excuse = self.excuse(mount, by_trigger);
            self.arms.guns[mount].hold = excuse.or(Some(Hold::Refiring));
            soonest = soonest.min(excuse.map_or(self.arms.guns[mount].ready_at, |_| Time::NEVER));
        }
        let end =
            if self.view.rules.rounded_refire { window.end.min(self.view.step.start + Time(1)) } else { window.end };
        now = now.max(soonest);
        while now < end {
            self.recharge_to(now);
            now = self.fire_volley(battery.clone(), now, by_trigger).max(now + Time(1));
        }
    }

    /// Why a mount sits out this whole step.
    fn excuse(&self, mount: usize, by_trigger: bool) -> Option<Hold> {
        let fitted = &self.kind.mounts[mount];
        let is_held_back = |group: u16| self.pilot.controls.held_groups >> group.min(31) & 1 != 0;
        if !self.hull.is_shown(fitted.part) {
            Some(Hold::Destroyed)
        } else if !by_trigger {
            None
        } else if !self.arms.is_selected(fitted) || self.weapon(mount).def.kind == WeaponKind::Nova {
            Some(Hold::NotSelected)
        } else {
            (self.pilot.controls.fire && fitted.group.is_some_and(is_held_back)).then_some(Hold::Turning)
        }
    }

    /// Fires the guns that are due now, and returns the next moment at which any might be.
    fn fire_volley(&mut self, battery: Range<usize>, now: Time, by_trigger: bool) -> Time {
        let strict = self.view.rules.strict_volleys;
        let in_turn = by_trigger && self.arms.fires_in_turn(self.kind);
        let leaders_turn = self.arms.leaders_turn;
        let waits_turn = |this: &Self, mount: usize| in_turn && this.kind.mounts[mount].leads != leaders_turn;
        let is_active = |this: &Self, mount: usize| {
            let is_held_up =
                matches!(this.arms.guns[mount].hold, Some(Hold::OwnHull | Hold::AllyInTheWay | Hold::NoRoom));
            (!by_trigger || this.kind.mounts[mount].station.obeys_trigger())
                && !is_held_up
                && this.excuse(mount, by_trigger).is_none()
        };
        let is_due = |this: &Self, mount: usize| this.arms.guns[mount].ready_at <= now && is_active(this, mount);

        let paying = battery
            .clone()
            .filter(|&mount| is_due(self, mount) && self.has_rounds(mount) && (strict || !waits_turn(self, mount)));
        let needed: f64 = paying.map(|mount| self.cost(mount).energy).sum();
        let is_covered = self.kind.def.gun_energy.is_none()
            || if strict { needed < self.arms.charge } else { needed <= self.arms.charge + 1e-9 };

        let (mut next, mut took_turn) = (Time::NEVER, false);
        for mount in battery.clone() {
            if !is_due(self, mount) || waits_turn(self, mount) {
                continue;
            }
            let hold = self.try_to_fire(mount, now, is_covered);
            let was_supplied = !matches!(hold, Some(Hold::NoCharge | Hold::NoRounds));
            let restarts = match hold {
                None | Some(Hold::Misfired) => true,
                Some(Hold::NoRounds) => strict && self.kind.mounts[mount].station == Station::Fixed,
                Some(Hold::NoCharge) => strict,
                Some(_) => self.view.rules.pay_for_lost_shots && hold == Some(Hold::NoRoom),
            };
            took_turn |= restarts && was_supplied;
            if hold == Some(Hold::NoCharge) {
                next = self.when_charged(needed);
            }
            // A gun that has fired in this step is firing, whatever stops it next.
            let has_fired =
                self.arms.guns[mount].hold.is_none() && matches!(hold, Some(Hold::NoCharge | Hold::NoRounds));
            self.arms.guns[mount].hold = hold.filter(|_| !has_fired);
            if restarts {
                let ready_at = now + self.refire(mount);
                let pair = battery.clone().find(|&other| in_turn && is_active(self, other) && other != mount);
                self.arms.guns[mount].ready_at = ready_at;
                if let Some(partner) = pair.map(|partner| &mut self.arms.guns[partner]) {
                    (partner.ready_at, partner.hold) = (ready_at, partner.hold.and(Some(Hold::PartnersTurn)));
                }
            }
        }
        let has_lost_turn = in_turn && !battery.clone().any(|mount| is_active(self, mount) && !waits_turn(self, mount));
        if in_turn && took_turn || has_lost_turn && battery.clone().any(|mount| is_due(self, mount)) {
            self.arms.leaders_turn = !leaders_turn;
            next = if has_lost_turn { now } else { next };
        }
        let later = battery.filter(|&mount| self.arms.guns[mount].ready_at > now && is_active(self, mount));
        later.map(|mount| self.arms.guns[mount].ready_at).fold(next, Time::min)
    }

    fn try_to_fire(&mut self, mount: usize, now: Time, is_covered: bool) -> Option<Hold> {
        let (cost, station) = (self.cost(mount), self.kind.mounts[mount].station);
        if !self.has_rounds(mount) {
            return Some(Hold::NoRounds);
        } else if cost.energy > 0.0 && !is_covered {
            return Some(Hold::NoCharge);
        }
        let firing = self.prepare(mount, now);
        let obstruction = self.obstruction(&firing);
        if obstruction.is_some_and(|hold| hold != Hold::NoRoom || !self.view.rules.pay_for_lost_shots) {
            return obstruction;
        }
        let condition = self.hull.condition(self.kind).guns;
        let roll = || self.view.dice(self.body.id, now, Purpose::Misfire).keyed(mount as u64).unit();
        if station == Station::Fixed && condition < SOUND_CONDITION && roll() > condition + (1.0 - SOUND_CONDITION) {
            return Some(Hold::Misfired);
        }
        self.arms.charge = (self.arms.charge - cost.energy).max(0.0);
        self.arms.rounds = self.arms.rounds.map(|rounds| rounds - cost.rounds);
        self.arms.guns[mount].stock = self.arms.guns[mount].stock.saturating_sub(1);
        if obstruction.is_none() {
            self.discharge(&firing, self.is_heard(mount, now));
        }
        if let Station::Spinning(turret) = station {
            self.kind.turrets[usize::from(turret)].parts.iter().for_each(|&part| self.eject_cases(part, now));
        }
        obstruction
    }

    fn cost(&self, mount: usize) -> Cost {
        let Cost { energy, rounds } = self.weapon(mount).cost;
        match self.kind.mounts[mount].station {
            Station::Aimed(_) | Station::Launcher(_) if !self.view.rules.turrets_use_weapon_rate => {
                Cost { energy: 0.0, rounds: 0 }
            }
            Station::Spinning(_) if !self.view.rules.turrets_use_weapon_rate => Cost { energy: 0.0, rounds: 1 },
            _ => Cost { energy: energy * self.arms.guns[mount].scale.energy, rounds },
        }
    }

    fn has_rounds(&self, mount: usize) -> bool {
        let is_stocked = matches!(self.kind.mounts[mount].station, Station::Rack | Station::Launcher(_));
        self.arms.rounds.is_none_or(|rounds| rounds >= self.cost(mount).rounds)
            && (!is_stocked || self.arms.guns[mount].stock > 0)
    }

    fn refire(&self, mount: usize) -> Time {
        let rate =
            (self.weapon(mount).pattern.fire_rate * self.arms.guns[mount].scale.fire_rate).min(limits::FIRE_RATE);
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

    fn is_heard(&self, mount: usize, now: Time) -> bool {
        let held_for = self.arms.guns[mount].held_for + (now - self.view.step.start);
        let count = held_for.0 / Time::from_seconds(SOUND_STEP).0;
        let is_counted = self.kind.mounts[mount].station.obeys_trigger() && !self.body.player;
        !is_counted || count.is_multiple_of(u64::from(self.weapon(mount).def.sound_period))
    }
}
