//! The tables within a weapon that say what it carries besides its own damage.

use serde::{Deserialize, Serialize};

/// Something that a ship suffers for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", schemars(rename = "StatusKind"))]
pub enum Status {
    /// It drifts.
    Unpowered,
    /// It fires nothing.
    GunsDisabled,
    /// Both: it drifts, or on the ground stands still, and fires nothing.
    Stunned,
}

impl Status {
    /// Those of a ship's timers that it runs.
    pub(crate) fn timers(self) -> std::ops::Range<usize> {
        match self {
            Self::Unpowered => 0..1,
            Self::GunsDisabled => 1..2,
            Self::Stunned => 0..2,
        }
    }
}

/// A status that a weapon inflicts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StatusDef {
    /// Which one.
    pub kind: Status,
    /// Seconds.
    pub duration: f64,
    /// Seconds on a player's ship. Default: `duration`.
    #[serde(default)]
    pub player_duration: Option<f64>,
}

/// Another gun's shots, mixed in at random.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MixDef {
    /// The other gun.
    pub weapon: String,
    /// The fraction of shots that are the other gun's, from 0 to 1.
    pub share: f64,
}

/// A spreading wave. It spares ships with components, and its firer's allies unless it is for them alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct WaveDef {
    /// Metres that it spreads to.
    pub radius: f64,
    /// Seconds that it takes.
    pub duration: f64,
    /// Its effects weaken to nothing over the last two thirds of the way. Default: no.
    #[serde(default)]
    pub fades: bool,
}

/// The submunitions that a shot or a missile releases where it ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SplitDef {
    /// The gun or missile that each one is. It gives their flight and effects, but not its cost or its pattern.
    pub weapon: String,
    /// How many there are.
    pub count: u32,
    /// Degrees: the half-angle of the cone that they fill evenly, about the way that it was going or, from a
    /// mine, the way to what set it off. Default: 0.
    #[serde(default)]
    pub spread: f64,
}

/// A mark that a hit leaves on a ship until the ship is repaired. A ship carries one for each team.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LimpetDef {
    /// The fraction of its top speed that the ship loses, from 0 to 1. Its turn rates stay, and infantry and aircraft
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
