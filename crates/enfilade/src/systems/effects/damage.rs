//! Damage through a quadrant's reserve, shield and armour.

use super::ShipHit;
use super::components::{damage_component, wear};
use super::repair::mend_by_hit;
use crate::base::Result;
use crate::defs::{Delivery, HullKind, Quadrants};
use crate::protocol::{Harmless, Layer};
use crate::state::Sim;
use crate::systems::wrecks::destroy;

pub(super) fn apply(sim: &mut Sim, hit: &ShipHit) -> Result<(), Harmless> {
    let ShipHit { slot, effects, .. } = *hit;
    let body = &sim.ships.bodies[slot];
    let kind = &hit.catalog[body.kind];
    if !effects.damages() {
        return Err(Harmless::NoDamage);
    }
    let amount = hit.strength * hit.portion * body.scale.damage_taken;
    if amount == 0.0 {
        return Err(Harmless::Unyielding);
    }
    if let (Some(by), Some(_)) = (hit.contact.by, hit.weapon) {
        sim.ships.hulls[slot].remember(by.ship, effects.hull_damage * amount, hit.moment);
    }
    let has_shields = sim.rules.capital_shields || !kind.has_components();
    let (shield_lost, through) = if has_shields { meet_shield(sim, hit, amount)? } else { (0.0, 1.0) };
    let shield_hit = hit.report(sim, Layer::Shield, shield_lost);
    let part = hit.contact.part.filter(|_| kind.has_components());
    let mut damage = if part.is_some() { effects.component_damage } else { effects.hull_damage } * amount * through;
    if let Some(weapon) = hit.weapon.filter(|_| effects.is_graded) {
        // A whole firing is graded, so that a sustained beam fares alike at any tick rate.
        let portion = hit.portion;
        let least = weapon.def.min_damage.filter(|_| !hit.is_fringe);
        damage = weapon.graded(damage / portion, kind.def.armour_kind.as_deref(), least) * portion;
    }
    let beyond = match part {
        _ if through == 0.0 => Err(Harmless::Shielded),
        _ if damage < 0.0 => {
            mend_by_hit(sim, hit, -damage);
            Err(Harmless::NoDamage)
        }
        Some(part) => damage_component(sim, hit, part, damage),
        None => damage_armour(sim, hit, damage),
    };
    if shield_hit { Ok(()) } else { beyond }
}

/// Returns what the shield lost, and the fraction of the hit that gets past it.
fn meet_shield(sim: &mut Sim, hit: &ShipHit, amount: f64) -> Result<(f64, f64), Harmless> {
    let (hull, quadrant) = (&mut sim.ships.hulls[hit.slot], hit.contact.quadrant);
    let (shield, damage) = (hull.shields[quadrant], hit.effects.shield_damage * amount);
    let is_nova = hit.weapon.is_some_and(|weapon| matches!(weapon.delivery, Delivery::Nova));
    let meets_downed_shield = is_nova || hit.weapon.is_none_or(|weapon| weapon.def.strikes_downed_shields);
    if shield <= 0.0 && (!meets_downed_shield || damage == 0.0) {
        return Ok((0.0, 1.0));
    } else if damage == 0.0 {
        return Err(Harmless::Shielded);
    }
    let mut lost = 0.0;
    if let Some(reserve) = hull.reserve(quadrant).filter(|reserve| **reserve > 0.0 && !is_nova) {
        lost = damage.min(*reserve);
        *reserve -= lost;
        if *reserve > 0.0 {
            return Ok((lost, 0.0));
        }
    }
    let left = if sim.rules.emptied_reserve_is_wasted { damage } else { damage - lost };
    // A shield that is already below 0 adds its deficit to what gets through.
    let through = (left - shield).max(0.0) / damage;
    let taken = match sim.rules.negative_shields {
        true if shield >= 0.0 => left,
        _ => left.min(shield).max(0.0),
    };
    hull.shields[quadrant] -= taken;
    Ok((lost + taken, through))
}

fn damage_armour(sim: &mut Sim, hit: &ShipHit, damage: f64) -> Result<(), Harmless> {
    if damage == 0.0 {
        return Err(Harmless::NoDamage);
    }
    let (armour, quadrant) = (&mut sim.ships.hulls[hit.slot].armour, hit.contact.quadrant);
    let (lost, destroyed) = wear(&mut armour[quadrant], damage, &sim.rules);
    if hit.catalog[sim.ships.bodies[hit.slot].kind].def.hull == HullKind::Pool {
        *armour = Quadrants::all(armour[quadrant]);
    }
    hit.report(sim, Layer::Armour, lost);
    if destroyed {
        destroy(sim, hit.slot, hit.contact.by, hit.moment, hit.catalog);
    }
    Ok(())
}
