//! Drains of gun charge, and of every shield at once.

use super::ShipHit;
use crate::defs::Quadrant;
use crate::protocol::Layer;
use crate::state::Sim;

/// How far below 0 a drain leaves a shield, under rules that let it go there.
const DRAIN_FLOOR: f64 = -50.0;

pub(super) fn apply_to_charge(sim: &mut Sim, hit: &mut ShipHit) {
    if hit.effects.charge_drain > 0.0 {
        sim.ships.arms[hit.slot].charge.spend(hit.scaled(hit.effects.charge_drain), hit.step_end);
    }
}

pub(super) fn apply_to_shields(sim: &mut Sim, hit: &mut ShipHit) {
    if hit.effects.shield_drain == 0.0 {
        return;
    }
    let (hull, drain) = (&mut sim.ships.hulls[hit.slot], hit.scaled(hit.effects.shield_drain));
    let (floor, before) = (if sim.rules.negative_shields { DRAIN_FLOOR } else { 0.0 }, hull.shields);
    hull.shields = before.map(|shield| (shield - drain).max(floor.min(shield)));
    let lost = Quadrant::ALL.iter().map(|&side| before[side] - hull.shields[side]).sum();
    hit.has_drained = hit.report(sim, Layer::Shield, lost);
}
