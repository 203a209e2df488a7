//! The one path that every effect takes, whatever delivered it.
//!
//! Phases only list strikes. They are applied together, in order of time, so that no slot or kind of weapon goes first.

pub(crate) mod components;
mod damage;
pub(crate) mod repair;

use glam::DVec3;

use self::damage::{apply_damage, report};
use self::repair::{attach_limpet, mend_by_hit};
use super::hits::{Payload, PendingHit};
use crate::base::{Result, Span, limits};
use crate::defs::{Catalog, Delivery, Effects, Quadrant, Weapon};
use crate::protocol::{Contact, Device, EventKind, Harmless, Layer, MissileEnd};
use crate::query::Hit;
use crate::state::Sim;

/// How far below 0 a drain leaves a shield, under rules that let it go there.
const DRAIN_FLOOR: f64 = -50.0;

/// A pending on a ship, with everything looked up.
struct ShipHit<'a> {
    slot: usize,
    pending: &'a PendingHit,
    contact: Contact,
    weapon: Option<&'a Weapon>,
    effects: Effects,
    catalog: &'a Catalog,
}

pub(crate) fn apply_hits(sim: &mut Sim, hits: &mut Vec<PendingHit>, step: &Span, catalog: &Catalog) {
    let key = |pending: &PendingHit| {
        (
            pending.moment,
            pending.payload.shot,
            pending.hit.object,
            pending.hit.part,
            pending.payload.by.map(|by| by.ship),
        )
    };
    hits.sort_unstable_by(|a, b| {
        // The blasts of a cluster may differ only in where they pending.
        let by_place = || a.hit.local.x.total_cmp(&b.hit.local.x);
        key(a).cmp(&key(b)).then(a.payload.strength.total_cmp(&b.payload.strength)).then_with(by_place)
    });
    for pending in hits.iter() {
        let weapon = pending.payload.weapon.map(|weapon| &catalog[weapon]);
        let bare = Effects { shield_damage: 1.0, hull_damage: 1.0, ..Effects::default() };
        let effects = weapon.map_or(bare, |weapon| weapon.effects);
        let slot = pending.hit.object as usize;
        if let Some(missile) = slot.checked_sub(sim.ships.bodies.len()) {
            strike_missile(sim, missile, pending, effects.hull_damage, step);
            continue;
        }
        let body = &sim.ships.bodies[slot];
        let Hit { local, normal, quadrant, part, .. } = pending.hit;
        let Payload { by, shot, .. } = pending.payload;
        let pose = body.pose_at(step.share(pending.moment));
        let (at, normal) = (pose.to_outer(local), pose.rotation * normal);
        // A blast or a nova may reach for what a portal has cut away. The margin spares a hit on the cut itself.
        if body.is_alive() && !body.shows(at + body.transit.portal.map_or(DVec3::ZERO, |portal| portal.normal * 0.5)) {
            continue;
        }
        let contact = Contact {
            ship: body.id,
            tag: body.tag,
            by,
            weapon: pending.payload.weapon,
            shot,
            at,
            local,
            normal,
            quadrant,
            part,
        };
        if let Err(why) = strike_ship(sim, &ShipHit { slot, pending, contact, weapon, effects, catalog }) {
            let strength = pending.payload.strength * pending.payload.portion;
            sim.events.post(pending.moment, EventKind::Glanced { contact, why, strength });
        }
    }
    hits.clear();
}

fn strike_ship(sim: &mut Sim, ship_hit: &ShipHit) -> Result<(), Harmless> {
    let body = &sim.ships.bodies[ship_hit.slot];
    let is_shot = ship_hit.weapon.is_some_and(|weapon| matches!(weapon.delivery, Delivery::Shot(_)));
    if !body.is_alive() || body.jumping || ship_hit.catalog[body.kind].def.obstacle {
        return Err(Harmless::Unyielding);
    } else if is_shot && body.devices.is_on(Device::SpectralShields) {
        return Err(Harmless::Spectral);
    }
    if ship_hit.effects.push != 0.0 && !body.is_flown_here() {
        let PendingHit { payload, direction, moment, .. } = *ship_hit.pending;
        let gain = direction * ship_hit.effects.push * payload.strength * payload.portion;
        sim.events.post(moment, EventKind::Pushed { contact: ship_hit.contact, gain });
    }
    if !body.systems.damage {
        return Err(Harmless::HostDecides);
    }
    let damaged = apply_damage(sim, ship_hit);
    let drained = apply_other_effects(sim, ship_hit);
    if ship_hit.effects.repair > 0.0 && sim.ships.bodies[ship_hit.slot].is_alive() {
        mend_by_hit(
            sim,
            ship_hit,
            ship_hit.effects.repair * ship_hit.pending.payload.strength * ship_hit.pending.payload.portion,
        );
    }
    if let Some(limpet) = ship_hit.effects.limpet.filter(|_| sim.ships.bodies[ship_hit.slot].is_alive()) {
        attach_limpet(sim, ship_hit, limpet);
    }
    if drained { Ok(()) } else { damaged }
}

/// Returns whether a shield lost anything.
fn apply_other_effects(sim: &mut Sim, ship_hit: &ShipHit) -> bool {
    let ShipHit { slot, pending, effects, .. } = *ship_hit;
    let amount = pending.payload.strength * pending.payload.portion;
    let (body, hull) = (&mut sim.ships.bodies[slot], &mut sim.ships.hulls[slot]);
    if ship_hit.weapon.is_some_and(|weapon| weapon.def.wave.is_some()) {
        hull.waved_at = Some(pending.moment);
    }
    if effects.push != 0.0 && body.is_flown_here() && !body.transit.frozen {
        body.velocity =
            (body.velocity + pending.direction * effects.push * amount).clamp_length_max(4.0 * limits::SPEED);
    }
    let immunities = &ship_hit.catalog[body.kind].def.immune_to;
    if let Some(status) = effects.status.filter(|status| !immunities.contains(&status.kind)) {
        let duration = status.player_duration.filter(|_| body.player).unwrap_or(status.duration);
        for until in &mut body.statuses[status.kind.timers()] {
            *until = pending.moment.after(duration * pending.payload.strength).max(*until);
        }
    }
    if effects.charge_drain > 0.0 {
        let charge = &mut sim.ships.arms[slot].charge;
        *charge = (*charge - effects.charge_drain * amount).max(0.0);
    }
    if effects.shield_drain == 0.0 {
        return false;
    }
    let (floor, before) = (if sim.rules.negative_shields { DRAIN_FLOOR } else { 0.0 }, hull.shields);
    hull.shields = before.map(|shield| (shield - effects.shield_drain * amount).max(floor.min(shield)));
    let damage: f64 = Quadrant::ALL.iter().map(|&side| before[side] - hull.shields[side]).sum();
    report(sim, ship_hit, Layer::Shield, damage)
}

fn strike_missile(sim: &mut Sim, slot: usize, pending: &PendingHit, damage: f64, step: &Span) {
    let (Some(missile), Some(shot)) = (&mut sim.missiles.slots[slot], pending.payload.shot) else { return };
    let at = missile.previous.position.lerp(missile.pose.position, step.share(pending.moment));
    let (id, weapon) = (missile.id, missile.weapon);
    sim.events.post(pending.moment, EventKind::MissileHit { missile: id, by: pending.payload.by, shot, at });
    let Some(hit_points) = &mut missile.hit_points else { return };
    *hit_points -= damage * pending.payload.strength * pending.payload.portion;
    if *hit_points <= 1e-9 {
        sim.events.post(pending.moment, EventKind::MissileEnded { missile: id, weapon, at, end: MissileEnd::ShotDown });
        sim.missiles.remove(slot);
    }
}
