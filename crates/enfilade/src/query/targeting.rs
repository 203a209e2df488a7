//! Whom a weapon is for.

use super::nearest::{Nearest, Search};
use super::view::View;
use crate::base::math::lerp;
use crate::base::{Bvh, ShipId, TeamId};
use crate::defs::{Audience, Weapon};
use crate::protocol::Relation;
use crate::state::AimTarget;

/// A status is renewed once it has fewer than this many seconds to run.
const RENEWAL: f64 = 1.0;

impl View<'_> {
    /// The tags of the teams that a weapon of this team's is for.
    pub fn tags_for(&self, team: TeamId, audience: Audience) -> u32 {
        let tags = self.space.tags_of(team);
        if audience == Audience::Allies { tags.allied } else { tags.hostile }
    }

    /// The nearest few ships that a search accepts. It may leave out any that are not of the audience.
    pub fn nearest_ships(&self, audience: Audience, search: Search, accept: impl FnMut(usize) -> bool) -> Nearest {
        let spheres = &self.space.spheres;
        let is_worn = |slot: usize| self.hulls[slot].needs_repair(&self.catalog[self.bodies[slot].kind]);
        let worn = |slot: usize| Some(&spheres[slot]).filter(|sphere| sphere.is_present() && is_worn(slot));
        let over_worn = || Bvh::over_tagged(self.bodies.len(), |slot| worn(slot).map(|it| (it.swept(), it.tags)));
        let bvh =
            if audience == Audience::Allies { self.space.worn.get_or_init(over_worn) } else { &self.space.ships.bvh };
        Nearest::find(bvh, spheres, search, accept)
    }

    /// Whether the ship in a slot is one of those that another's weapon is for.
    #[inline]
    pub fn is_audience(&self, (ship, team): (ShipId, TeamId), audience: Audience, slot: usize) -> bool {
        let other = &self.bodies[slot];
        let relation = self.teams.relation(team, other.team);
        match audience {
            Audience::Hostiles => relation == Relation::Hostile,
            Audience::Allies => {
                relation == Relation::Ally
                    && other.id != ship
                    && self.hulls[slot].needs_repair(&self.catalog[other.kind])
            }
        }
    }

    /// Whether a hit from one of this team's weapons would change anything on the ship in a slot.
    #[inline]
    pub fn would_affect(&self, weapon: &Weapon, team: TeamId, slot: usize) -> bool {
        if !weapon.usage.is_choosy {
            return true;
        }
        let (effects, body, hull) = (&weapon.effects, &self.bodies[slot], &self.hulls[slot]);
        let soon = self.tick.start.after(RENEWAL);
        let is_proof =
            |status| self.catalog[body.kind].def.timers_run_by(status).all(|timer| soon < body.statuses[timer]);
        effects.repair > 0.0
            || effects.status.is_some_and(|status| !is_proof(status.kind))
            || effects.limpet.is_some() && !hull.is_marked_by(team, self.teams)
            || effects.shield_drain > 0.0 && hull.shields.sum() > 0.0
            || effects.charge_drain > 0.0 && self.catalog[body.kind].def.gun_energy.is_some()
    }
}

/// How pilots, drivers and turrets rank targets. Each has its own preferences, and may add factors of its own.
pub(crate) struct Scorer {
    pub preferences: &'static Preferences,
    /// Metres that the chooser's weapons reach.
    pub reach: f64,
    pub current: Option<AimTarget>,
}

/// Factors on a target's cost, so that those under 1 make it likelier.
#[derive(Clone, Copy)]
pub(crate) struct Preferences {
    /// For being the current target.
    pub loyalty: f64,
    pub unarmed: f64,
    /// For having no armour left, and in proportion for having lost some.
    pub crippled: f64,
}

impl Scorer {
    /// The factor for the ship in a slot, which holds for each of its components too.
    #[inline]
    pub fn factor_for(&self, view: &View, slot: usize) -> f64 {
        let (kind, Preferences { unarmed, crippled, .. }) = (&view.catalog[view.bodies[slot].kind], *self.preferences);
        let health = if crippled == 1.0 { 1.0 } else { lerp(crippled, 1.0, view.hulls[slot].integrity(kind)) };
        health * if kind.mounts.is_empty() { unarmed } else { 1.0 }
    }

    /// The least is best. Distance counts for little among those that are well within reach.
    #[inline]
    pub fn cost(&self, target: AimTarget, distance: f64) -> f64 {
        (distance + self.reach / 4.0) * if self.current == Some(target) { self.preferences.loyalty } else { 1.0 }
    }

    /// The cost of a whole ship.
    pub fn cost_of_ship(&self, view: &View, slot: usize, distance: f64) -> f64 {
        self.cost(AimTarget::Ship(view.bodies[slot].id.into()), distance) * self.factor_for(view, slot)
    }
}
