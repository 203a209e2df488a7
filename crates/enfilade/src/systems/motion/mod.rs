//! Moves each ship by its controls, through the one motion model that applies to it.

pub(crate) mod carrying;
mod flight;
pub(crate) mod ground;

use crate::base::{SHIPS_A_JOB, Span, Time, for_each_run, prefetch};
use crate::defs::{Catalog, DEFAULT_GRAVITY, Handlings, Rules, kept};
use crate::protocol::{Demise, Order};
use crate::state::{Body, Drive, Hull, Life, Pilot, Ships, Wakes};

/// What the rare phases must look for in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rarities {
    /// Some ship has an order for the gate phase.
    pub gate_orders: bool,
    /// Some ship is docked, or is its host's to fly.
    pub carried: bool,
}

pub(crate) struct Motion<'a> {
    pub catalog: &'a Catalog,
    pub rules: &'a Rules,
    pub handlings: &'a Handlings,
    pub step: Span,
}

impl Motion<'_> {
    pub fn run(&self, ships: &mut Ships, threads: bool, by_job: &mut Vec<Rarities>) -> Rarities {
        let Ships { bodies, hulls, drives, wakes, pilots, .. } = ships;
        let columns = ((&mut bodies[..], &mut hulls[..]), (&mut drives[..], &mut wakes[..]));
        by_job.clear();
        for_each_run(threads, SHIPS_A_JOB, columns, by_job, |first, ((bodies, hulls), (drives, wakes)), seen| {
            for (row, pilot) in pilots[first..first + bodies.len()].iter().enumerate() {
                if let Some(ahead) = bodies.get(row + 4) {
                    prefetch(ahead);
                    prefetch(&pilots[first + row + 4].controls);
                    prefetch(&pilots[first + row + 4].stack.top);
                    drives[row + 4].iter().for_each(|drive| prefetch(&**drive));
                }
                let (body, wakes) = (&mut bodies[row], &mut wakes[row]);
                body.previous = body.pose;
                if body.life != Life::Vacant {
                    self.move_ship(body, &mut hulls[row], pilot, drives[row].as_deref_mut(), wakes);
                    seen.gate_orders |= pilot.stack.top().is_for_gates();
                    seen.carried |= body.dock.is_some() || !body.systems.flight || body.has_authority;
                }
            }
        });
        let any = |flag: fn(&Rarities) -> bool| by_job.iter().any(flag);
        Rarities { gate_orders: any(|seen| seen.gate_orders), carried: any(|seen| seen.carried) }
    }

    #[inline]
    fn move_ship(&self, body: &mut Body, hull: &mut Hull, pilot: &Pilot, drive: Option<&mut Drive>, wakes: &mut Wakes) {
        let step = &self.step;
        match body.life {
            Life::Wreck { demise: Demise::Halts, .. } => body.velocity *= kept(0.8, step.seconds),
            Life::Wreck { .. } | Life::Vacant => {}
            Life::Alive => {
                self.run_systems(body, hull, pilot, wakes);
                if drive.is_none() && !body.transit.frozen {
                    flight::steer(self, body, pilot);
                }
            }
        }
        if body.transit.frozen {
            body.destination = None;
        } else if let Some(destination) = body.destination {
            let turn = body.pose.rotation.conjugate() * destination.rotation;
            body.spin = turn.xyz() * (2.0 * turn.w.signum() / step.seconds);
            (body.pose, body.destination) = (destination, None);
        } else if body.is_flown_here() && !(body.has_facing && body.is_alive()) {
            flight::coast(body, step);
        }
        match drive {
            Some(drive) if body.is_alive() => {
                let stick = (drive.order == Some(Order::Manual)).then_some(&pilot.controls);
                ground::drive_on(drive, body, stick, self.catalog, step);
                wakes.turrets = if body.has_yawed() { Time::ZERO } else { wakes.turrets };
            }
            Some(_) => ground::fall(body, self.catalog.terrain(), self.rules.gravity.unwrap_or(DEFAULT_GRAVITY), step),
            None => {}
        }
        if let Some(terrain) = self.catalog.terrain().filter(|_| body.unit.is_none()) {
            ground::keep_above(terrain, body, &self.catalog[body.kind]);
        }
    }

    #[inline]
    fn run_systems(&self, body: &mut Body, hull: &mut Hull, pilot: &Pilot, wakes: &mut Wakes) {
        let (seconds, balance) = (self.step.seconds, pilot.controls.balance);
        if body.devices.is_cloaked() && pilot.wants_to_fire(&self.step) {
            body.devices.uncloak();
        }
        body.devices.run(seconds);
        wakes.shields =
            wakes.shields && hull.recharge(self.catalog[body.kind].def.shield, body.stats.shield_rate * seconds);
        if body.player && balance != 0.0 {
            hull.balance(&self.catalog[body.kind], f64::from(balance), seconds);
            wakes.shields = true;
        }
    }
}
