//! The end of a ship.

use glam::DVec3;

use crate::base::{Purpose, Rng, Time};
use crate::defs::{Catalog, UnitKind};
use crate::protocol::{Demise, EventKind, Shooter};
use crate::state::{Life, Sim, Transit, Wakes};

/// Seconds that a ship with components burns.
const BREAK_UP: f64 = 4.0;
/// Seconds that a halted fighter lasts.
const HALT: f64 = 1.0;
/// Seconds that half a ship burns, and how it drifts and turns in its own frame, in metres and radians a second.
const SPLIT: f64 = 50.0;
const SPLIT_DRIFT: DVec3 = DVec3::new(0.05, -0.035, -10.0);
const SPLIT_SPIN: DVec3 = DVec3::new(-0.001, -0.0005, 0.0325);

pub(crate) fn destroy(sim: &mut Sim, slot: usize, by: Option<Shooter>, moment: Time, catalog: &Catalog) {
    let body = &mut sim.ships.bodies[slot];
    if !body.is_alive() {
        return;
    }
    let mut rng = Rng::new(sim.seed, body.id.slot.into(), moment, Purpose::Demise);
    let (demise, lasts) = match rng.between(0.0, 3.0) as u8 {
        _ if catalog[body.kind].is_struck_on_faces() => (Demise::BreaksUp, BREAK_UP),
        _ if body.unit == Some(UnitKind::Aircraft) => (Demise::SpinsOut, 4.0),
        _ if body.unit == Some(UnitKind::Infantry) => (Demise::Bursts, 0.0),
        _ if body.unit.is_some() => (Demise::Halts, HALT),
        0 => (Demise::SpinsOut, rng.between(2.0, 4.0)),
        1 => (Demise::Bursts, 0.0),
        _ => (Demise::Halts, HALT),
    };
    if body.unit.is_some_and(|unit| unit != UnitKind::Aircraft) {
        body.velocity = DVec3::ZERO;
    } else if demise == Demise::SpinsOut {
        body.spin = rng.in_cube() * DVec3::new(2.0, 2.0, 8.0);
    }
    wreck_ship(sim, slot, by, (demise, lasts), moment, catalog);
}

/// Leaves only what has come through the ship's portal.
pub(crate) fn split_ship(sim: &mut Sim, slot: usize, moment: Time, catalog: &Catalog) {
    let body = &mut sim.ships.bodies[slot];
    (body.velocity, body.spin) = (body.velocity + body.pose.rotation * SPLIT_DRIFT, SPLIT_SPIN);
    wreck_ship(sim, slot, None, (Demise::Split, SPLIT), moment, catalog);
}

fn wreck_ship(
    sim: &mut Sim,
    slot: usize,
    by: Option<Shooter>,
    (demise, lasts): (Demise, f64),
    moment: Time,
    catalog: &Catalog,
) {
    sim.ships.count(slot, catalog, -1);
    // Its guns have already had this step, and it must not seem to fire from beyond the grave.
    let moment = moment.max(sim.ships.arms[slot].last_fired);
    let body = &mut sim.ships.bodies[slot];
    let portal = body.transit.portal.map(|portal| portal.moved(&body.pose.inverse()));
    body.transit = Transit { portal, hidden: body.transit.hidden, ..Transit::NONE };
    (body.life, body.throttle, body.dock) = (Life::Wreck { demise, until: moment.after(lasts) }, 0.0, None);
    sim.events.post(moment, EventKind::Destroyed { ship: body.id, by, demise });
    // The tick is kept so that the wreck outlasts it, and a host can read the ship that an event names.
    sim.wrecks.push((body.id, sim.tick));
    sim.ships.wakes[slot] = Wakes::NOW;
    sim.ships.disturbed.push(slot as u32);
}

pub(crate) fn remove_ship(sim: &mut Sim, slot: usize, moment: Time, catalog: &Catalog) {
    sim.ships.count(slot, catalog, -1);
    let body = &sim.ships.bodies[slot];
    let demise = if let Life::Wreck { demise, .. } = body.life { Some(demise) } else { None };
    let (ship, kind, pose, velocity) = (body.id, body.kind, body.pose, body.velocity);
    sim.events.post(moment, EventKind::Removed { ship, kind, pose, velocity, demise });
    sim.ships.disturbed.extend(demise.is_none().then_some(slot as u32));
    sim.ships.vacate(slot);
}

pub(crate) fn clear_wrecks(sim: &mut Sim, now: Time, catalog: &Catalog) {
    let mut wrecks = std::mem::take(&mut sim.wrecks);
    wrecks.retain(|&(id, destroyed_in)| {
        let Ok(slot) = sim.ships.slot(id) else { return false };
        let is_due = matches!(sim.ships.bodies[slot].life, Life::Wreck { until, .. } if until <= now);
        let goes = is_due && destroyed_in < sim.tick;
        if goes {
            remove_ship(sim, slot, now, catalog);
        }
        !goes
    });
    sim.wrecks = wrecks;
}
