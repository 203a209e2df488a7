//! The one path that every effect takes, whatever delivered it.
//!
//! Phases only list strikes. They are applied together, in order of time, so that no slot or kind of weapon goes first.

mod components;
mod damage;
mod detonation;
pub(crate) mod release;
mod repair;

use glam::DVec3;

pub(crate) use self::detonation::Detonation;
pub(crate) use self::repair::Repair;
use crate::shots::sources::Source;
use crate::space::ray::{Ray, Touch};
use crate::time::{Span, Time};
use crate::weapons::{Delivery, Effects};
use crate::world::{State, View};
use crate::{Catalog, Contact, Device, EventKind, Harmless, MissileEnd, Quadrant, Shooter, ShotId, Weapon, WeaponId};

/// How far below 0 a drain leaves a shield, under rules that let it go there.
const DRAIN_FLOOR: f64 = -50.0;

/// What arrives at a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub by: Option<Shooter>,
    /// A collision has none, and its strength is its damage.
    pub weapon: Option<WeaponId>,
    pub shot: Option<ShotId>,
    /// Scales the weapon's effects.
    pub strength: f64,
    /// The share of a firing that this is: under 1 for an instant of a sustained beam.
    pub portion: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub blow: Blow,
    pub touch: Touch,
    pub moment: Time,
    /// The way that it pushes, in the world.
    pub direction: DVec3,
}

impl Blow {
    pub fn new(source: Source, shot: ShotId) -> Self {
        Self { by: source.by, weapon: Some(source.weapon), shot: Some(shot), strength: source.strength, portion: 1.0 }
    }

    pub fn collision(by: Shooter, damage: f64) -> Self {
        Self { by: Some(by), weapon: None, shot: None, strength: damage, portion: 1.0 }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { strength: self.strength * factor, ..self }
    }

    pub fn along(self, view: &View, ray: &Ray, touch: Touch) -> Strike {
        Strike {
            blow: self,
            touch,
            moment: view.step.moment(ray.when(touch.along)),
            direction: ray.travel.normalize_or_zero(),
        }
    }
}

/// A strike on a ship, with everything looked up.
struct Landing<'a> {
    slot: usize,
    strike: &'a Strike,
    contact: Contact,
    weapon: Option<&'a Weapon>,
    effects: Effects,
    catalog: &'a Catalog,
}

impl State {
    pub(crate) fn apply_strikes(&mut self, strikes: &mut Vec<Strike>, step: &Span, catalog: &Catalog) {
        let key = |strike: &Strike| {
            (strike.moment, strike.blow.shot, strike.touch.object, strike.touch.part, strike.blow.by.map(|by| by.ship))
        };
        strikes.sort_unstable_by(|a, b| {
            // The blasts of a cluster may differ only in where they strike.
            let by_place = || a.touch.local.x.total_cmp(&b.touch.local.x);
            key(a).cmp(&key(b)).then(a.blow.strength.total_cmp(&b.blow.strength)).then_with(by_place)
        });
        for strike in strikes.iter() {
            let weapon = strike.blow.weapon.map(|weapon| &catalog[weapon]);
            let bare = Effects { shield_damage: 1.0, hull_damage: 1.0, ..Effects::default() };
            let effects = weapon.map_or(bare, |weapon| weapon.effects);
            let slot = strike.touch.object as usize;
            if let Some(missile) = slot.checked_sub(self.ships.bodies.len()) {
                self.strike_missile(missile, strike, effects.hull_damage, step);
                continue;
            }
            let body = &self.ships.bodies[slot];
            let Touch { local, normal, quadrant, part, .. } = strike.touch;
            let Blow { by, shot, .. } = strike.blow;
            let pose = body.pose_at(step.share(strike.moment));
            let (at, normal) = (pose.to_outer(local), pose.rotation * normal);
            // A blast or a nova may reach for what a portal has cut away. The margin spares a hit on the cut itself.
            if body.is_alive()
                && !body.shows(at + body.transit.portal.map_or(DVec3::ZERO, |portal| portal.normal * 0.5))
            {
                continue;
            }
            let contact = Contact {
                ship: body.id,
                tag: body.tag,
                by,
                weapon: strike.blow.weapon,
                shot,
                at,
                local,
                normal,
                quadrant,
                part,
            };
            if let Err(why) = self.strike_ship(&Landing { slot, strike, contact, weapon, effects, catalog }) {
                let strength = strike.blow.strength * strike.blow.portion;
                self.outbox.post(strike.moment, EventKind::Glanced { contact, why, strength });
            }
        }
        strikes.clear();
    }

    fn strike_ship(&mut self, landing: &Landing) -> Result<(), Harmless> {
        let body = &self.ships.bodies[landing.slot];
        let is_shot = landing.weapon.is_some_and(|weapon| matches!(weapon.delivery, Delivery::Shot(_)));
        if !body.is_alive() || body.jumping || landing.catalog[body.kind].def.obstacle {
            return Err(Harmless::Unyielding);
        } else if is_shot && body.devices.is_on(Device::SpectralShields) {
            return Err(Harmless::Spectral);
        }
        if landing.effects.push != 0.0 && !body.is_flown_here() {
            let Strike { blow, direction, moment, .. } = *landing.strike;
            let gain = direction * landing.effects.push * blow.strength * blow.portion;
            self.outbox.post(moment, EventKind::Pushed { contact: landing.contact, gain });
        }
        if !body.systems.damage {
            return Err(Harmless::HostDecides);
        }
        let damaged = self.damage(landing);
        let drained = self.apply_other_effects(landing);
        if landing.effects.repair > 0.0 && self.ships.bodies[landing.slot].is_alive() {
            self.mend_by_hit(
                landing,
                landing.effects.repair * landing.strike.blow.strength * landing.strike.blow.portion,
            );
        }
        if let Some(limpet) = landing.effects.limpet.filter(|_| self.ships.bodies[landing.slot].is_alive()) {
            self.attach_limpet(landing, limpet);
        }
        if drained { Ok(()) } else { damaged }
    }

    /// Returns whether a shield lost anything.
    fn apply_other_effects(&mut self, landing: &Landing) -> bool {
        let Landing { slot, strike, effects, .. } = *landing;
        let amount = strike.blow.strength * strike.blow.portion;
        let (body, hull) = (&mut self.ships.bodies[slot], &mut self.ships.hulls[slot]);
        if landing.weapon.is_some_and(|weapon| weapon.def.wave.is_some()) {
            hull.waved_at = Some(strike.moment);
        }
        if effects.push != 0.0 && body.is_flown_here() && !body.transit.frozen {
            body.velocity =
                (body.velocity + strike.direction * effects.push * amount).clamp_length_max(4.0 * crate::limits::SPEED);
        }
        let immunities = &landing.catalog[body.kind].def.immune_to;
        if let Some(status) = effects.status.filter(|status| !immunities.contains(&status.kind)) {
            let duration = status.player_duration.filter(|_| body.player).unwrap_or(status.duration);
            for until in &mut body.statuses[status.kind.timers()] {
                *until = strike.moment.after(duration * strike.blow.strength).max(*until);
            }
        }
        if effects.charge_drain > 0.0 {
            let charge = &mut self.ships.arms[slot].charge;
            *charge = (*charge - effects.charge_drain * amount).max(0.0);
        }
        if effects.shield_drain == 0.0 {
            return false;
        }
        let (floor, before) = (if self.rules.negative_shields { DRAIN_FLOOR } else { 0.0 }, hull.shields);
        hull.shields = before.map(|shield| (shield - effects.shield_drain * amount).max(floor.min(shield)));
        let damage: f64 = Quadrant::ALL.iter().map(|&side| before[side] - hull.shields[side]).sum();
        self.report(landing, crate::Layer::Shield, damage)
    }

    fn strike_missile(&mut self, slot: usize, strike: &Strike, damage: f64, step: &Span) {
        let (Some(missile), Some(shot)) = (&mut self.missiles.slots[slot], strike.blow.shot) else { return };
        let at = missile.previous.position.lerp(missile.pose.position, step.share(strike.moment));
        let (id, weapon) = (missile.id, missile.weapon);
        self.outbox.post(strike.moment, EventKind::MissileHit { missile: id, by: strike.blow.by, shot, at });
        let Some(hit_points) = &mut missile.hit_points else { return };
        *hit_points -= damage * strike.blow.strength * strike.blow.portion;
        if *hit_points <= 1e-9 {
            self.outbox
                .post(strike.moment, EventKind::MissileEnded { missile: id, weapon, at, end: MissileEnd::ShotDown });
            self.missiles.remove(slot);
        }
    }
}
