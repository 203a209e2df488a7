//! The `fight` order of a driven ship: into range and stop, or for some aircraft pass after pass.

use super::{DriveContext, Driver};
use crate::base::{Facing, STEP, Target, Time, arc_between};
use crate::defs::{Delivery, Weapon};
use crate::protocol::Controls;
use crate::query::Sighting;
use crate::state::{AimTarget, Pilot};
use crate::systems::aiming::is_lined_up;

/// Seconds between second thoughts about its target, and between searches when it has none.
const RECONSIDER: (f64, f64) = (1.0, 2.0);
const SEARCH_AGAIN: (f64, f64) = (0.25, 0.5);
/// It takes aim again this long before a fixed gun is ready.
const READYING: Time = Time::from_seconds(0.2);
/// It drives on to this fraction of its range, so that a target which stirs does not set it off again.
const CLOSE_TO: f64 = 0.9;
/// A target that is more than this far off an aircraft's nose has been passed.
const PASSED: i32 = 64 * STEP;
/// Seconds of straight flight that an aircraft wants before each pass.
const RUN_IN: f64 = 1.5;

/// A target, and the weapon that its ship moves to use on it.
struct Attack<'a> {
    aim_target: AimTarget,
    sighting: Sighting,
    mount: usize,
    weapon: &'a Weapon,
}

/// Guns that fly straight strafe, as do projectiles with a `rot` of 1 or less.
fn strafes(weapon: &Weapon) -> bool {
    match weapon.delivery {
        Delivery::Projectile => weapon.def.projectile.rot <= 1,
        other => matches!(other, Delivery::Shot(_)),
    }
}

impl Driver {
    /// Returns whether the order goes on.
    pub(super) fn fight(
        &mut self,
        context: &mut DriveContext,
        ordered: Option<Target>,
        pilot: &mut Pilot,
        controls: &mut Controls,
    ) -> bool {
        let sighting = self.pick_target(context, ordered);
        pilot.target = self.target;
        let attack = self.target.zip(sighting).and_then(|(target, sighting)| {
            let aim_target = AimTarget::Ship(target);
            let mount = context.gunner().best_mount(context.arms, context.mounts(), aim_target, &sighting)?;
            Some(Attack { aim_target, sighting, mount, weapon: context.weapon(mount) })
        });
        let Some(attack) = attack else {
            context.follow_waypoints();
            return ordered.is_none() || sighting.is_some();
        };
        let fires_on_the_way =
            !context.kind.mounts[attack.mount].station.obeys_trigger() && !context.kind.def.halts_to_fire;
        let distance = context.gunner().distance(attack.aim_target, &attack.sighting);
        let is_moving = context.drive.pace.is_some_and(|pace| pace > 0.0) && context.can_move();
        let is_near = distance <= attack.weapon.range() * if is_moving { CLOSE_TO } else { 1.0 };
        let is_on_route = !context.drive.waypoints.is_empty() && context.can_move();
        if is_on_route
            && (fires_on_the_way || context.kind.def.is_plane() || !is_near || !self.can_hit(context, &attack))
        {
            context.follow_waypoints();
        } else if context.kind.def.is_plane() && context.can_move() && strafes(attack.weapon) {
            self.make_pass(context, &attack);
        } else if !context.can_move() || is_near && self.can_hit(context, &attack) {
            context.drive.pace = Some(0.0);
        } else {
            self.close_in(context, &attack, distance);
        }
        // Stopping to turn onto its way is not stopping to fight.
        let is_halted =
            !context.can_move() || is_near && self.has_sight == Some(true) && !(fires_on_the_way && is_on_route);
        if is_halted || context.flies() {
            self.work_fixed_guns(context, &attack, controls);
        }
        if is_halted && ordered.is_none() && context.drive.pace == Some(0.0) {
            self.rest(context);
        }
        true
    }

    /// Standing and firing takes no thought until its next scan, or until a fixed gun has nearly reloaded.
    fn rest(&mut self, context: &mut DriveContext) {
        let fixed =
            context.kind.mounts.iter().zip(&context.arms.guns).filter(|(mount, _)| mount.station.obeys_trigger());
        let wake = fixed.map(|(_, gun)| gun.ready_at - READYING).fold(self.next_scan, Time::min);
        context.drive.next_thought = context.drive.next_thought.max(wake);
    }

    fn pick_target(&mut self, context: &DriveContext, ordered: Option<Target>) -> Option<Sighting> {
        let sight = |target: Option<Target>| context.view.sight_ship(target?, 1.0, false);
        let before = self.target;
        let mut sighting = sight(ordered.or(before))
            .filter(|_| ordered.is_some() || before.is_some_and(|target| context.may_attack(target.ship.slot())));
        if ordered.is_some() {
            self.target = ordered;
        } else if context.now >= self.next_choice || before.is_some() && sighting.is_none() {
            self.target = context.choose_target(before);
            let (least, most) = if self.target.is_some() { RECONSIDER } else { SEARCH_AGAIN };
            self.next_choice = context.now.after(context.rng().between(least, most));
            sighting = sight(self.target);
        }
        if self.target != before {
            self.has_sight = None;
        }
        sighting
    }

    /// Whether its fire would get there from where it stands. It looks again at each scan.
    fn can_hit(&mut self, context: &DriveContext, attack: &Attack) -> bool {
        let (gunner, gun) = (context.gunner(), &context.arms.guns[attack.mount]);
        *self.has_sight.get_or_insert_with(|| {
            let muzzle = context.body.pose.to_outer(context.kind.mounts[attack.mount].rest.position);
            gunner.lay(gun, muzzle, attack.aim_target, &attack.sighting, 1.0).refusal.is_none()
                && !gunner.is_behind_terrain(gun, muzzle, &attack.sighting)
                && !gunner.falls_short(gun, muzzle, attack.aim_target, &attack.sighting)
        })
    }

    /// Drives at its target, or away if that is within its minimum range.
    fn close_in(&mut self, context: &mut DriveContext, attack: &Attack, distance: f64) {
        let (way, least) = (context.way_to(attack.sighting.position), attack.weapon.def.projectile.minimum_range);
        if distance < least {
            context.go(-way.normalize_or(glam::DVec3::Z), (least - distance) + context.kind.radius);
        } else {
            let room = way.length() - (context.kind.radius + attack.sighting.core).max(least);
            context.go(way, room.max(0.0));
        }
    }

    /// Flies at its target and over it, and on until there is room to turn and line up again.
    fn make_pass(&mut self, context: &mut DriveContext, attack: &Attack) {
        let (gun, sighting) = (&context.arms.guns[attack.mount], &attack.sighting);
        let way = context
            .way_to(context.gunner().lay(gun, context.body.pose.position, attack.aim_target, sighting, 1.0).point);
        let off_nose = arc_between(context.drive.facing.at(context.now.seconds()), Facing::direction_of(way)).abs();
        let run_in = (context.body.stats.cruise_speed * RUN_IN)
            .max(attack.weapon.range().min(context.body.stats.cruise_speed * 3.0));
        let (distance, circle) = (way.length(), 2.0 * context.turning_radius());
        self.is_extending = match self.is_extending {
            true => distance < run_in.max(1.25 * circle),
            false => {
                off_nose > PASSED && distance < circle.max(context.body.stats.cruise_speed / 2.0)
                    || distance < sighting.core
            }
        };
        if !self.is_extending {
            context.turn_along(way, context.now);
        }
        context.drive.pace = Some(1.0);
    }

    /// Aims its body for the best of its fixed guns, unless it is going somewhere, and fires that when it is lined up.
    fn work_fixed_guns(&mut self, context: &mut DriveContext, attack: &Attack, controls: &mut Controls) {
        let (gunner, Attack { aim_target, sighting, .. }) = (context.gunner(), attack);
        let kind = context.kind;
        let fixed = (0..kind.mounts.len()).filter(|&mount| kind.mounts[mount].station.obeys_trigger());
        let Some(mount) = gunner.best_mount(context.arms, fixed.clone(), *aim_target, sighting) else { return };
        let (gun, now) = (&context.arms.guns[mount], context.now.seconds());
        let lay = gunner.lay(gun, context.body.pose.position, *aim_target, sighting, 1.0);
        let way = context.way_to(lay.point);
        let error = match context.drive.pace {
            Some(pace) if pace > 0.0 && context.flies() => {
                arc_between(context.drive.facing.at(now), Facing::direction_of(way)).abs()
            }
            _ => context.turn_along(way, context.now),
        };
        controls.fire =
            lay.refusal.is_none() && is_lined_up(context.weapon(mount), error, context.drive.facing.is_turning(now));
        let others = fixed.filter(|&other| context.arms.guns[other].weapon != gun.weapon);
        controls.held_groups = others
            .filter_map(|other| context.kind.mounts[other].group)
            .fold(0, |held, group| held | 1 << group.min(31));
    }
}
