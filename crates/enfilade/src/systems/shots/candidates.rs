//! The rule by which a shot can hit only what lay near its path as it was fired.

use super::{Departure, Note};
use crate::query::View;

/// Ships in slot order, until the rules' count is reached. Of a ship with components, each part in line counts.
pub(super) fn choose(view: &View, shot: &Departure, reach: f64) -> Note {
    // The original counts life in ticks and speed in steps, so it searches further than the shot will fly.
    let horizon = shot.lifetime * f64::from(view.rules.ticks_per_step);
    let mut room = view.rules.shot_candidates as usize;
    let (mut ships, mut candidate_parts) = (Vec::new(), Vec::new());
    for (slot, body) in view.bodies.iter().enumerate() {
        if room == 0 {
            break;
        }
        let ship = view.posed(slot);
        if !body.is_present() || ship.kind.def.marker || shot.source.by.is_some_and(|by| by.ship == body.id) {
            continue;
        }
        let offset = body.pose.position - shot.position;
        let time = (offset.dot(shot.velocity) / shot.velocity.length_squared().max(1e-12)).clamp(0.0, horizon);
        let cruise = body.stats.cruise_speed.max(body.velocity.length());
        if (shot.velocity * time).distance(offset) >= cruise * time + ship.kind.radius + reach {
            continue;
        }
        if !ship.kind.has_components() {
            ships.push(body.id);
            room -= 1;
            continue;
        }
        let travel = body.pose.rotation.conjugate() * (shot.velocity - body.velocity) * horizon;
        let parts: Vec<_> = ship.parts_in_line(body.pose.to_inner(shot.position), travel).take(room).collect();
        if !parts.is_empty() {
            ships.push(body.id);
            room -= parts.len();
            candidate_parts.push((body.id, parts));
        }
    }
    Note { candidates: Some(ships), candidate_parts, ..Note::default() }
}
