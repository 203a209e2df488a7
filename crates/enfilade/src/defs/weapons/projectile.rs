//! A projectile as a designer writes it.

use serde::{Deserialize, Serialize};

use crate::base::ACCELERATION;

/// Metres a second squared.
pub(crate) const DEFAULT_GRAVITY: f64 = 67.5;

/// How a weapon of the kind `projectile` flies, in metres and seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ProjectileDef {
    /// Above 0 it homes, and steers by this many 256ths of a circle each 15th of a second. At 0 it falls under gravity,
    /// with a speed worked out from `range`. Below 0 it falls, and keeps the weapon's `speed`. Default: 0.
    pub rot: i32,
    /// It does not fly, but strikes its target at once. Default: no.
    pub instant: bool,
    /// Metres within which it is not fired. Default: 0.
    pub minimum_range: f64,
    /// It is fired at what is in the air. Default: no.
    pub anti_air: bool,
    /// It is fired at what is on the ground. Default: yes.
    pub anti_ground: bool,
    /// Blasts where it ends. Each after the first has the full effects, 25.6 to 51.2 m away at random. Default: 1.
    pub cluster: u32,

    /// Homing: metres a second that it gains each second. Default: 67.5.
    pub acceleration: f64,
    /// Homing: each second its `rot` swings up by twice this fraction of itself, and back. Default: 0.25.
    pub weave: f64,
    /// Homing: seconds before its fuse can trip. Default: 0.
    pub arming_time: f64,
    /// Homing: metres of flight after which it detonates. Default: no limit.
    pub fuel_range: Option<f64>,
    /// Homing: it cruises 104 m over the ground, and dives from twice as far. Default: no.
    pub very_high: bool,
    /// Homing: it cruises 104 m over the ground, and detonates over its target without diving. Default: no.
    pub airburst: bool,

    /// Unguided: metres a second squared, in a world that has no gravity of its own. Default: 67.5.
    pub gravity: f64,
    /// Unguided: it feels half the gravity. Default: no.
    pub floater: bool,
    /// Unguided: it is thrown on an arc that comes down on its target. Otherwise it leaves level. Default: no.
    pub arcing: bool,
    /// Unguided: of the two arcs, it takes the high one. Default: no.
    pub lobber: bool,
    /// Unguided: it bounces off the ground twice before it detonates there. Default: no.
    pub bouncy: bool,
}

impl Default for ProjectileDef {
    fn default() -> Self {
        Self {
            rot: 0,
            instant: false,
            minimum_range: 0.0,
            anti_air: false,
            anti_ground: true,
            cluster: 1,
            acceleration: 67.5,
            weave: 0.25,
            arming_time: 0.0,
            fuel_range: None,
            very_high: false,
            airburst: false,
            gravity: DEFAULT_GRAVITY,
            floater: false,
            arcing: false,
            lobber: false,
            bouncy: false,
        }
    }
}

impl ProjectileDef {
    /// Leptons a frame squared.
    pub(crate) fn fall(&self, world: Option<f64>) -> f64 {
        world.unwrap_or(self.gravity) / ACCELERATION * if self.floater { 0.5 } else { 1.0 }
    }
}
