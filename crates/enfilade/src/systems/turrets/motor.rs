//! Turns a turret, and says how long it can go on turning without aiming again.
//!
//! It always aims in a tick in which it might fire.

use glam::DVec3;

use super::TurretContext;
use crate::base::math::wrap_angle;
use crate::base::{Facing, Time, to_radians, to_units};
use crate::defs::{Aim, Swing, TurretKind};
use crate::protocol::Hold;
use crate::state::{AimTarget, Gun, Motor, Plan, Slew};

impl TurretContext<'_> {
    /// The direction of its yaw 0. On a body with a facing of its own, a free turret holds a direction in the world.
    fn datum(&self) -> i32 {
        let turret = self.turret;
        if !self.body.has_facing || turret.yaw_limits().is_some() || (turret.rest.rotation * DVec3::Y).y < 1.0 - 1e-9 {
            return 0;
        }
        Facing::direction_of(self.body.rotation_at(self.fraction) * turret.rest.forward()).into()
    }

    /// Gives it the motor that its type has, and keeps that in step with its hull.
    pub(super) fn start_motor(&mut self) {
        let (has_yawed, yaw) = (self.has_yawed, self.swing.to.yaw);
        self.state().plan.motor = match (self.turret.def.rot, self.arms.turrets[self.index].plan.motor) {
            (None, servo @ Motor::Servo { .. }) => servo,
            (None, _) => Motor::Servo { drift: Aim::default() },
            (Some(rot), Motor::Facing { mut facing, datum }) => {
                facing.set_rot(rot);
                Motor::Facing { facing, datum: if has_yawed || self.was_roused { self.datum() } else { datum } }
            }
            (Some(rot), _) => {
                let datum = self.datum();
                Motor::Facing { facing: Facing::unwrapped(datum - to_units(yaw), rot), datum }
            }
        };
    }

    /// Turns it toward legal angles for this tick, and returns whether its yaw has yet to get there.
    pub(super) fn swing_to(&mut self, goal: Aim) -> bool {
        let (tick, has_stops, target) = (self.view.tick, self.turret.yaw_limits().is_some(), self.state().aim_target);
        let plan = &mut self.state().plan;
        match &mut plan.motor {
            Motor::Facing { facing, datum } => match datum.wrapping_sub(to_units(goal.yaw)) {
                direction if has_stops => facing.turn_within_stops(direction, tick.start.seconds()),
                direction => facing.turn_to(direction as u16, tick.start.seconds()),
            },
            Motor::Servo { drift } if plan.target == target && plan.made < tick.end => {
                let seconds = (tick.end - plan.made).seconds();
                let (yaw, pitch) = (wrap_angle(goal.yaw - plan.goal.yaw), goal.pitch - plan.goal.pitch);
                *drift = Aim { yaw: yaw / seconds, pitch: pitch / seconds };
            }
            motor => *motor = Motor::Servo { drift: Aim::default() },
        }
        (plan.target, plan.goal, plan.made, plan.lasts) = (target, goal, tick.end, Time::ZERO);
        if let Motor::Facing { facing, .. } = plan.motor {
            self.swing = self.follow_plan(self.swing.from, tick.start, tick.end);
            return facing.is_turning(tick.end.seconds());
        }
        self.swing = self.turret.swing(self.swing.from, goal, tick.seconds);
        wrap_angle(self.swing.to.yaw - goal.yaw).abs() >= 1e-9
    }

    /// How its motor takes it from some angles, between two moments.
    pub(super) fn follow_plan(&self, from: Aim, start: Time, end: Time) -> Swing {
        let (turret, state, seconds) = (self.turret, &self.arms.turrets[self.index], (end - start).seconds());
        let Plan { target, goal, motor, .. } = state.plan;
        match motor {
            Motor::Facing { facing, datum } => {
                let most = turret.turn_rate * seconds;
                let pitch = if target.is_some() {
                    goal.pitch.max(from.pitch - most).min(from.pitch + most)
                } else {
                    from.pitch
                };
                let yaw = to_radians(datum) - facing.angle_at(end.seconds());
                if turret.yaw_limits().is_some() {
                    return Swing { from, to: Aim { yaw, pitch } };
                }
                let yaw = wrap_angle(yaw);
                Swing { from: Aim { yaw: yaw - wrap_angle(yaw - from.yaw), ..from }, to: Aim { yaw, pitch } }
            }
            Motor::Servo { .. } if target.is_some() && target == state.aim_target => {
                turret.swing(from, turret.nearest_legal(goal_at(&state.plan, end), from.yaw, 0.0).0, seconds)
            }
            _ => Swing { from, to: from },
        }
    }

    /// It must aim, or look for a target, in the first tick that ends after this.
    pub(super) fn must_aim_at(&self) -> Time {
        let (view, state) = (self.view, &self.arms.turrets[self.index]);
        let (tick, step) = (view.tick.end - view.tick.start, view.step.end - view.step.start);
        let has_facing = self.turret.def.rot.is_some();
        let is_disobeying = state.ordered.is_some_and(|target| Some(AimTarget::Ship(target)) != state.aim_target);
        if is_disobeying || !(view.rules.turrets_choose_by_threat || has_facing) {
            return Time::ZERO;
        }
        let look = if state.ordered.is_some() { Time::NEVER } else { state.timer + tick - Time(2) };
        match (self.turret.def.kind, state.aim_target, state.hold) {
            (TurretKind::Missile, None, Some(Hold::NoTarget)) if state.ordered.is_none() => look,
            (TurretKind::Missile, None, Some(Hold::Reloading)) if state.ordered.is_none() => look,
            (TurretKind::Aimed, None, Some(Hold::NoTarget)) => look,
            (TurretKind::Aimed, Some(_), hold) if state.plan.target == state.aim_target => {
                let ready = |gun: &Gun| gun.blocked.map_or(gun.ready_at, |(_, until)| until.max(gun.ready_at));
                let guns = self.arms.guns[self.turret.battery(state.uses_secondary)].iter();
                let fires = guns.map(ready).min().filter(|_| hold.is_none()).unwrap_or(Time::NEVER);
                // A servo aims a tick before it can fire too, so that it has time to settle.
                let notice = step - tick + if has_facing { Time::ZERO } else { tick };
                look.min(state.plan.made + state.plan.lasts).min(fires - notice)
            }
            _ => Time::ZERO,
        }
    }

    /// Its angles through this tick, and on until it must next be run.
    pub(super) fn rest(&mut self, must_aim_at: Time) -> Slew {
        let (tick, Swing { from, to }, plan) = (self.view.tick, self.swing, self.state().plan);
        let (until, is_moving) = match plan.motor {
            // Its yaw is linear only until its turn ends.
            Motor::Facing { facing, .. } if facing.is_turning(tick.end.seconds()) => {
                (must_aim_at.min(Time::from_seconds(facing.ends())), true)
            }
            Motor::Facing { .. } if plan.target.is_some() && plan.goal.pitch != to.pitch => (Time::ZERO, false),
            Motor::Facing { .. } => (must_aim_at, false),
            Motor::Servo { .. } if plan.target.is_some() && plan.target == self.state().aim_target => {
                // An axis that is still catching up goes at its full rate, and only until it has.
                let goal = self.turret.nearest_legal(goal_at(&plan, tick.end), to.yaw, 0.0).0;
                let gaps =
                    [goal.yaw - to.yaw, goal.pitch - to.pitch].map(f64::abs).into_iter().filter(|&gap| gap > 1e-9);
                (gaps.map(|gap| tick.end.after(gap / self.turret.turn_rate)).fold(must_aim_at, Time::min), true)
            }
            Motor::Servo { .. } | Motor::Unstarted => (must_aim_at, false),
        };
        self.state().next_run = until;
        if !is_moving || until < tick.end + (tick.end - tick.start) {
            return Slew { from, to, onward: to, times: [tick.start, tick.end, tick.end] };
        }
        let more = self.follow_plan(to, tick.end, until);
        let onward = Aim { yaw: to.yaw + (more.to.yaw - more.from.yaw), pitch: more.to.pitch };
        Slew { from, to, onward, times: [tick.start, tick.end, until] }
    }
}

/// Where a goal will be, if it keeps moving as it was.
fn goal_at(plan: &Plan, moment: Time) -> Aim {
    let (Motor::Servo { drift }, age) = (plan.motor, (moment - plan.made).seconds()) else { return plan.goal };
    Aim { yaw: plan.goal.yaw + drift.yaw * age, pitch: plan.goal.pitch + drift.pitch * age }
}
