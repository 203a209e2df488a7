//! A game with `avian3d` rigid bodies and a glTF ship gains guns, turrets, shields and gates.
//!
//! `game.rs` is the game as it was. `combat.rs` is all that it takes to add the engine, with its types in `pack.toml`.
//!
//! `cargo run --release -p bevy_enfilade --example avian`

mod combat;
mod game;

use bevy::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins.set(game::assets()), game::plugin, combat::plugin)).run();
}
