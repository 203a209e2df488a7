//! Repairs, and the limpets that they clear.

use super::ShipHit;
use crate::base::Time;
use crate::defs::Catalog;
use crate::protocol::{EventKind, Shooter};
use crate::state::Sim;

/// Armour to be restored.
#[derive(Clone, Copy)]
pub(crate) struct Repair {
    pub amount: f64,
    /// The part whose component gets it. With none, every quadrant and every component that is left does.
    pub part: Option<u16>,
    pub by: Option<Shooter>,
    pub moment: Time,
}

/// Every repair comes through here, by a weapon or by a command.
pub(crate) fn mend(sim: &mut Sim, slot: usize, repair: Repair, catalog: &Catalog) {
    let (body, hull) = (&mut sim.ships.bodies[slot], &mut sim.ships.hulls[slot]);
    let kind = &catalog[body.kind];
    let gain = |armour: f64, full: f64| (full - armour).clamp(0.0, repair.amount);
    let mended = |armour: f64, full: f64| (armour + repair.amount).min(full).max(armour);
    let mut amount = gain(hull.armour.min(), kind.def.armour);
    hull.armour = hull.armour.map(|armour| mended(armour, kind.def.armour));
    let struck = repair.part.map(|part| kind.parts[usize::from(part)].assembly);
    for &part in kind.components.iter().filter(|&&part| struck.is_none_or(|struck| struck == part)) {
        let (state, full) = (&mut hull.parts[usize::from(part)], kind.parts[usize::from(part)].armour);
        if state.shown {
            (amount, state.armour) = (amount.max(gain(state.armour, full)), mended(state.armour, full));
        }
    }
    if amount > 0.0 || !hull.limpets.is_empty() {
        sim.events.post(repair.moment, EventKind::Repaired { ship: body.id, by: repair.by, amount });
    }
    hull.limpets.clear();
    hull.slowed = 0.0;
    if let Some(drive) = &mut sim.ships.drives[slot] {
        // Healing puts the type's own `rot` in place of the one that infantry start with.
        drive.is_fresh = false;
        drive.take_rot(body, kind);
    }
}

pub(super) fn mend_by_hit(sim: &mut Sim, hit: &ShipHit, amount: f64) {
    let contact = &hit.contact;
    let repair = Repair { amount, part: contact.part, by: contact.by, moment: hit.moment };
    mend(sim, hit.slot, repair, hit.catalog);
}

pub(super) fn apply(sim: &mut Sim, hit: &mut ShipHit) {
    if hit.effects.repair > 0.0 && sim.ships.bodies[hit.slot].is_alive() {
        mend_by_hit(sim, hit, hit.scaled(hit.effects.repair));
    }
}
