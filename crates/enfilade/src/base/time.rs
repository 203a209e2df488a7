//! Time as an integer count, so that no remainder is lost between ticks.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

const NANOS_A_SECOND: u64 = 1_000_000_000;

/// An instant or a duration, in nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Time(pub u64);

impl Time {
    pub const ZERO: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);

    pub const fn from_seconds(seconds: f64) -> Self {
        Self((seconds * NANOS_A_SECOND as f64 + 0.5) as u64)
    }

    /// Rounds up, so that `n` periods never fit into less than `n / rate` seconds and gain a shot.
    pub fn period(rate: f64) -> Self {
        Self(((NANOS_A_SECOND as f64 / rate).ceil() as u64).max(1))
    }

    pub fn of_tick(tick: u64, tick_rate: u32) -> Self {
        let rate = u64::from(tick_rate);
        Self(tick / rate * NANOS_A_SECOND + tick % rate * NANOS_A_SECOND / rate)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / NANOS_A_SECOND as f64
    }

    pub fn after(self, seconds: f64) -> Self {
        self + Self::from_seconds(seconds)
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// The stretch of time, from `start` up to but not including `end`, that a phase covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    /// How many spans of this length came before.
    pub index: u64,
    pub start: Time,
    pub end: Time,
    /// The nominal length in seconds, free of the rounding in `start` and `end`.
    pub seconds: f64,
}

impl Span {
    pub fn new(index: u64, ticks: u32, tick_rate: u32) -> Self {
        let start_of = |index: u64| Time::of_tick(index * u64::from(ticks), tick_rate);
        let seconds = f64::from(ticks) / f64::from(tick_rate);
        Self { index, start: start_of(index), end: start_of(index + 1), seconds }
    }

    /// How far through the span a moment is, from 0 to 1.
    pub fn fraction(&self, moment: Time) -> f64 {
        ((moment - self.start).0 as f64 / (self.end - self.start).0 as f64).min(1.0)
    }

    pub fn moment(&self, fraction: f64) -> Time {
        self.start + Time(((self.end - self.start).0 as f64 * fraction) as u64)
    }
}
