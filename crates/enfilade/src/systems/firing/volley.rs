//! When guns fire, and what they pay. A volley is the guns of a battery that are due at one instant.

use std::ops::Range;

use super::{Act, CommandBuffer, FireContext};
use crate::base::{Purpose, Time};
use crate::defs::{AttachmentKind, Cost, Station, WeaponKind};
use crate::protocol::Hold;

/// Guns in a worse condition than this misfire.
const SOUND_CONDITION: f64 = 0.9;
/// How long a mount whose line of fire is blocked waits before it looks again.
const LOOK_AGAIN: Time = Time::from_seconds(0.1);
/// Seconds that each count of a weapon's sound period lasts.
const SOUND_STEP: f64 = 0.04;

/// The mounts that fire together: the trigger's guns, or else those of one turret or rack.
struct Battery {
    mounts: Range<usize>,
    by_trigger: bool,
    /// It is a pair that fires in turn.
    in_turn: bool,
    /// It has been let go, so only the bursts that are under way go on.
    is_let_go: bool,
}

fn is_unsupplied(hold: Option<Hold>) -> bool {
    matches!(hold, Some(Hold::NoCharge | Hold::NoRounds))
}

impl FireContext<'_, CommandBuffer> {
    /// Fires a battery for as long as `window` lasts, and then for as long as its bursts do.
    ///
    /// Returns when a later step that held it would next do anything else.
    pub(crate) fn fire_volleys(&mut self, mounts: Range<usize>, window: Range<Time>, by_trigger: bool) -> Time {
        let (mut soonest, mut wake) = (Time::NEVER, Time::NEVER);
        for mount in mounts.clone().filter(|&mount| !by_trigger || self.kind.mounts[mount].station.obeys_trigger()) {
            let excuse = self.excuse(mount, by_trigger);
            let gun = &mut self.arms.guns[mount];
            let is_overheated = window.start < gun.heat.locked_until;
            gun.hold = excuse.or(Some(if is_overheated { Hold::Overheated } else { Hold::Refiring }));
            soonest = soonest.min(excuse.map_or(gun.ready_at, |_| Time::NEVER));
            let unblocked = gun.blocked.map(|(_, until)| until).filter(|&until| self.view.step.end <= until);
            wake = unblocked.into_iter().chain(is_overheated.then_some(gun.heat.locked_until)).fold(wake, Time::min);
        }
        let in_turn = by_trigger && self.arms.fires_in_turn(self.kind);
        let (mut battery, step) = (Battery { mounts, by_trigger, in_turn, is_let_go: false }, &self.view.step);
        let end = if self.view.rules.rounded_refire { step.start + Time(1) } else { step.end };
        let mut now = window.start.max(soonest);
        while now < end && (now < window.end || self.arms.may_be_bursting(step)) {
            battery.is_let_go = now >= window.end;
            self.recharge_to(now);
            now = self.fire_volley(&battery, now).max(now + Time(1));
        }
        wake.min(soonest)
    }

    /// Why a mount sits out this whole step.
    fn excuse(&self, mount: usize, by_trigger: bool) -> Option<Hold> {
        let fitted = &self.kind.mounts[mount];
        let is_held_back = |group: u16| {
            self.pilot.controls.held_groups >> group.min(31) & 1 != 0
                && !self.arms.guns[mount].is_bursting(&self.view.step)
        };
        if !self.hull.is_shown(fitted.part) {
            Some(Hold::Destroyed)
        } else if let Some((hold, _)) = self.arms.guns[mount].blocked.filter(|(_, until)| self.view.step.end <= *until)
        {
            Some(hold)
        } else if !by_trigger {
            None
        } else if !self.arms.is_selected(fitted) || self.weapon(mount).def.kind == WeaponKind::Nova {
            Some(Hold::NotSelected)
        } else {
            (self.pilot.controls.fire && fitted.group.is_some_and(is_held_back)).then_some(Hold::Turning)
        }
    }

    /// Whether a mount is still in the running in this step. One that is blocked waits for the next.
    fn is_active(&self, battery: &Battery, mount: usize) -> bool {
        let is_blocked = matches!(
            self.arms.guns[mount].hold,
            Some(Hold::OwnHull | Hold::AllyInTheWay | Hold::TerrainInTheWay | Hold::NoRoom)
        );
        let is_member = !battery.by_trigger || self.kind.mounts[mount].station.obeys_trigger();
        is_member && !is_blocked && self.excuse(mount, battery.by_trigger).is_none()
    }

    fn is_due(&self, battery: &Battery, mount: usize, now: Time) -> bool {
        let gun = &self.arms.guns[mount];
        gun.ready_at <= now
            && (!battery.is_let_go || gun.is_bursting(&self.view.step))
            && self.is_active(battery, mount)
    }

    fn has_turn(&self, battery: &Battery, mount: usize) -> bool {
        !battery.in_turn || self.kind.mounts[mount].leads == self.arms.leaders_turn
    }

    /// Fires the guns that are due now, and returns the next moment at which any might be.
    fn fire_volley(&mut self, battery: &Battery, now: Time) -> Time {
        if battery.in_turn {
            self.pass_turn(battery, now, false);
        }
        let needed = self.volley_energy(battery, now);
        let is_covered = self.can_pay(needed);
        let (mut next, mut took_turn) = (Time::NEVER, false);
        for mount in battery.mounts.clone() {
            if !self.is_due(battery, mount, now) || !self.has_turn(battery, mount) {
                continue;
            }
            let hold = self.try_to_fire(mount, now, is_covered);
            if hold == Some(Hold::NoCharge) {
                next = self.when_charged(needed);
            }
            // A gun that has fired in this step is firing, even if it then runs dry.
            if self.arms.guns[mount].hold.is_some() || !is_unsupplied(hold) {
                self.arms.guns[mount].hold = hold;
            }
            if self.restarts_refire(mount, hold) {
                self.restart_refire(battery, mount, now, hold.is_none());
                took_turn |= !is_unsupplied(hold) && self.arms.guns[mount].burst_left == 0;
            }
        }
        if battery.in_turn && self.pass_turn(battery, now, took_turn) {
            next = now;
        }
        let later = |&mount: &usize| self.arms.guns[mount].ready_at > now && self.is_active(battery, mount);
        battery.mounts.clone().filter(later).map(|mount| self.arms.guns[mount].ready_at).fold(next, Time::min)
    }

    /// Strict rules count both guns of a pair, though only one has its turn.
    fn volley_energy(&self, battery: &Battery, now: Time) -> f64 {
        let counts = |&mount: &usize| {
            self.is_due(battery, mount, now)
                && self.has_rounds(mount)
                && (self.view.rules.strict_volleys || self.has_turn(battery, mount))
        };
        battery.mounts.clone().filter(counts).map(|mount| self.cost(mount).energy).sum()
    }

    pub(super) fn can_pay(&self, energy: f64) -> bool {
        match self.kind.def.gun_energy {
            None => true,
            Some(_) if self.view.rules.strict_volleys => energy < self.charge(),
            Some(_) => energy <= self.charge() + 1e-9,
        }
    }

    /// Whether a try that ended this way counts as a firing.
    fn restarts_refire(&self, mount: usize, hold: Option<Hold>) -> bool {
        let rules = self.view.rules;
        match hold {
            None | Some(Hold::Misfired) => true,
            Some(Hold::NoRounds) => rules.strict_volleys && self.kind.mounts[mount].station == Station::Fixed,
            Some(Hold::NoCharge) => rules.strict_volleys,
            Some(Hold::NoRoom) => rules.pay_for_lost_shots,
            Some(_) => false,
        }
    }

    /// A pair that fires in turn shares one refire.
    fn restart_refire(&mut self, battery: &Battery, mount: usize, now: Time, has_fired: bool) {
        let ready_at = self.count_firing(mount, now, if has_fired { self.weapon(mount).cost.heat } else { 0.0 });
        let is_partner = |&other: &usize| battery.in_turn && other != mount && self.is_active(battery, other);
        if let Some(partner) = battery.mounts.clone().find(is_partner) {
            let partner = &mut self.arms.guns[partner];
            partner.ready_at = ready_at.max(partner.heat.locked_until);
            partner.hold = partner.hold.map(|hold| if hold == Hold::Overheated { hold } else { Hold::PartnersTurn });
        }
    }

    /// Hands the turn on once it is taken, or if its gun cannot take it. Returns whether the other may go at once.
    fn pass_turn(&mut self, battery: &Battery, now: Time, took_turn: bool) -> bool {
        let mounts = || battery.mounts.clone();
        let is_able = |mount: usize| {
            let energy = self.cost(mount).energy;
            self.is_active(battery, mount)
                && self.has_rounds(mount)
                && now >= self.arms.guns[mount].heat.locked_until
                && (energy == 0.0 || self.can_pay(energy) || self.when_charged(energy) < Time::NEVER)
        };
        let is_forfeit = !mounts().any(|mount| self.has_turn(battery, mount) && is_able(mount));
        let passes =
            took_turn || is_forfeit && mounts().any(|mount| self.is_due(battery, mount, now) && is_able(mount));
        self.arms.leaders_turn ^= passes;
        passes && is_forfeit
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
        if let Some(hold @ (Hold::OwnHull | Hold::AllyInTheWay | Hold::TerrainInTheWay)) = obstruction {
            self.arms.guns[mount].blocked = Some((hold, now + LOOK_AGAIN));
        }
        if obstruction.is_some_and(|hold| hold != Hold::NoRoom || !self.view.rules.pay_for_lost_shots) {
            return obstruction;
        }
        let condition = self.body.stats.gun_condition;
        let roll = || self.view.rng(self.body.id, now, Purpose::Misfire).keyed(mount as u64).unit();
        if station == Station::Fixed && condition < SOUND_CONDITION && roll() > condition + (1.0 - SOUND_CONDITION) {
            return Some(Hold::Misfired);
        }
        self.arms.charge.spend(cost.energy, self.charged_to);
        self.arms.rounds = self.arms.rounds.map(|rounds| rounds - cost.rounds);
        self.arms.guns[mount].stock = self.arms.guns[mount].stock.saturating_sub(1);
        if obstruction.is_none() {
            self.commit(&firing, self.is_heard(mount, now));
        }
        if let Station::Spinning(turret) = station {
            let has_ejector = |&&part: &&u16| {
                self.kind.parts[usize::from(part)].attachments_of(AttachmentKind::Ejector).next().is_some()
            };
            for &part in self.kind.turrets[usize::from(turret)].parts.iter().filter(has_ejector) {
                self.out.add(self.slot, Act::EjectCases { part, moment: now });
            }
        }
        obstruction
    }

    pub(super) fn cost(&self, mount: usize) -> Cost {
        let weapon = self.weapon(mount);
        let cost = Cost { energy: weapon.cost.energy * self.arms.guns[mount].scale.energy, ..weapon.cost };
        match self.kind.mounts[mount].station {
            Station::Fixed | Station::Rack => cost,
            _ if self.view.rules.turrets_use_weapon_rate => cost,
            _ if weapon.def.kind == WeaponKind::Beam => Cost { rounds: 0, ..cost },
            Station::Aimed(_) | Station::Launcher(_) => Cost { energy: 0.0, rounds: 0, ..cost },
            Station::Spinning(_) => Cost { energy: 0.0, rounds: 1, ..cost },
        }
    }

    fn has_rounds(&self, mount: usize) -> bool {
        let is_stocked = matches!(self.kind.mounts[mount].station, Station::Rack | Station::Launcher(_));
        self.arms.rounds.is_none_or(|rounds| rounds >= self.cost(mount).rounds)
            && (!is_stocked || self.arms.guns[mount].stock > 0)
    }

    fn is_heard(&self, mount: usize, now: Time) -> bool {
        let gun = &self.arms.guns[mount];
        let held_for = gun.held_for + (now - gun.held_since.unwrap_or(self.view.step.start));
        let count = held_for.0 / Time::from_seconds(SOUND_STEP).0;
        let is_counted = self.kind.mounts[mount].station.obeys_trigger() && !self.body.player;
        !is_counted || count.is_multiple_of(u64::from(self.weapon(mount).def.sound_period))
    }
}
