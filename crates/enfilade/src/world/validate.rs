//! Checks what a host hands to a world, before anything is changed.

use glam::DVec3;

use super::World;
use crate::base::{Checker, Error, Named, Pose, Result, ShipId, Target, TeamId, WeaponId, limits};
use crate::defs::{Quadrant, ShipType, WeaponKind};
use crate::protocol::{Command, Controls, LooseShot, MountScale, Relation, ShipScale, Spawn};

/// The greatest factor on a stat.
const MOST_SCALE: f64 = 1000.0;

fn check_motion(pose: &Pose, velocity: DVec3, check: &mut Checker) {
    check.vector("at", pose.position, limits::POSITION);
    check.vector("velocity", velocity, limits::SPEED);
    check.require(
        "facing",
        (pose.rotation.length() - 1.0).abs() < 1e-3,
        "must be a rotation: a quaternion of length 1",
    );
}

fn check_index(key: &str, index: Option<u16>, count: usize, check: &mut Checker) {
    if let Some(index) = index.filter(|&index| usize::from(index) >= count) {
        check.fault(key, format_args!("must be under {count}, which is how many the ship has, not {index}"));
    }
}

impl World {
    pub(super) fn check_spawn(&self, spawn: &Spawn) -> Result<()> {
        self.state.sim.teams.require(spawn.team)?;
        Checker::run(|check| {
            if self.catalog.ship(spawn.kind).is_none() {
                check.known("ship", Named::Ship, &format!("{:?}", spawn.kind), false);
            }
            check_motion(&spawn.pose, spawn.velocity, check);
        })
    }

    pub(super) fn check_shot(&self, shot: &LooseShot) -> Result<()> {
        self.check_target(shot.owner.map(Target::from))?;
        Checker::run(|check| {
            self.check_weapon(shot.weapon, check);
            let is_gun = self.catalog.weapon(shot.weapon).is_none_or(|weapon| weapon.def.kind == WeaponKind::Gun);
            check.require("weapon", is_gun, "must be a gun");
            let def = self.catalog.weapon(shot.weapon).map(|weapon| &weapon.def);
            let needs_owner = def.is_some_and(|def| def.wave.is_some() || def.split.is_some());
            check.require("owner", shot.owner.is_some() || !needs_owner, "must be given for a `wave` or a `split`");
            check_motion(&Pose::at(shot.position), shot.velocity, check);
            check.positive("lifetime", shot.lifetime, limits::DURATION);
        })
    }

    pub(super) fn check_relation(&self, a: TeamId, b: TeamId, relation: Relation) -> Result<()> {
        self.state.sim.teams.require(a).and(self.state.sim.teams.require(b))?;
        if a == b && relation != Relation::Ally {
            return Err(Error::Refused("a team is always its own ally"));
        }
        Ok(())
    }

    fn check_weapon(&self, weapon: WeaponId, check: &mut Checker) {
        if self.catalog.weapon(weapon).is_none() {
            check.known("weapon", Named::Weapon, &format!("{weapon:?}"), false);
        }
    }

    pub(super) fn check_target(&self, target: Option<Target>) -> Result<()> {
        let Some(Target { ship, part }) = target else { return Ok(()) };
        let kind = &self.catalog[self.state.sim.ships.bodies[self.state.sim.ships.slot(ship)?].kind];
        Checker::run(|check| check_index("part", part, kind.parts.len(), check))
    }

    /// Returns the ship's slot.
    pub(super) fn check_command(&self, ship: ShipId, command: &Command) -> Result<usize> {
        let slot = self.state.sim.ships.slot(ship)?;
        match *command {
            Command::Target(target) | Command::TurretTarget { target, .. } => self.check_target(target)?,
            Command::Order(order) | Command::ReplaceOrders(order) => self.check_target(order.target())?,
            Command::Dock(carrier) => self.check_target(carrier.map(Target::from))?,
            Command::Team(team) => self.state.sim.teams.require(team)?,
            _ => {}
        }
        Checker::run(|check| self.check_values(&self.catalog[self.state.sim.ships.bodies[slot].kind], command, check))?;
        Ok(slot)
    }

    fn check_values(&self, kind: &ShipType, command: &Command, check: &mut Checker) {
        let mut factors = |factors: &[(&str, f64, f64)]| {
            factors.iter().for_each(|&(key, factor, least)| check.between(key, factor, least, MOST_SCALE))
        };
        match *command {
            Command::Scale(ShipScale { speed, turn_rate, shield_recharge, gun_recharge, damage_taken }) => factors(&[
                ("speed", speed, 0.0),
                ("turn_rate", turn_rate, 0.0),
                ("shield_recharge", shield_recharge, 0.0),
                ("gun_recharge", gun_recharge, 0.0),
                ("damage_taken", damage_taken, 0.0),
            ]),
            Command::ScaleMount { mount, scale: MountScale { effects, fire_rate, energy, speed } } => {
                let least = 1.0 / MOST_SCALE;
                factors(&[
                    ("effects", effects, 0.0),
                    ("fire_rate", fire_rate, least),
                    ("energy", energy, 0.0),
                    ("speed", speed, least),
                ]);
                check_index("mount", mount, kind.mounts.len(), check);
            }
            Command::Controls(Controls { pitch, yaw, roll, strafe, throttle, balance, .. }) => {
                let axes = [
                    ("pitch", pitch),
                    ("yaw", yaw),
                    ("roll", roll),
                    ("strafe", strafe),
                    ("throttle", throttle),
                    ("balance", balance),
                ];
                axes.into_iter()
                    .for_each(|(key, value)| check.require(key, !value.is_nan(), "must be a number, not NaN"));
            }
            Command::Waypoints(ref waypoints) => {
                let most = limits::WAYPOINTS;
                check.require("waypoints", kind.rot().is_some(), "are only for a unit, or a ship with a `rot`");
                check.require("waypoints", waypoints.len() <= most, format_args!("may list at most {most} places"));
                check.each("waypoints", &waypoints[..waypoints.len().min(most)], |at, check| {
                    check.vector("", *at, limits::POSITION)
                });
            }
            Command::Fire(seconds) => check.duration("fire", seconds),
            Command::SelectGroup(group) => check_index("group", Some(group), kind.groups.len(), check),
            Command::Arm(weapon) => self.check_weapon(weapon, check),
            Command::Power(power) => check.vector("power", power.0.extend(0.0), MOST_SCALE),
            Command::TurretTarget { turret, .. } => check_index("turret", turret, kind.turrets.len(), check),
            Command::Move { ref pose, velocity } | Command::Teleport { ref pose, velocity } => {
                check_motion(pose, velocity, check)
            }
            Command::Shields(values) | Command::Armour(values) => {
                let least = if self.state.sim.rules.negative_shields { -limits::AMOUNT } else { 0.0 };
                let key = |side: Quadrant| format!("{side:?}").to_lowercase();
                Quadrant::ALL
                    .into_iter()
                    .for_each(|side| check.between(&key(side), values[side], least, limits::AMOUNT));
            }
            Command::ComponentArmour { part, armour } => {
                let holder = kind.parts.get(usize::from(part)).map(|part| &kind.parts[usize::from(part.assembly)]);
                check.require("part", holder.is_some_and(|holder| holder.armour > 0.0), "must be part of a component");
                check.amount("armour", armour);
            }
            Command::Repair(amount) => check.amount("repair", amount),
            Command::Charge(charge) => check.amount("charge", charge),
            Command::Weapon { mount, weapon } => {
                check_index("mount", Some(mount), kind.mounts.len(), check);
                self.check_weapon(weapon, check);
            }
            Command::PlayTrack { ref name, pace } => {
                check.between("pace", pace, -MOST_SCALE, MOST_SCALE);
                check.require(
                    "name",
                    kind.parts.iter().any(|part| part.track_named(name).is_some()),
                    "must name a track of the ship's model",
                );
            }
            _ => {}
        }
    }
}
