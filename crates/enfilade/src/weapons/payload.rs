//! The tables within a weapon that say what it carries besides its own damage.

use serde::{Deserialize, Serialize};

/// The submunitions that a shot or a missile releases where it ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SplitDef {
    /// The gun or missile that each one is. It gives their flight and effects, but not its cost or its pattern.
    pub weapon: String,
    /// How many there are.
    pub count: u32,
    /// Degrees: the half-angle of the cone that they fill evenly, about the way that it was going. Default: 0.
    #[serde(default)]
    pub spread: f64,
}

/// A mark that a hit leaves on a ship until the ship is repaired. A ship carries one for each team.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LimpetDef {
    /// The share of its top speed that the ship loses, from 0 to 1. Its turn rates stay, and infantry and aircraft
    /// lose nothing. Default: 0.
    pub slow: f64,
    /// The firer leaves the world, as no one's kill, once it has marked a ship. Default: yes.
    pub removes_firer: bool,
}

impl Default for LimpetDef {
    fn default() -> Self {
        Self { slow: 0.0, removes_firer: true }
    }
}
