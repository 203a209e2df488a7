//! A mark that slows a ship until it is repaired.

use super::ShipHit;
use crate::defs::UnitKind;
use crate::protocol::EventKind;
use crate::state::Sim;
use crate::systems::wrecks::remove_ship;

pub(super) fn apply(sim: &mut Sim, hit: &mut ShipHit) {
    let Some(limpet) = hit.effects.limpet.filter(|_| sim.ships.bodies[hit.slot].is_alive()) else { return };
    let (body, hull) = (&sim.ships.bodies[hit.slot], &mut sim.ships.hulls[hit.slot]);
    let Some(by) = hit.contact.by.filter(|by| !hull.is_marked_by(by.team, &sim.teams)) else { return };
    hull.limpets.push(by.team);
    if !matches!(body.unit, Some(UnitKind::Infantry | UnitKind::Aircraft)) {
        hull.slowed = hull.slowed.max(limpet.slow);
    }
    sim.events.post(hit.moment, EventKind::Marked { ship: body.id, by });
    if let Some(firer) = sim.ships.slot(by.ship).ok().filter(|&firer| sim.ships.bodies[firer].is_alive())
        && limpet.removes_firer
    {
        // Its guns have already had this step.
        remove_ship(sim, firer, hit.moment.max(sim.ships.arms[firer].last_fired), hit.catalog);
    }
}
