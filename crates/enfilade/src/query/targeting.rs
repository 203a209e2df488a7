//! Whom a weapon is for.

use super::view::View;
use crate::base::{ShipId, TeamId};
use crate::defs::{Audience, Weapon};
use crate::protocol::Relation;

/// A status is renewed once it has fewer than this many seconds to run.
const RENEWAL: f64 = 1.0;

impl View<'_> {
    /// The tags of the teams that a weapon of this team's is for.
    pub fn tags_for(&self, team: TeamId, audience: Audience) -> u32 {
        let tags = self.space.tags_of(team);
        if audience == Audience::Allies { tags.allied } else { tags.hostile }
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
        let is_proof = |status| {
            self.catalog[body.kind].def.immune_to.contains(&status)
                || body.suffers(status, self.tick.start.after(RENEWAL))
        };
        effects.repair > 0.0
            || effects.status.is_some_and(|status| !is_proof(status.kind))
            || effects.limpet.is_some() && !hull.is_marked_by(team, self.teams)
            || effects.shield_drain > 0.0 && hull.shields.sum() > 0.0
            || effects.charge_drain > 0.0 && self.catalog[body.kind].def.gun_energy.is_some()
    }
}
