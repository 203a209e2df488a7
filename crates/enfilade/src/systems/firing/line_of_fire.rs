//! Holding fire for a turret's own hull, and for allies.
//!
//! Each shot is judged as it will really fly, spread and all, against where things will be when it gets there.

use glam::DVec3;

use super::FireContext;
use super::discharge::Firing;
use crate::base::math::{nearest_fraction, sphere_crossing, turn_by};
use crate::base::{Path, STOP};
use crate::defs::{Audience, Delivery, Station};
use crate::protocol::{Hold, Order, Relation};

/// Allies are looked for this far from a shot's path for each second of its flight, up to `MOST_DRIFT` metres.
const DRIFT_SPEED: f64 = 150.0;
const MOST_DRIFT: f64 = 200.0;
/// An ally's sphere is taken as this much larger, as it may not hold its course.
const BERTH: f64 = 1.25;
/// Radians that a ship may turn during one straight piece of a shot's path across it.
const TURN_A_PIECE: f64 = 0.02;
/// Metres by which its turning may bend that path, and be ignored.
const STEADY: f64 = 0.02;

/// A shot's whole path. A beam's takes no time.
struct Line {
    start: DVec3,
    travel: DVec3,
    seconds: f64,
}

impl<Out> FireContext<'_, Out> {
    pub(crate) fn blocked_line(&self, firing: &Firing) -> Option<Hold> {
        let def = &firing.weapon.def;
        let is_pulled = || self.pilot.controls.fire || self.arms.guns[firing.mount].is_bursting(&self.view.step);
        let turret = match self.kind.mounts[firing.mount].station {
            _ if def.mine => return None,
            _ if !self.view.rules.line_of_fire || matches!(firing.weapon.delivery, Delivery::Missile) => return None,
            Station::Aimed(turret) => Some(&self.kind.turrets[usize::from(turret)]),
            _ if matches!(self.pilot.stack.top(), Order::Fight(_)) && is_pulled() => None,
            _ => return None,
        };
        if self.is_behind_terrain(firing) {
            return Some(Hold::TerrainInTheWay);
        } else if matches!(firing.weapon.delivery, Delivery::Projectile) {
            // It passes through its own hull and its allies.
            return None;
        }
        let sighting = firing.aim_target.and_then(|aim_target| self.view.sight(aim_target, firing.fraction));
        (0..firing.weapon.pattern.pellets).find_map(|pellet| {
            let (direction, start) = (firing.pellet(pellet).0, firing.muzzle.position);
            let seconds = firing.weapon.def.lifetime;
            let travel = if seconds > 0.0 {
                self.shot_velocity(firing, direction) * seconds
            } else {
                direction * firing.weapon.range()
            };
            if turret.is_some_and(|turret| {
                self.crosses_own_hull(&Line { start, travel, seconds }, firing.fraction, &turret.parts)
            }) {
                return Some(Hold::OwnHull);
            }
            // What is behind the target is in its shelter, unless the shot goes through.
            let fraction = sighting
                .filter(|_| def.pierce == 0)
                .map_or(1.0, |target| nearest_fraction(start - target.position, travel - target.velocity * seconds));
            let line = Line { start, travel: travel * fraction, seconds: seconds * fraction };
            (firing.weapon.audience() == Audience::Hostiles && self.meets_an_ally(&line, firing))
                .then_some(Hold::AllyInTheWay)
        })
    }

    fn crosses_own_hull(&self, line: &Line, fraction: f64, own_parts: &[u16]) -> bool {
        let pose = self.body.pose_at(fraction);
        let (start, travel) =
            (pose.to_inner(line.start), pose.rotation.conjugate() * (line.travel - self.body.velocity * line.seconds));
        let Some((_, leave)) = sphere_crossing(start, travel, self.kind.radius) else { return false };
        let (travel, turn) = (travel * leave.min(1.0), self.body.spin * line.seconds * leave.min(1.0));
        let ship = self.view.posed(self.slot);
        let is_blocked = |from: DVec3, to: DVec3| ship.blocks(from, to - from, own_parts);
        let is_steady = self.kind.is_sphere || turn.length() * travel.length() < STEADY;
        let pieces = if is_steady { 0.0 } else { (turn.length() / TURN_A_PIECE).ceil().min(64.0) };
        let point =
            |piece: u32| turn_by(-turn * f64::from(piece) / pieces) * (start + travel * f64::from(piece) / pieces);
        // The ship may keep turning or may stop, so both must be clear.
        is_blocked(start, start + travel) || (0..pieces as u32).any(|piece| is_blocked(point(piece), point(piece + 1)))
    }

    fn meets_an_ally(&self, line: &Line, firing: &Firing) -> bool {
        let (view, reach) = (self.view, firing.weapon.radius());
        let drift = (line.seconds * DRIFT_SPEED).min(MOST_DRIFT) + reach;
        let path = Path {
            start: line.start,
            travel: line.travel,
            radius: drift,
            tags: view.space.tags_of(self.body.team).allied,
        };
        let steps = line.seconds / view.step.seconds;
        let is_in_the_way = |slot: usize| {
            let (sphere, ally) = (&view.space.spheres[slot], &view.bodies[slot]);
            let (start, travel) = (line.start - sphere.centre_at(firing.fraction), line.travel - sphere.travel * steps);
            let crosses_faces = || {
                let inward = ally.rotation_at(firing.fraction).conjugate();
                view.posed(slot).first_face(inward * start, inward * travel, |_| true).is_some()
            };
            // The sphere comes first, as it rules out nearly all and is far likelier to be in the cache than the body.
            sphere_crossing(start, travel, sphere.radius * BERTH + reach).is_some()
                && sphere_crossing(start, line.travel, sphere.radius + drift).is_some()
                && view.teams.relation(self.body.team, ally.team) == Relation::Ally
                && (!sphere.has_faces || crosses_faces())
        };
        let mut met = false;
        view.space.ships.bvh.along(view.vectors, path, &mut |slot| {
            met = met || slot as usize != self.slot && is_in_the_way(slot as usize);
            if met { STOP } else { 1.0 }
        });
        met
    }
}
