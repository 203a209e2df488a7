//! How a driver carries out its ship's orders. It thinks once a frame, and only sets its facing, pace and trigger.

use glam::DVec3;

use super::Driver;
use super::facing::{Facing, STEP, arc_between, to_radians};
use super::scale::FRAME_RATE;
use super::targets::Presence;
use crate::dice::{Dice, Purpose};
use crate::guns::Armament;
use crate::orders::Pilot;
use crate::ships::body::Body;
use crate::space::tree::Path;
use crate::time::Time;
use crate::world::View;
use crate::world::execution::for_each_pair;
use crate::{Controls, Order, ShipId, ShipType, UnitKind};

/// Seconds between looks at its neighbours, and at the ground before its target.
const GLANCE: f64 = 0.4;
/// A ground unit turns on the spot until it is within this much of its way.
const UNDER_WAY: i32 = 8 * STEP;
/// Metres from a waypoint at which it is there.
const ARRIVED: f64 = 0.25;

/// What a driver sees of its own ship.
pub(super) struct Cab<'a> {
    pub view: &'a View<'a>,
    pub slot: usize,
    pub body: &'a Body,
    pub kind: &'a ShipType,
    pub arms: &'a Armament,
    pub presence: &'a Presence,
    /// The moment from which its decisions apply.
    pub now: Time,
}

impl Cab<'_> {
    pub fn dice(&self) -> Dice {
        self.view.dice(self.body.id, self.now, Purpose::Pilot)
    }

    pub fn can_move(&self) -> bool {
        self.kind.def.max_speed > 0.0 && self.body.unit != Some(UnitKind::Building)
    }

    pub fn flies(&self) -> bool {
        self.body.unit == Some(UnitKind::Aircraft)
    }

    /// From its ship to a point, seen from above.
    pub fn way_to(&self, point: DVec3) -> DVec3 {
        (point - self.body.pose.position).with_y(0.0)
    }

    /// The way to edge out of whichever neighbour it overlaps most.
    fn nudge(&self) -> DVec3 {
        let (view, own) = (self.view, &self.view.space.spheres[self.slot]);
        let (centre, mut deepest) = (own.centre_at(1.0), (0.0, 0));
        view.space.ships.tree.along(view.vectors, Path::ball(centre, own.radius), &mut |other| {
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
        let away = (away + self.dice().in_cube().with_y(0.0) * 0.2 * own.radius).normalize_or_zero();
        away * (0.6 * deepest.0 / GLANCE).min(self.kind.def.max_speed)
    }
}

pub(crate) fn run(view: &View, drivers: &mut [Option<Driver>], pilots: &mut [Pilot], arms: &[Armament]) {
    if drivers.is_empty() {
        return;
    }
    let (presence, now) = (&Presence::of(view), view.step.end);
    for_each_pair(view.threads, drivers, pilots, |slot, driver, pilot| {
        let (Some(driver), body) = (driver, &view.bodies[slot]) else { return };
        let is_due = now >= driver.next_thought || driver.order != Some(pilot.stack.top());
        if is_due && body.is_alive() {
            let kind = &view.catalog[body.kind];
            driver.think(&Cab { view, slot, body, kind, arms: &arms[slot], presence, now }, pilot);
        }
    });
}

impl Driver {
    fn think(&mut self, cab: &Cab, pilot: &mut Pilot) {
        let (order, frame) = (pilot.stack.top(), 1.0 / FRAME_RATE);
        self.take_rot(cab.body, cab.kind);
        let is_new = self.order.replace(order) != Some(order);
        // Staggered, so that an army's drivers do not all think in one tick.
        self.next_thought = match is_new {
            true => cab.now.after(frame * cab.dice().unit()),
            false => self.next_thought.max(cab.view.step.start).after(frame),
        };
        if is_new {
            self.pace = self.pace.filter(|_| cab.body.is_on_the_ground()).map(|_| 0.0);
            (self.nudge, self.next_choice) = (DVec3::ZERO, cab.now);
        }
        let mut controls = Controls::default();
        let goes_on = match order {
            Order::Manual => return,
            // The order was given as the step began, and its turn is timed from then.
            Order::Face(other) => self.face(cab, other, if is_new { cab.view.step.start } else { cab.now }),
            // The gate phase ends this order.
            Order::WarpOut { target, .. } => {
                self.face(cab, target, cab.now);
                true
            }
            Order::Fight(ordered) => self.fight(cab, ordered, pilot, &mut controls),
            Order::Drift if !self.waypoints.is_empty() => {
                self.follow_waypoints(cab);
                true
            }
            _ => true,
        };
        if cab.now >= self.next_glance && self.pace.is_some() {
            let is_busy = order != Order::Drift || !self.waypoints.is_empty();
            self.nudge = if is_busy && cab.can_move() && cab.body.unit.is_some() { cab.nudge() } else { DVec3::ZERO };
            (self.has_sight, self.next_glance) = (None, cab.now.after(GLANCE * cab.dice().between(0.75, 1.25)));
        }
        let now = cab.now.seconds();
        if self.facing.is_turning(now) {
            self.next_thought = self.next_thought.min(Time::from_seconds(self.facing.ends() - 1e-8));
            // For a host that moves the ship itself.
            controls.yaw = arc_between(self.facing.at(now), self.facing.at(f64::MAX)).signum() as f32;
        }
        pilot.set_controls(Controls { throttle: self.pace.unwrap_or(0.0) as f32, ..controls });
        if !goes_on {
            pilot.ended = Some(pilot.stack.pop());
            pilot.begin_order();
            // What it was driving at is gone, so it stops rather than coast.
            if self.pace.is_some() && pilot.stack.top() == Order::Drift {
                (self.pace, self.order) = (Some(0.0), Some(Order::Drift));
            }
        }
    }

    /// Returns whether it has yet to face the other ship.
    fn face(&mut self, cab: &Cab, other: ShipId, from: Time) -> bool {
        let Some(other) = cab.view.body(other).filter(|other| other.is_alive()) else { return false };
        self.turn_along(cab.way_to(other.pose.position), from);
        self.facing.is_turning(cab.now.seconds())
    }

    /// Turns toward a level vector, and returns how far off it now is.
    pub(super) fn turn_along(&mut self, way: DVec3, now: Time) -> i32 {
        if way.length_squared() < 1e-12 {
            return 0;
        }
        let goal = Facing::direction_of(way);
        self.facing.turn_to(goal, now.seconds());
        arc_between(self.facing.at(now.seconds()), goal).abs()
    }

    /// Goes straight along a level vector, for no more than `metres`.
    pub(super) fn go(&mut self, cab: &Cab, way: DVec3, metres: f64) {
        let is_under_way = self.turn_along(way, cab.now) <= UNDER_WAY || cab.flies();
        (self.pace, self.way_left) = (Some(f64::from(u8::from(is_under_way))), metres);
    }

    pub(super) fn follow_waypoints(&mut self, cab: &Cab) {
        let near = match self.nudge {
            _ if cab.flies() => (2.0 * self.turning_radius(cab)).max(cab.kind.def.max_speed / 2.0),
            DVec3::ZERO => ARRIVED,
            _ => 4.0 * cab.kind.radius,
        };
        while self.waypoints.pop_if(|next| cab.way_to(*next).length() <= near).is_some() {}
        match self.waypoints.last().map(|&next| cab.way_to(next)) {
            Some(way) if cab.can_move() => self.go(cab, way, way.length()),
            _ => self.pace = Some(0.0),
        }
    }

    pub(super) fn turning_radius(&self, cab: &Cab) -> f64 {
        let rot = self.facing.rot().min(super::facing::FASTEST);
        if rot > 0 { cab.kind.def.max_speed / (to_radians(rot * STEP) * FRAME_RATE) } else { 0.0 }
    }
}
