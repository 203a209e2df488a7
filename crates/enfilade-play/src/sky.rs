//! Hangs the scenario's sky, and changes it as the seat's ship arrives somewhere else.

use bevy::prelude::*;
use bevy_enfilade::prelude::*;

use crate::reel::Reel;
use crate::sortie::{Seat, Sortie};
use crate::stage::Stage;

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
    let (seat, skies) = (world.resource::<Seat>().ship, world.resource::<Sortie>().scenario.backdrops());
    let sky = match world.get_resource::<Reel>() {
        Some(reel) => {
            let found =
                seat.and_then(|ship| reel.film.places(ship, reel.time()).find_map(|place| skies.found_at(place)));
            Some(found.or(skies.first()).map_or_else(Backdrop::default, Backdrop::from))
        }
        None => seat.and_then(|id| skies.awaiting(&world.resource::<Battle>().ship(id).ok()?)).map(Backdrop::from),
    };
    if let Some(sky) = sky {
        world.resource_mut::<Backdrop>().set_if_neq(sky);
    }
}
