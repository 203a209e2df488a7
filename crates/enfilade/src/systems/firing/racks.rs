//! A ship's racks: the lock, the launch and the countermeasure control.

use super::{Act, CommandBuffer, FireContext};
use crate::base::Time;
use crate::defs::Station;
use crate::protocol::Hold;
use crate::systems::missiles::lock::{is_locked_by_ai, track_lock};

impl FireContext<'_, CommandBuffer> {
    pub(crate) fn work_racks(&mut self, silenced: Option<Hold>) {
        if std::mem::take(&mut self.pilot.wants_countermeasure)
            && self.arms.countermeasures > 0
            && silenced != Some(Hold::Jumping)
        {
            self.arms.countermeasures -= 1;
            self.out.add(self.slot, Act::DropCountermeasure);
        }
        let wants_launch = std::mem::take(&mut self.pilot.wants_launch);
        let Some(armed) = self.pilot.armed else { return };
        let (weapon, step) = (&self.view.catalog[armed], &self.view.step);
        let is_loaded = |this: &Self, rack: usize| {
            let (gun, mount) = (&this.arms.guns[rack], &this.kind.mounts[rack]);
            mount.station == Station::Rack && gun.weapon == armed && gun.stock > 0 && this.hull.is_shown(mount.part)
        };
        let mut racks = (0..self.arms.guns.len()).filter(|&rack| is_loaded(self, rack));
        let first = racks.clone().next();
        let next = racks.find(|&rack| self.arms.guns[rack].ready_at <= step.start).or(first);
        if !is_locked_by_ai(self.body, self.pilot) {
            track_lock(self.view, self.slot, self.pilot, self.arms);
        }
        let is_tracking = self.pilot.target.is_some() || self.arms.lock.progress > 0.0;
        if wants_launch || is_tracking && !is_locked_by_ai(self.body, self.pilot) {
            self.wake = Time::ZERO;
        }

        let lacks_lock = weapon.def.lock_time.is_some() && !self.arms.lock.is_held(self.pilot);
        let hold = silenced.or(lacks_lock.then_some(Hold::NoLock));
        for (gun, _) in
            self.arms.guns.iter_mut().zip(&self.kind.mounts).filter(|(_, mount)| mount.station == Station::Rack)
        {
            let own =
                if gun.stock == 0 { Some(Hold::NoRounds) } else { (gun.weapon != armed).then_some(Hold::NotSelected) };
            gun.hold = own.or(hold).or(Some(Hold::TriggerUp));
        }
        let launching = next.filter(|_| wants_launch && hold.is_none());
        if let Some(rack) = launching {
            self.fire_volleys(rack..rack + 1, step.start..step.start + Time(1), false);
        }
        if silenced.is_none() && self.arms.may_be_bursting(step) {
            for rack in (0..self.arms.guns.len()).filter(|&rack| Some(rack) != launching) {
                if self.kind.mounts[rack].station == Station::Rack && self.arms.guns[rack].is_bursting(step) {
                    self.fire_volleys(rack..rack + 1, step.start..step.start, false);
                }
            }
        }
    }
}
