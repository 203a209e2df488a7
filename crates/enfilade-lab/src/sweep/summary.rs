//! Win rates at each point of a sweep.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Results, Row, Shard};
use crate::{NotSimulated, Rate};

/// Win rates at each point of a sweep. As JSON it is what `enfilade sweep --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The scenario's name.
    pub scenario: String,
    /// The keys that were varied.
    pub keys: Vec<String>,
    /// The teams that fought.
    pub teams: Vec<String>,
    /// Battles counted here.
    pub battles: u64,
    /// Which part of the sweep they are, as `I/N`, unless they are all of it.
    pub shard: Option<String>,
    /// What a reader should know before trusting the rates.
    pub notes: Vec<String>,
    /// What is not simulated of the ships that took part. JSON leaves it out if it is empty.
    #[serde(skip_serializing_if = "NotSimulated::is_empty")]
    pub not_simulated: NotSimulated,
    /// In the grid's order.
    pub points: Vec<Point>,
}

/// The battles at one point of the grid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// Of each varied key.
    pub values: Vec<String>,
    /// For each team.
    pub teams: Vec<TeamScore>,
    /// Battles that nobody won.
    pub draws: Rate,
    /// The mean length of a battle, in seconds.
    pub time: f64,
}

/// How one team did at one point.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TeamScore {
    /// Battles that it or an ally won, of all that were fought.
    pub wins: Rate,
    /// The mean number of its ships that were left.
    pub left: f64,
    /// The first seed that it won with.
    pub winning_seed: Option<u64>,
}

impl Summary {
    /// Sums up some results.
    pub fn of(results: &Results) -> Self {
        let Results { heading, shard, rows } = results;
        let points = rows.chunk_by(|a, b| a.values == b.values).map(|rows| Point::of(rows, heading.teams.len()));
        let idle = (0..heading.keys.len()).filter(|&key| changes_nothing(rows, key));
        let note = |key: usize| {
            format!("`{}` made no difference to any battle: is it a key of something that fights?", heading.keys[key])
        };
        let mut not_simulated = NotSimulated::default();
        rows.iter().for_each(|row| not_simulated.add(&row.not_simulated));
        Self {
            not_simulated,
            scenario: heading.scenario.clone(),
            keys: heading.keys.clone(),
            teams: heading.teams.clone(),
            battles: rows.len() as u64,
            shard: (*shard != Shard::WHOLE).then(|| shard.to_string()),
            notes: idle.map(note).collect(),
            points: points.collect(),
        }
    }
}

/// Whether battles that differ only in this key all ended in the same state, and there were such battles.
fn changes_nothing(rows: &[Row], key: usize) -> bool {
    let mut hashes = FxHashMap::default();
    let rest = |row| -> (u64, &[String], &[String]) {
        let Row { seed, values, .. }: &Row = row;
        (*seed, &values[..key], &values[key + 1..])
    };
    rows.iter().all(|row| *hashes.entry(rest(row)).or_insert(row.hash) == row.hash) && hashes.len() < rows.len()
}

impl Point {
    fn of(rows: &[Row], teams: usize) -> Self {
        let rate = |is: &dyn Fn(&Row) -> bool| Rate {
            count: rows.iter().filter(|row| is(row)).count() as u64,
            of: rows.len() as u64,
        };
        let mean = |of: &dyn Fn(&Row) -> f64| rows.iter().map(of).sum::<f64>() / rows.len() as f64;
        let score = |team: usize| TeamScore {
            wins: rate(&|row| row.won[team]),
            left: mean(&|row| row.left[team] as f64),
            winning_seed: rows.iter().find(|row| row.won[team]).map(|row| row.seed),
        };
        Self {
            values: rows[0].values.clone(),
            teams: (0..teams).map(score).collect(),
            draws: rate(&|row| row.winner.is_none()),
            time: mean(&|row| row.time),
        }
    }
}
