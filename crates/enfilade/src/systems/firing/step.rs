//! One ship's turn in the gun phase.

use super::{Act, CommandBuffer, FireContext, Output};
use crate::base::Time;
use crate::defs::{AttachmentKind, Mount, Station, TurretKind};
use crate::protocol::{EventKind, Hold};
use crate::state::{Gun, silenced};

impl<'a> FireContext<'a, CommandBuffer> {
    /// Returns when it must next be run. Until then nothing would change, unless something wakes it.
    pub fn decide(mut self) -> Time {
        let (view, body) = (self.view, self.body);
        if !body.is_alive() {
            self.arms.trigger_hold = Some(Hold::Destroyed);
            self.arms.charge.set_rate(0.0, self.arms.charge.full, view.step.start);
            return Time::NEVER;
        }
        let silenced = silenced(body, self.arms.disabled, false, view.step.start);
        let is_unsettled = self.arms.has_unfinished
            || self.arms.nova.is_some()
            || self.pilot.controls.nova
            || self.pilot.held.end > view.step.start
            || self.arms.may_be_bursting(&view.step);
        if is_unsettled || silenced.is_some() || body.player || view.rules.rounded_refire {
            self.wake = Time::ZERO;
        }
        self.recharge_to(if view.rules.rounded_refire { view.step.end } else { view.step.start });
        if std::mem::take(&mut self.arms.has_unfinished) {
            self.finish_earlier_firings();
        }
        self.pull_trigger(silenced);
        self.fire_turrets();
        self.work_racks(silenced);
        self.recharge_to(view.step.end);
        if self.arms.nova.is_some() { Time::ZERO } else { self.wake }
    }

    fn steps_guns(&self) -> bool {
        self.view.rules.capital_guns || !self.kind.has_components()
    }

    /// Charge a second.
    fn recharge_rate(&self) -> f64 {
        if self.arms.nova.is_some() { 0.0 } else { self.body.stats.charge_rate }
    }

    pub(super) fn charge(&self) -> f64 {
        self.arms.charge.at(self.charged_to)
    }

    pub(super) fn recharge_to(&mut self, moment: Time) {
        self.arms.charge.set_rate(self.recharge_rate(), self.kind.def.gun_energy.unwrap_or(0.0), self.charged_to);
        self.charged_to = self.charged_to.max(moment);
    }

    /// The moment at which the charge will have risen to `needed`.
    pub(super) fn when_charged(&self, needed: f64) -> Time {
        let rate = self.recharge_rate();
        if rate == 0.0 || self.kind.def.gun_energy.is_some_and(|full| full < needed - 1e-9) {
            return Time::NEVER;
        }
        self.charged_to.after((needed - self.charge()) / rate) + Time(1)
    }

    fn pull_trigger(&mut self, silenced: Option<Hold>) {
        let (window, step) = (self.pilot.trigger(&self.view.step), &self.view.step);
        let ban = silenced.or((!self.steps_guns()).then_some(Hold::CapitalShip));
        self.arms.aiming_blind = self.body.player && self.can_aim_blind();
        let is_bursting = |(gun, mount): (&Gun, &Mount)| mount.station.obeys_trigger() && gun.is_bursting(step);
        let goes_on = self.arms.may_be_bursting(step) && self.arms.guns.iter().zip(&self.kind.mounts).any(is_bursting);
        self.arms.trigger_hold = ban.or((window.is_empty() && !goes_on).then_some(Hold::TriggerUp));
        self.count_hold(ban.is_none() && !window.is_empty());
        if ban.is_some() {
            return;
        }
        if !window.is_empty() || goes_on {
            let window = if window.is_empty() { step.start..step.start } else { window.clone() };
            self.wake = self.fire_volleys(0..self.arms.guns.len(), window, true).min(self.wake);
        }
        self.work_nova(window);
    }

    /// Notes the start and the end of each gun's time under the trigger.
    fn count_hold(&mut self, is_held: bool) {
        if !std::mem::replace(&mut self.arms.is_held, is_held) && !is_held {
            return;
        }
        for (index, mount) in self.kind.mounts.iter().enumerate() {
            let (counts, now) = (is_held && self.arms.is_selected(mount), self.view.step.start);
            let gun = &mut self.arms.guns[index];
            gun.held_for = gun.held_for + gun.held_since.filter(|_| !counts).map_or(Time::ZERO, |since| now - since);
            gun.held_since = gun.held_since.or(Some(now)).filter(|_| counts);
        }
    }

    fn fire_turrets(&mut self) {
        for index in 0..self.arms.turrets.len() {
            if self.arms.turrets[index].guns_due < self.view.step.end {
                self.arms.turrets[index].guns_due = self.fire_turret(index);
            }
            self.wake = self.wake.min(self.arms.turrets[index].guns_due);
        }
    }

    /// Returns when it must next be run.
    fn fire_turret(&mut self, index: usize) -> Time {
        let (turret, state) = (&self.kind.turrets[index], &self.arms.turrets[index]);
        let (Some(since), uses_secondary) = (state.on_target_since, state.uses_secondary) else { return Time::NEVER };
        let is_cued = !self.view.rules.turrets_use_weapon_rate && self.kind.has_fire_events(turret);
        if is_cued || turret.def.kind == TurretKind::Spinning {
            return Time::NEVER;
        }
        if turret.def.secondary.is_some() {
            let resting = &mut self.arms.guns[turret.battery(!uses_secondary)];
            resting.iter_mut().for_each(|gun| gun.hold = Some(Hold::NotSelected));
        }
        self.fire_volleys(turret.battery(uses_secondary), since.max(self.view.step.start)..self.view.step.end, false)
    }

    /// Sustained beams go on. Tracks' events fire even on a silenced ship, so long as it is in the world.
    fn finish_earlier_firings(&mut self) {
        for mount in 0..self.arms.guns.len() {
            let station = self.kind.mounts[mount].station;
            let fires_in_transit = self.view.rules.turrets_fire_in_transit && station.aims_itself();
            if silenced(self.body, self.arms.disabled, fires_in_transit, self.view.step.start).is_some() {
                self.arms.guns[mount].burn = None;
            }
            if self.arms.guns[mount].burn.is_some() {
                self.out.add(self.slot, Act::Sustain { mount });
            }
            let cued = std::mem::take(&mut self.arms.guns[mount].cued);
            for cue in (0..cued).take_while(|_| self.body.is_present()) {
                let firing = self.prepare(mount, self.view.step.start + Time(u64::from(cue)));
                let energy = if station.aims_itself() { self.cost(mount).energy } else { 0.0 };
                let is_covered = energy == 0.0 || self.can_pay(energy);
                self.arms.guns[mount].hold = if is_covered { self.obstruction(&firing) } else { Some(Hold::NoCharge) };
                if self.arms.guns[mount].hold.is_none() {
                    self.arms.charge.spend(energy, self.charged_to);
                    self.commit(&firing, !matches!(station, Station::Launcher(_)));
                }
            }
        }
        while let Some(part) = self.arms.ejecting.pop() {
            self.out.add(self.slot, Act::EjectCases { part, moment: self.view.step.start });
        }
    }
}

impl FireContext<'_, Output<'_>> {
    pub(super) fn eject_cases(&mut self, part: u16, moment: Time) {
        for ejector in self.kind.parts[usize::from(part)].attachments_of(AttachmentKind::Ejector) {
            let carrier =
                self.body.pose_at(self.view.step.fraction(moment)).then(&self.view.posed(self.slot).part_pose(part));
            self.out
                .events
                .post(moment, EventKind::CaseEjected { ship: self.body.id, ejector: carrier.then(&ejector.pose) });
        }
    }
}
