//! The `fight` order of a driven ship: into range and stop, or for some aircraft pass after pass.

use super::Driver;
use super::aiming::is_lined_up;
use super::facing::{Facing, STEP, arc_between};
use super::orders::Cab;
use crate::orders::Pilot;
use crate::time::Time;
use crate::turrets::Mark;
use crate::weapons::Delivery;
use crate::weapons::lead::Sighting;
use crate::{Controls, Target, Weapon};

/// Seconds between second thoughts about its target, and between searches when it has none.
const RECONSIDER: (f64, f64) = (1.0, 2.0);
const SEARCH_AGAIN: (f64, f64) = (0.25, 0.5);
/// It takes aim again this long before a fixed gun is ready.
const READYING: Time = Time::from_seconds(0.2);
/// It drives on to this share of its range, so that a target which stirs does not set it off again.
const CLOSE_TO: f64 = 0.9;
/// A target that is more than this far off an aircraft's nose has been passed.
const PASSED: i32 = 64 * STEP;
/// Seconds of straight flight that an aircraft wants before each pass.
const RUN_IN: f64 = 1.5;

/// A target, and the weapon that its ship moves to use on it.
struct Attack<'a> {
    mark: Mark,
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
        cab: &Cab,
        ordered: Option<Target>,
        pilot: &mut Pilot,
        controls: &mut Controls,
    ) -> bool {
        let sighting = self.pick_target(cab, ordered);
        pilot.target = self.target;
        let attack = self.target.zip(sighting).and_then(|(target, sighting)| {
            let mark = Mark::Ship(target);
            let mount = cab.gunlayer().best_mount(cab.arms, cab.mounts(), mark, &sighting)?;
            Some(Attack { mark, sighting, mount, weapon: cab.weapon(mount) })
        });
        let Some(attack) = attack else {
            self.follow_waypoints(cab);
            return ordered.is_none() || sighting.is_some();
        };
        let fires_on_the_way = !cab.kind.mounts[attack.mount].station.obeys_trigger() && !cab.kind.def.halts_to_fire;
        let distance = cab.gunlayer().distance(attack.mark, &attack.sighting);
        let is_moving = self.pace.is_some_and(|pace| pace > 0.0) && cab.can_move();
        let is_near = distance <= attack.weapon.range() * if is_moving { CLOSE_TO } else { 1.0 };
        let is_on_route = !self.waypoints.is_empty() && cab.can_move();
        if is_on_route && (fires_on_the_way || cab.kind.def.is_plane() || !is_near || !self.can_hit(cab, &attack)) {
            self.follow_waypoints(cab);
        } else if cab.kind.def.is_plane() && cab.can_move() && strafes(attack.weapon) {
            self.make_pass(cab, &attack);
        } else if !cab.can_move() || is_near && self.can_hit(cab, &attack) {
            self.pace = Some(0.0);
        } else {
            self.close_in(cab, &attack, distance);
        }
        // Stopping to turn onto its way is not stopping to fight.
        let is_halted =
            !cab.can_move() || is_near && self.has_sight == Some(true) && !(fires_on_the_way && is_on_route);
        if is_halted || cab.flies() {
            self.work_fixed_guns(cab, &attack, controls);
        }
        if is_halted && ordered.is_none() && self.pace == Some(0.0) {
            self.rest(cab);
        }
        true
    }

    /// Standing and firing takes no thought until its next glance, or until a fixed gun has nearly reloaded.
    fn rest(&mut self, cab: &Cab) {
        let fixed = cab.kind.mounts.iter().zip(&cab.arms.guns).filter(|(mount, _)| mount.station.obeys_trigger());
        let wake = fixed.map(|(_, gun)| gun.ready_at - READYING).fold(self.next_glance, Time::min);
        self.next_thought = self.next_thought.max(wake);
    }

    fn pick_target(&mut self, cab: &Cab, ordered: Option<Target>) -> Option<Sighting> {
        let sight = |target: Option<Target>| cab.view.sight_ship(target?, 1.0, false);
        let before = self.target;
        let mut sighting = sight(ordered.or(before))
            .filter(|_| ordered.is_some() || before.is_some_and(|target| cab.is_quarry(target.ship.slot())));
        if ordered.is_some() {
            self.target = ordered;
        } else if cab.now >= self.next_choice || before.is_some() && sighting.is_none() {
            self.target = cab.choose_target(before);
            let (least, most) = if self.target.is_some() { RECONSIDER } else { SEARCH_AGAIN };
            self.next_choice = cab.now.after(cab.dice().between(least, most));
            sighting = sight(self.target);
        }
        if self.target != before {
            self.has_sight = None;
        }
        sighting
    }

    /// Whether its fire would get there from where it stands. It looks again at each glance.
    fn can_hit(&mut self, cab: &Cab, attack: &Attack) -> bool {
        let (gunlayer, gun) = (cab.gunlayer(), &cab.arms.guns[attack.mount]);
        *self.has_sight.get_or_insert_with(|| {
            let muzzle = cab.body.pose.to_outer(cab.kind.mounts[attack.mount].rest.position);
            gunlayer.lay(gun, muzzle, attack.mark, &attack.sighting, 1.0).refusal.is_none()
                && !gunlayer.is_behind_terrain(gun, muzzle, &attack.sighting)
                && !gunlayer.falls_short(gun, muzzle, attack.mark, &attack.sighting)
        })
    }

    /// Drives at its target, or away if that is within its minimum range.
    fn close_in(&mut self, cab: &Cab, attack: &Attack, distance: f64) {
        let (way, least) = (cab.way_to(attack.sighting.position), attack.weapon.def.projectile.minimum_range);
        if distance < least {
            self.go(cab, -way.normalize_or(glam::DVec3::Z), (least - distance) + cab.kind.radius);
        } else {
            let room = way.length() - (cab.kind.radius + attack.sighting.core).max(least);
            self.go(cab, way, room.max(0.0));
        }
    }

    /// Flies at its target and over it, and on until there is room to turn and line up again.
    fn make_pass(&mut self, cab: &Cab, attack: &Attack) {
        let (gun, sighting) = (&cab.arms.guns[attack.mount], &attack.sighting);
        let way = cab.way_to(cab.gunlayer().lay(gun, cab.body.pose.position, attack.mark, sighting, 1.0).point);
        let off_nose = arc_between(self.facing.at(cab.now.seconds()), Facing::direction_of(way)).abs();
        let run_in = (cab.kind.def.max_speed * RUN_IN).max(attack.weapon.range().min(cab.kind.def.max_speed * 3.0));
        let (distance, circle) = (way.length(), 2.0 * self.turning_radius(cab));
        self.is_extending = match self.is_extending {
            true => distance < run_in.max(1.25 * circle),
            false => {
                off_nose > PASSED && distance < circle.max(cab.kind.def.max_speed / 2.0) || distance < sighting.core
            }
        };
        if !self.is_extending {
            self.turn_along(way, cab.now);
        }
        self.pace = Some(1.0);
    }

    /// Aims its body for the best of its fixed guns, unless it is going somewhere, and fires that when it is lined up.
    fn work_fixed_guns(&mut self, cab: &Cab, attack: &Attack, controls: &mut Controls) {
        let (gunlayer, Attack { mark, sighting, .. }) = (cab.gunlayer(), attack);
        let fixed = cab.mounts().filter(|&mount| cab.kind.mounts[mount].station.obeys_trigger());
        let Some(mount) = gunlayer.best_mount(cab.arms, fixed.clone(), *mark, sighting) else { return };
        let (gun, now) = (&cab.arms.guns[mount], cab.now.seconds());
        let lay = gunlayer.lay(gun, cab.body.pose.position, *mark, sighting, 1.0);
        let way = cab.way_to(lay.point);
        let error = match self.pace {
            Some(pace) if pace > 0.0 && cab.flies() => {
                arc_between(self.facing.at(now), Facing::direction_of(way)).abs()
            }
            _ => self.turn_along(way, cab.now),
        };
        controls.fire = lay.refusal.is_none() && is_lined_up(cab.weapon(mount), error, self.facing.is_turning(now));
        let others = fixed.filter(|&other| cab.arms.guns[other].weapon != gun.weapon);
        controls.held_groups =
            others.filter_map(|other| cab.kind.mounts[other].group).fold(0, |held, group| held | 1 << group.min(31));
    }
}
