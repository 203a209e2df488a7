//! What a ship type says of gates and warps.

use serde::{Deserialize, Serialize};

/// The two kinds of fixed gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GateKind {
    /// A wide blue tunnel. A collapse burns for 20 s, and leaves the gate standing with a dark tunnel.
    #[default]
    Prototype,
    /// A narrower red tunnel. A collapse burns for 40 s, and destroys the gate.
    Advanced,
}

/// Makes a ship type a gate, which has a tunnel open from the start.
///
/// The tunnel's mouth is midway between the first two `door` points of its model, or else at its origin. It runs back
/// toward the tail, so ships arrive along the nose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct GateDef {
    /// Which kind. Default: `prototype`.
    pub kind: GateKind,
    /// The radius of its tunnel's mouth, in metres. Default: 240.8 for a prototype, and 137.6 for an advanced gate.
    pub radius: Option<f64>,
}

impl GateDef {
    /// The radius of its tunnel's mouth, in metres.
    pub fn mouth_radius(&self) -> f64 {
        /// 0.8 m × 1.2⁸: the mouth of a tunnel of size 1.
        const UNIT: f64 = 3.439_853_568;
        self.radius.unwrap_or(UNIT * if self.kind == GateKind::Prototype { 70.0 } else { 40.0 })
    }
}

/// How a ship type goes through gates and warps, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct WarpDef {
    /// The radius of its warp tunnel. Default: 20, or what its hull needs under rules that fit transits to ships.
    pub size: Option<f64>,
    /// How much farther off its tunnels stand. With any, it enters a warp at 0.55 of this plus 0.1 of its length, a
    /// second.
    pub extra_depth: f64,
    /// It is carried out of a warp, slowing as it comes, and does not fly out. For a very large ship with
    /// `extra_depth`.
    pub carried: bool,
    /// It comes through a gate straight ahead, in 77 s and not 5, and a collapse can cut it in two.
    pub slow_arrival: bool,
}
