//! Repairs, and the limpets that they clear.

use super::Landing;
use crate::ships::hull::Hull;
use crate::teams::Teams;
use crate::time::Time;
use crate::world::State;
use crate::{Catalog, EventKind, LimpetDef, Relation, ShipType, Shooter, TeamId, UnitKind};

impl Hull {
    pub(crate) fn needs_repair(&self, kind: &ShipType) -> bool {
        let is_worn = |&part: &u16| self.is_worn(kind, part);
        !self.limpets.is_empty() || self.armour.min() < kind.def.armour || kind.components.iter().any(is_worn)
    }

    /// Whether a component is there, and short of its full armour.
    pub(crate) fn is_worn(&self, kind: &ShipType, part: u16) -> bool {
        let state = &self.parts[usize::from(part)];
        state.shown && state.armour < kind.parts[usize::from(part)].armour
    }

    /// Allies share their marks.
    pub(crate) fn is_marked_by(&self, team: TeamId, teams: &Teams) -> bool {
        self.limpets.iter().any(|&other| teams.relation(team, other) == Relation::Ally)
    }
}

/// Armour to be restored.
#[derive(Clone, Copy)]
pub(crate) struct Repair {
    pub amount: f64,
    /// The part whose component gets it. With none, every quadrant and every component that is left does.
    pub part: Option<u16>,
    pub by: Option<Shooter>,
    pub moment: Time,
}

impl State {
    /// Every repair comes through here, by a weapon or by a command.
    pub(crate) fn mend(&mut self, slot: usize, repair: Repair, catalog: &Catalog) {
        let (body, hull) = (&mut self.ships.bodies[slot], &mut self.ships.hulls[slot]);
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
            self.outbox.post(repair.moment, EventKind::Repaired { ship: body.id, by: repair.by, amount });
        }
        hull.limpets.clear();
        hull.slowed = 0.0;
        self.drivers.note_healed(body, kind);
    }

    pub(super) fn mend_by_hit(&mut self, landing: &Landing, amount: f64) {
        let Landing { contact, strike, .. } = landing;
        let repair = Repair { amount, part: contact.part, by: contact.by, moment: strike.moment };
        self.mend(landing.slot, repair, landing.catalog);
    }

    pub(super) fn attach_limpet(&mut self, landing: &Landing, limpet: LimpetDef) {
        let (body, hull) = (&self.ships.bodies[landing.slot], &mut self.ships.hulls[landing.slot]);
        let Some(by) = landing.contact.by.filter(|by| !hull.is_marked_by(by.team, &self.teams)) else { return };
        hull.limpets.push(by.team);
        if !matches!(body.unit, Some(UnitKind::Infantry | UnitKind::Aircraft)) {
            hull.slowed = hull.slowed.max(limpet.slow);
        }
        self.outbox.post(landing.strike.moment, EventKind::Marked { ship: body.id, by });
        if let Some(firer) = self.ships.slot(by.ship).ok().filter(|&firer| self.ships.bodies[firer].is_alive())
            && limpet.removes_firer
        {
            // Its guns have already had this step.
            self.remove(firer, landing.strike.moment.max(self.ships.arms[firer].last_fired), landing.catalog);
        }
    }
}
