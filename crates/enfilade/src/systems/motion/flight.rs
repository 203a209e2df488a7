//! The flight model: a stick and a throttle, with inertia.

use glam::DVec3;

use super::Motion;
use crate::base::math::lerp;
use crate::base::{Span, math};
use crate::defs::{Handling, Pace, Status, agility};
use crate::protocol::{Controls, Order};
use crate::state::{Body, Pilot};

/// Sideways speed at full strafe, as a fraction of forward speed.
const STRAFE: f64 = 0.25;

/// Sets its throttle, spin and velocity.
#[inline]
pub(super) fn steer(motion: &Motion, body: &mut Body, pilot: &Pilot) {
    let (order, controls) = (pilot.stack.top(), &pilot.controls);
    if !body.is_flown_here() || body.dock.is_some() {
        body.throttle = f64::from(controls.throttle);
    } else if body.suffers(Status::Unpowered, motion.step.start) {
        body.throttle = 0.0;
    } else if order == Order::Drift {
        (body.throttle, body.spin) = (0.0, DVec3::ZERO);
    } else {
        // A ship flies straight out of a warp, whoever holds its controls.
        let throttle = if body.transit.hidden { 1.0 } else { motion.rules.warp_in_throttle as f32 };
        let straight_on = Controls { throttle, ..Controls::default() };
        let controls = if matches!(order, Order::WarpIn { .. }) { &straight_on } else { controls };
        let (handling, top_speed) = (&motion.handlings[body.kind], set_throttle(motion, body, controls));
        turn(body, handling, controls);
        if !matches!(order, Order::Face(_)) {
            thrust(body, handling, top_speed, f64::from(controls.strafe));
        }
    }
}

/// Moves it by its velocity and spin.
#[inline]
pub(super) fn coast(body: &mut Body, step: &Span) {
    body.pose.position += body.velocity * step.seconds;
    if body.spin != DVec3::ZERO {
        body.pose.rotation *= math::turn_by(body.spin * step.seconds);
        // It is within rounding of unit length, so one step of Newton's method does for a square root.
        body.pose.rotation *= 1.5 - 0.5 * body.pose.rotation.length_squared();
    }
}

/// Returns the speed that a throttle of 1 tends to.
fn set_throttle(motion: &Motion, body: &mut Body, controls: &Controls) -> f64 {
    let reversing = controls.reverse && motion.catalog[body.kind].def.reverse_thrust;
    if (controls.afterburner || reversing) && body.fuel > 1e-9 && body.stats.has_engines {
        body.fuel = (body.fuel - motion.step.seconds).max(0.0);
        body.throttle = if controls.afterburner { 2.0 } else { -1.0 };
        return body.stats.burn_speed;
    }
    body.throttle = f64::from(controls.throttle);
    body.stats.cruise_speed
}

fn turn(body: &mut Body, handling: &Handling, controls: &Controls) {
    let stick = DVec3::new(f64::from(controls.pitch), f64::from(-controls.yaw), f64::from(-controls.roll));
    let goal = stick * body.stats.turn_rates * agility(body.throttle);
    body.spin = flush(goal + (body.spin - goal) * handling.spin_kept[Pace::Exact as usize]);
}

fn thrust(body: &mut Body, handling: &Handling, top_speed: f64, strafe: f64) {
    let (local, kept) = (body.pose.rotation.conjugate() * body.velocity, handling.speed_kept);
    // Forward speed settles by its square, so a ship is quick off the mark and slow to stop.
    let squared = |speed: f64| speed * speed.abs();
    let forward = lerp(squared(body.throttle * top_speed), squared(-local.z), kept);
    let sideways = lerp(STRAFE * top_speed * strafe, local.x, kept);
    let local = DVec3::new(sideways, local.y * kept, -forward.abs().sqrt().copysign(forward));
    body.velocity = body.pose.rotation * flush(local);
}

/// Ends a decay before it reaches the subnormal numbers, on which processors are slow.
fn flush(vector: DVec3) -> DVec3 {
    DVec3::select(vector.abs().cmplt(DVec3::splat(1e-12)), DVec3::ZERO, vector)
}
