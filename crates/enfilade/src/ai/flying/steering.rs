//! Turning a wish to point somewhere into stick movements.

use glam::DVec3;

use super::FlightContext;
use crate::defs::agility;
use crate::protocol::Controls;

/// Seconds in which a pilot tries to make up the gap between the ship's turn and the one that they want.
const RESPONSE: f64 = 0.08;
/// Radians off the nose beyond which a fighter banks into its turn.
const BANK_FROM: f64 = 0.3;

/// How fast the direction to something is turning, in radians a second about the world's axes.
pub(super) fn bearing_rate(offset: DVec3, velocity: DVec3) -> DVec3 {
    offset.cross(velocity) / offset.length_squared().max(1.0)
}

impl FlightContext<'_> {
    /// Controls that bring the nose to a unit direction, and keep it there as that turns at `sweep`.
    pub(super) fn steer(&self, way: DVec3, sweep: DVec3, throttle: f64, limit: f64) -> Controls {
        self.steer_rolling(way, sweep, None, throttle, limit)
    }

    /// As `steer`, but it may be given the radians to roll about its own +Z.
    pub(super) fn steer_rolling(
        &self,
        way: DVec3,
        sweep: DVec3,
        roll: Option<f64>,
        throttle: f64,
        limit: f64,
    ) -> Controls {
        let (body, seconds) = (self.body, self.period);
        let inward = body.pose.rotation.conjugate();
        let way = inward * way;
        let aside = (way.x * way.x + way.y * way.y).sqrt();
        let angle = libm::atan2(aside, -way.z);
        let toward = if aside > 1e-9 { DVec3::new(way.y, -way.x, 0.0) / aside } else { DVec3::NEG_Y };
        let roll = if let Some(roll) = roll {
            roll
        } else if self.kind.has_components() {
            // A capital ship stays level with the world.
            -(inward * DVec3::Y).x
        } else if angle > BANK_FROM {
            toward.y * (angle - BANK_FROM).min(1.0) * 0.5
        } else {
            0.0
        };
        let error = (toward * angle).with_z(roll);

        // The fraction of a gap that the ship closes by itself before the next thought, and the fraction that the pilot
        // asks of it.
        let natural = (DVec3::ONE - self.handling.spin_kept[self.pace as usize]).max(DVec3::splat(1e-6));
        let asked = natural.max(DVec3::splat((seconds / RESPONSE).min(0.7)));
        // A ship that is slow to stop turning must come in slowly, or it overshoots.
        let closing_rate = (natural * (2.0 / seconds)).min(asked / (3.0 * seconds));
        let wanted = error * closing_rate + (inward * sweep).with_z(0.0);
        let available = body.stats.turn_rates * agility(throttle);
        let stick = (body.spin + (wanted - body.spin) * asked / natural) / available.max(DVec3::splat(1e-9));
        let stick = stick.clamp(DVec3::splat(-limit), DVec3::splat(limit)).as_vec3();
        let (afterburner, throttle) = (throttle > 1.0, throttle.min(1.0) as f32);
        Controls { pitch: stick.x, yaw: -stick.y, roll: -stick.z, throttle, afterburner, ..Controls::default() }
    }
}
