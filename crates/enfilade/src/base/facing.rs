//! A facing is not stepped. It holds a goal and a countdown, and is interpolated when it is read.

use std::f64::consts::TAU;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::leptons::{FRAME_RATE, whole};

/// Units of direction in a circle, and in the step that a `rot` counts.
const CIRCLE: f64 = 65536.0;
pub(crate) const STEP: i32 = 256;
pub(crate) const FASTEST: i32 = 127;

/// The way that a body or a turret with a `rot` points.
///
/// A direction has 65,536 units to the circle, and rises clockwise from 0 at -Z. Times are in seconds. A turn takes
/// its arc over `rot` 256ths of a circle, rounded down, in 15ths of a second.
///
/// ```
/// let mut facing = enfilade::Facing::new(0, 5);
/// facing.turn_to(32768, 0.0);
/// assert!(facing.is_turning(24.0 / 15.0) && !facing.is_turning(25.0 / 15.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facing {
    rot: i32,
    goal: i32,
    arc: i32,
    /// The frames at which its turn began and ends.
    began: f64,
    ends: f64,
}

impl Facing {
    /// At rest. With a `rot` of 0 or less it snaps to each goal.
    pub fn new(direction: u16, rot: i32) -> Self {
        Self::unwrapped(direction.into(), rot)
    }

    pub(crate) fn unwrapped(goal: i32, rot: i32) -> Self {
        Self { rot, goal, arc: 0, began: -1.0, ends: -1.0 }
    }

    /// The direction of a vector, seen from above.
    pub fn direction_of(way: DVec3) -> u16 {
        to_units(libm::atan2(way.x, -way.z)) as u16
    }

    /// Where it points at a moment.
    pub fn at(&self, seconds: f64) -> u16 {
        self.units_at(seconds * FRAME_RATE) as u16
    }

    /// Whether it has yet to reach its goal.
    pub fn is_turning(&self, seconds: f64) -> bool {
        self.frames() > 0 && seconds * FRAME_RATE < self.ends - 1e-6
    }

    /// Turns it the short way to a goal, or counter-clockwise if that is half a circle off.
    ///
    /// It takes one goal a frame: another within the same 15th of a second takes the place of the first.
    pub fn turn_to(&mut self, goal: u16, seconds: f64) {
        self.order(goal.into(), seconds, |start| arc_between(start as u16, goal));
    }

    /// As `turn_to`, for something with stops: directions do not wrap, so it may go the long way.
    pub(crate) fn turn_within_stops(&mut self, goal: i32, seconds: f64) {
        self.order(goal, seconds, |start| goal.wrapping_sub(start));
    }

    /// Changes its rate. A turn keeps its countdown, so the facing may jump.
    pub fn set_rot(&mut self, rot: i32) {
        self.rot = rot;
    }

    pub(crate) fn rot(&self) -> i32 {
        self.rot
    }

    /// Radians clockwise, unwrapped.
    pub(crate) fn angle_at(&self, seconds: f64) -> f64 {
        to_radians(self.units_at(seconds * FRAME_RATE))
    }

    /// The moment at which its turn ends.
    pub(crate) fn ends(&self) -> f64 {
        self.ends / FRAME_RATE
    }

    fn order(&mut self, goal: i32, seconds: f64, arc_from: impl Fn(i32) -> i32) {
        if goal == self.goal {
            return;
        }
        // A turn starts afresh only on its own frames, or it would go faster the more often that it was given a goal.
        let now = seconds * FRAME_RATE;
        let frame = self.began + whole(now - self.began).max(0.0);
        let (start, began) = if frame == self.began {
            (self.goal.wrapping_sub(self.arc), frame)
        } else if self.is_turning(seconds) {
            (self.units_at(frame), frame)
        } else {
            (self.goal, now)
        };
        (self.goal, self.arc, self.began) = (goal, arc_from(start), began);
        self.ends = self.began + f64::from(self.frames());
    }

    fn frames(&self) -> i32 {
        if self.rot > 0 { (self.arc / (self.rot.min(FASTEST) * STEP)).abs() } else { 0 }
    }

    fn units_at(&self, frame: f64) -> i32 {
        let (left, frames) = (self.ends - frame, self.frames());
        if left <= 0.0 || frames == 0 {
            return self.goal;
        }
        self.goal.wrapping_sub(nearest(left * f64::from(self.arc / frames)))
    }
}

/// From -32,768 to 32,767. Positive is clockwise.
pub(crate) fn arc_between(from: u16, to: u16) -> i32 {
    (to.wrapping_sub(from) as i16).into()
}

pub(crate) fn to_units(radians: f64) -> i32 {
    nearest(radians * (CIRCLE / TAU))
}

pub(crate) fn to_radians(units: i32) -> f64 {
    f64::from(units) * (TAU / CIRCLE)
}

/// The level unit vector of a direction.
pub(crate) fn way_of(direction: u16) -> DVec3 {
    let (sin, cos) = libm::sincos(to_radians(direction.into()));
    DVec3::new(sin, 0.0, -cos)
}

fn nearest(value: f64) -> i32 {
    (value + 0.5_f64.copysign(value)) as i32
}
