//! A ship's racks: the lock, the launch and the countermeasure control.

use glam::DVec3;

use super::{Act, CommandBuffer, FireContext};
use crate::base::math::towards;
use crate::base::{Target, Time};
use crate::defs::{Station, Weapon};
use crate::protocol::Hold;
use crate::systems::missiles::guidance::CONE;

/// Seconds that a lock takes at the least, and that a full one takes to open again when it is lost.
const LEAST_LOCK: f64 = 1.0;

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
        self.track_lock(weapon, next.is_some() && silenced.is_none());

        let lacks_lock = weapon.def.lock_time.is_some() && !self.arms.lock.is_held();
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

    fn track_lock(&mut self, weapon: &Weapon, can_launch: bool) {
        let is_in_cone = |point: DVec3, slack: f64| {
            let offset = point - self.body.pose.position;
            offset.length() <= weapon.range() + slack
                && offset.dot(self.body.pose.forward()) + slack >= CONE * offset.length()
        };
        let is_lockable = |target: &Target| {
            // Its sphere rules out most, and is far likelier to be in the cache than its body.
            let sphere = self.view.space.spheres.get(target.ship.slot()).filter(|_| target.part.is_none());
            sphere.is_none_or(|sphere| is_in_cone(sphere.centre_at(1.0), 1.0))
                && self.view.sight_ship(*target, 1.0, weapon.def.sees_cloaked).is_some_and(|sighting| {
                    self.view.is_audience((self.body.id, self.body.team), weapon.audience(), target.ship.slot())
                        && is_in_cone(sighting.position, 0.0)
                })
        };
        let target = self.pilot.target.filter(|_| can_launch).filter(is_lockable);
        let (lock, seconds) = (&mut self.arms.lock, self.view.step.seconds);
        lock.is_in_sights = target.is_some() && weapon.def.lock_time.is_none();
        let subject = target.filter(|_| weapon.def.lock_time.is_some()).map(|target| (target, weapon.id));
        lock.subject = subject.filter(|_| lock.subject == subject || lock.progress == 0.0);
        let time = lock.subject.and(weapon.def.lock_time).unwrap_or(0.0).max(LEAST_LOCK);
        lock.progress = towards(lock.progress, lock.subject.is_some(), seconds / time);
    }
}
