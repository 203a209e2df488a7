//! Which types there are. An id matches in any case, and its first spelling is the one whose section is read.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{OBJECT_LISTS, Rules};
use crate::import::ini::{Entry, Ini, Section};
use crate::import::notes::Notes;
use crate::{Problem, limits};

pub(super) const OTHER_LISTS: [&str; 3] = ["Weapons", "WeaponTypes", "Warheads"];

/// The keys of an object that name weapons. All but the first three are Red Alert 2's.
pub(super) const WEAPON_KEYS: [&str; 7] =
    ["Primary", "Secondary", "Elite", "ElitePrimary", "EliteSecondary", "Weapon1", "Weapon2"];

const NO_SECTION: &str = "these have no section, so all their keys are the defaults";

/// Whether an id names no type.
pub(super) fn is_none(id: &str) -> bool {
    ["none", "<none>"].iter().any(|none| id.eq_ignore_ascii_case(none))
}

/// The types of one sort, each with the line that first named it.
#[derive(Default)]
pub(super) struct Ids<'a>(IndexMap<String, Entry<'a>, FxBuildHasher>);

impl<'a> Ids<'a> {
    fn add(&mut self, entries: impl IntoIterator<Item = Entry<'a>>) {
        for entry in entries {
            if !is_none(entry.text) {
                self.0.entry(entry.text.to_ascii_lowercase()).or_insert(entry);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry<'a>> {
        self.0.values().copied()
    }

    /// The index of the type that a section's key names.
    pub fn named_by(&self, section: &Section, key: &str) -> Option<usize> {
        self.0.get_index_of(&section.get(key)?.text.to_ascii_lowercase())
    }

    /// What these keys name, in the sections of these types.
    fn references(&self, files: &'a [Ini], keys: &[&str]) -> Vec<Entry<'a>> {
        let sections = self.iter().map(|id| Section::new(files, id.text));
        sections.flat_map(|section| keys.iter().filter_map(move |key| section.get(key))).collect()
    }
}

#[derive(Default)]
pub(super) struct Chain<'a> {
    /// As [`OBJECT_LISTS`].
    pub objects: [Ids<'a>; 4],
    pub weapons: Ids<'a>,
    pub projectiles: Ids<'a>,
    pub warheads: Ids<'a>,
}

impl<'a> Chain<'a> {
    /// Each file's lists add to those before it, whatever their keys.
    pub fn follow(all: &'a [Ini]) -> Result<Self, Problem> {
        let mut chain = Self::default();
        for (index, file) in all.iter().enumerate() {
            let files = &all[..=index];
            let [weapons, more_weapons, warheads] = OTHER_LISTS.map(|list| file.entries(list));
            chain.weapons.add(weapons.into_iter().chain(more_weapons));
            chain.warheads.add(warheads);
            for (objects, list) in chain.objects.iter_mut().zip(OBJECT_LISTS) {
                objects.add(file.entries(list));
            }
            chain.check_size()?;
            for objects in &chain.objects {
                chain.weapons.add(objects.references(files, &WEAPON_KEYS));
            }
            chain.add_warheads_and_projectiles(files);
            chain.weapons.add(chain.projectiles.references(files, &["AirburstWeapon"]));
            chain.add_warheads_and_projectiles(files);
            chain.check_size()?;
        }
        Ok(chain)
    }

    fn add_warheads_and_projectiles(&mut self, files: &'a [Ini]) {
        self.projectiles.add(self.weapons.references(files, &["Projectile"]));
        self.warheads.add(self.weapons.references(files, &["Warhead"]));
    }

    fn check_size(&self) -> Result<(), Problem> {
        let sorts = self.objects.iter().chain([&self.weapons, &self.projectiles, &self.warheads]);
        if sorts.map(|ids| ids.0.len()).sum::<usize>() > limits::IMPORTED_TYPES {
            return Err(Problem::new(format_args!("the rules name more than {} types", limits::IMPORTED_TYPES)));
        }
        Ok(())
    }
}

impl<'a> Rules<'a> {
    /// As `open`, for the type that a line names.
    pub(super) fn open_type(&mut self, id: Entry<'a>, noun: &str, known: &[&str], notes: &mut Notes) -> Section<'a> {
        let section = self.open(id.text, known, notes);
        if section.is_missing() {
            let hint = self.misspelling_of(id.text).map(|other| format!(" ([{other}] is spelt otherwise)"));
            notes.add(NO_SECTION, format_args!("{noun} {}{}", id.text, hint.unwrap_or_default()), Some(id.place()));
        }
        section
    }
}
