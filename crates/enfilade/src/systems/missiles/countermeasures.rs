//! Countermeasures, and the warning that makes a pilot drop one.

use glam::DVec3;

use crate::base::{Purpose, Rng, Span, Time};
use crate::defs::{Catalog, Guidance};
use crate::protocol::EventKind;
use crate::state::{Countermeasure, Sim};

const LIFETIME: f64 = 10.0;
/// Metres a second at which one leaves its ship, in the ship's frame: down and back.
const DROP: DVec3 = DVec3::new(0.0, -5.0, 5.0);
/// Added to a missile's chance of being decoyed by a player.
const PLAYER_BONUS: f64 = 0.3;

/// The first missile homing on the ship that fails its roll is drawn off, and no other.
pub(crate) fn drop_countermeasure(sim: &mut Sim, slot: usize, now: Time, catalog: &Catalog) {
    if sim.missiles.countermeasures.len() >= sim.rules.max_countermeasures as usize {
        return;
    }
    let (body, id) = (&sim.ships.bodies[slot], sim.next_id.take(1));
    let start = body.pose.to_outer(DVec3::Z * catalog[body.kind].bounds.max.z);
    let velocity = body.velocity + body.pose.rotation * DROP;
    sim.missiles.countermeasures.push(Countermeasure { id, dropped: now, start, velocity, is_spent: false });
    sim.events.post(now, EventKind::CountermeasureDropped { ship: body.id, countermeasure: id });

    let bonus = if body.player { PLAYER_BONUS } else { sim.ships.pilots[slot].skill.stats().decoy_bonus };
    let mut rng = Rng::new(sim.seed, body.id.slot.into(), now, Purpose::Decoy);
    let mut homing = (sim.missiles.slots.iter_mut().flatten())
        .filter(|missile| missile.decoy.is_none() && missile.target.is_some_and(|target| target.ship == body.id));
    if let Some(missile) = homing.find(|missile| rng.chance(catalog[missile.weapon].def.decoy_chance + bonus)) {
        missile.decoy = Some(id);
    }
}

pub(super) fn expire_countermeasures(sim: &mut Sim, step: &Span) {
    sim.missiles.countermeasures.retain(|decoy| {
        let ends = decoy.is_spent || decoy.dropped.after(LIFETIME) <= step.end;
        if ends {
            sim.events.post(
                step.end,
                EventKind::CountermeasureEnded { countermeasure: decoy.id, at: decoy.position_at(step.end) },
            );
        }
        !ends
    });
}

/// Sends missiles whose decoy is gone back to their targets, and lights those targets' warnings.
pub(super) fn warn_targets(sim: &mut Sim, step: &Span, catalog: &Catalog) {
    for slot in 0..sim.missiles.slots.len() {
        let decoy = sim.missiles.slots[slot].as_ref().and_then(|missile| sim.missiles.countermeasure(missile.decoy?));
        let decoy = decoy.map(|decoy| decoy.id);
        let Some(missile) = &mut sim.missiles.slots[slot] else { continue };
        missile.decoy = decoy;
        let homes = decoy.is_none() && catalog[missile.weapon].def.guidance != Guidance::Straight;
        if let Some(Ok(target)) = missile.target.filter(|_| homes).map(|target| sim.ships.slot(target.ship)) {
            sim.ships.pilots[target].warned_until = step.end + Time(1);
        }
    }
}
