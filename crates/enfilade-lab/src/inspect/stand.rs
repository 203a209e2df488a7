//! The firing range: one shooter, and targets that hold still.

use std::sync::Arc;

use enfilade::glam::DVec3;
use enfilade::{
    Audience, Catalog, Command, Controls, HullKind, MountDef, Order, Quadrants, Rules, ShipDef, ShipId, ShipType,
    ShipTypeId, Spawn, Station, Systems, UnitKind, Weapon, WeaponDef, WeaponKind, World,
};

use crate::{Error, Subject};

/// A dummy's stores. They never run out, and yet a small loss still shows in them.
pub(super) const STORE: f64 = 1e10;
const ARMOUR: f64 = 1e20;
/// Metres: a light fighter, and a tank.
const FIGHTER_RADIUS: f64 = 5.5;
const VEHICLE_RADIUS: f64 = 4.0;
/// Seconds in which a target must die, and after which one that is not being worn down never will.
const LONGEST_KILL: f64 = 600.0;
const PATIENCE: f64 = 30.0;
/// Kills that a time is the median of, when it depends on chance.
const KILLS: u64 = 5;
/// Shots a second that cost more to follow than a catalog does to build.
const MANY_SHOTS: f64 = 5000.0;
/// No file can give these keys.
const RIG: &str = "\0rig";
const GUN: &str = "\0gun";
const DUMMY: &str = "\0dummy";

/// A shooter and a target, ready to be set out.
#[derive(Clone)]
pub(super) struct Stand {
    catalog: Arc<Catalog>,
    rules: Rules,
    shooter: ShipTypeId,
    target: ShipTypeId,
    /// What the shooter's first weapon is for.
    audience: Audience,
    /// Distance is to the target's middle, as a projectile's range is, and not to its skin.
    is_to_middle: bool,
    /// The way to the target.
    pub bearing: DVec3,
}

/// A stand, set out.
pub(super) struct Trial {
    pub world: World,
    pub shooter: ShipId,
    /// In line, from the nearest.
    pub targets: Vec<ShipId>,
    /// When it began.
    pub start: f64,
    trigger: Trigger,
}

enum Trigger {
    Held,
    /// A nova fires when it is let go.
    LetGoWhenCharged,
    /// A surface unit picks one of its weapons for each target, so its own driver fires.
    Drivers,
}

/// A target that cannot be destroyed, for this weapon to be fired at. It is a sphere, of the size of `like` if given.
pub(super) fn dummy(weapon: &WeaponDef, is_on_ground: bool, like: Option<&ShipType>) -> ShipDef {
    let unit = if weapon.projectile.anti_ground { UnitKind::Vehicle } else { UnitKind::Aircraft };
    ShipDef {
        radius: Some(like.map_or(if is_on_ground { VEHICLE_RADIUS } else { FIGHTER_RADIUS }, |kind| kind.radius)),
        unit: is_on_ground.then(|| like.and_then(|kind| kind.def.unit).unwrap_or(unit)),
        altitude: like.and_then(|kind| kind.def.altitude).filter(|_| is_on_ground),
        evasion: like.map_or(0.0, |kind| kind.def.evasion),
        armour_kind: like.and_then(|kind| kind.def.armour_kind.clone()),
        hull: HullKind::Pool,
        armour: ARMOUR,
        gun_energy: Some(STORE),
        ecm: false,
        ..ShipDef::default()
    }
}

impl Stand {
    /// Some fixed mounts of one weapon, all at one point, with no limit on charge or rounds.
    pub fn rig(subject: &Subject, weapon: WeaponDef, mounts: usize, target: ShipDef) -> Result<Self, Error> {
        let mut catalog = Catalog::clone(&subject.catalog);
        catalog.add_weapon(GUN, weapon)?;
        let rig = ShipDef {
            guns: vec![MountDef::new(GUN, DVec3::ZERO); mounts],
            unit: target.unit.map(|_| UnitKind::Vehicle),
            radius: Some(if target.unit.is_some() { VEHICLE_RADIUS } else { 0.5 }),
            ..ShipDef::default()
        };
        let shooter = catalog.add_ship(RIG, rig)?;
        Self::new(catalog, &subject.rules, shooter, target)
    }

    /// One of the subject's own armed ships.
    pub fn ship(subject: &Subject, shooter: ShipTypeId, target: ShipDef) -> Result<Self, Error> {
        Self::new(Catalog::clone(&subject.catalog), &subject.rules, shooter, target)
    }

    fn new(mut catalog: Catalog, rules: &Rules, shooter: ShipTypeId, target: ShipDef) -> Result<Self, Error> {
        let target = catalog.add_ship(DUMMY, target)?;
        let weapon: &Weapon = &catalog[catalog[shooter].mounts[0].weapon];
        let (audience, is_to_middle) = (weapon.audience(), weapon.def.kind == WeaponKind::Projectile);
        let (catalog, rules) = (Arc::new(catalog), rules.clone());
        Ok(Self { catalog, rules, shooter, target, audience, is_to_middle, bearing: DVec3::NEG_Z })
    }

    /// The same with few pellets and submunitions, if it fires very many. They have no part in how often it fires.
    pub fn thinned(&self) -> Result<Self, Error> {
        let shots = |weapon: &Weapon| {
            weapon.sustained_rate()
                * f64::from(weapon.def.pellets)
                * weapon.def.split.as_ref().map_or(1.0, |split| f64::from(split.count))
        };
        let mounts = self.catalog[self.shooter].mounts.iter();
        if mounts.map(|mount| shots(&self.catalog[mount.weapon])).sum::<f64>() < MANY_SHOTS {
            return Ok(self.clone());
        }
        let mut catalog = Catalog::new();
        for weapon in self.catalog.weapons() {
            // Gunners aim a cone less carefully than a single shot, so two are kept.
            let mut def = WeaponDef { pellets: weapon.def.pellets.min(2), ..weapon.def.clone() };
            def.split.iter_mut().for_each(|split| split.count = 1);
            catalog.add_weapon(&weapon.key, def)?;
        }
        self.catalog.models().try_for_each(|(key, model)| catalog.add_model(key, model.clone()))?;
        for kind in [self.shooter, self.target].map(|id| &self.catalog[id]) {
            catalog.add_ship(&kind.key, kind.def.clone())?;
        }
        Ok(Self { catalog: Arc::new(catalog), ..self.clone() })
    }

    /// Puts `targets` of them in line, the first at a distance and facing the shooter, which is given it to aim at.
    pub fn set_out(&self, distance: f64, targets: usize, seed: u64) -> Result<Trial, Error> {
        let mut world = World::new(self.catalog.clone(), self.rules.clone(), seed)?;
        let (own, target) = (&self.catalog[self.shooter], &self.catalog[self.target]);
        let is_dummy = target.key == DUMMY;
        let own_team = world.team("shooter")?;
        let team = if self.audience == Audience::Allies && is_dummy { own_team } else { world.team("target")? };
        // The engine still stands a surface unit on the ground.
        let still = |kind: &ShipType, damage| Systems { flight: kind.def.unit.is_some(), collisions: false, damage };
        let spawn = Spawn::new(own.id, own_team, DVec3::ZERO).ordered(Order::Drift);
        let shooter = world.spawn(Spawn { systems: still(own, false), ..spawn })?;

        let muzzle = if own.key == RIG { 0.0 } else { own.radius };
        let first = if self.is_to_middle { distance } else { muzzle + distance + target.radius };
        let place = |index: usize| self.bearing * (first + 2.5 * target.radius * index as f64);
        let spawn = |index| Spawn::new(target.id, team, place(index)).facing(-self.bearing).ordered(Order::Drift);
        let spawned = (0..targets).map(|index| world.spawn(Spawn { systems: still(target, true), ..spawn(index) }));
        let targets = spawned.collect::<Result<Vec<_>, _>>()?;
        for &ship in &targets {
            let worn = Command::Armour(Quadrants::all(ARMOUR / 2.0));
            world.command(ship, if is_dummy { worn } else { Command::DisableGuns(true) })?;
        }
        for _ in 0..self.rules.ticks_per_step {
            world.tick();
        }
        let aim = targets.first().map(|&ship| ship.into());
        world.command(shooter, Command::Target(aim))?;
        if !own.turrets.is_empty() {
            world.command(shooter, Command::TurretTarget { turret: None, target: aim })?;
        }
        let mut guns = own.mounts.iter().filter(|mount| matches!(mount.station, Station::Fixed | Station::Spinning(_)));
        let trigger = if own.def.unit.is_some() && own.key != RIG {
            Trigger::Drivers
        } else if guns.all(|mount| self.catalog[mount.weapon].def.kind == WeaponKind::Nova) {
            Trigger::LetGoWhenCharged
        } else {
            Trigger::Held
        };
        Ok(Trial { start: world.time(), world, shooter, targets, trigger })
    }

    /// Seconds from opening fire to the end of a real ship that holds still, unless it outlasts the fire.
    pub fn time_to_kill(&self, target: &ShipType, distance: f64) -> Result<Option<f64>, Error> {
        let stand = Self { target: target.id, ..self.clone() };
        let mut times = Vec::new();
        for seed in 0..KILLS {
            times.push(stand.set_out(distance, 1, seed)?.kill()?);
            if matches!(times[..], [first, second] if first == second) {
                break;
            }
        }
        times.sort_by(f64::total_cmp);
        Ok(Some(times[times.len() / 2]).filter(|time| time.is_finite()).map(super::tidy))
    }
}

impl Trial {
    /// Seconds since it began.
    pub fn time(&self) -> f64 {
        self.world.time() - self.start
    }

    /// Has the shooter fire from now on, as fast as it can.
    pub fn open_fire(&mut self) -> Result<(), Error> {
        let command = match self.trigger {
            Trigger::Held => Command::Fire(enfilade::limits::DURATION),
            Trigger::LetGoWhenCharged => Command::ReplaceOrders(Order::Manual),
            Trigger::Drivers => Command::ReplaceOrders(Order::Fight(self.targets.first().map(|&ship| ship.into()))),
        };
        Ok(self.world.command(self.shooter, command)?)
    }

    /// Runs a tick of that.
    pub fn keep_firing(&mut self) -> Result<(), Error> {
        if let (Trigger::LetGoWhenCharged, Ok(ship)) = (&self.trigger, self.world.ship(self.shooter)) {
            let nova = ship.nova_charge < 1.0 - 1e-9;
            self.world.command(self.shooter, Command::Controls(Controls { nova, ..Controls::default() }))?;
        }
        self.world.tick();
        Ok(())
    }

    fn kill(mut self) -> Result<f64, Error> {
        self.open_fire()?;
        let (target, mut weakest, mut worn_at) = (self.targets[0], f64::INFINITY, 0.0);
        let weapons = self.world.mounts(self.shooter)?.map(|mount| &self.world.catalog()[mount.weapon]);
        let patience = PATIENCE + 2.0 * weapons.map(cycle).fold(0.0, f64::max);
        while self.time() < LONGEST_KILL.min(worn_at + patience) {
            self.keep_firing()?;
            for event in self.world.events() {
                if matches!(event.kind, enfilade::EventKind::Destroyed { ship, .. } if ship == target) {
                    return Ok(event.time - self.start);
                }
            }
            if !self.world.events().is_empty() {
                let (ship, parts) = (self.world.ship(target)?, self.world.parts(target)?);
                let strength = ship.shields.sum() + ship.armour.sum() + parts.map(|part| part.armour).sum::<f64>();
                if strength < weakest {
                    (weakest, worn_at) = (strength, self.time());
                }
            }
        }
        Ok(f64::INFINITY)
    }
}

/// Seconds in which a weapon's pattern comes round, on paper. It only sets how long to watch.
pub(super) fn cycle(weapon: &Weapon) -> f64 {
    let firings = if weapon.def.heat > 0.0 { (1.0 / weapon.def.heat).ceil() } else { f64::from(weapon.def.burst) };
    firings / weapon.sustained_rate()
}
