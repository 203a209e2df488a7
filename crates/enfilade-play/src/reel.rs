//! Plays a recording in place of a battle.

use bevy::prelude::*;
use bevy_enfilade::prelude::*;
use enfilade_lab::recording::Player;

use crate::camera::View;
use crate::film::Film;
use crate::notices::Notices;
use crate::sortie::Score;

/// Seconds before a seek's moment whose events are shown, so that what was blowing up then still is.
const LEAD_IN: f64 = 1.5;

/// Rolls the [`Reel`], if there is one.
pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, roll.run_if(resource_exists::<Reel>));
}

/// The recording that is playing.
#[derive(Resource)]
pub struct Reel {
    /// What it plays.
    pub film: Film,
    player: Player,
    /// The moment to jump to in the next frame.
    wanted: Option<f64>,
    /// Seconds to go on by in the next frame, paused or not.
    owed: f64,
}

impl Reel {
    /// At its start, with the footage to show that.
    pub fn new(film: Film) -> (Self, Footage) {
        let (player, mut footage) =
            (Player::new(&film.recording), Footage::new(film.recording.scenario().content.clone()));
        player.write_frame(&mut footage.frame);
        (Self { film, player, wanted: None, owed: 0.0 }, footage)
    }

    /// The moment that it shows, or is about to.
    pub fn time(&self) -> f64 {
        self.wanted.unwrap_or(self.player.time())
    }

    /// The same, in ticks.
    pub fn tick(&self) -> u64 {
        (self.time() * f64::from(self.film.recording.tick_rate())).round() as u64
    }

    /// Whether it has played to its end.
    pub fn is_over(&self) -> bool {
        // Steps are added up, so the last may fall short by a rounding error.
        self.time() >= self.film.recording.duration() - 1e-9
    }

    /// Jumps to a moment in the next frame.
    pub fn seek(&mut self, time: f64) {
        self.wanted = Some(time.clamp(0.0, self.film.recording.duration()));
    }

    /// Goes on by this many ticks in the next frame, paused or not.
    pub fn step(&mut self, ticks: u32) {
        self.owed += f64::from(ticks) / f64::from(self.film.recording.tick_rate());
    }
}

/// Moves it on by a frame.
pub fn roll(
    (mut reel, mut footage): (ResMut<Reel>, ResMut<Footage>),
    time: Res<Time<Virtual>>,
    (mut view, mut score, mut notices): (ResMut<View>, ResMut<Score>, ResMut<Notices>),
) {
    let (reel, footage) = (&mut *reel, &mut *footage);
    let next = reel.player.time() + time.delta_secs_f64() + std::mem::take(&mut reel.owed);
    if let Some(wanted) = reel.wanted {
        footage.cut();
        view.jump();
        notices.clear_feed();
        (score.lost_at, score.verdict) = (None, None);
        reel.player.seek(wanted - LEAD_IN);
    }
    reel.player.advance(reel.wanted.take().unwrap_or(next), &mut footage.events);
    reel.player.write_frame(&mut footage.frame);
}
