//! Drivers: how a ship that turns by a facing carries out its orders. One thinks once a frame, and only sets its
//! facing, speed and trigger.

mod attack;
pub(crate) mod targets;

use std::sync::OnceLock;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::targets::Presence;
use crate::base::{
    FASTEST, FRAME_RATE, Facing, Path, Purpose, Rng, STEP, ShipId, Target, Time, arc_between, to_radians,
};
use crate::defs::{ShipType, UnitKind};
use crate::protocol::{Controls, Order};
use crate::query::View;
use crate::state::{Armament, Body, Drive, Pilot};

/// Seconds between looks at its neighbours, and at the ground before its target.
const SCAN: f64 = 0.4;
/// A ground unit turns on the spot until it is within this much of its way.
const UNDER_WAY: i32 = 8 * STEP;
/// Metres from a waypoint at which it is there.
const ARRIVED: f64 = 0.25;

/// What a driver keeps in mind.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Driver {
    target: Option<Target>,
    /// Whether its fire would get to its target, if it has looked since its last scan.
    has_sight: Option<bool>,
    /// An aircraft is flying on after a pass, to make room for the next.
    is_extending: bool,
    next_scan: Time,
    next_choice: Time,
}

/// What a driver sees of its own ship.
pub(super) struct DriveContext<'a> {
    pub view: &'a View<'a>,
    pub slot: usize,
    pub body: &'a Body,
    pub kind: &'a ShipType,
    pub arms: &'a Armament,
    pub drive: &'a mut Drive,
    pub presence: &'a OnceLock<Presence>,
    /// The moment from which its decisions apply.
    pub now: Time,
}

impl DriveContext<'_> {
    pub fn rng(&self) -> Rng {
        self.view.rng(self.body.id, self.now, Purpose::Pilot)
    }

    pub fn can_move(&self) -> bool {
        self.body.stats.cruise_speed > 0.0 && self.body.unit != Some(UnitKind::Building)
    }

    pub fn flies(&self) -> bool {
        self.body.unit == Some(UnitKind::Aircraft)
    }

    /// From its ship to a point, seen from above.
    pub fn way_to(&self, point: DVec3) -> DVec3 {
        (point - self.body.pose.position).with_y(0.0)
    }

    /// Turns toward a level vector, and returns how far off it now is.
    pub fn turn_along(&mut self, way: DVec3, now: Time) -> i32 {
        if way.length_squared() < 1e-12 {
            return 0;
        }
        let goal = Facing::direction_of(way);
        self.drive.facing.turn_to(goal, now.seconds());
        arc_between(self.drive.facing.at(now.seconds()), goal).abs()
    }

    /// Goes straight along a level vector, for no more than `metres`.
    pub fn go(&mut self, way: DVec3, metres: f64) {
        let is_under_way = self.turn_along(way, self.now) <= UNDER_WAY || self.flies();
        (self.drive.pace, self.drive.way_left) = (Some(f64::from(u8::from(is_under_way))), metres);
    }

    pub fn follow_waypoints(&mut self) {
        let near = match self.drive.nudge {
            _ if self.flies() => (2.0 * self.turning_radius()).max(self.body.stats.cruise_speed / 2.0),
            DVec3::ZERO => ARRIVED,
            _ => 4.0 * self.kind.radius,
        };
        let here = self.body.pose.position;
        while self.drive.waypoints.pop_if(|next| (*next - here).with_y(0.0).length() <= near).is_some() {}
        match self.drive.waypoints.last().map(|&next| self.way_to(next)) {
            Some(way) if self.can_move() => self.go(way, way.length()),
            _ => self.drive.pace = Some(0.0),
        }
    }

    pub fn turning_radius(&self) -> f64 {
        let rot = self.drive.facing.rot().min(FASTEST);
        if rot > 0 { self.body.stats.cruise_speed / (to_radians(rot * STEP) * FRAME_RATE) } else { 0.0 }
    }

    /// The way to edge out of whichever neighbour it overlaps most.
    fn nudge(&self) -> DVec3 {
        let (view, own) = (self.view, &self.view.space.spheres[self.slot]);
        let (centre, mut deepest) = (own.centre_at(1.0), (0.0, 0));
        view.space.ships.bvh.along(view.vectors, Path::ball(centre, own.radius), &mut |other| {
            let overlap = (own.radius - view.space.spheres[other as usize].distance_from(centre), other);
            if other as usize != self.slot && overlap > deepest && !view.space.spheres[other as usize].has_faces {
                deepest = overlap;
            }
            1.0
        });
        if deepest.0 <= 0.01 * own.radius {
            return DVec3::ZERO;
        }
        let away = -self.way_to(view.space.spheres[deepest.1 as usize].centre_at(1.0));
        // A little chance parts those that stand on one spot, or in one line.
        let away = (away + self.rng().in_cube().with_y(0.0) * 0.2 * own.radius).normalize_or_zero();
        away * (0.6 * deepest.0 / SCAN).min(self.body.stats.cruise_speed)
    }
}

impl Driver {
    /// Returns whether its order goes on.
    pub(super) fn think(&mut self, context: &mut DriveContext, pilot: &mut Pilot) -> bool {
        let (order, frame) = (pilot.stack.top(), 1.0 / FRAME_RATE);
        context.drive.take_rot(context.body, context.kind);
        let is_new = context.drive.order.replace(order) != Some(order);
        // Staggered, so that an army's drivers do not all think in one tick.
        context.drive.next_thought = match is_new {
            true => context.now.after(frame * context.rng().unit()),
            false => context.drive.next_thought.max(context.view.step.start).after(frame),
        };
        if is_new {
            context.drive.pace = context.drive.pace.filter(|_| context.body.is_on_the_ground()).map(|_| 0.0);
            (context.drive.nudge, self.next_choice) = (DVec3::ZERO, context.now);
        }
        let mut controls = Controls::default();
        let goes_on = match order {
            Order::Manual => return true,
            // The order was given as the step began, and its turn is timed from then.
            Order::Face(other) => self.face(context, other, if is_new { context.view.step.start } else { context.now }),
            // The gate phase ends this order.
            Order::WarpOut { target, .. } => {
                self.face(context, target, context.now);
                true
            }
            Order::Fight(ordered) => self.fight(context, ordered, pilot, &mut controls),
            Order::Drift if !context.drive.waypoints.is_empty() => {
                context.follow_waypoints();
                true
            }
            Order::Drift | Order::WarpIn { .. } | Order::JumpOut(_) | Order::JumpIn(_) => true,
            Order::GateOpen | Order::GateClose | Order::GateCollapse | Order::Project => true,
        };
        if context.now >= self.next_scan && context.drive.pace.is_some() {
            let is_busy = order != Order::Drift || !context.drive.waypoints.is_empty();
            context.drive.nudge = if is_busy && context.can_move() && context.body.unit.is_some() {
                context.nudge()
            } else {
                DVec3::ZERO
            };
            (self.has_sight, self.next_scan) = (None, context.now.after(SCAN * context.rng().between(0.75, 1.25)));
        }
        let now = context.now.seconds();
        if context.drive.facing.is_turning(now) {
            context.drive.next_thought =
                context.drive.next_thought.min(Time::from_seconds(context.drive.facing.ends() - 1e-8));
            // For a host that moves the ship itself.
            controls.yaw = arc_between(context.drive.facing.at(now), context.drive.facing.at(f64::MAX)).signum() as f32;
        }
        pilot.set_controls(Controls { throttle: context.drive.pace.unwrap_or(0.0) as f32, ..controls });
        goes_on
    }

    /// Returns whether it has yet to face the other ship.
    fn face(&mut self, context: &mut DriveContext, other: ShipId, from: Time) -> bool {
        let Some(other) = context.view.body(other).filter(|other| other.is_alive()) else { return false };
        context.turn_along(context.way_to(other.pose.position), from);
        context.drive.facing.is_turning(context.now.seconds())
    }
}
