//! How a ship that turns by a facing is moving: a surface unit, or any other hull with a `rot`.

use glam::DVec3;

use super::body::Body;
use crate::base::{FASTEST, Facing, Pose, Time, clone_reusing};
use crate::defs::{ShipType, UnitKind};
use crate::protocol::Order;

#[derive(Debug)]
pub(crate) struct Drive {
    pub facing: Facing,
    /// It is infantry that has never been healed, and so turns as fast as anything can.
    pub is_fresh: bool,
    /// Where it last put its ship, and on which heading. Any other pose is the doing of a host or a gate.
    pub placed: Option<(Pose, u16)>,
    /// Radians that an aircraft has rolled.
    pub bank: f64,
    /// The fraction of its cruising speed that it goes at. With none it keeps its velocity.
    pub pace: Option<f64>,
    /// Metres after which it stops.
    pub way_left: f64,
    /// Metres a second at which it edges away from a neighbour that it overlaps.
    pub nudge: DVec3,
    /// The order that it is steered by.
    pub order: Option<Order>,
    pub next_thought: Time,
    /// The next is last.
    pub waypoints: Vec<DVec3>,
}
clone_reusing!(Drive: waypoints);

impl Drive {
    pub fn new(body: &Body, kind: &ShipType) -> Self {
        let mut drive = Self {
            facing: Facing::new(Facing::direction_of(body.pose.forward()), 0),
            is_fresh: body.unit == Some(UnitKind::Infantry),
            placed: None,
            bank: 0.0,
            pace: (body.is_on_the_ground() && body.velocity == DVec3::ZERO).then_some(0.0),
            way_left: 0.0,
            nudge: DVec3::ZERO,
            order: None,
            next_thought: Time::ZERO,
            waypoints: Vec::new(),
        };
        drive.take_rot(body, kind);
        drive
    }

    /// Its type may be edited, and its turn rate scaled, at any time.
    pub fn take_rot(&mut self, body: &Body, kind: &ShipType) {
        let rot = if self.is_fresh { FASTEST } else { kind.rot().unwrap_or(0) };
        let scaled = || ((f64::from(rot.min(FASTEST)) * body.scale.turn_rate + 0.5) as i32).max(1);
        self.facing.set_rot(if rot > 0 { scaled() } else { rot });
    }

    /// What it was driving at is gone, so with no other order it stops rather than coast.
    pub fn halt_unless_ordered(&mut self, order: Order) {
        if self.pace.is_some() && order == Order::Drift {
            (self.pace, self.order) = (Some(0.0), Some(Order::Drift));
        }
    }

    pub fn set_waypoints(&mut self, waypoints: &[DVec3]) {
        self.waypoints.clear();
        self.waypoints.extend(waypoints.iter().rev());
        (self.pace, self.next_thought) = (self.pace.map(|_| 0.0), Time::ZERO);
    }

    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.waypoints.iter().rev().copied()
    }
}
