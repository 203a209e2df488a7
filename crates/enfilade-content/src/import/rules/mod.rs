//! `rules.ini`: from the type lists to objects, their weapons, and those weapons' projectiles and warheads.

mod armour;
mod chain;
mod flight;
mod marks;
mod objects;
mod weapons;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::armour::ArmourKinds;
use self::chain::Chain;
use super::ini::{Ini, Section};
use super::notes::Notes;
use super::pack::Pack;
use crate::Problem;
use crate::foreign::OBJECT_LISTS;

const FRAME_RATE: f64 = 15.0;
/// Metres in a lepton.
const LEPTON: f64 = 0.1;
/// Leptons in a cell.
const CELL: f64 = 256.0;
/// Metres a second squared in a lepton a frame squared.
const ACCELERATION: f64 = LEPTON * FRAME_RATE * FRAME_RATE;

const MISSPELT: &str = "the game ignores these sections, since case and spaces matter in a header";
const INHERITS: &str = "these sections take keys from others by an engine extension, which is not followed";

/// The figures that hold for the whole file.
struct Settings {
    weave: f64,
    /// Leptons.
    flight_level: i32,
    /// Leptons a frame squared.
    gravity: i32,
    /// As [`flight::CONTROLS`].
    jets: [i32; 3],
    /// Red Alert 2 has none, so there a `Verses` of 0% is immunity.
    min_damage: Option<i32>,
    max_damage: Option<i32>,
    armour: ArmourKinds,
}

/// Opens sections, and keeps count of what is never read.
struct Rules<'a> {
    files: &'a [Ini],
    opened: FxHashSet<&'a str>,
    unread_keys: FxHashMap<&'a str, usize>,
}

impl<'a> Rules<'a> {
    /// `known` holds the keys that will be read from it.
    fn open(&mut self, name: &'a str, known: &[&str], notes: &mut Notes) -> Section<'a> {
        let section = Section::new(self.files, name);
        let is_new = self.opened.insert(name);
        section.sift(known, notes, |key| *self.unread_keys.entry(key).or_default() += usize::from(is_new));
        if let Some(entry) = marks::INHERITING.iter().find_map(|key| section.get(key)) {
            notes.add(INHERITS, name, Some(entry.place()));
        }
        section
    }

    fn misspelling_of(&self, name: &str) -> Option<&'a str> {
        self.files.iter().find_map(|file| file.misspelling_of(name))
    }

    /// The section that a key names, such as a weapon's particle system, in whichever case it is spelt.
    fn follow(&mut self, from: &Section<'a>, key: &str) -> Section<'a> {
        let name = from.get(key).map_or("", |entry| entry.text);
        let is_spelt_so = name.is_empty() || !Section::new(self.files, name).is_missing();
        let name = if is_spelt_so { name } else { self.misspelling_of(name).unwrap_or(name) };
        self.opened.insert(name);
        Section::new(if name.is_empty() { &[] } else { self.files }, name)
    }

    fn settings(&mut self, armour: ArmourKinds, notes: &mut Notes) -> Settings {
        for name in OBJECT_LISTS.into_iter().chain(["General", "AudioVisual", "CombatDamage"]) {
            if let Some(wrong) = self.misspelling_of(name) {
                notes.add(MISSPELT, format_args!("[{wrong}] (write [{name}])"), None);
            }
        }
        let general = self.open("General", &["MissileROTVar", "FlightLevel"], notes);
        let combat = self.open("CombatDamage", &["MinDamage", "MaxDamage"], notes);
        let jets = self.open("JumpjetControls", &flight::CONTROLS, notes);
        let least = combat.integer("MinDamage", notes).unwrap_or(1).max(1);
        Settings {
            jets: std::array::from_fn(|at| {
                jets.integer(flight::CONTROLS[at], notes).unwrap_or(flight::DEFAULT_CONTROLS[at])
            }),
            weave: general.decimal("MissileROTVar", notes).unwrap_or(0.25),
            flight_level: general.integer("FlightLevel", notes).unwrap_or(600),
            gravity: self.open("AudioVisual", &["Gravity"], notes).integer("Gravity", notes).unwrap_or(3),
            min_damage: (armour == ArmourKinds::Five).then_some(least),
            max_damage: combat.integer("MaxDamage", notes),
            armour,
        }
    }

    fn report_the_rest(self, notes: &mut Notes) {
        let Self { files, opened: mut seen, unread_keys } = self;
        seen.extend(OBJECT_LISTS.into_iter().chain(chain::OTHER_LISTS));
        let sections: Vec<_> = files.iter().flat_map(Ini::section_names).filter(|name| seen.insert(name)).collect();
        notes.leave_out("Sections that no unit or weapon leads to", &sections);
        let mut keys = Vec::from_iter(unread_keys);
        keys.sort_unstable_by_key(|&(key, count)| (std::cmp::Reverse(count), key));
        notes.leave_out("Keys that the engine has no use for", &Vec::from_iter(keys.iter().map(|(key, _)| key)));
        let includes = files.iter().flat_map(|file| ["#include", "$Include"].map(|list| file.entries(list))).flatten();
        let includes: Vec<_> = includes.map(|entry| entry.text).collect();
        notes.leave_out("Included files, unless you name them too", &includes);
    }

    fn no_lists(&self) -> Problem {
        let names: Vec<_> = self.files.iter().map(|file| file.source.name()).collect();
        let lists = OBJECT_LISTS.map(|list| format!("[{list}]")).join(", ");
        let cure = match OBJECT_LISTS.iter().find_map(|list| Some((list, self.misspelling_of(list)?))) {
            Some((right, wrong)) => format!("write [{wrong}] as [{right}]: case and spaces matter in a header"),
            None => "if it changes other rules, as a map does, name those first; \
                the first Red Alert has no type lists, and cannot be imported"
                .to_owned(),
        };
        let cause = format!("cannot import {}: no type lists were found ({lists})", names.join(", "));
        Problem::new(cause).cured_by(cure)
    }
}

/// Leptons a frame, from a key that runs from 0 to 100. Where it is -1, an earlier file's stands.
fn speed(section: &Section, notes: &mut Notes) -> Option<(i32, f64)> {
    let written = section.integers("Speed", notes).find(|&speed| speed != -1)?;
    Some((written, f64::from((written.clamp(0, 100) * 256 / 100).min(255)) * LEPTON * FRAME_RATE))
}

pub(super) fn import(files: &[Ini], armour: Option<ArmourKinds>, pack: &mut Pack) -> Result<(), Problem> {
    let chain = Chain::follow(files)?;
    let mut rules = Rules { files, opened: FxHashSet::default(), unread_keys: FxHashMap::default() };
    if chain.objects.iter().all(|list| list.is_empty()) {
        return Err(rules.no_lists());
    }
    let armour = armour.unwrap_or_else(|| ArmourKinds::used_by(&chain, files));
    let settings = rules.settings(armour, &mut pack.notes);
    let weapons = weapons::read(&chain, &mut rules, &settings, pack);
    let rationed = objects::write(&chain, &weapons, &mut rules, &settings, pack);
    weapons.write(&rationed, &settings, pack);
    rules.report_the_rest(&mut pack.notes);
    Ok(())
}
