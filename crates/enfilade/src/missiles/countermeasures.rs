//! Countermeasures, and the warning that makes a pilot drop one.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Missiles;
use crate::dice::{Dice, Purpose};
use crate::time::{Span, Time};
use crate::world::State;
use crate::{Catalog, EventKind, Guidance, ShotId};

const LIFETIME: f64 = 10.0;
/// Metres a second at which one leaves its ship, in the ship's frame: down and back.
const DROP: DVec3 = DVec3::new(0.0, -5.0, 5.0);
/// Added to a missile's chance of being decoyed by a player.
const PLAYER_BONUS: f64 = 0.3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Countermeasure {
    pub id: ShotId,
    pub dropped: Time,
    start: DVec3,
    pub velocity: DVec3,
    is_spent: bool,
}

impl Countermeasure {
    pub fn position_at(&self, moment: Time) -> DVec3 {
        self.start + self.velocity * (moment - self.dropped).seconds()
    }
}

impl Missiles {
    fn index_of(&self, id: ShotId) -> Option<usize> {
        let oldest = self.countermeasures.first()?.id.0;
        self.countermeasures
            .binary_search_by_key(&id.0.wrapping_sub(oldest), |decoy| decoy.id.0.wrapping_sub(oldest))
            .ok()
    }

    pub(super) fn countermeasure(&self, id: ShotId) -> Option<&Countermeasure> {
        self.index_of(id).map(|index| &self.countermeasures[index])
    }

    pub(super) fn spend(&mut self, id: ShotId) {
        if let Some(index) = self.index_of(id) {
            self.countermeasures[index].is_spent = true;
        }
    }
}

impl State {
    /// The first missile homing on the ship that fails its roll is drawn off, and no other.
    pub(crate) fn drop_countermeasure(&mut self, slot: usize, now: Time, catalog: &Catalog) {
        if self.missiles.countermeasures.len() >= self.rules.max_countermeasures as usize {
            return;
        }
        let (body, id) = (&self.ships.bodies[slot], self.next_id.take(1));
        let start = body.pose.to_outer(DVec3::Z * catalog[body.kind].bounds.max.z);
        let velocity = body.velocity + body.pose.rotation * DROP;
        self.missiles.countermeasures.push(Countermeasure { id, dropped: now, start, velocity, is_spent: false });
        self.outbox.post(now, EventKind::CountermeasureDropped { ship: body.id, countermeasure: id });

        let bonus = if body.player { PLAYER_BONUS } else { self.ships.pilots[slot].skill.habits().decoy_bonus };
        let mut dice = Dice::new(self.seed, body.id.slot.into(), now, Purpose::Decoy);
        let mut homing = (self.missiles.slots.iter_mut().flatten())
            .filter(|missile| missile.decoy.is_none() && missile.target.is_some_and(|target| target.ship == body.id));
        if let Some(missile) = homing.find(|missile| dice.chance(catalog[missile.weapon].def.decoy_chance + bonus)) {
            missile.decoy = Some(id);
        }
    }

    pub(super) fn expire_countermeasures(&mut self, step: &Span) {
        self.missiles.countermeasures.retain(|decoy| {
            let ends = decoy.is_spent || decoy.dropped.after(LIFETIME) <= step.end;
            if ends {
                self.outbox.post(
                    step.end,
                    EventKind::CountermeasureEnded { countermeasure: decoy.id, at: decoy.position_at(step.end) },
                );
            }
            !ends
        });
    }

    /// Sends missiles whose decoy is gone back to their targets, and lights those targets' warnings.
    pub(super) fn warn_targets(&mut self, step: &Span, catalog: &Catalog) {
        for slot in 0..self.missiles.slots.len() {
            let decoy =
                self.missiles.slots[slot].as_ref().and_then(|missile| self.missiles.countermeasure(missile.decoy?));
            let decoy = decoy.map(|decoy| decoy.id);
            let Some(missile) = &mut self.missiles.slots[slot] else { continue };
            missile.decoy = decoy;
            let homes = decoy.is_none() && catalog[missile.weapon].def.guidance != Guidance::Straight;
            if let Some(Ok(target)) = missile.target.filter(|_| homes).map(|target| self.ships.slot(target.ship)) {
                self.ships.pilots[target].warned_until = step.end + Time(1);
            }
        }
    }
}
