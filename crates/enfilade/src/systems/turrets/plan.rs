//! Spares a turret the work of aiming while it could not fire anyway. It always aims in a tick in which it might.

use crate::base::Time;
use crate::base::math::wrap_angle;
use crate::defs::{Aim, Turret};
use crate::protocol::Hold;
use crate::query::View;
use crate::state::{AimTarget, Gun, Plan, TurretState};

/// The longest that a turret with a target goes between aims.
const TRACKING: Time = Time::from_seconds(0.07);

pub(super) fn make_plan(state: &mut TurretState, goal: Aim, is_hopeless: bool, now: Time) {
    let last = state.plan.filter(|plan| Some(plan.aim_target) == state.aim_target && plan.made < now);
    let rate = last.map_or(Aim::default(), |last| {
        let seconds = (now - last.made).seconds();
        Aim { yaw: wrap_angle(goal.yaw - last.goal.yaw) / seconds, pitch: (goal.pitch - last.goal.pitch) / seconds }
    });
    state.plan = state.aim_target.map(|aim_target| Plan { aim_target, goal, rate, made: now, is_hopeless });
}

/// Turns the turret by its plan and returns true, unless it is time to aim or to look round.
#[inline]
pub(super) fn follow_plan(state: &mut TurretState, view: &View, turret: &Turret, guns: &[Gun]) -> bool {
    let tick = &view.tick;
    if state.timer <= tick.start
        || state.ordered.is_some_and(|target| Some(AimTarget::Ship(target)) != state.aim_target)
    {
        return false;
    }
    let Some(AimTarget::Ship(target)) = state.aim_target else {
        return state.aim_target.is_none() && state.hold == Some(Hold::NoTarget);
    };
    let Some(plan) =
        state.plan.filter(|plan| plan.aim_target == AimTarget::Ship(target) && tick.end < plan.made + TRACKING)
    else {
        return false;
    };
    // It aims a tick before it can fire too, so that it has time to settle.
    let soon = view.step.end + (tick.end - tick.start);
    let must_wait = |gun: &Gun| gun.ready_at > soon || gun.blocked.is_some_and(|(_, until)| until > soon);
    let is_refiring = state.hold.is_none() && guns[turret.mounts.clone()].iter().all(must_wait);
    let is_there = view.space.spheres.get(target.ship.slot()).is_some_and(|sphere| sphere.is_present());
    if !is_there || !(plan.is_hopeless || is_refiring) {
        return false;
    }
    let (aim, seconds) = (state.swing.to, (tick.end - plan.made).seconds());
    let goal = Aim { yaw: plan.goal.yaw + plan.rate.yaw * seconds, pitch: plan.goal.pitch + plan.rate.pitch * seconds };
    state.swing = turret.swing(aim, turret.nearest_legal(goal, aim.yaw, 0.0).0, tick.seconds);
    true
}
