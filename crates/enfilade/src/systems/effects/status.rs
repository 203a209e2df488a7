//! A status that a ship suffers for a time.

use super::ShipHit;
use crate::defs::StatusDef;
use crate::state::{Sim, Wakes};

pub(super) fn apply(sim: &mut Sim, hit: &mut ShipHit) {
    let body = &mut sim.ships.bodies[hit.slot];
    let is_immune = |status: &StatusDef| hit.catalog[body.kind].def.immune_to.contains(&status.kind);
    let Some(status) = hit.effects.status.filter(|status| !is_immune(status)) else { return };
    let duration = status.player_duration.filter(|_| body.player).unwrap_or(status.duration);
    for until in &mut body.statuses[status.kind.timers()] {
        *until = hit.moment.after(duration * hit.strength).max(*until);
    }
    sim.ships.wakes[hit.slot] = Wakes::NOW;
}
