//! The end of a ship.

use glam::DVec3;

use super::body::Life;
use crate::dice::{Dice, Purpose};
use crate::gates::Transit;
use crate::time::Time;
use crate::world::State;
use crate::{Catalog, Demise, EventKind, Shooter, UnitKind};

/// Seconds that a ship with components burns.
const BREAK_UP: f64 = 4.0;
/// Seconds that a halted fighter lasts.
const HALT: f64 = 1.0;
/// Seconds that half a ship burns, and how it drifts and turns in its own frame, in metres and radians a second.
const SPLIT: f64 = 50.0;
const SPLIT_DRIFT: DVec3 = DVec3::new(0.05, -0.035, -10.0);
const SPLIT_SPIN: DVec3 = DVec3::new(-0.001, -0.0005, 0.0325);

impl State {
    pub(crate) fn destroy(&mut self, slot: usize, by: Option<Shooter>, moment: Time, catalog: &Catalog) {
        let body = &mut self.ships.bodies[slot];
        if !body.is_alive() {
            return;
        }
        let mut dice = Dice::new(self.seed, body.id.slot.into(), moment, Purpose::Demise);
        let (demise, lasts) = match dice.between(0.0, 3.0) as u8 {
            _ if catalog[body.kind].is_struck_on_faces() => (Demise::BreaksUp, BREAK_UP),
            _ if body.unit == Some(UnitKind::Aircraft) => (Demise::SpinsOut, 4.0),
            _ if body.unit == Some(UnitKind::Infantry) => (Demise::Bursts, 0.0),
            _ if body.unit.is_some() => (Demise::Halts, HALT),
            0 => (Demise::SpinsOut, dice.between(2.0, 4.0)),
            1 => (Demise::Bursts, 0.0),
            _ => (Demise::Halts, HALT),
        };
        if body.unit.is_some_and(|unit| unit != UnitKind::Aircraft) {
            body.velocity = DVec3::ZERO;
        } else if demise == Demise::SpinsOut {
            body.spin = dice.in_cube() * DVec3::new(2.0, 2.0, 8.0);
        }
        self.wreck(slot, by, (demise, lasts), moment, catalog);
    }

    /// Leaves only what has come through the ship's portal.
    pub(crate) fn split(&mut self, slot: usize, moment: Time, catalog: &Catalog) {
        let body = &mut self.ships.bodies[slot];
        (body.velocity, body.spin) = (body.velocity + body.pose.rotation * SPLIT_DRIFT, SPLIT_SPIN);
        self.wreck(slot, None, (Demise::Split, SPLIT), moment, catalog);
    }

    fn wreck(
        &mut self,
        slot: usize,
        by: Option<Shooter>,
        (demise, lasts): (Demise, f64),
        moment: Time,
        catalog: &Catalog,
    ) {
        self.ships.count(slot, catalog, -1);
        // Its guns have already had this step, and it must not seem to fire from beyond the grave.
        let moment = moment.max(self.ships.arms[slot].last_fired);
        let body = &mut self.ships.bodies[slot];
        let portal = body.transit.portal.map(|portal| portal.moved(&body.pose.inverse()));
        body.transit = Transit { portal, hidden: body.transit.hidden, ..Transit::NONE };
        (body.life, body.throttle, body.dock) = (Life::Wreck { demise, until: moment.after(lasts) }, 0.0, None);
        self.outbox.post(moment, EventKind::Destroyed { ship: body.id, by, demise });
        // The tick is kept so that the wreck outlasts it, and a host can read the ship that an event names.
        self.wrecks.push((body.id, self.tick));
    }

    pub(crate) fn remove(&mut self, slot: usize, moment: Time, catalog: &Catalog) {
        self.ships.count(slot, catalog, -1);
        let body = &self.ships.bodies[slot];
        let demise = if let Life::Wreck { demise, .. } = body.life { Some(demise) } else { None };
        let (ship, kind, pose, velocity) = (body.id, body.kind, body.pose, body.velocity);
        self.outbox.post(moment, EventKind::Removed { ship, kind, pose, velocity, demise });
        self.ships.vacate(slot);
    }

    pub(crate) fn clear_wrecks(&mut self, now: Time, catalog: &Catalog) {
        let mut wrecks = std::mem::take(&mut self.wrecks);
        wrecks.retain(|&(id, destroyed_in)| {
            let Ok(slot) = self.ships.slot(id) else { return false };
            let is_due = matches!(self.ships.bodies[slot].life, Life::Wreck { until, .. } if until <= now);
            let goes = is_due && destroyed_in < self.tick;
            if goes {
                self.remove(slot, now, catalog);
            }
            !goes
        });
        self.wrecks = wrecks;
    }
}
