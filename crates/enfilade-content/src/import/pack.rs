//! Writes a pack that a person can read, and that is sure to load.

use std::fmt::{self, Display, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use enfilade::{ShipTypeId, WeaponId};
use rustc_hash::FxHashSet;

use super::Imported;
use super::fighters::{self, Fighter};
use super::notes::Notes;
use crate::packs::Section;
use crate::{Content, printable};

const RENAMED: &str = "another type has the same id, so these are renamed";
const CLAMPED: &str = "these figures are out of the engine's range, and are brought into it";

pub(super) struct Pack {
    /// The keys that must come before the first table.
    pub heading: String,
    pub tables: String,
    pub notes: Notes,
    pub fighters: Vec<Fighter>,
    pub counts: Vec<(usize, &'static str)>,
    keys: FxHashSet<(&'static str, String)>,
}

impl Pack {
    pub fn new<'a>(files: impl Iterator<Item = &'a Path>, verbose: bool) -> Self {
        let names: Vec<_> = files.map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
        let sources = printable(&names.join(", "));
        Self {
            heading: format!("# Imported from {sources}. Figures are in metres, seconds and degrees.\nformat = 1\n"),
            tables: String::new(),
            notes: Notes::new(verbose),
            fighters: Vec::new(),
            counts: Vec::new(),
            keys: FxHashSet::default(),
        }
    }

    /// Reserves a type's key. It is the id, unless that is taken. A stock type's is, since others are built on that.
    pub fn claim(&mut self, section: Section, id: &str, suffix: impl Display) -> String {
        let (mut key, stock) = (id.to_owned(), Content::stock().catalog);
        let is_stock = |key: &str| match section {
            Section::Ships => stock.ship(ShipTypeId::of(key)).is_some(),
            _ => stock.weapon(WeaponId::of(key)).is_some(),
        };
        while is_stock(&key) || !self.keys.insert((section.key(), key.clone())) {
            key = format!("{key}_{suffix}");
        }
        if key != id {
            self.notes.add(RENAMED, &key, None);
        }
        key
    }

    pub fn comment(&mut self, text: impl Display) {
        let _ = writeln!(self.tables, "\n# {text}");
    }

    pub fn table<'a>(&'a mut self, section: Section, key: &'a str) -> Table<'a> {
        let is_bare = key.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"_-".contains(&letter));
        let _ = if is_bare {
            writeln!(self.tables, "\n[{}.{key}]", section.key())
        } else {
            writeln!(self.tables, "\n[{}.{}]", section.key(), Text(key))
        };
        Table { pack: self, key }
    }

    pub fn finish(mut self) -> Imported {
        self.counts.retain(|&(count, _)| count > 0);
        Imported {
            pack: self.heading + &self.tables,
            counts: self.counts,
            rivals: fighters::rivals(&self.fighters),
            warnings: self.notes.warnings(),
            not_simulated: self.notes.not_simulated(),
            left_out: self.notes.left_out,
        }
    }
}

/// The type that is being written.
pub(super) struct Table<'a> {
    pub pack: &'a mut Pack,
    pub key: &'a str,
}

impl Table<'_> {
    pub fn put(&mut self, field: &str, value: impl Display) -> &mut Self {
        let _ = writeln!(self.pack.tables, "{field} = {value}");
        self
    }

    pub fn text(&mut self, field: &str, text: &str) -> &mut Self {
        self.put(field, Text(text))
    }

    /// Writes a switch that is off by default, if it is on.
    pub fn flag(&mut self, field: &str, on: bool) -> &mut Self {
        if on { self.put(field, true) } else { self }
    }

    pub fn figure(&mut self, field: &str, value: f64, range: RangeInclusive<f64>) -> &mut Self {
        let figure = self.within(field, value, range);
        self.put(field, figure)
    }

    pub fn within(&mut self, field: &str, value: f64, range: RangeInclusive<f64>) -> Figure {
        if !range.contains(&value) {
            self.pack.notes.add(CLAMPED, format_args!("{}.{field}", self.key), None);
        }
        Figure(value.max(*range.start()).min(*range.end()))
    }

    /// Marks a ship or a weapon, if there is anything to say, and returns the marks.
    pub fn not_simulated(&mut self, marks: impl Iterator<Item = impl Display>) -> Vec<String> {
        let marks: Vec<_> = marks.map(|mark| mark.to_string()).collect();
        if !marks.is_empty() {
            let quoted: Vec<_> = marks.iter().map(|mark| Text(mark).to_string()).collect();
            self.put("not_simulated", format_args!("[{}]", quoted.join(", ")));
        }
        marks
    }

    /// Ends the last line with a comment.
    pub fn from(&mut self, origin: impl Display) -> &mut Self {
        self.pack.tables.pop();
        let _ = writeln!(self.pack.tables, " # {origin}");
        self
    }
}

/// Text as TOML quotes it.
pub(super) struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        toml_writer::TomlWrite::value(f, toml_writer::TomlStringBuilder::new(self.0).as_basic())
    }
}

/// A number to the precision of the games' own, so that a third is not sixteen digits long.
pub(super) struct Figure(pub f64);

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            large if large.abs() >= 1e15 => write!(f, "{large:e}"),
            whole if whole.fract() == 0.0 => write!(f, "{}", whole as i64),
            other => write!(f, "{}", other as f32),
        }
    }
}
