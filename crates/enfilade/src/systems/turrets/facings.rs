//! A turret with a `rot` yaws as a facing does. On a body with a facing of its own, it holds a direction in the world.

use glam::DVec3;

use super::TurretContext;
use crate::base::math::wrap_angle;
use crate::base::{FRAME_RATE, Facing, Time, to_radians, to_units};
use crate::defs::{Aim, Swing, Turret, TurretKind};
use crate::protocol::Hold;
use crate::query::View;
use crate::state::{AimTarget, Body, Gun, Slew, TurretState};

/// Just short of a frame, so that rounding never makes the wait a tick longer.
const BETWEEN_AIMS: Time = Time::from_seconds(0.999 / FRAME_RATE);

fn datum_of(turret: &Turret, view: &View, body: &Body) -> i32 {
    if !body.has_facing || turret.yaw_limits().is_some() || (turret.rest.rotation * DVec3::Y).y < 1.0 - 1e-9 {
        return 0;
    }
    Facing::direction_of(body.rotation_at(view.step.share(view.tick.end)) * turret.rest.forward()).into()
}

/// Turns a turret that has a `rot` as it was last told to. Returns true if that is all that this tick needs of it:
/// a facing takes one goal a frame, so it aims more often only while it might fire.
#[inline]
pub(super) fn follow_facing(state: &mut TurretState, view: &View, body: &Body, turret: &Turret, guns: &[Gun]) -> bool {
    let (Some(rot), tick, aim) = (turret.def.rot, &view.tick, state.swing.to) else {
        state.slew = None;
        return false;
    };
    let mut slew = state.slew.unwrap_or_else(|| {
        let datum = datum_of(turret, view, body);
        Slew {
            facing: Facing::unwrapped(datum - to_units(aim.yaw), rot),
            datum,
            pitch: aim.pitch,
            next_aim: Time::ZERO,
        }
    });
    let must_wait = |gun: &Gun| gun.blocked.map_or(gun.ready_at, |(_, until)| until.max(gun.ready_at)) >= view.step.end;
    let may_rest = tick.start < slew.next_aim.min(state.timer)
        && turret.def.kind == TurretKind::Aimed
        && state.ordered.is_none_or(|target| Some(AimTarget::Ship(target)) == state.aim_target)
        && match state.hold {
            None => guns[turret.battery(state.uses_secondary)].iter().all(must_wait),
            Some(Hold::Turning) => false,
            Some(_) => true,
        };
    let has_turned = body.previous.rotation != body.pose.rotation;
    if has_turned || !may_rest {
        slew.datum = datum_of(turret, view, body);
    }
    if !may_rest {
        slew.next_aim = tick.start + BETWEEN_AIMS;
        slew.facing.set_rot(rot);
    }
    state.slew = Some(slew);
    if has_turned || !may_rest || aim.pitch != slew.pitch || slew.facing.is_turning(tick.start.seconds()) {
        show(state, view, turret, &slew);
    }
    may_rest
}

/// Brings it to where its facing will be as the tick ends.
fn show(state: &mut TurretState, view: &View, turret: &Turret, slew: &Slew) {
    let (from, most) = (state.swing.from, turret.turn_rate * view.tick.seconds);
    let pitch = slew.pitch.max(from.pitch - most).min(from.pitch + most);
    let yaw = to_radians(slew.datum) - slew.facing.angle_at(view.tick.end.seconds());
    state.swing = match turret.yaw_limits() {
        Some(_) => Swing { from, to: Aim { yaw, pitch } },
        None => {
            let yaw = wrap_angle(yaw);
            Swing { from: Aim { yaw: yaw - wrap_angle(yaw - from.yaw), ..from }, to: Aim { yaw, pitch } }
        }
    };
}

impl TurretContext<'_> {
    /// Turns it toward legal angles, by its facing if it has one, and returns whether its yaw has yet to get there.
    pub(super) fn swing_to(&mut self, goal: Aim) -> bool {
        let (view, turret, state) = (self.view, self.turret, &mut self.arms.turrets[self.index]);
        let Some(mut slew) = state.slew else {
            state.swing = turret.swing(state.swing.to, goal, view.tick.seconds);
            return wrap_angle(state.swing.to.yaw - goal.yaw).abs() >= 1e-9;
        };
        let (direction, now) = (slew.datum.wrapping_sub(to_units(goal.yaw)), view.tick.start.seconds());
        match turret.yaw_limits() {
            Some(_) => slew.facing.turn_within_stops(direction, now),
            None => slew.facing.turn_to(direction as u16, now),
        }
        slew.pitch = goal.pitch;
        state.slew = Some(slew);
        show(state, view, turret, &slew);
        slew.facing.is_turning(view.tick.end.seconds())
    }
}
