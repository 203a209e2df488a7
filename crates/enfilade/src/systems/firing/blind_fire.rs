//! Blind fire: a player's guns aim themselves at a target whose lead point is near the nose.

use glam::DVec3;

use super::FireContext;
use super::discharge::Firing;
use crate::base::math;
use crate::defs::{Station, WeaponKind};
use crate::protocol::{Device, Relation};
use crate::query::Aimer;
use crate::state::AimTarget;

/// How far the lead point may be from the nose, in degrees.
const ACROSS: f64 = 6.5;
const UP_OR_DOWN: f64 = 4.7;

impl<Out> FireContext<'_, Out> {
    pub(super) fn can_aim_blind(&self) -> bool {
        let Some(target) = self.pilot.target.filter(|_| self.body.devices.is_on(Device::BlindFire)) else {
            return false;
        };
        let Some(group) = self.kind.groups.get(usize::from(self.arms.group)).filter(|_| !self.arms.full_guns) else {
            return false;
        };
        let Some(point) = self.view.lead_point(self.slot, self.arms, target) else { return false };
        let other = &self.view.bodies[target.ship.slot()];
        let leader = &self.weapon(usize::from(group.leader)).def;
        let point = self.body.pose.to_inner(point);
        let within = |aside: f64, degrees: f64| libm::atan2(aside.abs(), -point.z) <= degrees.to_radians();
        // The ship aims blind, and refires slowly for it, even with guns that take no aim from it.
        leader.kind == WeaponKind::Gun
            && self.view.teams.relation(self.body.team, other.team) != Relation::Ally
            && !self.view.catalog[other.kind].has_components()
            && within(point.x, ACROSS)
            && within(point.y, UP_OR_DOWN)
    }

    /// A missile turret turns only roughly toward its target, so a gun on one aims itself in the same way.
    pub(super) fn aim_blind(&self, firing: &mut Firing) {
        let station = self.kind.mounts[firing.mount].station;
        let applies = self.arms.aiming_blind && station.obeys_trigger() && firing.weapon.def.blind_fire
            || matches!(station, Station::Launcher(_));
        let Some(sighting) = firing
            .aim_target
            .filter(|_| applies)
            .and_then(|aim_target: AimTarget| self.view.sight(aim_target, firing.fraction))
        else {
            return;
        };
        let aimer =
            Aimer::new(&self.arms.guns[firing.mount], self.view.catalog, firing.muzzle.position, self.body.velocity);
        let lead = aimer.lead(&sighting, 1.0, self.view.rules);
        firing.muzzle.rotation = math::facing(lead.point - firing.muzzle.position, DVec3::Y);
    }
}
