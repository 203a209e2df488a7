//! Damage through a quadrant's reserve, shield and armour.

use super::Landing;
use crate::weapons::Delivery;
use crate::world::State;
use crate::{EventKind, Harmless, Layer, Rules};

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

impl State {
    pub(super) fn damage(&mut self, landing: &Landing) -> Result<(), Harmless> {
        let Landing { slot, strike, effects, .. } = *landing;
        let body = &self.ships.bodies[slot];
        let kind = &landing.catalog[body.kind];
        if !effects.damages() {
            return Err(Harmless::NoDamage);
        }
        let amount = strike.blow.strength * strike.blow.portion * body.scale.damage_taken;
        if amount == 0.0 {
            return Err(Harmless::Unyielding);
        }
        if let (Some(by), Some(_)) = (strike.blow.by, landing.weapon) {
            self.ships.hulls[slot].remember(by.ship, effects.hull_damage * amount, strike.moment);
        }
        let has_shields = self.rules.capital_shields || !kind.has_components();
        let (shield_lost, through) = if has_shields { self.meet_shield(landing, amount)? } else { (0.0, 1.0) };
        let shield_hit = self.report(landing, Layer::Shield, shield_lost);
        let part = landing.contact.part.filter(|_| kind.has_components());
        let mut damage = if part.is_some() { effects.component_damage } else { effects.hull_damage } * amount * through;
        if let Some(weapon) = landing.weapon.filter(|_| effects.is_graded) {
            // A whole firing is graded, so that a sustained beam fares alike at any tick rate.
            let portion = strike.blow.portion;
            damage = weapon.against_armour(damage / portion, kind.def.armour_kind.as_deref()) * portion;
        }
        let beyond = match part {
            _ if through == 0.0 => Err(Harmless::Shielded),
            _ if damage < 0.0 => {
                self.mend_by_hit(landing, -damage);
                Err(Harmless::NoDamage)
            }
            Some(part) => self.damage_component(landing, part, damage),
            None => self.damage_armour(landing, damage),
        };
        if shield_hit { Ok(()) } else { beyond }
    }

    /// Returns what the shield lost, and the share of the blow that gets past it.
    fn meet_shield(&mut self, landing: &Landing, amount: f64) -> Result<(f64, f64), Harmless> {
        let (hull, quadrant) = (&mut self.ships.hulls[landing.slot], landing.contact.quadrant);
        let (shield, damage) = (hull.shields[quadrant], landing.effects.shield_damage * amount);
        let is_nova = landing.weapon.is_some_and(|weapon| matches!(weapon.delivery, Delivery::Nova));
        let meets_downed_shield = is_nova || landing.weapon.is_none_or(|weapon| weapon.def.strikes_downed_shields);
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
        let left = if self.rules.emptied_reserve_is_wasted { damage } else { damage - lost };
        // A shield that is already below 0 adds its deficit to what gets through.
        let through = (left - shield).max(0.0) / damage;
        let taken = match self.rules.negative_shields {
            true if shield >= 0.0 => left,
            _ => left.min(shield).max(0.0),
        };
        hull.shields[quadrant] -= taken;
        Ok((lost + taken, through))
    }

    fn damage_armour(&mut self, landing: &Landing, damage: f64) -> Result<(), Harmless> {
        if damage == 0.0 {
            return Err(Harmless::NoDamage);
        }
        let (armour, quadrant) = (&mut self.ships.hulls[landing.slot].armour, landing.contact.quadrant);
        let (lost, destroyed) = wear(&mut armour[quadrant], damage, &self.rules);
        if landing.catalog[self.ships.bodies[landing.slot].kind].def.hull == crate::HullKind::Pool {
            *armour = crate::Quadrants::all(armour[quadrant]);
        }
        self.report(landing, Layer::Armour, lost);
        if destroyed {
            self.destroy(landing.slot, landing.contact.by, landing.strike.moment, landing.catalog);
        }
        Ok(())
    }

    /// Posts a hit if the layer lost anything, and returns whether it did.
    pub(super) fn report(&mut self, landing: &Landing, layer: Layer, damage: f64) -> bool {
        if damage > 0.0 {
            self.outbox.post(landing.strike.moment, EventKind::Hit { contact: landing.contact, layer, damage });
        }
        damage > 0.0
    }
}
