//! An aimed turret tracking its target.

use glam::DVec3;

use super::TurretContext;
use crate::base::math::wrap_angle;
use crate::base::{FRAME_RATE, Pose, Purpose, Time, math, to_units};
use crate::defs::{Aim, Delivery, Weapon};
use crate::protocol::Hold;
use crate::query::Sighting;
use crate::state::{AimTarget, Gun, Slew};
use crate::systems::aiming::{Gunner, is_lined_up};

/// The fraction of the full lead that a turret takes against ECM is drawn from this range.
const JAMMED_LEAD: (f64, f64) = (0.5, 0.8);
/// A turret that settles before it fires keeps each draw for this long, or it would settle less the faster the ticks.
const JAMMED_FOR: Time = Time::from_seconds(0.25);
/// A turret is in line when its barrel passes within this many of its target's radii.
const IN_LINE_RADII: f64 = 2.0;
/// The cosine of the 10° beyond its limits at which a target is not about to come inside them.
const FAR_OUT_OF_ARC: f64 = 0.985;
/// The longest that a turret goes between aims at something that moves, while it could not fire anyway.
const TRACKING: Time = Time::from_seconds(0.15);
/// A facing takes one goal a frame. This is just short of one, so that rounding never makes the wait a tick longer.
const A_FRAME: Time = Time::from_seconds(0.999 / FRAME_RATE);
/// Seconds between looks for a target, without and with one in reach, when choosing by threat.
const LOOK_IDLE: f64 = 0.25;
const LOOK_ENGAGED: f64 = 1.0;
/// Seconds between looks otherwise.
const LOOK_SLOW: (f64, f64) = (1.0, 2.0);

/// How a turret would shoot at something.
pub(super) struct Solution {
    /// The legal angles nearest to the aim point.
    goal: Aim,
    /// From the turret to the aim point, in the turret's frame.
    way: DVec3,
    /// Why it cannot, if it cannot.
    pub obstacle: Option<Hold>,
    is_secondary: bool,
}

/// A target, and how the turret would shoot at it.
type Tracked = Option<(Sighting, Solution)>;

fn is_near_arc(solution: &Solution) -> bool {
    solution.goal.direction().dot(solution.way) >= FAR_OUT_OF_ARC * solution.way.length()
}

fn is_in_reach(tracked: &Tracked) -> bool {
    tracked.as_ref().is_some_and(|(_, solution)| solution.obstacle.is_none())
}

impl<'a> TurretContext<'a> {
    /// The turret aims for its last muzzle.
    pub(super) fn gun(&self) -> &Gun {
        self.last_gun(self.arms.turrets[self.index].uses_secondary)
    }

    pub(super) fn last_gun(&self, secondary: bool) -> &Gun {
        &self.arms.guns[self.turret.battery(secondary).end - 1]
    }

    fn gunner(&self) -> Gunner<'a> {
        Gunner { view: self.view, body: self.body }
    }

    fn prefers_secondary(&self, aim_target: AimTarget, target: &Sighting) -> bool {
        let [primary, secondary] = [false, true].map(|secondary| self.turret.battery(secondary).end - 1);
        primary != secondary
            && self.gunner().best_mount(self.arms, [primary, secondary].into_iter(), aim_target, target)
                == Some(secondary)
    }

    pub(super) fn weapon(&self) -> &'a Weapon {
        &self.view.catalog[self.gun().weapon]
    }

    pub(super) fn solve(&self, aim_target: AimTarget, target: &Sighting, lead_fraction: f64) -> Solution {
        let (turret, aim) = (self.turret, self.swing.to);
        let is_secondary = self.prefers_secondary(aim_target, target);
        let gun = self.last_gun(is_secondary);
        // Facings and projectiles have rules of their own, which start at the muzzle.
        let is_from_base = self.view.rules.turrets_aim_from_base
            && turret.def.rot.is_none()
            && !matches!(self.view.catalog[gun.weapon].delivery, Delivery::Projectile);
        let (mut muzzle, mut aside) = (DVec3::ZERO, DVec3::ZERO);
        if turret.level_offset != DVec3::ZERO && !is_from_base {
            let axes = aim.axes();
            (muzzle, aside) = (axes * turret.level_offset, axes * turret.level_offset.with_z(0.0));
        }
        let lead = self.gunner().lay(gun, self.frame.to_outer(muzzle), aim_target, target, lead_fraction);
        // The barrel's line is offset from the pivot, but its length must not matter to a target close by.
        let way = self.frame.to_inner(lead.point) - aside;
        let slack = self.weapon().def.pitch_slack.to_radians();
        let (goal, is_legal) = turret.aim_for(way, target.core / 2.0, aim.yaw, slack);
        let is_open = self.arms.free_arcs || turret.is_open(turret.rest.rotation * way);
        let obstacle = lead.refusal.or((!is_legal || !is_open).then_some(Hold::OutOfArc));
        Solution { goal, way, obstacle, is_secondary }
    }

    /// Returns why it may not fire.
    pub(super) fn work_aimed(&mut self, last: &Slew) -> Option<Hold> {
        let is_ordered = self.follow_order();
        let tracked = self.track();
        let has_lost = self.state().was_in_reach && !is_in_reach(&tracked);
        let is_due = self.arms.turrets[self.index].timer <= self.view.tick.start;
        if self.view.rules.turrets_choose_by_threat {
            let tracked = if !is_ordered && (has_lost || is_due) { self.look_by_threat() } else { tracked };
            return self.follow(&tracked);
        }
        let tracked = if is_ordered || is_in_reach(&tracked) { tracked } else { None };
        let hold = self.follow(&tracked);
        if has_lost && tracked.is_none() && self.turret.def.rot.is_none() {
            self.coast(last);
        }
        if is_due {
            self.look_in_slot_order();
        }
        hold
    }

    /// With nothing in reach, it keeps the target that it has.
    fn look_by_threat(&mut self) -> Tracked {
        let drivers = self.pilots[self.slot].target.map(AimTarget::Ship).filter(|_| self.body.has_facing);
        let is_open = |&aim_target: &AimTarget| {
            self.is_fair(aim_target)
                && self.view.sight(aim_target, self.fraction).is_some_and(|target| {
                    let solution = self.solve(aim_target, &target, 1.0);
                    solution.obstacle.is_none() && !self.is_masked(&solution, &target)
                })
        };
        let chosen = drivers.filter(is_open).or_else(|| self.choose_by_threat());
        self.state().aim_target = chosen.or(drivers).or(self.state().aim_target);
        let tracked = self.track();
        let wait = if is_in_reach(&tracked) { LOOK_ENGAGED } else { LOOK_IDLE };
        self.state().timer = self.view.tick.start.after(wait * self.rng().between(0.75, 1.0));
        tracked
    }

    fn look_in_slot_order(&mut self) {
        self.state().aim_target = self.state().aim_target.or_else(|| self.choose_first());
        self.state().timer = self.view.tick.start.after(self.rng().between(LOOK_SLOW.0, LOOK_SLOW.1));
    }

    fn follow(&mut self, tracked: &Tracked) -> Option<Hold> {
        self.state().was_in_reach = is_in_reach(tracked);
        let Some((target, solution)) = tracked else {
            self.state().aim_target = None;
            return Some(Hold::NoTarget);
        };
        self.turn_to(target, solution)
    }

    /// Takes up the target that a command gave, or forgets it if it is no longer valid.
    pub(super) fn follow_order(&mut self) -> bool {
        let ordered =
            self.state().ordered.filter(|&target| self.view.sight_ship(target, self.fraction, false).is_some());
        let state = self.state();
        (state.ordered, state.aim_target) = (ordered, ordered.map(AimTarget::Ship).or(state.aim_target));
        ordered.is_some()
    }

    fn track(&self) -> Tracked {
        let state = &self.arms.turrets[self.index];
        let aim_target = state.aim_target.filter(|&aim_target| state.ordered.is_some() || self.is_fair(aim_target))?;
        let target = self.view.sight(aim_target, self.fraction)?;
        Some((target, self.solve(aim_target, &target, if target.has_ecm { self.jammed_lead() } else { 1.0 })))
    }

    fn jammed_lead(&self) -> f64 {
        let now = self.view.tick.start;
        let drawn = if self.view.rules.turrets_settle { now - Time(now.0 % JAMMED_FOR.0) } else { now };
        let rng = self.view.rng(self.body.id, drawn, Purpose::Turret).keyed(self.index as u64);
        rng.keyed(1).between(JAMMED_LEAD.0, JAMMED_LEAD.1)
    }

    fn turn_to(&mut self, target: &Sighting, solution: &Solution) -> Option<Hold> {
        let is_turning = self.swing_to(solution.goal);
        self.state().uses_secondary = solution.is_secondary;
        let (swing, has_facing) = (self.swing, self.turret.def.rot.is_some());
        let hold =
            solution.obstacle.or_else(|| self.is_off_target(target, solution, is_turning).then_some(Hold::Turning));
        let is_still = target.velocity == DVec3::ZERO && self.body.velocity == DVec3::ZERO;
        self.state().plan.lasts = match hold {
            Some(Hold::Turning) if has_facing || !matches!(self.weapon().delivery, Delivery::Shot(_)) => Time::ZERO,
            Some(Hold::Turning) => {
                let yaw = wrap_angle(solution.goal.yaw - swing.to.yaw).abs();
                let aside = yaw * solution.way.with_y(0.0).length() / solution.way.length();
                let error =
                    (solution.goal.pitch - swing.to.pitch).abs().max(aside) - target.radius / solution.way.length();
                // Its target may be coming toward its barrel as fast as that turns.
                Time::from_seconds(error / (2.0 * self.turret.turn_rate)).min(TRACKING)
            }
            _ if has_facing && !is_still => A_FRAME,
            Some(Hold::OutOfArc) if !has_facing && is_near_arc(solution) => Time::ZERO,
            _ if is_still => TRACKING + TRACKING,
            _ => TRACKING,
        };
        hold
    }

    fn is_off_target(&self, target: &Sighting, solution: &Solution, is_turning: bool) -> bool {
        let (swing, has_facing) = (self.swing, self.turret.def.rot.is_some());
        match self.weapon().delivery {
            Delivery::Shot(_) | Delivery::Beam(_) if has_facing && is_turning => return true,
            Delivery::Missile if !has_facing => {}
            Delivery::Projectile | Delivery::Missile => {
                let error = to_units(math::wrap_angle(swing.to.yaw - solution.goal.yaw)).abs();
                return !is_lined_up(self.weapon(), error, is_turning);
            }
            _ => {}
        }
        let barrel = swing.to.direction();
        let (ahead, miss) = (solution.way.dot(barrel), solution.way.cross(barrel).length());
        let is_in_line = match self.weapon().delivery {
            Delivery::Beam(beam) => ahead >= solution.way.length() * beam.tolerance_cosine,
            _ => ahead > 0.0 && miss < IN_LINE_RADII * target.radius,
        };
        let is_there = swing.to.pitch == solution.goal.pitch && !is_turning;
        let would_miss = matches!(self.weapon().delivery, Delivery::Shot(_)) && miss > target.core / 2.0;
        !is_in_line || self.view.rules.turrets_settle && !is_there && would_miss
    }

    /// In the tick that it loses its target, a turret turns as it did in the one before.
    fn coast(&mut self, &Slew { from, to, .. }: &Slew) {
        let onward = self.turret.nearest_legal(from.lerp(to, 2.0), to.yaw, 0.0).0;
        self.swing = self.turret.swing(to, onward, self.view.tick.seconds);
    }

    /// Whether the turret's own ship, or the ground, stands between it and a target.
    pub(super) fn is_masked(&self, solution: &Solution, target: &Sighting) -> bool {
        let gun = self.last_gun(solution.is_secondary);
        if self.gunner().is_behind_terrain(gun, self.frame.position, target) {
            return true;
        } else if matches!(self.view.catalog[gun.weapon].delivery, Delivery::Projectile) {
            return false;
        }
        let local: Pose = self.body.pose_at(self.fraction).inverse().then(&self.frame);
        let travel = (local.rotation * solution.way).clamp_length_max(2.0 * self.kind.radius);
        self.view.rules.line_of_fire && self.view.posed(self.slot).blocks(local.position, travel, &self.turret.parts)
    }
}
