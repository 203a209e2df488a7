//! A change to a ship's velocity.

use glam::DVec3;

use super::ShipHit;
use crate::base::limits;
use crate::protocol::EventKind;
use crate::state::Sim;

pub(super) fn apply(sim: &mut Sim, hit: &mut ShipHit) {
    let body = &mut sim.ships.bodies[hit.slot];
    if hit.effects.push != 0.0 && body.is_flown_here() && !body.transit.frozen {
        body.velocity = (body.velocity + gain(hit)).clamp_length_max(4.0 * limits::SPEED);
    }
}

/// A host that flies a ship is told of a push, even if it also keeps the damage.
pub(super) fn tell_host(sim: &mut Sim, hit: &ShipHit) {
    if hit.effects.push != 0.0 && !sim.ships.bodies[hit.slot].is_flown_here() {
        sim.events.post(hit.moment, EventKind::Pushed { contact: hit.contact, gain: gain(hit) });
    }
}

fn gain(hit: &ShipHit) -> DVec3 {
    hit.direction * hit.scaled(hit.effects.push)
}
