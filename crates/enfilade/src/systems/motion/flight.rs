//! The flight model, and the rest of what a ship does by itself each step.

use glam::DVec3;

use crate::base::math::lerp;
use crate::base::{Span, math};
use crate::defs::{Catalog, Handling, Handlings, Pace, Rules, ShipType, Status, agility, kept};
use crate::protocol::{Controls, Demise, Order};
use crate::state::{Body, Hull, Life, Pilot};

/// Sideways speed at full strafe, as a share of forward speed.
const STRAFE: f64 = 0.25;

pub(crate) struct FlightStep<'a> {
    pub catalog: &'a Catalog,
    pub rules: &'a Rules,
    pub handlings: &'a Handlings,
    pub step: Span,
}

impl FlightStep<'_> {
    pub fn run(&self, body: &mut Body, hull: &mut Hull, pilot: &Pilot) {
        body.previous = body.pose;
        match body.life {
            Life::Vacant => return,
            Life::Wreck { demise: Demise::Halts, .. } => body.velocity *= kept(0.8, self.step.seconds),
            Life::Wreck { .. } => {}
            Life::Alive => self.run_systems(body, hull, pilot),
        }
        if body.transit.frozen {
            body.destination = None;
        } else if let Some(destination) = body.destination.take() {
            let turn = body.pose.rotation.conjugate() * destination.rotation;
            body.spin = turn.xyz() * (2.0 * turn.w.signum() / self.step.seconds);
            body.pose = destination;
        } else if body.is_flown_here() && !(body.has_facing && body.is_alive()) {
            body.pose.position += body.velocity * self.step.seconds;
            if body.spin != DVec3::ZERO {
                body.pose.rotation *= math::turn_by(body.spin * self.step.seconds);
                // It is within rounding of unit length, so one step of Newton's method does for a square root.
                body.pose.rotation *= 1.5 - 0.5 * body.pose.rotation.length_squared();
            }
        }
    }

    fn run_systems(&self, body: &mut Body, hull: &mut Hull, pilot: &Pilot) {
        let (kind, controls) = (&self.catalog[body.kind], &pilot.controls);
        if body.devices.is_cloaked() && pilot.wants_to_fire(&self.step) {
            body.devices.uncloak();
        }
        body.devices.run(self.step.seconds);
        if self.rules.capital_shields || !kind.has_components() {
            hull.recharge(body, kind, self.step.seconds);
        }
        if body.player && controls.balance != 0.0 {
            hull.balance(kind, f64::from(controls.balance), self.step.seconds);
        }
        let order = pilot.stack.top();
        if body.transit.frozen || body.has_facing {
            return;
        }
        if !body.is_flown_here() || body.dock.is_some() {
            body.throttle = f64::from(controls.throttle);
        } else if body.suffers(Status::Unpowered, self.step.start) {
            body.throttle = 0.0;
        } else if order == Order::Drift {
            (body.throttle, body.spin) = (0.0, DVec3::ZERO);
        } else {
            // A ship flies straight out of a warp, whoever holds its controls.
            let throttle = if body.transit.hidden { 1.0 } else { self.rules.warp_in_throttle as f32 };
            let straight_on = Controls { throttle, ..Controls::default() };
            let controls = if matches!(order, Order::WarpIn { .. }) { &straight_on } else { controls };
            let handling = &self.handlings[body.kind];
            let top_speed = self.set_throttle(body, hull, kind, controls);
            turn(body, handling, controls);
            if !matches!(order, Order::Face(_)) {
                thrust(body, handling, top_speed, f64::from(controls.strafe));
            }
        }
    }

    /// Returns the speed that a throttle of 1 tends to.
    fn set_throttle(&self, body: &mut Body, hull: &Hull, kind: &ShipType, controls: &Controls) -> f64 {
        let reversing = controls.reverse && kind.def.reverse_thrust;
        if (controls.afterburner || reversing) && body.fuel > 1e-9 && hull.engines > 0.0 {
            body.fuel = (body.fuel - self.step.seconds).max(0.0);
            body.throttle = if controls.afterburner { 2.0 } else { -1.0 };
            return kind.def.max_speed * body.scale.speed * (1.0 - hull.slowed);
        }
        body.throttle = f64::from(controls.throttle);
        hull.cruise_speed(body, kind)
    }
}

fn turn(body: &mut Body, handling: &Handling, controls: &Controls) {
    let stick = DVec3::new(f64::from(controls.pitch), f64::from(-controls.yaw), f64::from(-controls.roll));
    let goal = stick * handling.full_spin * (body.scale.turn_rate * agility(body.throttle));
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
