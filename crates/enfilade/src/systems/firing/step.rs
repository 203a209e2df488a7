//! One ship's turn in the gun phase.

use super::{Act, CommandBuffer, FireContext, Output};
use crate::base::Time;
use crate::defs::{AttachmentKind, Mount, Station, TurretKind, WeaponKind};
use crate::protocol::{EventKind, Hold};
use crate::query::View;
use crate::state::{Armament, Gun, Pilot, silenced};

impl<'a> FireContext<'a, CommandBuffer> {
    pub fn decide(
        view: &'a View,
        slot: usize,
        pilot: &'a mut Pilot,
        arms: &'a mut Armament,
        buffer: &'a mut CommandBuffer,
    ) {
        let body = &view.bodies[slot];
        if !body.is_alive() {
            arms.trigger_hold = Some(Hold::Destroyed);
            return;
        }
        let mut context = Self::new(view, slot, pilot, arms, buffer);
        let silenced = silenced(body, context.arms.disabled, false, view.step.start);
        if view.rules.rounded_refire {
            context.recharge_to(view.step.end);
        }
        if std::mem::take(&mut context.arms.has_unfinished) {
            context.finish_earlier_firings();
        }
        context.pull_trigger(silenced);
        context.fire_turrets();
        context.work_racks(silenced);
        context.recharge_to(view.step.end);
    }

    fn steps_guns(&self) -> bool {
        self.view.rules.capital_guns || !self.kind.has_components()
    }

    /// Charge a second.
    pub(super) fn recharge_rate(&self) -> f64 {
        let Some((full, time)) = self.kind.def.gun_energy.zip(self.kind.def.gun_recharge) else { return 0.0 };
        // A turret's beam draws power under any rules, so its ship must make some.
        let is_beam = |mount: usize| self.weapon(mount).def.kind == WeaponKind::Beam;
        let has_beams = || self.kind.turrets.iter().any(|turret| turret.mounts.clone().any(is_beam));
        if self.arms.nova.is_some() || !self.steps_guns() && !has_beams() {
            return 0.0;
        }
        full / time * self.body.factors.guns * self.body.scale.gun_recharge * self.hull.condition(self.kind).guns
    }

    pub(super) fn recharge_to(&mut self, moment: Time) {
        if let Some(full) = self.kind.def.gun_energy.filter(|&full| self.arms.charge < full) {
            self.arms.charge =
                (self.arms.charge + self.recharge_rate() * (moment - self.charged_to).seconds()).min(full);
        }
        self.charged_to = self.charged_to.max(moment);
    }

    /// The moment at which the charge will have risen to `needed`.
    pub(super) fn when_charged(&self, needed: f64) -> Time {
        let rate = self.recharge_rate();
        if rate == 0.0 || self.kind.def.gun_energy.is_some_and(|full| full < needed - 1e-9) {
            return Time::NEVER;
        }
        self.charged_to.after((needed - self.arms.charge) / rate) + Time(1)
    }

    fn pull_trigger(&mut self, silenced: Option<Hold>) {
        let (window, step) = (self.pilot.trigger(&self.view.step), &self.view.step);
        let ban = silenced.or((!self.steps_guns()).then_some(Hold::CapitalShip));
        self.arms.aiming_blind = self.body.player && self.can_aim_blind();
        let is_bursting = |(gun, mount): (&Gun, &Mount)| mount.station.obeys_trigger() && gun.is_bursting(step);
        let goes_on = self.arms.may_be_bursting(step) && self.arms.guns.iter().zip(&self.kind.mounts).any(is_bursting);
        self.arms.trigger_hold = ban.or((window.is_empty() && !goes_on).then_some(Hold::TriggerUp));
        if ban.is_some() {
            return;
        }
        if !window.is_empty() {
            self.fire_volleys(0..self.arms.guns.len(), window.clone(), true);
            for (gun, mount) in self.kind.mounts.iter().enumerate() {
                if self.arms.is_selected(mount) {
                    self.arms.guns[gun].held_for = self.arms.guns[gun].held_for + (step.end - step.start);
                }
            }
        } else if goes_on {
            self.fire_volleys(0..self.arms.guns.len(), step.start..step.start, true);
        }
        self.work_nova(window);
    }

    fn fire_turrets(&mut self) {
        for (index, turret) in self.kind.turrets.iter().enumerate() {
            let Some(since) = self.arms.turrets[index].on_target_since else { continue };
            let is_cued = !self.view.rules.turrets_use_weapon_rate && self.kind.has_fire_events(turret);
            if !is_cued && turret.def.kind != TurretKind::Spinning {
                let window = since.max(self.view.step.start)..self.view.step.end;
                let uses_secondary = self.arms.turrets[index].uses_secondary;
                if turret.def.secondary.is_some() {
                    let resting = &mut self.arms.guns[turret.battery(!uses_secondary)];
                    resting.iter_mut().for_each(|gun| gun.hold = Some(Hold::NotSelected));
                }
                self.fire_volleys(turret.battery(uses_secondary), window, false);
            }
        }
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
                    self.arms.charge = (self.arms.charge - energy).max(0.0);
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
                self.body.pose_at(self.view.step.share(moment)).then(&self.view.posed(self.slot).part_pose(part));
            self.out
                .events
                .post(moment, EventKind::CaseEjected { ship: self.body.id, ejector: carrier.then(&ejector.pose) });
        }
    }
}
