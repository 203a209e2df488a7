//! How teams stand to each other.

use serde::{Deserialize, Serialize};

/// How two teams stand to each other. It is the same both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// They hold fire for each other, and win together.
    Ally,
    /// They leave each other alone.
    Neutral,
    /// They fight.
    Hostile,
}

/// How a team stands to the first player's team, or with no player to the first team that spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// That team and its allies.
    Friendly,
    /// Those neutral to it.
    Neutral,
    /// Those hostile to it.
    Hostile,
}
