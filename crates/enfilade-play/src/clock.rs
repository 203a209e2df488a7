//! Pause, slow motion and single steps.

use bevy::prelude::*;
use bevy_enfilade::prelude::*;

use crate::input::{Action, Actions};
use crate::menu::Menu;
use crate::notices::Notices;
use crate::reel::Reel;
use crate::stage::Stage;

/// Seconds of battle for each real one, at each press. The last is only for a recording.
const SPEEDS: [f64; 4] = [1.0, 1.0 / 4.0, 1.0 / 16.0, 4.0];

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
    /// Seconds of battle for each real one.
    pub fn speed(&self) -> f64 {
        SPEEDS[self.gear]
    }

    /// Waits again until the battle can be seen, and stays as the user set it.
    pub fn hold(&mut self) {
        self.started = false;
    }
}

fn drive(
    (actions, menu): (Res<Actions>, Res<Menu>),
    (battle, mut reel, readiness): (Option<Res<Battle>>, Option<ResMut<Reel>>, Res<Readiness>),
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
        let tick = battle.map(|battle| battle.ticks()).or(reel.as_deref().map(Reel::tick)).unwrap_or(0);
        notices.log(format_args!("{} at tick {tick}", if clock.paused { "paused" } else { "resumed" }));
    }
    if actions.pressed(Action::SlowMotion) {
        clock.gear = (clock.gear + 1) % (SPEEDS.len() - usize::from(reel.is_none()));
    }
    if actions.pressed(Action::Step) {
        clock.paused = true;
        reel.as_mut().map_or_else(|| playback.step(1), |reel| reel.step(1));
        notices.log("stepped");
    }
    playback.set_paused(clock.paused || menu.is_open() || !clock.started);
    playback.set_speed(clock.speed());
}
