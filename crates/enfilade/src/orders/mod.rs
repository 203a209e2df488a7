//! Pilots and their orders. An order only reads the world and sets its ship's controls for the next step.

mod arsenal;
mod avoidance;
mod evasion;
mod fight;
mod manoeuvres;
mod ordnance;
pub(crate) mod pace;
pub(crate) mod skill;
pub(crate) mod stack;
mod steering;
mod trigger;

use std::ops::Range;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use self::fight::Fight;
use self::pace::Pace;
use self::stack::{Progress, Stack};
use crate::guns::Armament;
use crate::ships::body::Body;
use crate::ships::flight::Handling;
use crate::ships::hull::Hull;
use crate::time::{Span, Time};
use crate::world::View;
use crate::{Controls, Order, ShipId, ShipType, Skill, Spawn, Station, Target, WeaponId};

/// A `face` order ends within this many radians of its bearing, once turning by less than that a second.
const FACING: f64 = 0.005;
/// The most stick that a pilot uses to line up for a warp, under rules that go by its inputs.
const WARP_STICK: f64 = 0.8;

#[derive(Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Pilot {
    // What is read of every ship in every step comes first, to share cache lines.
    /// The step in which its order is next run.
    pub thinks_at: u64,
    pub skill: Skill,
    pub controls: Controls,
    /// When a command holds the trigger.
    held: Range<Time>,
    pub wants_launch: bool,
    pub wants_countermeasure: bool,
    pub target: Option<Target>,
    pub armed: Option<WeaponId>,
    /// A missile is homing on the ship until then.
    pub warned_until: Time,
    /// The order that ended in this tick, until its event is posted.
    pub ended: Option<Order>,
    pub stack: Stack,
}
crate::world::clone_reusing!(Pilot: stack, held);

impl Pilot {
    pub fn new(spawn: &Spawn, kind: &ShipType) -> Self {
        Self {
            thinks_at: 0,
            skill: spawn.skill,
            controls: Controls::default(),
            held: Time::ZERO..Time::ZERO,
            wants_launch: false,
            wants_countermeasure: false,
            target: spawn.order.target(),
            armed: kind.mounts.iter().find(|mount| mount.station == Station::Rack).map(|rack| rack.weapon),
            warned_until: Time::ZERO,
            ended: None,
            stack: Stack::new(spawn.order),
        }
    }

    /// Whether a stored pilot aims for a gun that its ship has.
    pub fn fits(&self, kind: &ShipType) -> bool {
        let Progress::Fighting(fight) = &self.stack.progress else { return true };
        fight.arsenal.main_gun.is_none_or(|mount| usize::from(mount) < kind.mounts.len())
    }

    pub fn set_controls(&mut self, controls: Controls) {
        self.wants_launch |= controls.launch && !self.controls.launch;
        self.wants_countermeasure |= controls.countermeasure && !self.controls.countermeasure;
        self.controls = controls;
    }

    /// Lets go of the controls and takes up the target of an order that has just come to the top.
    pub fn begin_order(&mut self) {
        (self.controls, self.thinks_at) = (Controls::default(), 0);
        // Where a journey leads is nothing to aim at.
        let order = self.stack.top();
        self.target = order.target().filter(|_| !order.is_for_gates()).or(self.target);
    }

    /// Its pitch, yaw and roll inputs, once it has flown by its top order.
    pub fn steering(&self) -> Option<DVec3> {
        let Controls { pitch, yaw, roll, .. } = self.controls;
        (self.thinks_at > 0).then(|| Vec3::new(pitch, yaw, roll).as_dvec3())
    }

    pub fn hold_trigger(&mut self, from: Time, seconds: f64) {
        let start = if self.held.end >= from { self.held.start.min(from) } else { from };
        self.held = start..from.after(seconds).max(self.held.end);
    }

    /// The part of a span in which the trigger is held.
    pub fn trigger(&self, span: &Span) -> Range<Time> {
        if self.controls.fire {
            span.start..span.end
        } else {
            self.held.start.max(span.start)..self.held.end.min(span.end)
        }
    }

    pub fn wants_to_fire(&self, span: &Span) -> bool {
        !self.trigger(span).is_empty() || self.wants_launch || self.controls.nova
    }
}

/// What an order sees of its own ship.
struct Cockpit<'a> {
    view: &'a View<'a>,
    slot: usize,
    body: &'a Body,
    hull: &'a Hull,
    arms: &'a Armament,
    kind: &'a ShipType,
    handling: &'a Handling,
    skill: Skill,
    /// The moment from which the controls apply.
    now: Time,
    pace: Pace,
    /// Seconds for which they apply.
    period: f64,
}

#[inline]
pub(crate) fn step(view: &View, slot: usize, arms: &Armament, pilot: &mut Pilot) {
    if view.step.index >= pilot.thinks_at {
        think(view, slot, arms, pilot);
    }
}

fn think(view: &View, slot: usize, arms: &Armament, pilot: &mut Pilot) {
    let (body, order) = (&view.bodies[slot], pilot.stack.top());
    let is_aligning = matches!(order, Order::WarpOut { .. }) && !body.player;
    let is_flown_here = matches!(order, Order::Fight(_) | Order::Face(_)) || is_aligning;
    if !body.is_alive() || !is_flown_here || body.transit.frozen || body.has_facing {
        return;
    }
    let (kind, handling) = (&view.catalog[body.kind], &view.handlings[body.kind]);
    let pace = match (order, &pilot.stack.progress) {
        (_, Progress::Fighting(fight)) => fight.pace,
        (Order::Fight(_), _) => Pace::Intent,
        _ => Pace::Exact,
    };
    let steps = pace.steps(view.step.seconds);
    pilot.thinks_at = pace::next_thought(view.step.index, slot, steps);
    let cockpit = Cockpit {
        view,
        slot,
        body,
        hull: &view.hulls[slot],
        arms,
        kind,
        handling,
        skill: pilot.skill,
        now: view.step.end,
        pace,
        period: f64::from(steps) * view.step.seconds,
    };
    if let Order::WarpOut { target, .. } = order {
        // The gate phase starts this order and ends it.
        let limit = if view.rules.warps_align_by_inputs { WARP_STICK } else { 1.0 };
        return pilot.set_controls(face(&cockpit, target, limit).unwrap_or_default());
    }
    let controls = match (order, std::mem::replace(&mut pilot.stack.progress, Progress::Started)) {
        (Order::Fight(target), progress) => {
            let mut fight = if let Progress::Fighting(fight) = progress { fight } else { Fight::new(&cockpit) };
            let controls = fight.update(&cockpit, target, pilot);
            pilot.stack.progress = Progress::Fighting(fight);
            controls
        }
        (Order::Face(other), _) => face(&cockpit, other, 1.0),
        _ => return,
    };
    match controls {
        Some(controls) => pilot.set_controls(controls),
        None => {
            pilot.ended = Some(pilot.stack.pop());
            pilot.begin_order();
        }
    }
}

/// Returns `None` once the order is over.
fn face(cockpit: &Cockpit, other: ShipId, limit: f64) -> Option<Controls> {
    let (body, other) = (cockpit.body, cockpit.view.body(other).filter(|other| other.is_alive())?);
    let way = (other.pose.position - body.pose.position).try_normalize()?;
    let sweep = steering::bearing_rate(other.pose.position - body.pose.position, other.velocity - body.velocity);
    let is_steady = (body.pose.rotation * body.spin - sweep).reject_from_normalized(way).length() < 10.0 * FACING;
    (way.distance(body.pose.forward()) > FACING || !is_steady).then(|| cockpit.steer(way, sweep, 0.0, limit))
}
