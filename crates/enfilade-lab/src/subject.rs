//! The types that a file is about.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use enfilade::{Catalog, Rules, ShipTypeId, WeaponId};
use enfilade_content::{Content, Options, Problems, Scenario};

use crate::Error;

/// The name that stands for the whole stock pack.
const STOCK: &str = "stock";

/// Content, and the types in it that are to be measured.
pub struct Subject {
    /// The file's name.
    pub name: String,
    /// The stock pack's types and its own, with no terrain.
    pub catalog: Arc<Catalog>,
    /// A scenario's own, or else the rule set that was asked for.
    pub rules: Rules,
    /// What loaded but cannot work as it is written.
    pub warnings: Problems,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// Its own ships and those that it spawns, but for obstacles and markers.
    pub ships: Vec<ShipTypeId>,
    /// Its own weapons and those that its ships carry.
    pub weapons: Vec<WeaponId>,
}

impl Subject {
    /// Opens a pack, a scenario or an importable file; or else a stock scenario, or as `stock` the stock pack.
    pub fn open(path: &Path, original: bool) -> Result<Self, Error> {
        let is_stock = path == STOCK && !path.is_file();
        let rules = if original { Rules::original() } else { Rules::standard() };
        let (content, rules, spawned) = match Scenario::load(path, &Options { original, ..Options::default() }) {
            _ if is_stock => (Content::stock(), rules, Vec::new()),
            Ok(scenario) => {
                let spawned = scenario.ships().iter().map(|ship| ship.kind).collect();
                (scenario.content, scenario.rules, spawned)
            }
            Err(problems) if !path.is_file() => return Err(problems.into()),
            Err(_) => match enfilade_content::check(path) {
                problems if problems.iter().any(|problem| problem.is_error()) => return Err(problems.into()),
                _ => (Content::open(path)?, rules, Vec::new()),
            },
        };
        let catalog = &content.catalog;
        let own =
            content.own_ships().map(|kind| kind.id).chain(catalog.ships().filter(|_| is_stock).map(|kind| kind.id));
        let ships = unique(own.chain(spawned).filter(|&id| catalog[id].is_combatant()));
        let own = content.own_weapons().chain(catalog.weapons().filter(|_| is_stock)).map(|weapon| weapon.id);
        let weapons = unique(own.chain(carried(catalog, &ships)));
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let catalog = Arc::new(catalog.without_terrain());
        Ok(Self { name, catalog, rules, warnings: content.warnings, files: content.files, ships, weapons })
    }

    /// The ship with this key, which may be a stock one.
    pub fn ship(&self, key: &str) -> Result<ShipTypeId, Error> {
        let kind = self.catalog.ship(ShipTypeId::of(key)).filter(|kind| kind.is_combatant());
        kind.map(|kind| kind.id).ok_or_else(|| self.unknown("ship", key))
    }

    /// Narrows it to the ships and weapons with these keys, which may be stock ones. No keys leave it as it is.
    pub fn narrow(&mut self, keys: &[String]) -> Result<(), Error> {
        let weapon = |key: &String| self.catalog.weapon(WeaponId::of(key)).map(|weapon| weapon.id);
        if let Some(key) = keys.iter().find(|key| self.ship(key).is_err() && weapon(key).is_none()) {
            return Err(self.unknown("ship or weapon", key));
        } else if !keys.is_empty() {
            let ships = unique(keys.iter().filter_map(|key| self.ship(key).ok()));
            self.weapons = unique(keys.iter().filter_map(weapon).chain(carried(&self.catalog, &ships)));
            self.ships = ships;
        }
        Ok(())
    }

    fn unknown(&self, noun: &str, key: &str) -> Error {
        Error::refused(format!("there is no {noun} \"{key}\" in {} or in the stock pack", self.name))
    }
}

fn carried<'a>(catalog: &'a Catalog, ships: &'a [ShipTypeId]) -> impl Iterator<Item = WeaponId> + 'a {
    ships.iter().flat_map(|&id| &catalog[id].mounts).map(|mount| mount.weapon)
}

fn unique<T: Copy + Eq + std::hash::Hash>(all: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    all.filter(|id| seen.insert(*id)).collect()
}
