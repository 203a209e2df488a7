//! A projectile leaving its mount.

use glam::DVec3;

use super::discharge::Firing;
use super::{FireContext, Output};
use crate::base::{Facing, Pose, Result, SPEED, ShotId, Target, math, way_of};
use crate::defs::ground_at;
use crate::protocol::{EventKind, Hold, Order};
use crate::state::AimTarget;
use crate::systems::hits::Payload;
use crate::systems::hits::detonation::Detonation;
use crate::systems::projectiles::launch::Thrower;
use crate::systems::projectiles::{cluster, hit_on};

/// What a firing is for.
#[derive(Clone, Copy)]
struct Aimpoint {
    target: Option<Target>,
    point: DVec3,
    velocity: DVec3,
}

impl<'a, Out> FireContext<'a, Out> {
    fn thrower(&self, firing: &Firing) -> Thrower<'a> {
        self.gunner().thrower(&self.arms.guns[firing.mount], firing.muzzle.position)
    }

    /// The firing's target, or why a projectile cannot be fired at that.
    fn aim_at_mark(&self, firing: &Firing) -> Result<Aimpoint, Hold> {
        let Some(aim_target @ AimTarget::Ship(target)) = firing.aim_target else { return Err(Hold::NoTarget) };
        let sighting = self.view.sight(aim_target, firing.fraction).ok_or(Hold::NoTarget)?;
        let lay = self.gunner().lay(&self.arms.guns[firing.mount], firing.muzzle.position, aim_target, &sighting, 1.0);
        lay.refusal
            .map_or(Ok(Aimpoint { target: Some(target), point: sighting.position, velocity: sighting.velocity }), Err)
    }

    /// Pilots, drivers and turrets fire only at a target. A hand on the trigger may fire at nothing.
    pub(crate) fn projectile_hold(&self, firing: &Firing) -> Option<Hold> {
        if self.kind.def.halts_to_fire && self.body.throttle != 0.0 {
            return Some(Hold::Moving);
        }
        let by_trigger = self.kind.mounts[firing.mount].station.obeys_trigger();
        let is_scripted = !self.pilot.controls.fire && !self.pilot.trigger(&self.view.step).is_empty();
        let by_hand = by_trigger && (is_scripted || !matches!(self.pilot.stack.top(), Order::Fight(_)));
        self.aim_at_mark(firing).err().filter(|_| !by_hand)
    }
}

impl FireContext<'_, Output<'_>> {
    pub(crate) fn throw(&mut self, firing: &Firing, heard: bool) {
        let (thrower, muzzle) = (self.thrower(firing), firing.muzzle);
        let heading = way_of(Facing::direction_of(muzzle.forward()));
        let aim = self.aim_at_mark(firing).unwrap_or_else(|_| {
            let ahead = muzzle.position + heading * firing.weapon.def.range;
            let point = match thrower.has_ground() && !thrower.is_instant() {
                true => ahead.with_y(ground_at(self.view.catalog.terrain(), ahead)),
                false => muzzle.position + muzzle.forward() * firing.weapon.def.range,
            };
            Aimpoint { target: None, point, velocity: DVec3::ZERO }
        });
        // Where no arc reaches, it goes as far as it can.
        let farthest = || (heading + DVec3::Y).normalize() * thrower.speed();
        let velocity = thrower.velocity(heading, aim.point, aim.velocity).unwrap_or_else(farthest);
        let rotation = math::facing(velocity.normalize_or(heading), DVec3::Y);
        let firing = Firing { muzzle: Pose { rotation, ..muzzle }, ..*firing };
        let pellet = |index| firing.pellet(index).0 * if thrower.is_instant() { 0.0 } else { velocity.length() };
        let first = self.announce(&firing, pellet(0) * SPEED, heard);
        for index in 0..firing.weapon.pattern.pellets {
            let id = ShotId(first.0.wrapping_add(index));
            if thrower.is_instant() {
                self.strike_at_once(&firing, id, firing.pellet(index).0, aim);
                continue;
            }
            let (source, aim) = (self.source(&firing), (aim.target, aim.point));
            let by = self.body.shooter(Some(firing.mount as u16));
            self.out.projectiles.push(thrower.throw(id, by, source.strength, firing.moment, pellet(index), aim));
        }
    }

    /// It is placed on its target. With none, or if it strays, it strikes the first thing in line.
    fn strike_at_once(&mut self, firing: &Firing, shot: ShotId, direction: DVec3, aim: Aimpoint) {
        let (view, from, by) = (self.view, firing.muzzle.position, self.body.shooter(Some(firing.mount as u16)));
        let (weapon, payload) = (firing.weapon.id, Payload::new(self.source(firing), shot));
        let (ray, ground) = view.ray_to_terrain(from, direction * from.distance(aim.point), firing.fraction);
        let strays = firing.weapon.def.spread > 0.0 || firing.weapon.def.scatter > 0.0;
        let (direct, along) = match aim.target.filter(|_| ground.is_none() && !strays) {
            Some(target) => (hit_on(view, &payload, target, from, firing.fraction), 1.0),
            None => {
                let hit = view.raycast_ships(&ray, |object| view.can_strike(Some(&by), weapon, object));
                (hit, hit.map_or(1.0, |hit| hit.along))
            }
        };
        let (to, struck) = (from + ray.travel * along, direct.is_some() || ground.is_some());
        self.out.events.post(firing.moment, EventKind::Beam { by, weapon, shot, from, to, struck, charge: 1.0 });
        let earlier = self.out.hits.len();
        let detonation = Detonation { direct, ..Detonation::on(view, payload, &ray, along) };
        cluster::detonate(view, detonation, firing.moment, self.out.hits, self.out.events);
        self.out.hits[earlier..].iter_mut().for_each(|strike| strike.moment = firing.moment);
    }
}
