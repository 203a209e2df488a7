//! Tries a scenario's spawns and script on a real world, and notes each call as it is accepted.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use enfilade::{Command, Order, Relation, ShipId, ShipType, Target, TeamId, World};
use indexmap::IndexMap;

use super::budget::{Budget, check_blasts};
use super::orders::OrderName;
use super::{Placed, Plan, Roster};
use crate::document::{Node, Reader, Value};
use crate::names::{difference, folded};
use crate::packs::Types;
use crate::problems::{nearest, suggest};
use crate::{Problem, Problems, limits};

/// What one spawn or line of the script does.
pub(super) struct Timed {
    /// Its index among the spawns' tables, followed by the script's.
    pub table: usize,
    pub time: f64,
    /// Indices of placed ships.
    pub ships: Range<usize>,
    pub order: Option<OrderName>,
    /// It destroys or removes them.
    pub ends: bool,
}

pub(super) struct Stage<'a> {
    pub world: World,
    pub types: &'a Types,
    pub problems: &'a mut Problems,
    pub plan: Plan,
    pub placed: Vec<Placed>,
    /// The ships of `placed` that each name stands for: all of a formation's, one ship, or none for a refused spawn.
    pub names: IndexMap<String, Range<usize>>,
    pub budget: Budget,
    /// What the spawns and the script's lines do, and when.
    pub timeline: Vec<Timed>,
    /// The first spelling of each team's name, by how it reads.
    spellings: BTreeMap<String, String>,
    doubted_gates: Vec<(ShipId, Problem)>,
}

impl<'a> Stage<'a> {
    pub fn new(world: World, types: &'a Types, problems: &'a mut Problems) -> Self {
        let (plan, placed, names, budget, timeline, doubted_gates) = Default::default();
        let spellings = [("neutral".to_owned(), "neutral".to_owned())].into();
        Self { world, types, problems, plan, placed, names, budget, timeline, spellings, doubted_gates }
    }

    pub fn read(&mut self, file: &mut Reader, duration: f64) {
        let mut spawns = tables(file, "spawn");
        if spawns.is_empty() && !file.has_errors() && !self.problems.has_errors() {
            let problem = file.problem("", "the file spawns no ships, so there is nothing to run");
            file.push(problem.cured_by("add a [[spawn]], or load this file from a scenario's `packs`"));
        }
        self.read_spawns(&mut spawns);
        check_blasts(&self.placed, self.world.catalog(), file);
        self.read_allies(file);
        for mut table in tables(file, "backdrop") {
            if self.is_over() {
                break;
            }
            self.read_backdrop(&mut table);
            table.report(self.problems);
        }
        let mut lines = tables(file, "script");
        for (index, line) in lines.iter_mut().enumerate() {
            if self.is_over() {
                break;
            }
            self.read_line(line, spawns.len() + index);
            line.report(self.problems);
        }
        file.report(self.problems);
        self.warn_of_overlaps(&mut spawns);
        self.warn_of_missing_gates();
        self.warn_of_twin_names(&spawns);
        // To cut a run short is no fault of its script.
        let is_cut = file.get("duration").is_some_and(|duration| duration.place.is_option());
        spawns.append(&mut lines);
        self.warn_of_timing(&mut spawns, if is_cut { f64::INFINITY } else { duration });
    }

    /// Notes a jump whose far end is no gate. A later line may yet open a tunnel there.
    pub fn doubt_gates(&mut self, table: &Reader, traveller: usize, order: Option<OrderName>, targets: &[Target]) {
        let is_gate = |ship| self.world.ship(ship).is_ok_and(|ship| self.world.catalog()[ship.kind].def.gate.is_some());
        if let (Some(OrderName::JumpOut | OrderName::JumpIn), [first, ..]) = (order, targets)
            && !is_gate(first.ship)
            // That is an error already.
            && first.ship != self.placed[traveller].id
        {
            let problem = table.problem("target", "is no gate, so nothing can jump in there");
            let cure = "name a gate, give the target the order `gate_open`, or use a warp";
            self.doubted_gates.push((first.ship, problem.cured_by(cure).harmless()));
        }
    }

    fn warn_of_missing_gates(&mut self) {
        let scheduled = self.plan.script.iter().map(|(_, ship, command)| (ship, command));
        let commands = self.plan.first_commands.iter().map(|(ship, command)| (ship, command)).chain(scheduled);
        let opening = commands.filter(|(_, command)| **command == Command::Order(Order::GateOpen));
        let opened: BTreeSet<_> = opening.map(|(ship, _)| ship.slot()).collect();
        let missing = self.doubted_gates.drain(..).filter(|(ship, _)| !opened.contains(&ship.slot()));
        missing.for_each(|(_, problem)| self.problems.push(problem));
    }

    /// Whether it is a waste of time to read on.
    pub fn is_over(&self) -> bool {
        self.problems.is_full() || self.budget.is_spent()
    }

    pub fn finish(self) -> (Plan, Roster) {
        (self.plan, Roster::new(self.placed))
    }

    pub fn team(&mut self, table: &mut Reader, path: &str, name: &str) -> Option<TeamId> {
        let team =
            self.world.team(name).map_err(|error| table.error(path, format_args!("is refused: {error}"))).ok()?;
        if !self.plan.teams.iter().any(|known| known == name) {
            let twin = self.spellings.entry(folded(name)).or_insert_with(|| name.to_owned());
            if twin != name {
                let problem = table.problem(path, format_args!("is \"{name}\", which is another team than \"{twin}\""));
                table.push(problem.cured_by(difference(name, twin)).harmless());
            }
            self.plan.teams.push(name.to_owned());
        }
        Some(team)
    }

    fn read_allies(&mut self, file: &mut Reader) {
        if file.get("allies.0").is_some_and(|first| first.text().is_some()) {
            let teams: Vec<_> =
                file.get("allies").iter().flat_map(|list| list.items()).filter_map(Node::text).collect();
            let cure = format!("write allies = [{:?}]", &teams[..teams.len().min(8)]);
            return file
                .push(file.problem("allies", "must be a list of alliances, each a list of teams").cured_by(cure));
        }
        let fielded = self.plan.teams.clone();
        let fielded: Vec<_> = fielded.iter().map(String::as_str).collect();
        for (index, alliance) in file.decode::<Vec<Vec<String>>>("allies", &[]).into_iter().flatten().enumerate() {
            let mut members = Vec::new();
            for (place, name) in alliance.iter().enumerate() {
                let path = format!("allies.{index}.{place}");
                if let Some(near) =
                    (!file.is_full() && !fielded.contains(&&**name)).then(|| nearest(name, &fielded)).flatten()
                {
                    let problem = file.problem(&path, format_args!("names the team \"{name}\", which has no ships"));
                    file.push(problem.cured_by(format_args!("did you mean `{near}`?")).harmless());
                }
                let Some(team) = self.team(file, &path, name) else { return };
                if members.contains(&team) {
                    continue;
                }
                if self.plan.alliances.len() + members.len() > limits::COMMANDS {
                    return file.error("allies", format_args!("may join at most {} pairs of teams", limits::COMMANDS));
                }
                for &other in &members {
                    if self.world.set_relation(other, team, Relation::Ally).is_ok() {
                        self.plan.alliances.push([other, team]);
                    }
                }
                members.push(team);
            }
        }
    }

    pub fn kind(&self, ship: usize) -> &ShipType {
        &self.world.catalog()[self.placed[ship].kind]
    }

    /// The ships that the name at a key stands for. There is at least one.
    pub fn named(&self, table: &mut Reader, key: &str) -> Option<Range<usize>> {
        let ships = self.names.get(table.get(key).and_then(Node::text)?).cloned();
        if ships.is_none() {
            table.unknown(key, "spawn", self.names.keys().map(String::as_str));
        }
        ships.filter(|ships| !ships.is_empty())
    }

    /// What a table's `target` and `component` stand for. A formation gives one for each ship, up to `wanted`.
    pub fn targets(&self, table: &mut Reader, wanted: usize) -> Option<Vec<Target>> {
        if !table.node.has("target") {
            if table.node.has("component") {
                table.error("component", "needs a `target`");
            }
            return Some(Vec::new());
        }
        let ships = self.named(table, "target")?;
        let part =
            if table.node.has("component") { Some(self.component(table, "component", ships.start)?) } else { None };
        Some(self.placed[ships].iter().take(wanted).map(|ship| Target { ship: ship.id, part }).collect())
    }

    /// The component of a ship that the part named at a key belongs to.
    pub fn component(&self, table: &mut Reader, key: &str, ship: usize) -> Option<u16> {
        let parts = &self.kind(ship).parts;
        let armoured = || parts.iter().filter(|part| parts[usize::from(part.assembly)].armour > 0.0);
        let name = table.get(key).and_then(Node::text)?;
        let found = armoured().find(|part| part.name == name).map(|part| part.assembly);
        if found.is_none() {
            let cause = format!("names no component of the ship type `{}`, \"{name}\"", self.kind(ship).key);
            table.push(table.problem(key, cause).cured_by(suggest(name, armoured().map(|part| part.name.as_str()))));
        }
        found
    }
}

/// The tables of a `[[list]]`.
fn tables(file: &mut Reader, key: &str) -> Vec<Reader> {
    match file.node.remove(key) {
        Some(Node { value: Value::List(items), .. }) => {
            let reader = |(index, node): (usize, &Node)| {
                Reader::new(
                    node.clone(),
                    format_args!("{key}.{}", node.name().map_or(index.to_string(), str::to_owned)),
                )
            };
            items.iter().enumerate().map(reader).collect()
        }
        Some(other) => {
            let problem = Problem::new(format_args!("must be a list, not {}", other.describe()));
            file.push(problem.about(key).at(&other.place).cured_by(format_args!("head each one with [[{key}]]")));
            Vec::new()
        }
        None => Vec::new(),
    }
}
