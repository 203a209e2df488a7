//! Everything that decides what happens next, as plain data.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::ai::Mind;
use crate::base::{ShipId, Time, clone_reusing};
use crate::protocol::Command;
use crate::state::Sim;
use crate::systems::projectiles::Projectile;
use crate::systems::shots::Shots;
use crate::systems::transit::Gates;

/// The whole of a [`World`](crate::World) but its catalog and its caches, for any `serde` format.
///
/// It names types by their ids, so it loads against any catalog that has them with the same mounts and parts. A text
/// format must read floats back exactly, as `serde_json` does with its `float_roundtrip` feature.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub(super) sim: Sim,
    pub(super) shots: Shots,
    pub(super) projectiles: Vec<Projectile>,
    pub(super) gates: Gates,
    /// When each nova beam that is showing ends.
    pub(super) novas: VecDeque<Time>,
    /// By slot.
    pub(super) minds: Vec<Mind>,
    /// In order of time.
    pub(super) script: VecDeque<(Time, ShipId, Command)>,
}
clone_reusing!(State: sim, shots, projectiles, gates, novas, minds, script);
