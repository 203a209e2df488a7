//! Ships, in columns by slot.
//!
//! A phase writes some columns and reads the others, which is what lets it run on several threads.

use glam::DVec3;

use super::armament::Armament;
use super::body::{Body, Life, find_body};
use super::drive::Drive;
use super::hull::Hull;
use super::pilot::Pilot;
use super::stats::Stats;
use crate::base::{Error, Result, ShipId, TeamId, Time, clone_reusing, limits};
use crate::defs::{Catalog, Rules, Station, WeaponKind};
use crate::protocol::Spawn;

/// When each system must next look at a ship: in the first tick or step that ends after then.
///
/// They are caches. Looking sooner changes nothing, so whatever might matter to a system just sets its time to zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wakes {
    pub guns: Time,
    pub turrets: Time,
    pub ai: Time,
    /// A bit for each ship that its turrets are on, by slot, modulo 64.
    pub watched: u64,
    /// A shield may be recharging.
    pub shields: bool,
    /// A track may be playing.
    pub tracks: bool,
}

impl Wakes {
    pub const NOW: Self =
        Self { guns: Time::ZERO, turrets: Time::ZERO, ai: Time::ZERO, watched: 0, shields: true, tracks: true };
}

#[derive(Debug, Default)]
pub(crate) struct Ships {
    pub bodies: Vec<Body>,
    pub hulls: Vec<Hull>,
    pub arms: Vec<Armament>,
    pub pilots: Vec<Pilot>,
    pub drives: Vec<Option<Box<Drive>>>,
    pub wakes: Vec<Wakes>,
    /// The slots of those that have been lost or changed at a stroke since turrets last ran, so that no plan for them
    /// holds.
    pub disturbed: Vec<u32>,
    pub free: Vec<u32>,
    /// Living combatants, by team.
    pub census: Vec<u32>,
}
clone_reusing!(Ships: bodies, hulls, arms, pilots, drives, wakes, disturbed, free, census);

impl Ships {
    /// The last id in the slot that the next ship takes.
    pub fn vacancy(&self) -> Result<ShipId> {
        match self.free.last() {
            Some(&slot) => Ok(self.bodies[slot as usize].id),
            None if self.bodies.len() < limits::SHIPS => Ok(ShipId { slot: self.bodies.len() as u32, generation: 0 }),
            None => Err(Error::Full { what: "ships", limit: limits::SHIPS }),
        }
    }

    /// Fills the [`vacancy`](Self::vacancy).
    pub fn add(&mut self, id: ShipId, spawn: &Spawn, catalog: &Catalog, rules: &Rules) {
        fn put<T>(column: &mut Vec<T>, slot: usize, value: T) {
            match column.get_mut(slot) {
                Some(vacant) => *vacant = value,
                None => column.push(value),
            }
        }
        self.free.pop();
        let kind = &catalog[spawn.kind];
        put(&mut self.bodies, id.slot(), Body::new(id, spawn, kind, catalog, rules));
        put(&mut self.hulls, id.slot(), Hull::new(kind));
        put(&mut self.arms, id.slot(), Armament::new(kind, catalog));
        put(&mut self.pilots, id.slot(), Pilot::new(spawn, kind));
        let body = &self.bodies[id.slot()];
        put(&mut self.drives, id.slot(), body.has_facing.then(|| Box::new(Drive::new(body, kind))));
        put(&mut self.wakes, id.slot(), Wakes::NOW);
        self.refit(id.slot(), catalog, rules);
        self.count(id.slot(), catalog, 1);
    }

    /// Resolves a ship's stats after a change to its loadout or its parts, and has every system look at it again.
    pub fn refit(&mut self, slot: usize, catalog: &Catalog, rules: &Rules) {
        let (body, arms) = (&mut self.bodies[slot], &mut self.arms[slot]);
        let (kind, stats) = (&catalog[body.kind], &mut body.stats);
        (stats.reach, stats.recharges_guns) = (0.0, rules.capital_guns || !kind.has_components());
        for (gun, mount) in arms.guns.iter().zip(&kind.mounts).filter(|(_, mount)| mount.station != Station::Rack) {
            let weapon = &catalog[gun.weapon];
            let scale = if weapon.def.kind == WeaponKind::Gun { gun.scale.speed } else { 1.0 };
            stats.reach = stats.reach.max(weapon.range() * scale);
            // A turret's beam draws power under any rules, so its ship must make some.
            stats.recharges_guns |= weapon.def.kind == WeaponKind::Beam && mount.station != Station::Fixed;
        }
        arms.turrets.iter_mut().for_each(|turret| turret.guns_due = Time::ZERO);
        self.resolve(slot, catalog, rules);
        self.wakes[slot] = Wakes::NOW;
    }

    /// Resolves those of its stats that damage and modifiers change.
    pub fn resolve(&mut self, slot: usize, catalog: &Catalog, rules: &Rules) {
        let (body, hull) = (&mut self.bodies[slot], &self.hulls[slot]);
        let kind = &catalog[body.kind];
        let (def, scale, power, condition) = (&kind.def, body.scale, body.power.factors(), hull.condition(kind));
        let rate = |full: Option<f64>, seconds: Option<f64>| full.zip(seconds).map_or(0.0, |(full, time)| full / time);
        let shield = (rules.capital_shields || !kind.has_components()).then_some(def.shield);
        let energy = def.gun_energy.filter(|_| body.stats.recharges_guns);
        body.stats = Stats {
            cruise_speed: def.max_speed * scale.speed * power.engines * condition.speed * (1.0 - hull.slowed),
            burn_speed: def.max_speed * scale.speed * (1.0 - hull.slowed),
            turn_rates: DVec3::from([def.pitch_rate, def.yaw_rate, def.roll_rate].map(f64::to_radians))
                * scale.turn_rate,
            shield_rate: rate(shield, def.shield_recharge) * power.shields * scale.shield_recharge * condition.shields,
            charge_rate: rate(energy, def.gun_recharge) * power.guns * scale.gun_recharge * condition.guns,
            gun_condition: condition.guns,
            has_engines: hull.engines > 0.0,
            ..body.stats
        };
        (self.wakes[slot].guns, self.wakes[slot].shields) = (Time::ZERO, true);
    }

    pub fn vacate(&mut self, slot: usize) {
        (self.bodies[slot].life, self.bodies[slot].has_authority) = (Life::Vacant, false);
        self.free.push(slot as u32);
    }

    /// Adds a ship to its team's census, or takes it out, if it is a living combatant.
    pub fn count(&mut self, slot: usize, catalog: &Catalog, change: i32) {
        let body = &self.bodies[slot];
        if body.is_alive() && catalog[body.kind].is_combatant() {
            let team = usize::from(body.team.0);
            self.census.resize(self.census.len().max(team + 1), 0);
            self.census[team] = self.census[team].saturating_add_signed(change);
        }
    }

    /// Has every unit find its footing again, as the ground may have changed.
    pub fn unsettle(&mut self) {
        self.drives.iter_mut().flatten().for_each(|drive| drive.placed = None);
    }

    pub fn survivors(&self, team: TeamId) -> usize {
        self.census.get(usize::from(team.0)).map_or(0, |&count| count as usize)
    }

    /// The slot of a ship or a wreck.
    pub fn slot(&self, id: ShipId) -> Result<usize> {
        find_body(&self.bodies, id).map(|_| id.slot()).ok_or(Error::StaleShip(id))
    }

    /// Whether a stored state's columns agree with each other.
    pub fn is_valid(&self) -> bool {
        let is_vacant = |&slot: &u32| self.bodies.get(slot as usize).is_some_and(|body| body.life == Life::Vacant);
        [self.hulls.len(), self.arms.len(), self.pilots.len(), self.drives.len()] == [self.bodies.len(); 4]
            && self.bodies.iter().zip(&self.drives).all(|(body, drive)| body.has_facing == drive.is_some())
            && self.bodies.iter().enumerate().all(|(slot, body)| body.id.slot() == slot)
            && self.free.iter().all(is_vacant)
    }
}
