//! How well a pilot fights.

use serde::{Deserialize, Serialize};

/// How well a ship fights under orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[doc(alias("AI"))]
pub enum Skill {
    /// Turns gently, and sprays short bursts.
    Rookie,
    /// The default.
    #[default]
    Regular,
    /// Turns as hard as the ship can, fires long and close, and is quick with missiles and countermeasures.
    Ace,
}

/// Times are in seconds.
pub(crate) struct SkillStats {
    pub burst: f64,
    pub pause: f64,
    pub missile_wait: (f64, f64),
    pub countermeasure_wait: (f64, f64),
    /// How far off its line, in the target's radii, the aim point may be.
    pub fire_spread: f64,
    /// The most stick that it uses.
    pub turn_limit: f64,
    /// Added to a missile's chance of being decoyed.
    pub decoy_bonus: f64,
}

impl Skill {
    pub(crate) fn stats(self) -> &'static SkillStats {
        match self {
            Self::Rookie => &SkillStats {
                burst: 0.1,
                pause: 0.4,
                missile_wait: (8.0, 16.0),
                countermeasure_wait: (4.0, 8.0),
                fire_spread: 5.0,
                turn_limit: 0.6,
                decoy_bonus: 0.0,
            },
            Self::Regular => &SkillStats {
                burst: 0.3,
                pause: 0.5,
                missile_wait: (4.0, 8.0),
                countermeasure_wait: (3.0, 6.0),
                fire_spread: 3.0,
                turn_limit: 0.8,
                decoy_bonus: 0.0,
            },
            Self::Ace => &SkillStats {
                burst: 1.0,
                pause: 1.0,
                missile_wait: (2.0, 4.0),
                countermeasure_wait: (0.5, 1.0),
                fire_spread: 1.5,
                turn_limit: 1.0,
                decoy_bonus: 0.5,
            },
        }
    }
}
