//! A sweep's battles, and the columns that they are stored in.
//!
//! The file is a plain table, with nothing above the header, so every row says which sweep it is of. Its `check` is
//! its hash masked with a digest of its other cells. That shows up any edit, and gives back a hash that a spreadsheet
//! took for a number and rounded.

use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::Shard;
use super::axis::number;

/// What the `sweep` column starts with. A later format changes it, and goes on reading this one.
pub(super) const FORMAT: &str = "v1-";
/// The columns between the varied keys and the teams, and those after the teams.
pub(super) const OUTCOME: [&str; 5] = ["seed", "winner", "time", "hash", "ticks"];
pub(super) const PLACE: [&str; 6] = ["scenario", "battle", "battles", "shard", "sweep", "check"];
pub(super) const WON: &str = "won.";
pub(super) const LEFT: &str = "left.";

/// What every row of one sweep shares.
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
        named.chain(teams.into_iter().flatten()).chain(PLACE.map(str::to_owned)).collect()
    }

    /// A row's cells as far as `battles`, with this for its hash.
    fn cells(&self, row: &Row, hash: String) -> Vec<String> {
        let winner = row.winner.clone().unwrap_or_default();
        let outcome = [row.seed.to_string(), winner, row.time.to_string(), hash, row.ticks.to_string()];
        let scores = row.won.iter().map(|&won| u64::from(won)).chain(row.left.iter().copied());
        let place = [self.scenario.clone(), (row.battle + 1).to_string(), self.battles.to_string()];
        row.values.iter().cloned().chain(outcome).chain(scores.map(|score| score.to_string())).chain(place).collect()
    }

    /// What a row's hash is masked with. It leaves out the shard, which a merge changes.
    pub(super) fn mask(&self, row: &Row) -> u64 {
        let texts = [&self.keys[..], &self.teams, &self.cells(row, String::new())].concat();
        xxh3_64(texts.join("\0").as_bytes()) ^ self.id
    }

    pub(super) fn header_line(&self) -> Vec<u8> {
        line(self.columns().iter().map(|column| as_text(column)))
    }

    pub(super) fn line(&self, row: &Row, shard: Shard) -> Vec<u8> {
        // `1/4` would be taken for a date.
        let shard = format!("{} of {}", shard.number, shard.of);
        let marks = [shard, format!("{FORMAT}{:016x}", self.id), format!("c{:016x}", row.hash ^ self.mask(row))];
        line(self.cells(row, format!("{:016x}", row.hash)).iter().map(|cell| as_text(cell)).chain(marks))
    }
}

fn line(cells: impl Iterator<Item = String>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok()).expect("memory can be written to")
}

/// A leading `'` keeps a spreadsheet from running a name as a formula.
fn as_text(cell: &str) -> String {
    let is_live = cell.starts_with(['\'', '\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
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
}
