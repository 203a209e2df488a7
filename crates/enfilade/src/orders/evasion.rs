//! Being hard to hit. A shot takes a second or two to arrive, so only a ship that holds its course is struck from afar.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Cockpit;
use crate::time::Time;

/// Seconds between changes of a weave's direction.
const SWERVE: (f64, f64) = (0.5, 1.1);
/// How far an ace weaves off a heading, as the tangent of the angle.
const WEAVE: f64 = 0.6;
/// A pilot who cannot use the whole stick lags or overleads by up to this many seconds, times the share left unused.
const WANDER: f64 = 0.35;

/// A direction that changes at random, which makes a ship weave and a pilot's aim wander.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Jink {
    way: DVec3,
    until: Time,
}

impl Jink {
    pub fn update(&mut self, cockpit: &Cockpit) {
        if cockpit.now >= self.until {
            let mut dice = cockpit.dice(9);
            (self.way, self.until) = (dice.in_cube(), cockpit.now.after(dice.between(SWERVE.0, SWERVE.1)));
        }
    }

    /// A unit heading, bent to one side.
    pub fn weave(&self, cockpit: &Cockpit, heading: DVec3) -> DVec3 {
        let aside = self.way.reject_from_normalized(heading).normalize_or_zero();
        (heading + aside * (WEAVE * cockpit.skill.habits().turn_limit)).normalize()
    }

    /// How far the pilot's aim is from a target that crosses its view at this speed.
    pub fn wander(&self, cockpit: &Cockpit, crossing_speed: f64) -> DVec3 {
        self.way * (crossing_speed * WANDER * (1.0 - cockpit.skill.habits().turn_limit))
    }
}

impl Cockpit<'_> {
    pub(super) fn was_hit_within(&self, seconds: f64) -> bool {
        self.hull.grudge.is_some_and(|grudge| self.now < grudge.last_hit.after(seconds))
    }
}
