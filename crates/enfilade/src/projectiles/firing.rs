//! A projectile leaving its mount.

use glam::DVec3;

use super::falling::Falling;
use super::homing::Homing;
use super::launch::Thrower;
use super::{Course, Projectile, cluster, touch_on};
use crate::effects::{Blow, Detonation};
use crate::guns::firing::Firing;
use crate::guns::phase::Output;
use crate::guns::step::Gunnery;
use crate::math::{self, Pose};
use crate::surface::facing::{Facing, way_of};
use crate::surface::motion::ground_at;
use crate::surface::scale::SPEED;
use crate::turrets::Mark;
use crate::{EventKind, Hold, Order, ShotId, Target};

/// What a firing is for.
#[derive(Clone, Copy)]
struct Aim {
    target: Option<Target>,
    point: DVec3,
    velocity: DVec3,
}

impl<'a, Out> Gunnery<'a, Out> {
    fn thrower(&self, firing: &Firing) -> Thrower<'a> {
        self.gunlayer().thrower(&self.arms.guns[firing.mount], firing.muzzle.position)
    }

    /// The firing's target, or why a projectile cannot be fired at that.
    fn aim_at_mark(&self, firing: &Firing) -> Result<Aim, Hold> {
        let Some(mark @ Mark::Ship(target)) = firing.mark else { return Err(Hold::NoTarget) };
        let sighting = self.view.sight(mark, firing.share).ok_or(Hold::NoTarget)?;
        let lay = self.gunlayer().lay(&self.arms.guns[firing.mount], firing.muzzle.position, mark, &sighting, 1.0);
        lay.refusal.map_or(Ok(Aim { target: Some(target), point: sighting.position, velocity: sighting.velocity }), Err)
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

impl Gunnery<'_, Output<'_>> {
    pub(crate) fn throw(&mut self, firing: &Firing, heard: bool) {
        let (thrower, muzzle) = (self.thrower(firing), firing.muzzle);
        let heading = way_of(Facing::direction_of(muzzle.forward()));
        let aim = self.aim_at_mark(firing).unwrap_or_else(|_| {
            let ahead = muzzle.position + heading * firing.weapon.def.range;
            let point = match thrower.has_ground() && !thrower.is_instant() {
                true => ahead.with_y(ground_at(self.view.catalog.terrain(), ahead)),
                false => muzzle.position + muzzle.forward() * firing.weapon.def.range,
            };
            Aim { target: None, point, velocity: DVec3::ZERO }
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
            let course = match firing.weapon.is_homing() {
                true => Course::Homing(Homing::new(pellet(index), thrower.speed(), aim.target, aim.point)),
                false => Course::Falling(Falling::new(pellet(index), thrower.fall())),
            };
            let projectile = Projectile {
                due: firing.moment,
                id,
                by: self.body.shooter(Some(firing.mount as u16)),
                weapon: firing.weapon.id,
                strength: self.source(&firing).strength,
                launched: firing.moment,
                muzzle: muzzle.position,
                frames: 0,
                from: muzzle.position,
                to: muzzle.position,
                has_ground: thrower.has_ground(),
                course,
                ending: None,
            };
            self.out.projectiles.push(projectile);
        }
    }

    /// It is placed on its target. With none, or if it strays, it strikes the first thing in line.
    fn strike_at_once(&mut self, firing: &Firing, shot: ShotId, direction: DVec3, aim: Aim) {
        let (view, from, by) = (self.view, firing.muzzle.position, self.body.shooter(Some(firing.mount as u16)));
        let (weapon, blow) = (firing.weapon.id, Blow::new(self.source(firing), shot));
        let (ray, ground) = view.ray_to_terrain(from, direction * from.distance(aim.point), firing.share);
        let strays = firing.weapon.def.spread > 0.0 || firing.weapon.def.scatter > 0.0;
        let (direct, along) = match aim.target.filter(|_| ground.is_none() && !strays) {
            Some(target) => (touch_on(view, &blow, target, from, firing.share), 1.0),
            None => {
                let touch = view.trace_ships(&ray, |object| view.can_strike(Some(&by), weapon, object));
                (touch, touch.map_or(1.0, |touch| touch.along))
            }
        };
        let (to, struck) = (from + ray.travel * along, direct.is_some() || ground.is_some());
        self.out.outbox.post(firing.moment, EventKind::Beam { by, weapon, shot, from, to, struck, charge: 1.0 });
        let earlier = self.out.strikes.len();
        let detonation = Detonation { direct, ..Detonation::on(view, blow, &ray, along) };
        cluster::detonate(view, detonation, firing.moment, self.out.strikes, self.out.outbox);
        self.out.strikes[earlier..].iter_mut().for_each(|strike| strike.moment = firing.moment);
    }
}
