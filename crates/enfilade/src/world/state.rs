//! Everything that decides what happens next, as plain data.

use std::collections::VecDeque;

use crate::ai::Mind;
use crate::base::{Time, clone_reusing};
use crate::protocol::WorldCommand;
use crate::state::Sim;
use crate::systems::projectiles::Projectile;
use crate::systems::shots::Shots;
use crate::systems::transit::Gates;

/// The whole of a [`World`](crate::World) but its catalog and its caches, for any `serde` format.
///
/// It names types by their ids, so it loads against any catalog that has them with the same mounts and parts. A text
/// format must read floats back exactly, as `serde_json` does with its `float_roundtrip` feature. Only the same release
/// can read it back: to keep a battle for longer, [`save`](crate::World::save) it.
#[derive(Debug, Default)]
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
    pub(super) script: VecDeque<(Time, WorldCommand)>,
}
clone_reusing!(State: sim, shots, projectiles, gates, novas, minds, script);
