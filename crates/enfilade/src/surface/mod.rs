//! Ships that turn by a facing: surface units, and any other hull with a `rot`.
//!
//! Each has a driver, which stands in for its pilot and its flight model. Its weapons, hull and hits are any ship's.

pub(crate) mod aiming;
mod attack;
pub(crate) mod def;
pub(crate) mod facing;
pub(crate) mod motion;
pub(crate) mod orders;
pub(crate) mod scale;
pub(crate) mod targets;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::facing::{FASTEST, Facing};
use crate::math::Pose;
use crate::ships::body::Body;
use crate::time::Time;
use crate::{Catalog, Order, ShipType, Target, UnitKind};

impl ShipType {
    /// The `rot` of its body, if that turns as a facing. A unit that gives none has 0, and snaps.
    pub fn rot(&self) -> Option<i32> {
        self.def.body_rot()
    }

    /// Metres from its centre down to the ground that it stands on. A vehicle or a building with no model is wider than
    /// it is tall, so its sphere is sunk by half its radius.
    pub fn stature(&self) -> f64 {
        let is_squat = self.is_sphere && matches!(self.def.unit, Some(UnitKind::Vehicle | UnitKind::Building));
        -self.bounds.min.y * if is_squat { 0.5 } else { 1.0 }
    }

    /// Seconds that its body takes to turn half a circle at that `rot`.
    pub fn about_face(&self) -> Option<f64> {
        self.rot().map(|rot| if rot > 0 { f64::from(128 / rot.min(FASTEST)) / scale::FRAME_RATE } else { 0.0 })
    }
}

impl Body {
    /// It stops when it is not driven, unless it was given a velocity to drift at.
    fn is_on_the_ground(&self) -> bool {
        self.unit.is_some_and(|unit| unit != UnitKind::Aircraft)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Driver {
    facing: Facing,
    /// It is infantry that has never been healed, and so turns as fast as anything can.
    is_fresh: bool,
    /// Where it last put its ship, and on which heading. Any other pose is the doing of a host or a gate.
    placed: Option<(Pose, u16)>,
    /// Radians that an aircraft has rolled.
    bank: f64,
    /// The share of its cruising speed that it goes at. With none it keeps its velocity.
    pace: Option<f64>,
    /// Metres after which it stops.
    way_left: f64,
    /// Metres a second at which it edges away from a neighbour that it overlaps.
    nudge: DVec3,
    /// The order that it last thought about.
    order: Option<Order>,
    target: Option<Target>,
    /// Whether its fire would get to its target, if it has looked since it last glanced round.
    has_sight: Option<bool>,
    /// An aircraft is flying on after a pass, to make room for the next.
    is_extending: bool,
    next_thought: Time,
    next_glance: Time,
    next_choice: Time,
    /// The next is last.
    waypoints: Vec<DVec3>,
}
crate::world::clone_reusing!(Driver: waypoints);

/// By slot, as far as the last ship that has had one. In a battle with none it is empty.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Drivers {
    pub slots: Vec<Option<Driver>>,
}
crate::world::clone_reusing!(Drivers: slots);

impl Drivers {
    /// Gives a new ship a driver if it needs one, and stands it on the ground.
    pub fn enlist(&mut self, body: &mut Body, catalog: &Catalog) {
        let (kind, slot) = (&catalog[body.kind], body.id.slot());
        if !body.has_facing {
            return self.slots.get_mut(slot).into_iter().for_each(|driver| *driver = None);
        }
        let mut driver = Driver {
            facing: Facing::new(Facing::direction_of(body.pose.forward()), 0),
            is_fresh: body.unit == Some(UnitKind::Infantry),
            placed: None,
            bank: 0.0,
            pace: (body.is_on_the_ground() && body.velocity == DVec3::ZERO).then_some(0.0),
            way_left: 0.0,
            nudge: DVec3::ZERO,
            order: None,
            target: None,
            has_sight: None,
            is_extending: false,
            next_thought: Time::ZERO,
            next_glance: Time::ZERO,
            next_choice: Time::ZERO,
            waypoints: Vec::new(),
        };
        driver.take_rot(body, kind);
        if body.is_flown_here() {
            driver.set_down(body, kind, catalog.terrain());
        }
        self.slots.resize_with(self.slots.len().max(slot + 1), || None);
        self.slots[slot] = Some(driver);
    }

    pub fn get(&self, slot: usize) -> Option<&Driver> {
        self.slots.get(slot)?.as_ref()
    }

    pub fn get_mut(&mut self, slot: usize) -> Option<&mut Driver> {
        self.slots.get_mut(slot)?.as_mut()
    }

    /// Healing puts the type's own `rot` in place of the one that infantry start with.
    pub fn note_healed(&mut self, body: &Body, kind: &ShipType) {
        if let Some(driver) = self.get_mut(body.id.slot()) {
            driver.is_fresh = false;
            driver.take_rot(body, kind);
        }
    }

    /// Has every unit find its footing again, as the ground may have changed.
    pub fn unsettle(&mut self) {
        self.slots.iter_mut().flatten().for_each(|driver| driver.placed = None);
    }

    /// Whether a stored state has a driver for just those ships that need one.
    pub fn is_sound(&self, bodies: &[Body]) -> bool {
        self.slots.len() <= bodies.len()
            && bodies.iter().enumerate().all(|(slot, body)| body.has_facing == self.get(slot).is_some())
    }
}

impl Driver {
    /// Its type may be edited, and its turn rate scaled, at any time.
    fn take_rot(&mut self, body: &Body, kind: &ShipType) {
        let rot = if self.is_fresh { FASTEST } else { kind.rot().unwrap_or(0) };
        let scaled = || ((f64::from(rot.min(FASTEST)) * body.scale.turn_rate + 0.5) as i32).max(1);
        self.facing.set_rot(if rot > 0 { scaled() } else { rot });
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
