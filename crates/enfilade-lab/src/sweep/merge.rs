//! Joins shards into what one run would have written.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Heading, Results, Row, Shard, reading};
use crate::figures::{count, counted};
use crate::{Error, FileKind, OutputFile};

/// Faults of one sort that are named before the rest are only counted.
const NAMED: usize = 20;

impl Heading {
    /// How it differs from another, for a message.
    pub(super) fn difference(&self, other: &Self) -> String {
        let keys = |heading: &Self| if heading.keys.is_empty() { "nothing".into() } else { heading.keys.join(", ") };
        if self.scenario != other.scenario {
            format!("its scenario is \"{}\", not \"{}\"", self.scenario, other.scenario)
        } else if self.keys != other.keys {
            format!("it varies {}, not {}", keys(self), keys(other))
        } else if self.battles != other.battles {
            format!("its values and seeds come to {}, not {}", counted(self.battles as usize, "battle"), other.battles)
        } else {
            "the content, the options, the values, the seeds or the version of Enfilade were different".to_owned()
        }
    }
}

/// Reads the files of a sweep's shards, in any order, or the one file of a whole sweep.
///
/// It fails with every file that is unreadable or mismatched, or else every shard that is doubled, missing or unfinished.
pub fn merge(files: &[PathBuf]) -> Result<Results, Error> {
    join(files.iter().map(|path| (&**path, reading::read(path))))
}

/// As [`merge`], from each file's name and bytes.
pub fn merge_bytes(files: &[(&Path, &[u8])]) -> Result<Results, Error> {
    join(files.iter().map(|&(path, bytes)| (path, reading::read_from(bytes))))
}

fn join<'a>(files: impl Iterator<Item = (&'a Path, Result<reading::Stored, String>)>) -> Result<Results, Error> {
    let (mut faults, mut first) = (Vec::new(), None::<(&Path, Heading, u64)>);
    let mut shards: BTreeMap<Shard, Vec<(&Path, Row)>> = BTreeMap::new();
    for (path, stored) in files {
        let name = path.display();
        let Ok(stored) = stored.map_err(|cause| faults.push(format!("{name} {cause}"))) else { continue };
        let Some((heading, (shard, _))) = stored.heading.zip(stored.rows.first()) else { continue };
        let (model, wanted, of) = first.get_or_insert_with(|| (path, heading.clone(), shard.of));
        let mismatch = format!("mismatched: {name} does not belong with {}", model.display());
        if heading != *wanted {
            faults.push(format!("{mismatch}: {}", heading.difference(wanted)));
        } else if let Some((shard, _)) = stored.rows.iter().find(|(shard, _)| shard.of != *of) {
            faults.push(format!("{mismatch}: it is shard {shard}, of a split into {} and not {of}", shard.of));
        } else {
            stored.rows.into_iter().for_each(|(shard, row)| shards.entry(shard).or_default().push((path, row)));
        }
    }
    let Some((_, heading, of)) = first else {
        faults.extend(faults.is_empty().then(|| "the files hold no battles".to_owned()));
        return Err(Error::Refused(faults));
    };
    let mut rows = Vec::new();
    let mut gaps = (1..=of).filter_map(|number| {
        let shard = Shard { number, of };
        let mut found = shards.remove(&shard).unwrap_or_default();
        found.sort_by_key(|(_, row)| row.battle);
        let fault = shard_fault(shard, shard.battles(heading.battles).count(), &found);
        rows.extend(found.into_iter().map(|(_, row)| row));
        fault
    });
    faults.extend(gaps.by_ref().take(NAMED));
    faults.extend(Some(gaps.count()).filter(|more| *more > 0).map(|more| format!("and {} more shards", count(more))));
    if faults.is_empty() { Ok(Results { heading, shard: Shard::WHOLE, rows }) } else { Err(Error::Refused(faults)) }
}

fn shard_fault(shard: Shard, battles: usize, found: &[(&Path, Row)]) -> Option<String> {
    if let Some([(one, row), (other, _)]) = found.array_windows().find(|[(_, a), (_, b)]| a.battle == b.battle) {
        let (one, other, battle) = (one.display(), other.display(), row.battle + 1);
        return Some(format!("doubled: shard {shard} has battle {battle} in {one}, and again in {other}"));
    }
    match found {
        _ if found.len() == battles => None,
        [] => Some(format!("missing: shard {shard} is in none of the files")),
        [(path, _), ..] => Some(format!(
            "unfinished: shard {shard} in {} is missing {} of its {}; run it again to resume it",
            path.display(),
            count(battles - found.len()),
            counted(battles, "battle")
        )),
    }
}

impl Results {
    /// Saves them as CSV, whole or not at all. It replaces only a file that holds nothing but some of the same battles.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        self.save_beside(path, &[])
    }

    /// As [`save`](Self::save), but not over any of `inputs`.
    pub fn save_beside(&self, path: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
        let (heading, battles) = (self.heading.clone(), self.shard.battles(self.heading.battles));
        let found = path.is_file().then(|| reading::read(path).ok()).flatten();
        let torn = found.filter(|stored| self.has_torn_row(stored)).map(|stored| stored.tail);
        let is_part = move |stored: reading::Stored| {
            (stored.tail.is_empty() || torn.as_ref() == Some(&stored.tail))
                && stored.is_only_of(&heading).is_ok()
                && stored.rows.iter().all(|(_, row)| battles.contains(&row.battle))
        };
        let kind = FileKind::new("this sweep's rows", move |path| Ok(reading::read(path).is_ok_and(&is_part)));
        let mut file = OutputFile::of_kind(kind, path, inputs).map_err(Error::writing(path))?;
        self.write(&mut file).and_then(|()| file.finish()).map_err(Error::writing(path))
    }

    /// Whether a file's tail is the start of one of these rows which it lacks.
    fn has_torn_row(&self, stored: &reading::Stored) -> bool {
        let shard = stored.rows.first().map_or(self.shard, |(shard, _)| *shard);
        let held: BTreeSet<_> = stored.rows.iter().map(|(_, row)| row.battle).collect();
        let mut missing = self.rows.iter().filter(|row| !held.contains(&row.battle));
        !stored.tail.is_empty() && missing.any(|row| self.heading.line(row, shard).starts_with(&stored.tail))
    }
}
