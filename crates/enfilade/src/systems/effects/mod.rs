//! The one path that every effect takes, whatever delivered it.
//!
//! Phases only list strikes. They are applied together, in order of time, so that no slot or kind of weapon goes first.

pub(crate) mod components;
mod damage;
mod drain;
mod limpet;
mod push;
pub(crate) mod repair;
mod status;

use glam::DVec3;

use super::hits::{Payload, PendingHit};
use crate::base::{Result, Span, Time};
use crate::defs::{Catalog, Delivery, Effects, Weapon};
use crate::protocol::{Contact, Device, EventKind, Harmless, Layer, MissileEnd};
use crate::query::Hit;
use crate::state::Sim;

/// A hit on a ship, with everything looked up.
struct ShipHit<'a> {
    slot: usize,
    contact: Contact,
    moment: Time,
    step_end: Time,
    /// The way that it pushes, in the world.
    direction: DVec3,
    /// These three are the `Payload`'s.
    strength: f64,
    portion: f64,
    is_fringe: bool,
    weapon: Option<&'a Weapon>,
    effects: &'a Effects,
    catalog: &'a Catalog,
    /// A drain has reported a loss, so the hit was not harmless.
    has_drained: bool,
}

impl ShipHit<'_> {
    /// How much of one of its weapon's effects it brings.
    fn scaled(&self, effect: f64) -> f64 {
        effect * (self.strength * self.portion)
    }

    /// Posts a hit if the layer lost anything, and returns whether it did.
    fn report(&self, sim: &mut Sim, layer: Layer, damage: f64) -> bool {
        if damage > 0.0 {
            sim.events.post(self.moment, EventKind::Hit { contact: self.contact, layer, damage });
        }
        damage > 0.0
    }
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
        // The blasts of a cluster may differ only in where they strike.
        let by_place = || a.hit.local.x.total_cmp(&b.hit.local.x);
        key(a).cmp(&key(b)).then(a.payload.strength.total_cmp(&b.payload.strength)).then_with(by_place)
    });
    let bare = Effects { shield_damage: 1.0, hull_damage: 1.0, ..Effects::default() };
    for pending in hits.iter() {
        let weapon = pending.payload.weapon.map(|weapon| &catalog[weapon]);
        let effects = weapon.map_or(&bare, |weapon| &weapon.effects);
        let slot = pending.hit.object as usize;
        if let Some(missile) = slot.checked_sub(sim.ships.bodies.len()) {
            hit_missile(sim, missile, pending, effects.hull_damage, step);
            continue;
        }
        let body = &sim.ships.bodies[slot];
        let Hit { local, normal, quadrant, part, .. } = pending.hit;
        let Payload { by, shot, .. } = pending.payload;
        let pose = body.pose_at(step.fraction(pending.moment));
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
        let (PendingHit { moment, direction, .. }, Payload { strength, portion, is_fringe, .. }) =
            (*pending, pending.payload);
        let mut hit = ShipHit {
            slot,
            contact,
            moment,
            direction,
            strength,
            portion,
            weapon,
            effects,
            catalog,
            step_end: step.end,
            is_fringe,
            has_drained: false,
        };
        if let Err(why) = hit_ship(sim, &mut hit) {
            sim.events.post(moment, EventKind::Glanced { contact, why, strength: strength * portion });
        }
    }
    hits.clear();
}

/// What a hit does to a ship besides damage, in order. Each does nothing unless the hit's weapon has it.
const EFFECTS: [fn(&mut Sim, &mut ShipHit); 6] =
    [push::apply, status::apply, drain::apply_to_charge, drain::apply_to_shields, repair::apply, limpet::apply];

fn hit_ship(sim: &mut Sim, hit: &mut ShipHit) -> Result<(), Harmless> {
    let body = &sim.ships.bodies[hit.slot];
    let is_shot = hit.weapon.is_some_and(|weapon| matches!(weapon.delivery, Delivery::Shot(_)));
    if !body.is_alive() || body.jumping || hit.catalog[body.kind].def.obstacle {
        return Err(Harmless::Unyielding);
    } else if is_shot && body.devices.is_on(Device::SpectralShields) {
        return Err(Harmless::Spectral);
    }
    push::tell_host(sim, hit);
    if !sim.ships.bodies[hit.slot].systems.damage {
        return Err(Harmless::HostDecides);
    }
    if hit.weapon.is_some_and(|weapon| weapon.def.wave.is_some()) {
        sim.ships.hulls[hit.slot].waved_at = Some(hit.moment);
    }
    let damaged = damage::apply(sim, hit);
    EFFECTS.iter().for_each(|effect| effect(sim, hit));
    sim.ships.resolve(hit.slot, hit.catalog, &sim.rules);
    if hit.has_drained { Ok(()) } else { damaged }
}

fn hit_missile(sim: &mut Sim, slot: usize, pending: &PendingHit, damage: f64, step: &Span) {
    let (Some(missile), Some(shot)) = (&mut sim.missiles.slots[slot], pending.payload.shot) else { return };
    let at = missile.previous.position.lerp(missile.pose.position, step.fraction(pending.moment));
    let (id, weapon) = (missile.id, missile.weapon);
    sim.events.post(pending.moment, EventKind::MissileHit { missile: id, by: pending.payload.by, shot, at });
    let Some(hit_points) = &mut missile.hit_points else { return };
    *hit_points -= damage * pending.payload.strength * pending.payload.portion;
    if *hit_points <= 1e-9 {
        sim.events.post(pending.moment, EventKind::MissileEnded { missile: id, weapon, at, end: MissileEnd::ShotDown });
        sim.missiles.remove(slot);
    }
}
