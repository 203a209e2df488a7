//! Animation tracks: their definition, and their playing.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::base::math::turn_from_degrees;
use crate::base::{Checker, Pose, limits};

/// What a track does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum TrackMode {
    /// It stops.
    #[default]
    Once,
    /// It starts again.
    Loop,
    /// It turns back. Its events do not fire.
    BackAndForth,
}

/// A part's pose at one time, relative to its rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Keyframe {
    /// Seconds.
    pub time: f64,
    /// Degrees about the part's X, Y and Z.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub rotation: DVec3,
    /// Metres, in the part's frame.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
}

/// An animation of one part. Poses are linear between keyframes, starting from rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TrackDef {
    /// Seconds, at full pace.
    pub length: f64,
    /// What it does at its end. Default: `once`.
    pub mode: TrackMode,
    /// Its keyframes, in order of time.
    pub keys: Vec<Keyframe>,
    /// The times at which it fires the part's muzzles.
    pub fire: Vec<f64>,
    /// The times at which it throws a case from each of the part's ejectors.
    pub eject: Vec<f64>,
}

impl TrackDef {
    pub(crate) fn check(&self, check: &mut Checker) {
        check.between("length", self.length, 0.001, limits::DURATION);
        let length = self.length.max(0.0);
        check.each("keys", &self.keys, |key, check| {
            check.between("time", key.time, 0.0, length);
            check.vector("rotation", key.rotation, 1e6);
            check.vector("offset", key.offset, limits::SIZE);
        });
        check.require("keys", self.keys.is_sorted_by_key(|key| key.time), "must be in order of time");
        for (key, times) in [("fire", &self.fire), ("eject", &self.eject)] {
            check.each(key, times, |time, check| check.between("", *time, 0.0, length));
        }
    }

    pub(crate) fn pose_at(&self, time: f64) -> Pose {
        let next = self.keys.partition_point(|key| key.time <= time);
        let from = next.checked_sub(1).map_or_else(Keyframe::default, |index| self.keys[index]);
        let (rotation, position) = self.keys.get(next).map_or((from.rotation, from.offset), |to| {
            let fraction = (time - from.time) / (to.time - from.time);
            (from.rotation.lerp(to.rotation, fraction), from.offset.lerp(to.offset, fraction))
        });
        Pose { position, rotation: turn_from_degrees(rotation) }
    }
}

/// A track being played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Playback {
    /// An index into the part's tracks.
    pub track: u16,
    pub time: f64,
    /// Seconds of track a second: 0 when stopped, and negative going backward.
    pub pace: f64,
    /// Loops whatever the track's own mode is.
    pub looped: bool,
}

/// The stretch of a track that one advance played forward.
pub(crate) struct Played {
    from: f64,
    to: f64,
    /// The track's length, if it wraps.
    lap: Option<f64>,
}

impl Played {
    /// How many times events at these times came round.
    pub fn count(&self, times: &[f64]) -> u32 {
        /// Sums of steps fall a hair either side of a round time; this puts them all on one side.
        const NUDGE: f64 = 1e-9;
        let (from, to) = (self.from - NUDGE, self.to - NUDGE);
        let passes = |time: &f64| match self.lap {
            Some(lap) => (((to - time) / lap).ceil() - ((from - time) / lap).ceil()) as u32,
            None => u32::from((from..to).contains(time)),
        };
        times.iter().map(passes).fold(0, u32::saturating_add)
    }
}

impl Playback {
    pub fn advance(&mut self, track: &TrackDef, seconds: f64) -> Played {
        let (from, to) = (self.time, self.time + self.pace * seconds);
        match if self.looped { TrackMode::Loop } else { track.mode } {
            TrackMode::Once => {
                let ended = if self.pace > 0.0 { to >= track.length - 1e-9 } else { to <= 1e-9 };
                self.time = to;
                if ended {
                    self.time = if self.pace > 0.0 { track.length } else { 0.0 };
                    self.pace = 0.0;
                }
                Played { from, to: if ended && to > from { f64::INFINITY } else { to }, lap: None }
            }
            TrackMode::Loop => {
                self.time = to.rem_euclid(track.length);
                Played { from, to: to.max(from), lap: Some(track.length) }
            }
            TrackMode::BackAndForth => {
                let unfolded = to.rem_euclid(2.0 * track.length);
                self.time = unfolded;
                if unfolded > track.length {
                    self.time = 2.0 * track.length - unfolded;
                    self.pace = -self.pace;
                }
                Played { from, to: from, lap: None }
            }
        }
    }
}
