//! Plays a recording in place of a battle.

mod timeline;

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Cue, EventKind, Order, ShipId, Side};
use bevy_enfilade::prelude::*;
use enfilade_lab::recording::{Player, Recording, RecordingError, Sample};
pub use timeline::controls;

use crate::app::Stage;
use crate::camera::View;
use crate::notices::Notices;
use crate::sortie::{self, Score};
use crate::{hud, menu};

/// Seconds before a seek's moment whose events are shown, so that what was blowing up then still is.
const LEAD_IN: f64 = 1.5;

/// Rolls the [`Reel`], if there is one, and draws its timeline.
pub fn plugin(app: &mut App) {
    let is_there = resource_exists::<Reel>;
    let is_shown = |hud: Res<hud::Hud>| hud.shown;
    app.add_systems(PreUpdate, roll.after(sortie::begin_next).run_if(is_there)).add_systems(
        Update,
        timeline::draw.in_set(Stage::Overlays).run_if(is_there).run_if(is_shown).run_if(menu::is_closed),
    );
}

/// A recording, and what is known from reading it through once. Clones are cheap.
#[derive(Clone)]
pub struct Film {
    /// The recording.
    pub recording: Recording,
    /// The first ship that was a player's.
    pub flown: Option<ShipId>,
    /// When each ship was destroyed, and its side.
    losses: Arc<[(f64, Side)]>,
    /// When each ship set out for a gate or a marker, in order of arriving there.
    journeys: Arc<[(f64, ShipId, ShipId)]>,
}

impl Film {
    /// Reads a recording through.
    pub fn of(recording: Recording) -> Result<Self, RecordingError> {
        let (mut samples, mut sample, mut earlier) = (recording.samples(), Sample::default(), Sample::default());
        let (mut losses, mut journeys, mut under_way) = (Vec::new(), Vec::new(), HashMap::new());
        let mut flown = None;
        while samples.read(&mut sample)? {
            flown = flown.or_else(|| sample.frame.ships.iter().find(|ship| ship.player).map(|ship| ship.id));
            for event in &sample.events {
                match event.kind {
                    EventKind::Destroyed { ship, .. } => {
                        // A ship that bursts is gone by the next sample.
                        let ship = sample.frame.ship(ship).or_else(|| earlier.frame.ship(ship));
                        losses.push((event.time, ship.map_or(Side::Neutral, |ship| ship.side)));
                    }
                    EventKind::Cue { ship, cue: Cue::RideBegins | Cue::Arrives | Cue::WarpsIn, .. } => {
                        under_way.entry(ship).or_insert(event.time);
                    }
                    EventKind::OrderEnded { ship, order: Order::JumpIn(target) | Order::WarpIn { target, .. } } => {
                        journeys.extend(under_way.remove(&ship).map(|time| (time, ship, target)));
                    }
                    _ => {}
                }
            }
            std::mem::swap(&mut sample, &mut earlier);
        }
        Ok(Self { recording, flown, losses: losses.into(), journeys: journeys.into() })
    }

    /// The places that a ship has set out for by a time, latest first.
    pub fn places(&self, ship: ShipId, time: f64) -> impl Iterator<Item = ShipId> {
        self.journeys
            .iter()
            .rev()
            .filter(move |journey| journey.1 == ship && journey.0 <= time)
            .map(|journey| journey.2)
    }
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

fn roll(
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
