//! Scenarios: content, rules, spawns and a script.

mod backdrops;
mod battle;
mod budget;
mod formation;
mod options;
mod orders;
mod overlaps;
mod placed;
mod script;
mod spawns;
mod stage;
mod terrain;
mod timeline;
mod waypoints;

use std::path::Path;
use std::sync::Arc;

pub use backdrops::Backdrops;
pub use battle::{Battle, Roster};
use enfilade::{Command, Relation, Rules, ShipId, Spawn, TeamId, World};
pub use options::Options;
pub use placed::Placed;
pub(crate) use script::Line;
use serde_json::json;
pub(crate) use spawns::SpawnDef;
use stage::Stage;

use crate::disk::Disk;
use crate::document::{Node, Reader, Source};
use crate::packs::{Library, Types, Used, warn_of_stock_heirs};
use crate::problems::nearest;
use crate::{Content, Problem, Problems, stock};

/// Seconds, for a scenario that gives no `duration`.
const DEFAULT_DURATION: f64 = 600.0;

/// A checked scenario, which can be started any number of times.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its `name`, or else its file's.
    pub name: String,
    /// What happens in it.
    pub description: String,
    /// The stock pack, its packs and its own types.
    pub content: Content,
    /// Its rule set, with the fields that it sets singly.
    pub rules: Rules,
    /// What its random numbers follow from.
    pub seed: u64,
    /// Seconds after which it ends, decided or not.
    pub duration: f64,
    plan: Arc<Plan>,
    roster: Roster,
}

/// The calls that set up a world. A new world hands out the same ids each time, so those of the trial hold for all.
#[derive(Debug, Default)]
struct Plan {
    teams: Vec<String>,
    alliances: Vec<[TeamId; 2]>,
    spawns: Vec<Spawn>,
    first_commands: Vec<(ShipId, Command)>,
    script: Vec<(f64, ShipId, Command)>,
    backdrops: Backdrops,
}

/// What a scenario was made from, with its options applied.
pub(crate) struct Written {
    /// Its file, without the types.
    pub top: Node,
    pub types: Types,
}

impl Scenario {
    /// Loads a file, or the stock scenario of this name if there is no such file.
    pub fn load(name_or_path: impl AsRef<Path>, options: &Options) -> Result<Self, Problems> {
        Self::from_source(&Self::find(name_or_path.as_ref(), &Disk::Plain)?, options)
    }

    pub(crate) fn find(path: &Path, disk: &Disk) -> Result<Arc<Source>, Problem> {
        let name = path.to_string_lossy();
        match stock::scenario(&name).filter(|_| !path.is_file()) {
            Some(source) => Ok(source),
            None if !path.exists() => Err(not_found(&name)),
            None => disk.source(path),
        }
    }

    /// As [`load`](Self::load), from text. Messages call it `path`, and the paths in it are relative to that.
    pub fn parse(text: &str, path: impl AsRef<Path>, options: &Options) -> Result<Self, Problems> {
        Self::from_source(&Source::of_file(text, path.as_ref()), options)
    }

    pub(crate) fn from_source(source: &Arc<Source>, options: &Options) -> Result<Self, Problems> {
        Self::from_disk(source, options, Disk::Plain)
    }

    pub(crate) fn from_disk(source: &Arc<Source>, options: &Options, disk: Disk) -> Result<Self, Problems> {
        Ok(Self::read(source, options, disk)?.0)
    }

    pub(crate) fn read(source: &Arc<Source>, options: &Options, disk: Disk) -> Result<(Self, Written), Problems> {
        let mut library = Library::with_stock(disk)?;
        let (heading, mut file) = library.add_main(source, options.edits(&source.folder)?)?;
        move_short_rules(&mut file);
        let top = file.node.clone();
        let mut content = library.build();
        terrain::read_terrain(&mut file, &library.disk, &mut content);
        let rules = read_rules(&mut file, options.original);
        let seed = file.decode("seed", &[]).unwrap_or(0);
        let duration = file.decode("duration", &[]).unwrap_or(DEFAULT_DURATION);
        file.require_between("duration", duration, 0.0, enfilade::limits::DURATION);
        file.report(&mut library.problems);

        let world = World::new(content.catalog.clone(), rules.clone(), seed).map_err(Problem::new)?;
        let mut stage = Stage::new(world, &library.types, &mut library.problems);
        stage.read(&mut file, duration);
        let (plan, roster) = stage.finish();
        if library.problems.has_errors() {
            return Err(library.problems);
        }
        if !options.sets.is_empty() {
            let mut used = Used::default();
            roster.placed().iter().for_each(|ship| used.add_ship(ship.kind, &content.catalog));
            warn_of_stock_heirs(&library.types, &used, &mut library.problems);
        }
        content.warnings = library.problems;
        let stem = || Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = heading.name.filter(|name| !name.is_empty()).unwrap_or_else(stem);
        let (description, plan) = (heading.description, Arc::new(plan));
        let scenario = Self { name, description, content, rules, seed, duration, plan, roster };
        Ok((scenario, Written { top, types: library.types }))
    }

    /// Its ships in the order that they spawn, with each formation spread out. A ship's `tag` is its index here.
    pub fn ships(&self) -> &[Placed] {
        self.roster.placed()
    }

    /// The same, by name and by id.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Its teams' names, in order of [`TeamId`].
    pub fn teams(&self) -> &[String] {
        &self.plan.teams
    }

    /// Its skies.
    pub fn backdrops(&self) -> &Backdrops {
        &self.plan.backdrops
    }

    /// When its script takes each ship away whole, in seconds.
    pub fn removals(&self) -> impl Iterator<Item = (f64, ShipId)> {
        self.plan.script.iter().filter(|(.., command)| *command == Command::Remove).map(|&(time, ship, _)| (time, ship))
    }

    /// A new world with its ships spawned and its script scheduled.
    ///
    /// # Panics
    ///
    /// If `rules` or `content` have been changed, since it was loaded, to ones that the engine refuses it with.
    pub fn start(&self) -> Battle {
        let world = self.build_world().expect("the scenario was tried as it loaded");
        Battle { world, duration: self.duration, roster: self.roster.clone() }
    }

    fn build_world(&self) -> enfilade::Result<World> {
        let mut world = World::new(self.content.catalog.clone(), self.rules.clone(), self.seed)?;
        let Plan { teams, alliances, spawns, first_commands, script, .. } = &*self.plan;
        teams.iter().try_for_each(|team| world.team(team).map(drop))?;
        alliances.iter().try_for_each(|&[a, b]| world.set_relation(a, b, Relation::Ally))?;
        spawns.iter().try_for_each(|&spawn| world.spawn_opening(spawn).map(drop))?;
        first_commands.iter().try_for_each(|(ship, command)| world.command(*ship, command.clone()))?;
        script.iter().try_for_each(|(time, ship, command)| world.schedule(*time, *ship, command.clone()))?;
        Ok(world)
    }
}

fn not_found(name: &str) -> Problem {
    let stock: Vec<_> = stock::scenario_names().collect();
    let cure = match nearest(name, &stock) {
        _ if Path::new(&format!("{name}.toml")).is_file() => format!("did you mean `{name}.toml`?"),
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the stock scenarios are {}", stock.join(", ")),
    };
    Problem::new(format_args!("there is no file or stock scenario \"{name}\"")).cured_by(cure)
}

/// `tick_rate` and `gravity` are short for rules. An option always beats the file.
fn move_short_rules(file: &mut Reader) {
    for key in ["tick_rate", "gravity"] {
        let Some(short) = file.node.remove(key) else { continue };
        let path = format!("rules.{key}");
        match file.get(&path).map(|long| long.place.is_option()) {
            _ if short.place.is_option() => {}
            Some(true) => continue,
            Some(false) => {
                file.warn(
                    &path,
                    format_args!("has no effect, since {} gives it too", short.place),
                    "keep one of the two",
                );
            }
            None => {}
        }
        let mut rules = file.node.remove("rules").unwrap_or_else(|| Node::empty_table(&file.node.place));
        rules.insert(key, short);
        file.node.insert("rules", rules);
    }
}

/// On a fault it gives rules that are sound, so that the rest of the file can still be checked.
fn read_rules(file: &mut Reader, original: bool) -> Rules {
    let original = file.decode("original", &[]).unwrap_or(false) || original;
    let base = if original { Rules::original() } else { Rules::standard() };
    let mut rules = Node::from_json(&json!(base), &file.node.place);
    file.node.remove("rules").into_iter().for_each(|written| rules.overlay(written));
    file.node.insert("rules", rules);
    let Some(rules) = file.decode::<Rules>("rules", &[]) else { return base };
    let Err(error) = rules.check() else { return rules };
    file.refused("rules", error, |_| Vec::new());
    base
}
