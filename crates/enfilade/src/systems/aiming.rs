//! Laying a weapon on a target, for drivers and turrets alike: which weapon, which way, and whether it may fire.

use glam::DVec3;

use crate::base::{NEAR, STEP};
use crate::defs::{Delivery, UnitKind, Weapon};
use crate::protocol::Hold;
use crate::query::{Aimer, Sighting, View};
use crate::state::{AimTarget, Armament, Body, Gun};
use crate::systems::projectiles::launch::Thrower;

/// The most that a facing may be off its target as it fires, without and with a projectile that has a `rot`.
const NARROW_GATE: i32 = 8 * STEP;
pub(crate) const WIDE_GATE: i32 = 16 * STEP;

/// The fire gate. `error` is in units of direction.
pub(crate) fn is_lined_up(weapon: &Weapon, error: i32, is_turning: bool) -> bool {
    if weapon.def.projectile.rot != 0 || weapon.is_homing() {
        error <= WIDE_GATE
    } else {
        error <= NARROW_GATE && !is_turning
    }
}

/// One ship, about to aim.
#[derive(Clone, Copy)]
pub(crate) struct Gunner<'a> {
    pub view: &'a View<'a>,
    pub body: &'a Body,
}

pub(crate) struct Lay {
    /// Where the barrel should point. If the target cannot be reached it is still the best way to face.
    pub point: DVec3,
    pub refusal: Option<Hold>,
}

impl<'a> Gunner<'a> {
    pub fn thrower(&self, gun: &Gun, muzzle: DVec3) -> Thrower<'a> {
        let weapon = &self.view.catalog[gun.weapon];
        Thrower { view: self.view, body: self.body, weapon, muzzle, speed_scale: gun.scale.speed }
    }

    /// Whether a weapon is for targets such as this ship: those on the ground, or those in the air.
    pub fn suits(&self, weapon: &Weapon, slot: usize) -> bool {
        let (def, other) = (&weapon.def.projectile, &self.view.bodies[slot]);
        let is_in_space = self.body.unit.or(other.unit).is_none() && self.view.catalog.terrain().is_none();
        !matches!(weapon.delivery, Delivery::Projectile)
            || is_in_space
            || if self.view.is_airborne(slot) { def.anti_air } else { def.anti_ground }
    }

    /// Metres to a target, as range is counted: across the ground to or from an aircraft, and to no farther than half
    /// a cell inside a large target.
    pub fn distance(&self, aim_target: AimTarget, target: &Sighting) -> f64 {
        let flies = |body: &Body| body.unit == Some(UnitKind::Aircraft);
        let is_level = flies(self.body)
            || matches!(aim_target, AimTarget::Ship(other) if flies(&self.view.bodies[other.ship.slot()]));
        let way = target.position - self.body.pose.position;
        (if is_level { way.with_y(0.0) } else { way }).length() - (target.core - NEAR).max(0.0)
    }

    /// `lead_fraction` is how much of the full lead a straight shot takes.
    #[inline]
    pub fn lay(&self, gun: &Gun, muzzle: DVec3, aim_target: AimTarget, target: &Sighting, lead_fraction: f64) -> Lay {
        let aimer = Aimer::new(gun, self.view.catalog, muzzle, self.body.velocity);
        if !matches!(aimer.weapon.delivery, Delivery::Projectile) {
            let lead = aimer.lead(target, lead_fraction, self.view.rules);
            return Lay { point: lead.point, refusal: (!lead.in_range).then_some(Hold::OutOfRange) };
        }
        if !matches!(aim_target, AimTarget::Ship(other) if self.suits(aimer.weapon, other.ship.slot())) {
            return Lay { point: target.position, refusal: Some(Hold::Unsuited) };
        }
        let thrower =
            Thrower { view: self.view, body: self.body, weapon: aimer.weapon, muzzle, speed_scale: aimer.speed_scale };
        let (point, reaches) = thrower.lay(target, self.distance(aim_target, target));
        Lay { point, refusal: (!reaches).then_some(Hold::OutOfRange) }
    }

    /// Of some mounts, the one whose weapon does best against a target's armour, counting double for being in range.
    /// The first wins a tie, and rules out those that are for another audience.
    pub fn best_mount(
        &self,
        arms: &Armament,
        mounts: impl Iterator<Item = usize> + Clone,
        aim_target: AimTarget,
        target: &Sighting,
    ) -> Option<usize> {
        let weapon = |mount: usize| &self.view.catalog[arms.guns[mount].weapon];
        let (first, AimTarget::Ship(other)) = (mounts.clone().next()?, aim_target) else {
            return mounts.clone().next();
        };
        let is_usable = |&mount: &usize| {
            self.suits(weapon(mount), other.ship.slot())
                && (mount == first || weapon(mount).audience() == weapon(first).audience())
        };
        let worth = |mount: usize| {
            let (weapon, kind) = (weapon(mount), &self.view.catalog[self.view.bodies[other.ship.slot()].kind]);
            let reaches =
                (weapon.def.projectile.minimum_range..=weapon.range()).contains(&self.distance(aim_target, target));
            kind.effect_of(weapon).max(1e-3) * if reaches { 2.0 } else { 1.0 }
        };
        mounts.filter(is_usable).reduce(|best, next| if worth(next) > worth(best) { next } else { best })
    }

    pub fn is_behind_terrain(&self, gun: &Gun, muzzle: DVec3, target: &Sighting) -> bool {
        let Some(terrain) = self.view.catalog.terrain() else { return false };
        let thrower = self.thrower(gun, muzzle);
        match thrower.weapon.delivery {
            Delivery::Projectile => thrower.is_blocked(terrain, target),
            _ => terrain.crossing(muzzle, target.position - muzzle).is_some(),
        }
    }

    /// Whether a projectile would end before it got there, or could not come down on it.
    pub fn falls_short(&self, gun: &Gun, muzzle: DVec3, aim_target: AimTarget, target: &Sighting) -> bool {
        let thrower = self.thrower(gun, muzzle);
        matches!(thrower.weapon.delivery, Delivery::Projectile) && thrower.falls_short(aim_target, target)
    }
}

/// How far to look for what a weapon of some range may reach: an aircraft's height does not count against it.
pub(crate) fn search_range(range: f64) -> f64 {
    1.5 * range + 100.0
}
