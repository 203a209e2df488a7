//! Being hard to hit. A shot takes a second or two to arrive, so only a ship that holds its course is struck from afar.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::FlightContext;
use crate::base::Time;

/// Seconds between changes of a weave's direction.
const SWERVE: (f64, f64) = (0.5, 1.1);
/// How far an ace weaves off a heading, as the tangent of the angle.
const WEAVE: f64 = 0.6;
/// A pilot who cannot use the whole stick lags or overleads by up to this many seconds, times the fraction left unused.
const WANDER: f64 = 0.35;

/// A direction that changes at random, which makes a ship weave and a pilot's aim wander.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Jink {
    way: DVec3,
    until: Time,
}

impl Jink {
    pub fn update(&mut self, context: &FlightContext) {
        if context.now >= self.until {
            let mut rng = context.rng(9);
            (self.way, self.until) = (rng.in_cube(), context.now.after(rng.between(SWERVE.0, SWERVE.1)));
        }
    }

    /// A unit heading, bent to one side.
    pub fn weave(&self, context: &FlightContext, heading: DVec3) -> DVec3 {
        let aside = self.way.reject_from_normalized(heading).normalize_or_zero();
        (heading + aside * (WEAVE * context.skill.stats().turn_limit)).normalize()
    }

    /// How far the pilot's aim is from a target that crosses its view at this speed.
    pub fn wander(&self, context: &FlightContext, crossing_speed: f64) -> DVec3 {
        self.way * (crossing_speed * WANDER * (1.0 - context.skill.stats().turn_limit))
    }
}

impl FlightContext<'_> {
    pub(super) fn was_hit_within(&self, seconds: f64) -> bool {
        self.hull.threat.is_some_and(|threat| self.now < threat.last_hit.after(seconds))
    }
}
