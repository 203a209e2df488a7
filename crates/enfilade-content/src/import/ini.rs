//! The game's dialect of INI, and the stack of files in which each overrides those before it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use configparser::ini::IniDefault;
use indexmap::IndexMap;

use super::notes::Notes;
use super::values;
use crate::document::{Place, Source};
use crate::{Problem, decode_text};

const LOST_ID: &str = "a later line of a type list has the same key, which loses these ids";
const MISREAD: &str = "these values are not read as they look";
const WRONG_CASE: &str = "keys are case-sensitive, so the game ignores these";

type Keys = IndexMap<String, Option<String>>;

/// One file. Each value is held as `OFFSET VALUE`, since `configparser` keeps no places.
pub(super) struct Ini {
    pub source: Arc<Source>,
    sections: IndexMap<String, Keys>,
    /// The sections' names by their plain form. It is made for the first id that has no section.
    spellings: OnceCell<BTreeMap<String, String>>,
}

fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter <= ' ' || letter.is_whitespace())
}

fn plain(name: &str) -> String {
    trim(name.trim_matches('"')).to_ascii_lowercase()
}

impl Ini {
    /// `lists` names the sections in which a repeated key is worth a warning.
    pub fn parse(path: &Path, bytes: &[u8], lists: &[&str], notes: &mut Notes) -> Result<Self, Problem> {
        let text = decode_text(bytes);
        // The game drops every CR, which would make one line of a file that has no other line ends.
        let line_end = if text.trim_end().contains('\n') { "" } else { "\n" };
        let source = Source::of_file(&text.replace('\r', line_end), path);
        let refuse = |cause: &str| Problem::new(format_args!("cannot import {}: {cause}", source.name()));
        if text.trim_end_matches('\0').matches('\0').count() > text.len() / 8 {
            return Err(refuse("it is not text").cured_by("save it as UTF-8; a stat table's name ends in .bin"));
        }
        let mut dialect = IniDefault::default();
        (dialect.case_sensitive, dialect.multiline, dialect.enable_inline_comments) = (true, false, false);
        (dialect.comment_symbols, dialect.delimiters, dialect.default_section) = (vec![';'], vec!['='], "]".to_owned());
        let lines = filter(&source, lists, notes);
        let sections = configparser::ini::Ini::new_from_defaults(dialect).read(lines);
        Ok(Self { sections: sections.map_err(|cause| refuse(&cause))?, source, spellings: OnceCell::new() })
    }

    /// The names of the sections that assign anything.
    pub fn section_names(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().filter(|(_, keys)| !keys.is_empty()).map(|(name, _)| name.as_str())
    }

    /// A section that would be this one but for letter case or spaces.
    pub fn misspelling_of(&self, name: &str) -> Option<&str> {
        let spellings = || self.section_names().map(|name| (plain(name), name.trim_matches('"').to_owned())).collect();
        self.spellings.get_or_init(spellings).get(&plain(name)).map(String::as_str).filter(|found| *found != name)
    }

    /// A section's assignments, in the order of their lines.
    pub fn entries(&self, section: &str) -> Vec<Entry<'_>> {
        let keys = self.sections.get(section).into_iter().flatten();
        let mut entries: Vec<_> = keys.filter_map(|(key, value)| self.entry(key, value)).collect();
        entries.sort_by_key(|entry| entry.offset);
        entries
    }

    fn entry<'a>(&'a self, key: &'a str, value: &'a Option<String>) -> Option<Entry<'a>> {
        let (offset, text) = value.as_ref()?.split_once(' ')?;
        Some(Entry { key, text, source: &self.source, offset: offset.parse().ok()? })
    }
}

/// Keeps only the headers and assignments that the game sees, since `configparser` would fail on some other lines.
fn filter(source: &Arc<Source>, lists: &[&str], notes: &mut Notes) -> String {
    let mut kept = String::with_capacity(source.text().len());
    let (mut offset, mut list, mut listed) = (0, None, BTreeMap::new());
    for whole in source.text().split_inclusive('\n') {
        let (line, start) = (trim(whole), offset);
        offset += whole.len();
        if let Some(header) = line.strip_prefix('[') {
            let Some((name, _)) = header.split_once(']') else { continue };
            // The game keeps the spaces round a name, and `configparser` would not.
            let quote = if trim(name) == name { "" } else { "\"" };
            kept.extend(["[", quote, name, quote, "]\n"]);
            list = lists.contains(&name).then_some(name);
            continue;
        }
        let assignment = line.split_once(';').map_or(line, |(assignment, _)| assignment).split_once('=');
        let Some((key, text)) = assignment.map(|(key, text)| (trim(key), trim(text))) else { continue };
        if key.is_empty() || text.is_empty() || kept.is_empty() {
            continue;
        }
        let _ = writeln!(kept, "{key}={start} {text}");
        let entry = Entry { key, text, source, offset: start };
        if let Some(lost) = list.and_then(|list| listed.insert((list, key), entry)).filter(|old| old.text != text) {
            notes.add(LOST_ID, lost.text, Some(lost.place()));
        }
    }
    kept
}

/// One assignment.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub key: &'a str,
    pub text: &'a str,
    source: &'a Arc<Source>,
    offset: usize,
}

impl Entry<'_> {
    pub fn place(&self) -> Place {
        Place::new(self.source, self.offset..self.source.text().len())
    }
}

/// A section, as a stack of files gives it.
pub(super) struct Section<'a> {
    pub name: &'a str,
    /// The latest first.
    layers: Vec<(&'a Ini, &'a Keys)>,
}

impl<'a> Section<'a> {
    pub fn new(files: &'a [Ini], name: &'a str) -> Self {
        let layers = files.iter().rev().filter_map(|file| Some((file, file.sections.get(name)?)));
        Self { name, layers: layers.filter(|(_, keys)| !keys.is_empty()).collect() }
    }

    pub fn is_missing(&self) -> bool {
        self.layers.is_empty()
    }

    /// A key's value in each file that gives one, the latest first.
    pub fn versions(&self, key: &str) -> impl DoubleEndedIterator<Item = Entry<'a>> {
        self.layers.iter().filter_map(move |(file, keys)| {
            let (key, value) = keys.get_key_value(key)?;
            file.entry(key, value)
        })
    }

    pub fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.versions(key).next()
    }

    /// Passes on each key that is none of `known`, and warns of those that differ from one only in case.
    pub fn sift(&self, known: &[&str], notes: &mut Notes, mut unread: impl FnMut(&'a str)) {
        for (file, keys) in &self.layers {
            for (key, value) in *keys {
                match known.iter().find(|known| known.eq_ignore_ascii_case(key)) {
                    None => unread(key),
                    Some(right) if right == key => {}
                    Some(right) => {
                        let Some(entry) = file.entry(key, value) else { continue };
                        let wrong = format_args!("[{}] {key}={:.20} (write {right})", self.name, entry.text);
                        notes.add(WRONG_CASE, wrong, Some(entry.place()));
                    }
                }
            }
        }
    }

    fn misread(&self, entry: Entry, reading: impl std::fmt::Display, notes: &mut Notes) {
        let value = format_args!("[{}] {}={:.20} is {reading}", self.name, entry.key, entry.text);
        notes.add(MISREAD, value, Some(entry.place()));
    }

    /// Each file's value, the latest first.
    pub fn integers(&self, key: &str, notes: &mut Notes) -> impl Iterator<Item = i32> {
        self.versions(key).map(|entry| {
            let number = values::integer(entry.text);
            let is_hexadecimal = entry.text.starts_with('$') || entry.text.ends_with(['h', 'H']) && number != 0;
            if !is_hexadecimal && entry.text.parse() != Ok(f64::from(number)) {
                self.misread(entry, number, notes);
            }
            number
        })
    }

    pub fn integer(&self, key: &str, notes: &mut Notes) -> Option<i32> {
        self.integers(key, notes).next()
    }

    /// Each file's value, the latest first. One that is no number leaves the earlier value.
    pub fn decimals(&self, key: &str, notes: &mut Notes) -> impl Iterator<Item = f64> {
        self.versions(key).filter_map(|entry| {
            let number = values::decimal(entry.text);
            match number {
                None => self.misread(entry, "ignored", notes),
                Some(_) if entry.text.trim_end_matches('%').parse::<f64>().is_ok() => {}
                Some(number) => self.misread(entry, number as f32, notes),
            }
            number
        })
    }

    pub fn decimal(&self, key: &str, notes: &mut Notes) -> Option<f64> {
        self.decimals(key, notes).next()
    }

    /// One that is neither yes nor no leaves the earlier value.
    pub fn switch(&self, key: &str, notes: &mut Notes) -> Option<bool> {
        self.versions(key).find_map(|entry| {
            let on = values::switch(entry.text);
            if on.is_none() {
                self.misread(entry, "ignored", notes);
            }
            on
        })
    }

    pub fn is_on(&self, key: &str, notes: &mut Notes) -> bool {
        self.switch(key, notes).unwrap_or(false)
    }
}
