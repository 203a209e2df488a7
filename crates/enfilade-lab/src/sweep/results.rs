//! A sweep's battles, and the columns that they are stored in.
//!
//! The file is a plain table, with nothing above the header, so every row says which sweep it is of. Its `check` is
//! its hash masked with a digest of its other cells. That shows up any edit, and gives back a hash that a spreadsheet
//! took for a number and rounded.

use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::Shard;
use super::axis::number;
use crate::NotSimulated;
use crate::escapes::escaped;

/// What the `sweep` column starts with. A later format changes it, and goes on reading this one.
pub(super) const FORMAT: &str = "v1-";
/// The columns between the varied keys and the teams, and those after the teams.
pub(super) const OUTCOME: [&str; 5] = ["seed", "winner", "time", "hash", "ticks"];
pub(super) const PLACE: [&str; 6] = ["scenario", "battle", "battles", "shard", "sweep", "check"];
/// The column after the teams, in a sweep that has ships which are not simulated in full.
pub(super) const MARKS: &str = "not_simulated";
pub(super) const WON: &str = "won.";
pub(super) const LEFT: &str = "left.";

/// What every row of one sweep shares. Its names, and those in a [`Row`], have their control characters spelt out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// The scenario's name.
    pub scenario: String,
    /// The keys that are varied.
    pub keys: Vec<String>,
    /// The teams that fight.
    pub teams: Vec<String>,
    /// Battles in the whole sweep.
    pub battles: u64,
    /// A digest of the content, the grid and the seeds.
    pub id: u64,
    /// Some of its ships are not simulated in full, so its rows say which.
    pub has_marks: bool,
}

/// One battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Its place in the whole sweep, from 0. The file counts from 1.
    pub battle: u64,
    /// Of each varied key.
    pub values: Vec<String>,
    /// Its seed.
    pub seed: u64,
    /// As a [`Report`](crate::Report)'s.
    pub winner: Option<String>,
    /// Seconds that it ran for.
    pub time: f64,
    /// Ticks that it ran for.
    pub ticks: u64,
    /// Of its final state.
    pub hash: u64,
    /// For each team, whether it or an ally won.
    pub won: Vec<bool>,
    /// For each team, its ships that are still in the battle.
    pub left: Vec<u64>,
    /// What is not simulated of its ships.
    pub not_simulated: NotSimulated,
}

/// The battles of a sweep, or of one shard of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// What they share.
    pub heading: Heading,
    /// The part of the sweep that they are from.
    pub shard: Shard,
    /// In order.
    pub rows: Vec<Row>,
}

impl Heading {
    pub(super) fn columns(&self) -> Vec<String> {
        let teams = [WON, LEFT].map(|prefix| self.teams.iter().map(move |team| format!("{prefix}{team}")));
        let named = self.keys.iter().cloned().chain(OUTCOME.map(str::to_owned));
        let place = self.has_marks.then_some(MARKS).into_iter().chain(PLACE).map(str::to_owned);
        named.chain(teams.into_iter().flatten()).chain(place).collect()
    }

    /// The cells that a row's `check` covers: those as far as `battles`, but for the hash.
    fn checked(&self, row: &Row) -> Vec<String> {
        let winner = row.winner.clone().unwrap_or_default();
        let outcome = [row.seed.to_string(), winner, row.time.to_string(), row.ticks.to_string()];
        let scores = row.won.iter().map(|&won| u64::from(won)).chain(row.left.iter().copied());
        let marks = self.has_marks.then(|| match &row.not_simulated {
            marks if marks.is_empty() => String::new(),
            marks => escaped(&serde_json::json!(marks).to_string()).into_owned(),
        });
        let place = [self.scenario.clone(), (row.battle + 1).to_string(), self.battles.to_string()];
        let scores = scores.map(|score| score.to_string());
        row.values.iter().cloned().chain(outcome).chain(scores).chain(marks).chain(place).collect()
    }

    pub(super) fn header_line(&self) -> Vec<u8> {
        line(self.columns().iter().map(|column| as_text(column)))
    }

    pub(super) fn line(&self, row: &Row, shard: Shard) -> Vec<u8> {
        // `1/4` would be taken for a date.
        let shard = format!("{} of {}", shard.number, shard.of);
        let (checked, hash) = (self.checked(row), format!("{:016x}", row.hash));
        let mut cells: Vec<_> = checked.iter().map(String::as_str).collect();
        let names = self.keys.iter().chain(&self.teams).map(String::as_str);
        let check = row.hash ^ mask(names, self.keys.len(), &cells, self.id);
        cells.insert(self.keys.len() + HASH, &hash);
        line(cells.into_iter().map(as_text).chain([
            shard,
            format!("{FORMAT}{:016x}", self.id),
            format!("c{check:016x}"),
        ]))
    }
}

/// The place of `hash` in [`OUTCOME`].
const HASH: usize = 3;

/// What a row's hash is masked with, from the keys' and teams' names and the row's checked cells. It leaves out the
/// shard, which a merge changes.
pub(super) fn mask<'a>(names: impl Iterator<Item = &'a str>, keys: usize, cells: &[&'a str], id: u64) -> u64 {
    let (before, after) = cells.split_at(keys + HASH);
    let texts: Vec<_> = names.chain(before.iter().copied()).chain([""]).chain(after.iter().copied()).collect();
    xxh3_64(texts.join("\0").as_bytes()) ^ id
}

/// How a battle's row starts, as far as is known before it is fought.
pub(super) fn lead(values: &[String], seed: u64) -> Vec<u8> {
    let mut lead = line(values.iter().map(|value| as_text(value)).chain([seed.to_string(), String::new()]));
    lead.pop();
    lead
}

fn line(cells: impl Iterator<Item = String>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok()).expect("memory can be written to")
}

/// A leading `'` keeps a spreadsheet from running a name as a formula.
fn as_text(cell: &str) -> String {
    let is_live = cell.starts_with('\'') || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_live && number(cell).is_none() { format!("'{cell}") } else { cell.to_owned() }
}

/// Undoes [`as_text`].
pub(super) fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

impl Results {
    /// Writes them as CSV.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(&self.heading.header_line())?;
        self.rows.iter().try_for_each(|row| out.write_all(&self.heading.line(row, self.shard)))
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("memory can be written to");
        bytes
    }
}
