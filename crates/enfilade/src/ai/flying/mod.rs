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
use crate::protocol::{Controls, Order};
use crate::query::View;
use crate::state::{Armament, Body, Hull, Pilot, Progress};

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

pub(super) fn think(view: &View, slot: usize, arms: &Armament, pilot: &mut Pilot, memory: &mut Option<Fight>) {
    let (body, order) = (&view.bodies[slot], pilot.stack.top());
    let is_aligning = matches!(order, Order::WarpOut { .. }) && !body.player;
    let is_flown_here = matches!(order, Order::Fight(_) | Order::Face(_)) || is_aligning;
    if !body.is_alive() || !is_flown_here || body.transit.frozen {
        return;
    }
    let (kind, handling) = (&view.catalog[body.kind], &view.handlings[body.kind]);
    memory.take_if(|_| pilot.stack.progress == Progress::NotStarted);
    let pace = match (order, &*memory) {
        (Order::Fight(_), Some(fight)) => fight.pace,
        (Order::Fight(_), _) => Pace::Intent,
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
        return pilot.set_controls(face(&context, target, limit).unwrap_or_default());
    }
    pilot.stack.progress = Progress::Started;
    let controls = match order {
        Order::Fight(target) => memory.get_or_insert_with(|| Fight::new(&context)).update(&context, target, pilot),
        Order::Face(other) => face(&context, other, 1.0),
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
