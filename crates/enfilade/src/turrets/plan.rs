//! Spares a turret the work of aiming while it could not fire anyway. It always aims in a tick in which it might.

use serde::{Deserialize, Serialize};

use super::{Aim, Mark, Turret, TurretState};
use crate::Hold;
use crate::guns::Gun;
use crate::math::wrap_angle;
use crate::time::Time;
use crate::world::View;

/// The longest that a turret with a target goes between aims.
const TRACKING: Time = Time::from_seconds(0.07);

/// Where a turret means to point until it next aims.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Plan {
    mark: Mark,
    goal: Aim,
    /// Radians a second at which the goal is moving.
    rate: Aim,
    made: Time,
    /// Its target is too far out of reach to come into it before the next aim.
    is_hopeless: bool,
}

impl TurretState {
    pub(super) fn make_plan(&mut self, goal: Aim, is_hopeless: bool, now: Time) {
        let last = self.plan.filter(|plan| Some(plan.mark) == self.mark && plan.made < now);
        let rate = last.map_or(Aim::default(), |last| {
            let seconds = (now - last.made).seconds();
            Aim { yaw: wrap_angle(goal.yaw - last.goal.yaw) / seconds, pitch: (goal.pitch - last.goal.pitch) / seconds }
        });
        self.plan = self.mark.map(|mark| Plan { mark, goal, rate, made: now, is_hopeless });
    }

    /// Turns the turret by its plan and returns true, unless it is time to aim or to look round.
    #[inline]
    pub(super) fn follow_plan(&mut self, view: &View, turret: &Turret, guns: &[Gun]) -> bool {
        let tick = &view.tick;
        if self.timer <= tick.start || self.ordered.is_some_and(|target| Some(Mark::Ship(target)) != self.mark) {
            return false;
        }
        let Some(Mark::Ship(target)) = self.mark else {
            return self.mark.is_none() && self.hold == Some(Hold::NoTarget);
        };
        let Some(plan) = self.plan.filter(|plan| plan.mark == Mark::Ship(target) && tick.end < plan.made + TRACKING)
        else {
            return false;
        };
        // It aims a tick before it can fire too, so that it has time to settle.
        let soon = view.step.end + (tick.end - tick.start);
        let must_wait = |gun: &Gun| gun.ready_at > soon || gun.blocked.is_some_and(|(_, until)| until > soon);
        let is_refiring = self.hold.is_none() && guns[turret.mounts.clone()].iter().all(must_wait);
        let is_there = view.space.spheres.get(target.ship.slot()).is_some_and(|sphere| sphere.is_present());
        if !is_there || !(plan.is_hopeless || is_refiring) {
            return false;
        }
        let (aim, seconds) = (self.swing.to, (tick.end - plan.made).seconds());
        let goal =
            Aim { yaw: plan.goal.yaw + plan.rate.yaw * seconds, pitch: plan.goal.pitch + plan.rate.pitch * seconds };
        self.swing = turret.swing(aim, turret.nearest_legal(goal, aim.yaw, 0.0).0, tick.seconds);
        true
    }
}
