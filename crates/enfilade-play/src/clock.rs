//! Pause, slow motion and single steps.

use bevy::prelude::*;
use bevy_enfilade::prelude::*;

use crate::app::Stage;
use crate::input::{Action, Actions};
use crate::menu::Menu;
use crate::notices::Notices;

/// How many times slower than life the battle runs, at each press.
const SLOWDOWNS: [u32; 3] = [1, 4, 16];

/// Lets the user drive the [`Clock`].
pub fn plugin(app: &mut App) {
    app.add_systems(Update, drive.in_set(Stage::Act));
}

/// How the user wants time to pass.
#[derive(Resource, Default)]
pub struct Clock {
    /// It stands still. It also does behind a menu.
    pub paused: bool,
    gear: usize,
    /// The battle's first frames can be seen. Until then it waits, so that nobody is shot at blind.
    started: bool,
}

impl Clock {
    /// How many times slower than life the battle runs.
    pub fn slowdown(&self) -> u32 {
        SLOWDOWNS[self.gear]
    }
}

fn drive(
    (actions, menu): (Res<Actions>, Res<Menu>),
    (battle, readiness): (Res<Battle>, Res<Readiness>),
    mut clock: ResMut<Clock>,
    mut playback: Playback,
    notices: Res<Notices>,
) {
    if !clock.started && readiness.is_ready() {
        clock.started = true;
        notices.log("ready");
    }
    if actions.pressed(Action::Pause) {
        clock.paused = !clock.paused;
        notices.log(format_args!("{} at tick {}", if clock.paused { "paused" } else { "resumed" }, battle.ticks()));
    }
    if actions.pressed(Action::SlowMotion) {
        clock.gear = (clock.gear + 1) % SLOWDOWNS.len();
    }
    if actions.pressed(Action::Step) {
        clock.paused = true;
        playback.step(1);
        notices.log("stepped");
    }
    playback.set_paused(clock.paused || menu.is_open() || !clock.started);
    playback.set_speed(1.0 / f64::from(clock.slowdown()));
}
