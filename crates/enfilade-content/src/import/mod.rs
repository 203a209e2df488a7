//! Other games' files as packs: `rules.ini` of the Tiberian Sun family, and StarLancer's stat tables.
//!
//! An import only writes a pack's text. That is then loaded as any other is, so it can hold nothing that a user could
//! not have typed.

mod duel;
mod fighters;
mod ini;
mod notes;
mod pack;
mod rules;
mod tables;
mod values;

use std::path::Path;

use self::ini::Ini;
use self::pack::Pack;
pub use self::rules::ArmourKinds;
use crate::bytes::{read_bytes, unreadable};
use crate::foreign::{OBJECT_LISTS, has_ending, holds_rules};
use crate::{Problem, Problems, limits};

/// Choices about an import.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// Two ships' keys, in any letter case. The pack is then also a scenario in which they fight.
    pub duel: Option<[String; 2]>,
    /// The columns of `Verses`. Default: those that most of the file's warheads have.
    pub armour_kinds: Option<ArmourKinds>,
    /// Each remark names everything that it is about, and not only the first few.
    pub verbose: bool,
}

/// A pack made from other games' files.
#[derive(Clone, Debug)]
pub struct Imported {
    /// Its TOML.
    pub pack: String,
    /// How many types of each sort it holds, such as `(46, "vehicle")`.
    pub counts: Vec<(usize, &'static str)>,
    /// Two of its ships that would make a fight, if it has any.
    pub rivals: Option<[String; 2]>,
    /// What the files hold and the pack does not, a sentence for each sort of thing.
    pub left_out: Vec<String>,
    /// Each mark that its ships bear in `not_simulated`, with those that bear it.
    pub not_simulated: Vec<String>,
    /// What the files' author would want to know, with one for each sort of thing.
    pub warnings: Problems,
}

impl Imported {
    /// Imports files. A later one overrides those before it.
    pub fn read(paths: &[impl AsRef<Path>], options: &ImportOptions) -> Result<Self, Problems> {
        let mut files = Vec::new();
        let mut room = limits::FILE_SIZE;
        for path in paths.iter().map(AsRef::as_ref) {
            let bytes = read_bytes(path, limits::FILE_SIZE).map_err(|error| unreadable(path, error))?;
            room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_large("the files together are"))?;
            files.push((path, bytes));
        }
        Self::parse(&files, options)
    }

    /// As [`read`](Self::read), from each file's name and bytes. A name that ends in `.bin` is a stat table's,
    /// unless the file holds rules.
    pub fn parse(files: &[(&Path, impl AsRef<[u8]>)], options: &ImportOptions) -> Result<Self, Problems> {
        if files.len() > limits::IMPORTED_FILES {
            return Err(Problem::new(format_args!("an import takes at most {} files", limits::IMPORTED_FILES)).into());
        }
        let (mut inis, mut tables, mut faults) = (Vec::new(), Vec::new(), Problems::default());
        let mut pack = Pack::new(files.iter().map(|(path, _)| *path), options.verbose);
        for (path, bytes) in files.iter().map(|(path, bytes)| (*path, bytes.as_ref())) {
            let read = if has_ending(path, &["bin"]) && !holds_rules(bytes) {
                tables::StatTable::parse(path, bytes).map(|table| tables.push(table))
            } else {
                Ini::parse(path, bytes, &OBJECT_LISTS, &mut pack.notes).map(|ini| inis.push(ini))
            };
            read.unwrap_or_else(|fault| faults.push(fault));
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        if !inis.is_empty() {
            rules::import(&inis, options.armour_kinds, &mut pack)?;
        }
        tables::import(&tables, &mut pack);
        if let Some(names) = &options.duel {
            duel::add(names, &mut pack)?;
        }
        let imported = pack.finish();
        if imported.pack.len() as u64 > limits::FILE_SIZE {
            return Err(too_large("the pack would be").into());
        }
        Ok(imported)
    }
}

fn too_large(subject: &str) -> Problem {
    Problem::new(format_args!("{subject} larger than the limit of {} MiB", limits::FILE_SIZE >> 20))
}
