//! Damage to components, and what their loss does.

use super::Landing;
use super::damage::wear;
use crate::models::hull::lineage;
use crate::time::Time;
use crate::weapons::Delivery;
use crate::world::State;
use crate::{Catalog, EventKind, Harmless, Layer, Shooter};

/// Under rules that say so, parts with this much armour ignore hits under `SMALL_HIT`.
const HEAVY_ARMOUR: f64 = 2500.0;
const SMALL_HIT: f64 = 500.0;
/// A shield generator lets `GENERATOR_SHARE` of a hit through, unless the hit does this much.
const GENERATOR_LIMIT: f64 = 1000.0;
const GENERATOR_SHARE: f64 = 0.25;

impl State {
    pub(super) fn damage_component(&mut self, landing: &Landing, part: u16, mut damage: f64) -> Result<(), Harmless> {
        let kind = &landing.catalog[self.ships.bodies[landing.slot].kind];
        let hull = &mut self.ships.hulls[landing.slot];
        let struck = &kind.parts[usize::from(part)];
        let (holder, built) = (usize::from(struck.assembly), &kind.parts[usize::from(struck.assembly)]);
        // Thresholds judge a whole firing, so that a sustained beam fares alike at any tick rate.
        let whole = damage / landing.strike.blow.portion;
        let is_siege_shot =
            landing.weapon.is_some_and(|weapon| weapon.def.siege && matches!(weapon.delivery, Delivery::Shot(_)));
        let is_too_small = whole < built.threshold
            || self.rules.heavy_parts_ignore_small_hits && built.armour >= HEAVY_ARMOUR && whole < SMALL_HIT;
        let is_spared = struck.damaged || built.armour == 0.0 || !hull.parts[holder].shown;
        if is_spared || is_too_small || damage == 0.0 || is_siege_shot && !self.rules.siege_damages_parts {
            return Err(Harmless::Unyielding);
        }
        if hull.has_generator && whole < GENERATOR_LIMIT {
            damage *= GENERATOR_SHARE;
        }
        let (lost, destroyed) = wear(&mut hull.parts[holder].armour, damage, &self.rules);
        self.report(landing, Layer::Component, lost);
        if destroyed {
            self.lose_component(landing.slot, holder, landing.contact.by, landing.strike.moment, landing.catalog);
        }
        Ok(())
    }

    /// Hides an assembly and all that it carries, and shows its wreck.
    pub(crate) fn lose_component(
        &mut self,
        slot: usize,
        holder: usize,
        by: Option<Shooter>,
        moment: Time,
        catalog: &Catalog,
    ) {
        let (body, hull) = (&self.ships.bodies[slot], &mut self.ships.hulls[slot]);
        let kind = &catalog[body.kind];
        let mut report = |part: usize| {
            let at = body.pose.to_outer(kind.parts[part].rest.to_outer(kind.parts[part].geometry.bounds.centre()));
            self.outbox.post(moment, EventKind::ComponentLost { ship: body.id, part: part as u16, by, at });
        };
        if kind.is_vital(holder) {
            // The hull stays in sight, for the wreck to be seen burning.
            report(holder);
            return self.destroy(slot, by, moment, catalog);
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
                    report(index);
                }
            }
        }
        hull.count_parts(kind);
        if takes_hull || !hull.has_anything_to_lose(kind) {
            self.destroy(slot, by, moment, catalog);
        }
    }
}
