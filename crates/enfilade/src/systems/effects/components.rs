//! Damage to components, and what their loss does.

use super::ShipHit;
use crate::base::{Result, Time};
use crate::defs::{Catalog, Delivery, Rules, lineage};
use crate::protocol::{EventKind, Harmless, Layer, Shooter};
use crate::state::Sim;
use crate::systems::wrecks::destroy;

/// Under rules that say so, parts with this much armour ignore hits under `SMALL_HIT`.
const HEAVY_ARMOUR: f64 = 2500.0;
const SMALL_HIT: f64 = 500.0;
/// A shield generator lets `GENERATOR_SHARE` of a hit through, unless the hit does this much.
const GENERATOR_LIMIT: f64 = 1000.0;
const GENERATOR_SHARE: f64 = 0.25;

pub(super) fn damage_component(sim: &mut Sim, hit: &ShipHit, part: u16, mut damage: f64) -> Result<(), Harmless> {
    let kind = &hit.catalog[sim.ships.bodies[hit.slot].kind];
    let hull = &mut sim.ships.hulls[hit.slot];
    let struck = &kind.parts[usize::from(part)];
    let (holder, built) = (usize::from(struck.assembly), &kind.parts[usize::from(struck.assembly)]);
    // Thresholds judge a whole firing, so that a sustained beam fares alike at any tick rate.
    let whole = damage / hit.portion;
    let is_siege_shot =
        hit.weapon.is_some_and(|weapon| weapon.def.siege && matches!(weapon.delivery, Delivery::Shot(_)));
    let is_too_small = whole < built.threshold
        || sim.rules.heavy_parts_ignore_small_hits && built.armour >= HEAVY_ARMOUR && whole < SMALL_HIT;
    let is_spared = struck.damaged || built.armour == 0.0 || !hull.parts[holder].shown;
    if is_spared || is_too_small || damage == 0.0 || is_siege_shot && !sim.rules.siege_damages_parts {
        return Err(Harmless::Unyielding);
    }
    if hull.has_generator && whole < GENERATOR_LIMIT {
        damage *= GENERATOR_SHARE;
    }
    let (lost, destroyed) = wear(&mut hull.parts[holder].armour, damage, &sim.rules);
    hit.report(sim, Layer::Component, lost);
    if destroyed {
        lose_component(sim, hit.slot, holder, hit.contact.by, hit.moment, hit.catalog);
    }
    Ok(())
}

/// Hides an assembly and all that it carries, and shows its wreck.
pub(crate) fn lose_component(
    sim: &mut Sim,
    slot: usize,
    holder: usize,
    by: Option<Shooter>,
    moment: Time,
    catalog: &Catalog,
) {
    let (body, hull) = (&sim.ships.bodies[slot], &mut sim.ships.hulls[slot]);
    let kind = &catalog[body.kind];
    let mut announce = |part: usize| {
        let at = body.pose.to_outer(kind.parts[part].rest.to_outer(kind.parts[part].geometry.bounds.centre()));
        sim.events.post(moment, EventKind::ComponentLost { ship: body.id, part: part as u16, by, at });
    };
    if kind.is_vital(holder) {
        // The hull stays in sight, for the wreck to be seen burning.
        announce(holder);
        return destroy(sim, slot, by, moment, catalog);
    }
    let is_member = |part: usize| usize::from(kind.parts[part].assembly) == holder;
    let mut takes_hull = false;
    for (index, (part, state)) in kind.parts.iter().zip(&mut hull.parts).enumerate() {
        if part.damaged && is_member(index) {
            state.shown = true;
        } else if state.shown && lineage(&kind.parts, index).any(is_member) {
            (state.shown, state.armour) = (false, state.armour.min(0.0));
            takes_hull |= kind.is_vital(index);
            if part.armour > 0.0 {
                announce(index);
            }
        }
    }
    hull.count_parts(kind);
    let is_destroyed = takes_hull || !hull.has_anything_to_lose(kind);
    sim.ships.arms[slot].rouse_turrets();
    sim.ships.refit(slot, catalog, &sim.rules);
    if is_destroyed {
        destroy(sim, slot, by, moment, catalog);
    }
}

/// Takes damage off armour. Returns what it lost, and whether that destroys it.
pub(super) fn wear(armour: &mut f64, damage: f64, rules: &Rules) -> (f64, bool) {
    if rules.negative_shields {
        *armour -= damage;
        return (damage, *armour < 0.0);
    }
    // A sum of hits that should come to exactly the armour may fall a hair short.
    let lost = if damage >= *armour * (1.0 - 1e-9) { *armour } else { damage };
    *armour -= lost;
    (lost, *armour <= 0.0)
}
