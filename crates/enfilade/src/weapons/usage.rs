//! What pilots, turrets, fuses and seekers know of a weapon: whom it is for, when it is worth firing, and how far.

use super::{Audience, Delivery, Weapon, WeaponKind};
use crate::world::View;
use crate::{Relation, ShipId, TeamId};

/// A mine is laid for a ship that is within this many of its fuse's radii.
const LAYING_RADII: f64 = 10.0;
/// The share of a blast's or a wave's radius, or of a submunition's reach, that is counted on.
const SURE_SHARE: f64 = 0.5;
/// A status is renewed once it has fewer than this many seconds to run.
const RENEWAL: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// Damage and repair a hit on paper, with its submunitions'.
    punch: f64,
    /// The same a second, by which one weapon or threat is weighed against another.
    pub firepower: f64,
    /// Metres out to which it is worth firing.
    pub reach: f64,
    /// The part of that which lies past the end of a shot's flight.
    pub beyond: f64,
    /// Metres by which a shot may miss and still do its work, and as many more for each metre that it flies.
    slack: (f64, f64),
    /// All that it does may be wasted on a ship, by the state that the ship is in.
    is_choosy: bool,
}

impl Usage {
    pub(super) fn new(weapon: &Weapon, child: Option<&Weapon>) -> Self {
        let Weapon { def, effects, pattern, .. } = weapon;
        let count = def.split.as_ref().map_or(0.0, |split| f64::from(split.count));
        let own_punch = (effects.shield_damage + effects.hull_damage) / 2.0 + effects.repair;
        let punch = own_punch + child.map_or(0.0, |child| child.usage.punch * count);
        let own_spill = def.wave.map_or(def.blast_radius, |wave| wave.radius);
        let spill = own_spill.max(child.map_or(0.0, |child| child.usage.reach));
        let bursts = matches!(weapon.delivery, Delivery::Shot(shot) if shot.bursts);
        let beyond = if bursts { def.proximity.max(spill * SURE_SHARE) } else { def.proximity };
        let beyond = if def.kind == WeaponKind::Gun { beyond } else { 0.0 };
        let cone = if pattern.pellets > 1 { libm::sin(def.spread.min(90.0).to_radians()) * SURE_SHARE } else { 0.0 };
        let has_other_effects = effects.status.is_some()
            || effects.limpet.is_some()
            || effects.shield_drain > 0.0
            || effects.charge_drain > 0.0;
        Self {
            punch,
            firepower: punch * weapon.sustained_rate() * f64::from(pattern.pellets),
            reach: weapon.range() + if def.mine { def.proximity * LAYING_RADII } else { beyond },
            beyond,
            slack: (beyond, cone),
            is_choosy: has_other_effects && !effects.damages() && effects.push == 0.0 && !weapon.has_warhead,
        }
    }

    /// Metres by which its aim may be off at a distance.
    pub fn slack_at(&self, distance: f64) -> f64 {
        self.slack.0 + self.slack.1 * distance
    }
}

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
    pub fn would_tell(&self, weapon: &Weapon, team: TeamId, slot: usize) -> bool {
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
