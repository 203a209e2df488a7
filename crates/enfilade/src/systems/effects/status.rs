//! A status that a ship suffers for a time.

use super::ShipHit;
use crate::state::{Sim, Wakes};

pub(super) fn apply(sim: &mut Sim, hit: &mut ShipHit) {
    let body = &mut sim.ships.bodies[hit.slot];
    let Some(status) = hit.effects.status else { return };
    let duration = status.player_duration.filter(|_| body.player).unwrap_or(status.duration);
    for timer in hit.catalog[body.kind].def.timers_run_by(status.kind) {
        body.statuses[timer] = hit.moment.after(duration * hit.strength).max(body.statuses[timer]);
    }
    sim.ships.wakes[hit.slot] = Wakes::NOW;
}
