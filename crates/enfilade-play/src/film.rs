//! A recording that is ready to be played.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy_enfilade::enfilade::{Cue, EventKind, Order, ShipId, Side};
use enfilade_lab::recording::{Recording, RecordingError, Sample};

/// A recording, and what is known from reading it through once. Clones are cheap.
#[derive(Clone)]
pub struct Film {
    /// The recording.
    pub recording: Recording,
    /// The first ship that was a player's.
    pub flown: Option<ShipId>,
    /// When each ship was destroyed, and its side.
    pub losses: Arc<[(f64, Side)]>,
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
