//! Hangs the scenario's sky, and changes it as the seat's ship arrives somewhere else.

use bevy::prelude::*;
use bevy_enfilade::prelude::*;

use crate::app::Stage;
use crate::sortie::{Seat, Sortie};

/// Keeps the [`Backdrop`] right.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_arrivals.in_set(Stage::Act));
}

/// Hangs the sky that a sortie starts under.
pub fn begin(world: &mut World, sortie: &Sortie) {
    world.insert_resource(sortie.scenario.backdrops().first().map_or_else(Backdrop::default, Backdrop::from));
}

/// Call it after every tick that runs without a frame.
pub fn follow_arrivals(world: &mut World) {
    let ship = world.resource::<Seat>().ship.and_then(|id| world.resource::<Battle>().ship(id).ok());
    let sky = ship.and_then(|ship| world.resource::<Sortie>().scenario.backdrops().awaiting(&ship));
    if let Some(sky) = sky.map(Backdrop::from) {
        world.resource_mut::<Backdrop>().set_if_neq(sky);
    }
}
