//! What a ship has left to fight with, and how its pilot sights along it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::FlightContext;
use crate::defs::{Audience, Station, Weapon, WeaponKind};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Arsenal {
    /// The mount that the pilot aims the ship for: the strongest that the trigger fires.
    pub main_gun: Option<u16>,
    /// Metres out to which the weapons that matter most do their full work. It is 0 if there are none.
    pub reach: f64,
    /// Turrets do the fighting, so the nose need not point at the target.
    pub by_turrets: bool,
    /// The mean of its turrets' yaw axes, by firepower. It is long if they are mostly on one side.
    pub armed_side: DVec3,
    pub audience: Audience,
    pub has_siege: bool,
}

/// The weapons of one sort of station, summed by firepower.
#[derive(Clone, Copy, Default)]
struct Battery {
    power: f64,
    log_reach: f64,
}

impl Battery {
    fn add(&mut self, weapon: &Weapon, power: f64) {
        let range = weapon.usage.reach;
        let reach = weapon.def.falloff_start.map_or(range, |start| start.clamp(range / 4.0, range));
        self.power += power;
        self.log_reach += power * libm::log(reach.max(1e-3));
    }

    /// The geometric mean, so that one very long gun does not keep all the others out of range.
    fn reach(self) -> f64 {
        if self.power > 0.0 { libm::exp(self.log_reach / self.power) } else { 0.0 }
    }
}

impl FlightContext<'_> {
    pub(super) fn arsenal(&self) -> Arsenal {
        let (mut arsenal, mut strongest, mut kindness) = (Arsenal::default(), -1.0, 0.0);
        let [mut trigger, mut turrets, mut racks] = [Battery::default(); 3];
        for (index, (gun, mount)) in self.arms.guns.iter().zip(&self.kind.mounts).enumerate() {
            let weapon = &self.view.catalog[gun.weapon];
            let is_spent = self.arms.rounds.is_some_and(|rounds| rounds < weapon.cost.rounds)
                || mount.station == Station::Rack && gun.stock == 0;
            if is_spent || !self.hull.is_shown(mount.part) {
                continue;
            }
            let points_ahead = mount.rest.forward().z < -0.5 && !weapon.def.mine;
            let is_forward = self.arms.is_selected(mount) && points_ahead;
            let is_spare = weapon.def.kind == WeaponKind::Nova && self.arms.full_guns || weapon.def.mine;
            let power = weapon.usage.firepower.max(1e-6) * if is_spare { 1e-3 } else { 1.0 };
            match mount.station {
                Station::Fixed | Station::Spinning(_) if is_forward || weapon.def.mine => trigger.add(weapon, power),
                Station::Aimed(_) | Station::Launcher(_) => turrets.add(weapon, power),
                Station::Rack => racks.add(weapon, power),
                _ => continue,
            }
            if let Station::Aimed(turret) = mount.station {
                arsenal.armed_side += self.kind.turrets[usize::from(turret)].rest.rotation * DVec3::Y * power;
            }
            kindness += if weapon.audience() == Audience::Allies { power } else { -power };
            arsenal.has_siege |= weapon.def.siege;
            // A rack of something that does not steer is aimed only if no gun is.
            let is_aimed_rack =
                mount.station == Station::Rack && weapon.def.kind != WeaponKind::Missile && points_ahead;
            let power = if is_forward { power } else { 0.0 };
            if (is_forward || is_aimed_rack) && power > strongest {
                (strongest, arsenal.main_gun, arsenal.audience) = (power, Some(index as u16), weapon.audience());
            }
        }
        arsenal.armed_side /= turrets.power.max(f64::MIN_POSITIVE);
        let outweigh_nose =
            if self.kind.has_components() { turrets.power > trigger.power } else { trigger.power + racks.power == 0.0 };
        arsenal.by_turrets = turrets.power > 0.0 && outweigh_nose;
        if arsenal.by_turrets || arsenal.main_gun.is_none() {
            arsenal.audience = if kindness > 0.0 { Audience::Allies } else { Audience::Hostiles };
        }
        let nose = if trigger.power > 0.0 { trigger } else { racks };
        arsenal.reach = if arsenal.by_turrets { turrets } else { nose }.reach();
        arsenal
    }

    /// Where the line that a gun is aimed along starts, and its direction. That is the ship's own line, which a pair
    /// straddles, unless a target of this radius would fit between the two.
    pub(super) fn sight_line(&self, mount: usize, radius: f64) -> (DVec3, DVec3) {
        let (pose, muzzle) = (&self.body.pose, &self.kind.mounts[mount].rest);
        let is_wide = muzzle.position.truncate().length_squared() > radius * radius / 4.0;
        (if is_wide { pose.to_outer(muzzle.position) } else { pose.position }, pose.rotation * muzzle.forward())
    }
}
