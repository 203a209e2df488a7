//! A turret with a `rot` yaws as a facing does. On a body with a facing of its own, it holds a direction in the world.

use glam::DVec3;

use super::{Aim, Crew, Swing};
use crate::math::wrap_angle;
use crate::surface::facing::{Facing, to_radians, to_units};

impl Crew<'_> {
    /// The direction of its yaw 0 that its facing is counted from.
    fn datum(&self) -> i32 {
        let is_upright = || self.turret.yaw_limits().is_none() && (self.turret.rest.rotation * DVec3::Y).y > 1.0 - 1e-9;
        if self.body.has_facing && is_upright() { Facing::direction_of(self.frame.forward()).into() } else { 0 }
    }

    /// Brings its yaw to where its facing will be as the tick ends.
    pub(super) fn follow_facing(&mut self) {
        let Some(rot) = self.turret.def.rot else { return };
        self.datum = self.datum();
        let (datum, state) = (self.datum, self.state());
        let facing = *state.facing.get_or_insert_with(|| Facing::unwrapped(datum - to_units(state.swing.to.yaw), rot));
        self.show(facing);
    }

    fn show(&mut self, facing: Facing) {
        let yaw = to_radians(self.datum) - facing.angle_at(self.view.tick.end.seconds());
        let is_free = self.turret.yaw_limits().is_none();
        let swing = &mut self.state().swing;
        swing.to.yaw = if is_free { wrap_angle(yaw) } else { yaw };
        if is_free {
            swing.from.yaw = swing.to.yaw - wrap_angle(swing.to.yaw - swing.from.yaw);
        }
    }

    /// Turns it toward legal angles, by its facing if it has one, and returns whether its yaw has yet to get there.
    pub(super) fn swing_to(&mut self, goal: Aim) -> bool {
        let (tick, from) = (self.view.tick, self.state().swing.from);
        let swing = self.turret.swing(from, goal, tick.seconds);
        let Some(mut facing) = self.state().facing else {
            self.state().swing = swing;
            return wrap_angle(swing.to.yaw - goal.yaw).abs() >= 1e-9;
        };
        let direction = self.datum - to_units(goal.yaw);
        match self.turret.yaw_limits() {
            Some(_) => facing.turn_within_stops(direction, tick.start.seconds()),
            None => facing.turn_to(direction as u16, tick.start.seconds()),
        }
        (self.state().facing, self.state().swing) = (Some(facing), Swing { from, to: swing.to });
        self.show(facing);
        facing.is_turning(tick.end.seconds())
    }
}
