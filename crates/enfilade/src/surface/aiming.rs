//! Laying a weapon on a target, for drivers and turrets alike: which weapon, which way, and whether it may fire.

use glam::DVec3;

use super::facing::{Facing, STEP, arc_between};
use super::motion::ground_at;
use super::scale::NEAR;
use crate::guns::firing::Firing;
use crate::guns::step::Gunnery;
use crate::guns::{Armament, Gun};
use crate::projectiles::launch::Thrower;
use crate::ships::body::Body;
use crate::space::ray::Ray;
use crate::turrets::Mark;
use crate::weapons::Delivery;
use crate::weapons::lead::Sighting;
use crate::world::View;
use crate::{Hold, ShipType, UnitKind, Weapon, math};

/// The most that a facing may be off its target as it fires, without and with a projectile that has a `rot`.
const NARROW_GATE: i32 = 8 * STEP;
const WIDE_GATE: i32 = 16 * STEP;

/// The fire gate. `error` is in units of direction.
pub(crate) fn is_lined_up(weapon: &Weapon, error: i32, is_turning: bool) -> bool {
    if weapon.def.projectile.rot != 0 || weapon.is_homing() {
        error <= WIDE_GATE
    } else {
        error <= NARROW_GATE && !is_turning
    }
}

impl Weapon {
    /// The factor on its damage to a ship type.
    pub(crate) fn effect_on(&self, kind: &ShipType) -> f64 {
        kind.def.armour_kind.as_ref().and_then(|armour| self.def.versus.get(armour)).copied().unwrap_or(1.0)
    }
}

/// One ship, about to aim.
#[derive(Clone, Copy)]
pub(crate) struct Gunlayer<'a> {
    pub view: &'a View<'a>,
    pub body: &'a Body,
}

pub(crate) struct Lay {
    /// Where the barrel should point. If the target cannot be reached it is still the best way to face.
    pub point: DVec3,
    pub refusal: Option<Hold>,
}

impl<'a> Gunlayer<'a> {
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
    pub fn distance(&self, mark: Mark, target: &Sighting) -> f64 {
        let flies = |body: &Body| body.unit == Some(UnitKind::Aircraft);
        let is_level =
            flies(self.body) || matches!(mark, Mark::Ship(other) if flies(&self.view.bodies[other.ship.slot()]));
        let way = target.position - self.body.pose.position;
        (if is_level { way.with_y(0.0) } else { way }).length() - (target.core - NEAR).max(0.0)
    }

    /// `lead_share` is how much of the full lead a straight shot takes.
    #[inline]
    pub fn lay(&self, gun: &Gun, muzzle: DVec3, mark: Mark, target: &Sighting, lead_share: f64) -> Lay {
        let aimer = gun.aimer(self.view.catalog, muzzle, self.body.velocity);
        if !matches!(aimer.weapon.delivery, Delivery::Projectile) {
            let lead = aimer.lead(target, lead_share, self.view.rules);
            return Lay { point: lead.point, refusal: (!lead.in_range).then_some(Hold::OutOfRange) };
        }
        if !matches!(mark, Mark::Ship(other) if self.suits(aimer.weapon, other.ship.slot())) {
            return Lay { point: target.position, refusal: Some(Hold::Unsuited) };
        }
        let thrower =
            Thrower { view: self.view, body: self.body, weapon: aimer.weapon, muzzle, speed_scale: aimer.speed_scale };
        let (point, reaches) = thrower.lay(target, self.distance(mark, target));
        Lay { point, refusal: (!reaches).then_some(Hold::OutOfRange) }
    }

    /// Of some mounts, the one whose weapon does best against a target's armour, counting double for being in range.
    /// The first wins a tie, and rules out those that are for another audience.
    pub fn best_mount(
        &self,
        arms: &Armament,
        mounts: impl Iterator<Item = usize> + Clone,
        mark: Mark,
        target: &Sighting,
    ) -> Option<usize> {
        let weapon = |mount: usize| &self.view.catalog[arms.guns[mount].weapon];
        let (first, Mark::Ship(other)) = (mounts.clone().next()?, mark) else { return mounts.clone().next() };
        let is_usable = |&mount: &usize| {
            self.suits(weapon(mount), other.ship.slot())
                && (mount == first || weapon(mount).audience() == weapon(first).audience())
        };
        let worth = |mount: usize| {
            let (weapon, kind) = (weapon(mount), &self.view.catalog[self.view.bodies[other.ship.slot()].kind]);
            let reaches = (weapon.def.projectile.minimum_range..=weapon.range()).contains(&self.distance(mark, target));
            weapon.effect_on(kind).max(1e-3) * if reaches { 2.0 } else { 1.0 }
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
    pub fn falls_short(&self, gun: &Gun, muzzle: DVec3, mark: Mark, target: &Sighting) -> bool {
        let thrower = self.thrower(gun, muzzle);
        matches!(thrower.weapon.delivery, Delivery::Projectile) && thrower.falls_short(mark, target)
    }
}

impl View<'_> {
    /// A spacecraft is in the air once it is half a cell clear of the ground.
    pub fn is_airborne(&self, slot: usize) -> bool {
        let body = &self.bodies[slot];
        let clearance = || {
            body.pose.position.y
                - self.catalog[body.kind].stature()
                - ground_at(self.catalog.terrain(), body.pose.position)
        };
        body.unit.map_or_else(|| clearance() > NEAR, |unit| unit == UnitKind::Aircraft)
    }

    /// The share of the way at which a line meets the terrain, if there is any and it does.
    #[inline]
    pub fn meets_terrain(&self, start: DVec3, travel: DVec3) -> Option<f64> {
        self.catalog.terrain()?.crossing(start, travel)
    }

    /// A beam's ray as far as the terrain lets it go, and the share of `travel` that is left if that cuts it short.
    #[inline]
    pub fn ray_to_terrain(&self, start: DVec3, travel: DVec3, share: f64) -> (Ray, Option<f64>) {
        let ground = self.meets_terrain(start, travel);
        (Ray::instant(start, travel * ground.unwrap_or(1.0), share), ground)
    }
}

impl<'a, Out> Gunnery<'a, Out> {
    pub fn gunlayer(&self) -> Gunlayer<'a> {
        Gunlayer { view: self.view, body: self.body }
    }

    /// A body that turns by a facing cannot pitch, so its fixed guns are laid on any target within the fire gate.
    pub fn lay_fixed_gun(&self, firing: &mut Firing) {
        let Some((mark, target)) = firing.mark.and_then(|mark| Some((mark, self.view.sight(mark, firing.share)?)))
        else {
            return;
        };
        if matches!(firing.weapon.delivery, Delivery::Projectile) {
            return;
        }
        let (gun, muzzle) = (&self.arms.guns[firing.mount], firing.muzzle);
        let way = self.gunlayer().lay(gun, muzzle.position, mark, &target, 1.0).point - muzzle.position;
        if arc_between(Facing::direction_of(muzzle.forward()), Facing::direction_of(way)).abs() <= WIDE_GATE {
            firing.muzzle.rotation = math::facing(way, DVec3::Y);
        }
    }

    pub fn is_behind_terrain(&self, firing: &Firing) -> bool {
        let sighting = || firing.mark.and_then(|mark| self.view.sight(mark, firing.share));
        let gun = &self.arms.guns[firing.mount];
        self.view.catalog.terrain().is_some()
            && sighting().is_some_and(|target| self.gunlayer().is_behind_terrain(gun, firing.muzzle.position, &target))
    }
}
