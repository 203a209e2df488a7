//! Pilots: how a ship that flies by a stick carries out its orders.

mod arsenal;
mod avoidance;
mod evasion;
mod fight;
mod manoeuvres;
mod ordnance;
mod steering;
mod trigger;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::arsenal::Arsenal;
use self::evasion::Jink;
use self::manoeuvres::Manoeuvre;
use self::steering::bearing_rate;
use self::trigger::Rhythm;
use crate::base::{ShipId, Target, Time};
use crate::defs::{Handling, Pace, ShipType, Skill};
use crate::protocol::{Controls, Order, Role};
use crate::query::View;
use crate::state::{Armament, Body, Hull, Pilot, Progress};
use crate::systems::missiles::lock::{is_locked_by_ai, track_lock};

/// A `face` order ends within this many radians of its bearing, once turning by less than that a second.
const FACING: f64 = 0.005;
/// The most stick that a pilot uses to line up for a warp, under rules that go by its inputs.
const WARP_STICK: f64 = 0.8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fight {
    pace: Pace,
    target: Option<Target>,
    next_choice: Time,
    next_scan: Time,
    dodge: Option<DVec3>,
    wary_until: Time,
    /// It has just dodged, while attacking a ship with components.
    was_turned_away: bool,
    arsenal: Arsenal,
    manoeuvre: Manoeuvre,
    /// When the manoeuvre is given up.
    until: Time,
    rhythm: Rhythm,
    jink: Jink,
    /// The least strength that the target has been seen with, and when.
    low_water: (f64, Time),
    /// Fire from afar is getting nowhere with this target.
    must_close: bool,
}

impl Fight {
    /// Whether a stored pilot aims for a gun that its ship has.
    pub fn fits(&self, kind: &ShipType) -> bool {
        self.arsenal.main_gun.is_none_or(|mount| usize::from(mount) < kind.mounts.len())
    }
}

/// What an order sees of its own ship.
struct FlightContext<'a> {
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

/// Returns whether the ship's order goes on.
pub(super) fn think(
    view: &View,
    slot: usize,
    arms: &mut Armament,
    pilot: &mut Pilot,
    memory: &mut Option<Fight>,
) -> bool {
    let (body, order) = (&view.bodies[slot], pilot.stack.top());
    let is_aligning = matches!(order, Order::WarpOut { .. }) && !body.player;
    if !(order.role() == Role::Steered || is_aligning) || body.transit.frozen {
        return true;
    }
    if is_locked_by_ai(body, pilot) {
        track_lock(view, slot, pilot, arms);
    }
    if pilot.stack.progress == Progress::NotStarted {
        *memory = None;
    }
    let pace = match order {
        Order::Fight(_) => memory.as_ref().map_or(Pace::Intent, |fight| fight.pace),
        _ => Pace::Exact,
    };
    let steps = pace.steps(view.step.seconds);
    pilot.thinks_at = next_thought(view.step.index, slot, steps);
    let context = FlightContext {
        view,
        slot,
        body,
        hull: &view.hulls[slot],
        arms,
        kind: &view.catalog[body.kind],
        handling: &view.handlings[body.kind],
        skill: pilot.skill,
        now: view.step.end,
        pace,
        period: f64::from(steps) * view.step.seconds,
    };
    let controls = match order {
        Order::Fight(target) => memory.get_or_insert_with(|| Fight::new(&context)).update(&context, target, pilot),
        Order::Face(other) => face(&context, other, 1.0),
        // The gate phase starts this order and ends it.
        Order::WarpOut { target, .. } => {
            let limit = if view.rules.warps_align_by_inputs { WARP_STICK } else { 1.0 };
            Some(face(&context, target, limit).unwrap_or_default())
        }
        Order::Manual | Order::Drift | Order::WarpIn { .. } | Order::JumpOut(_) | Order::JumpIn(_) => return true,
        Order::GateOpen | Order::GateClose | Order::GateCollapse | Order::Project => return true,
    };
    if !is_aligning {
        pilot.stack.progress = Progress::Started;
    }
    controls.map(|controls| pilot.set_controls(controls)).is_some()
}

/// Returns `None` once the order is over.
fn face(context: &FlightContext, other: ShipId, limit: f64) -> Option<Controls> {
    let (body, other) = (context.body, context.view.body(other).filter(|other| other.is_alive())?);
    let way = (other.pose.position - body.pose.position).try_normalize()?;
    let sweep = bearing_rate(other.pose.position - body.pose.position, other.velocity - body.velocity);
    let is_steady = (body.pose.rotation * body.spin - sweep).reject_from_normalized(way).length() < 10.0 * FACING;
    (way.distance(body.pose.forward()) > FACING || !is_steady).then(|| context.steer(way, sweep, 0.0, limit))
}

/// Neighbouring slots think in the same step, so that the others' memory is left alone.
const TOGETHER: usize = 16;

/// The step of a pilot's next thought. A fleet's are spread over the steps of a period.
fn next_thought(step: u64, slot: usize, period: u32) -> u64 {
    let (period, turn) = (u64::from(period), (slot / TOGETHER) as u64);
    step + period - (step + turn) % period
}
