//! A scenario's `[[spawn]]` tables.

use std::ops::Range;

use enfilade::limits::{AMOUNT, DURATION, POSITION, SHIPS, SPEED};
use enfilade::{Command, Order, Pose, ShipId, ShipTypeId, Skill, Spawn, math};
use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Placed;
use super::budget::check_names;
use super::formation::Formation;
use super::orders::{OrderName, order_commands};
use super::stage::{Stage, Timed};
use crate::document::{Reader, spawn_name};
use crate::names::{difference, twins};
use crate::packs::Section;

/// A ship, or a formation of them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpawnDef {
    /// What scripts, `--set` and results call it. Default: its type and the spawn's number, such as `dart_2`.
    name: Option<String>,
    /// A ship type's key.
    ship: String,
    /// Any name. Obstacles and markers are `neutral` by default; other ships need one.
    team: Option<String>,
    /// Where it starts, in metres.
    #[serde(default)]
    #[schemars(with = "Option<[f64; 3]>")]
    at: DVec3,
    /// The way that its nose points. Default: `[0, 0, -1]`.
    #[schemars(with = "Option<[f64; 3]>")]
    facing: Option<DVec3>,
    /// The way that its top points. Default: `[0, 1, 0]`.
    #[schemars(with = "Option<[f64; 3]>")]
    up: Option<DVec3>,
    /// Metres a second.
    #[serde(default)]
    #[schemars(with = "Option<[f64; 3]>")]
    velocity: DVec3,
    /// What it does. After a gate or warp order it fights, and turrets fight under every order. Default: `fight`.
    order: Option<OrderName>,
    /// With `warp_in` or `jump_in`: seconds for which it stays out of the world before it arrives.
    time: Option<f64>,
    /// Places that a surface unit goes to in turn, in straight lines. Their heights are ignored. Default: none.
    #[schemars(with = "Option<Vec<[f64; 3]>>")]
    waypoints: Option<Vec<DVec3>>,
    /// How well its pilot fights. Default: `regular`.
    #[serde(default)]
    skill: Skill,
    /// It has a player's shield reserves and blind fire, and the sandbox hands it to you. The first player's team is
    /// the friendly side.
    #[serde(default)]
    player: bool,
    /// Makes it a formation of this many ships, called `name.1`, `name.2` and so on.
    count: Option<u64>,
    /// How they stand. A wedge or a column is led from `at`, and the others are centred on it. Default: `wedge`.
    formation: Option<Formation>,
    /// The least distance between neighbours, in metres. Default: 6 times the ship's radius.
    spacing: Option<f64>,
    /// A spawn's name. Under `fight` it attacks that first, and then any hostile. A jump or a warp arrives there.
    /// Otherwise it is what its missiles and fixed beams aim at.
    #[serde(rename = "target")]
    _target: Option<String>,
    /// A part of the `target`, by name.
    #[serde(rename = "component")]
    _component: Option<String>,
}

/// The room between a formation's ships, in their radii, unless it gives a `spacing`.
const ROOM: f64 = 6.0;

impl SpawnDef {
    fn check(&self, table: &mut Reader) {
        let vectors = [
            ("at", Some(self.at), POSITION),
            ("velocity", Some(self.velocity), SPEED),
            ("facing", self.facing, AMOUNT),
            ("up", self.up, AMOUNT),
        ];
        for (key, vector, most) in vectors {
            for (axis, value) in vector.iter().flat_map(DVec3::to_array).enumerate() {
                table.require_between(&format!("{key}.{axis}"), value, -most, most);
            }
        }
        for (key, way) in [("facing", self.facing), ("up", self.up)] {
            if way.is_some_and(|way| way.length_squared() == 0.0) {
                table.error(key, "must point somewhere, so it cannot be [0, 0, 0]");
            }
        }
        for (key, name) in [("name", &self.name), ("team", &self.team)] {
            if name.as_ref().is_some_and(|name| name.is_empty() || name.trim() != name) {
                table.error(key, "cannot be empty, or start or end with a space");
            }
        }
        check_names(table, &["name", "team", "ship"]);
        table.require_between("count", self.count.unwrap_or(1) as f64, 1.0, SHIPS as f64);
        table.require_between("spacing", self.spacing.unwrap_or(0.0), 0.0, POSITION);
        table.require_between("time", self.time.unwrap_or(0.0), 0.0, DURATION);
        if self.time.is_some() && !self.order.is_some_and(OrderName::is_arrival) {
            let problem = table.problem("time", "is when a ship arrives, so it needs an order to arrive by");
            table.push(problem.cured_by("give `order = \"warp_in\"` or `\"jump_in\"`, and a `target`"));
        }
        for key in ["formation", "spacing"] {
            if table.node.has(key) && self.count.is_none() && !table.has_errors() {
                table.error(key, "needs a `count`");
            }
        }
    }
}

impl Stage<'_> {
    pub(super) fn read_spawns(&mut self, tables: &mut [Reader]) {
        let mut spawned = Vec::new();
        for (index, table) in tables.iter_mut().enumerate() {
            if self.problems.is_full() {
                return;
            }
            let def = table.decode::<SpawnDef>("", &[]);
            let ships = def.as_ref().and_then(|def| self.spawn(def, index, table));
            if let Some(name) = table.node.name() {
                self.names.entry(name.to_owned()).or_insert(0..0);
            }
            table.report(self.problems);
            spawned.extend(def.zip(ships).map(|(def, ships)| (table, def, ships)));
        }
        // A target may be spawned later than the ship that has it.
        for (table, def, ships) in spawned {
            if self.is_over() {
                return;
            }
            let (time, order) = (def.time.unwrap_or(0.0), def.order.or(Some(OrderName::Fight)));
            self.timeline.push(Timed {
                table: self.placed[ships.start].spawn,
                time,
                ships: ships.clone(),
                order,
                ends: false,
            });
            self.give_first_orders(table, &def, ships);
            table.report(self.problems);
        }
    }

    pub(super) fn warn_of_twin_names(&mut self, tables: &[Reader]) {
        for (index, name, twin) in twins(tables.iter().map(|table| table.node.name().unwrap_or_default())) {
            let problem = tables[index].problem("name", format_args!("is another name than the earlier \"{twin}\""));
            self.problems.push(problem.cured_by(difference(name, twin)).harmless());
        }
    }

    fn spawn(&mut self, def: &SpawnDef, index: usize, table: &mut Reader) -> Option<Range<usize>> {
        def.check(table);
        if !self.types.has(Section::Ships, &def.ship) {
            table.unknown("ship", "ship type", self.types.keys(Section::Ships));
        }
        let kind = self.world.catalog().ship(ShipTypeId::of(&def.ship))?;
        let (kind, radius, fights) = (kind.id, kind.radius, kind.is_combatant());
        if def.team.is_none() && fights && !table.has_errors() {
            table.push(table.problem("", "lacks the key `team`").cured_by("name any team, or \"neutral\""));
        }
        let count = def.count.unwrap_or(1) as usize;
        if !table.has_errors() && self.placed.len() + count > SHIPS {
            table.error("count", format_args!("takes the scenario past the limit of {SHIPS} ships"));
        }
        if !table.has_errors() {
            let catalog = self.world.catalog();
            self.budget.spawn(&catalog[kind], count, catalog, table);
        }
        if table.has_errors() {
            return None;
        }

        let team_name = def.team.as_deref().unwrap_or("neutral");
        let team = self.team(table, "team", team_name)?;
        let name = def.name.clone().unwrap_or_else(|| spawn_name(&def.ship, index));
        let rotation = math::facing(def.facing.unwrap_or(math::FORWARD), def.up.unwrap_or(DVec3::Y));
        let order = match def.order {
            Some(OrderName::Manual) => Order::Manual,
            Some(OrderName::Drift | OrderName::Face) => Order::Drift,
            _ if fights => Order::Fight(None),
            _ => Order::Drift,
        };
        let model = Spawn {
            velocity: def.velocity,
            order,
            skill: def.skill,
            player: def.player,
            ..Spawn::new(kind, team, def.at)
        };
        let first = self.placed.len();
        let poses = def.formation.unwrap_or_default().poses(count, def.spacing.unwrap_or(ROOM * radius), index as u64);
        for (number, pose) in (1..).zip(poses) {
            let tag = self.placed.len();
            let spawn = Spawn { pose: Pose { position: def.at, rotation }.then(&pose), tag: tag as u64, ..model };
            let id = self
                .world
                .spawn_opening(spawn)
                .map_err(|error| table.error("", format_args!("is refused: {error}")))
                .ok()?;
            let own = if def.count.is_some() { format!("{name}.{number}") } else { name.clone() };
            self.claim(table, &own, tag..tag + 1)?;
            self.plan.spawns.push(spawn);
            self.placed.push(Placed {
                name: own,
                team: team_name.to_owned(),
                kind,
                player: def.player,
                id,
                spawn: index,
            });
        }
        if def.count.is_some() {
            self.claim(table, &name, first..first + count)?;
        }
        Some(first..first + count)
    }

    fn claim(&mut self, table: &mut Reader, name: &str, ships: Range<usize>) -> Option<()> {
        if self.names.contains_key(name) {
            table.error("name", format_args!("is taken: an earlier ship is called \"{name}\""));
            return None;
        }
        self.names.insert(name.to_owned(), ships);
        Some(())
    }

    fn give_first_orders(&mut self, table: &mut Reader, def: &SpawnDef, ships: Range<usize>) -> Option<()> {
        if let Some(waypoints) = &def.waypoints {
            for (route, index) in self.routes(table, waypoints, ships.clone())?.into_iter().zip(ships.clone()) {
                self.command(table, self.placed[index].id, route)?;
            }
        }
        let targets = self.targets(table, ships.len())?;
        let order = def.order.unwrap_or(OrderName::Fight);
        if targets.is_empty() && matches!(order, OrderName::Fight | OrderName::Drift | OrderName::Manual) {
            return Some(());
        }
        self.doubt_gates(table, ships.start, def.order, &targets);
        for (place, index) in ships.enumerate() {
            let ship = self.placed[index].id;
            if order.is_arrival() {
                self.command(table, ship, Command::Withdraw(true))?;
            }
            for command in order_commands(table, Some(order), &targets, place, ship)? {
                match def.time {
                    Some(time) => self.schedule(table, time, ship, command)?,
                    None => self.command(table, ship, command)?,
                }
            }
        }
        Some(())
    }

    fn command(&mut self, table: &mut Reader, ship: ShipId, command: Command) -> Option<()> {
        self.budget.command(&command, table)?;
        let tried = self.world.command(ship, command.clone());
        tried.map_err(|error| table.error("target", format_args!("is refused: {error}"))).ok()?;
        self.plan.first_commands.push((ship, command));
        Some(())
    }
}
