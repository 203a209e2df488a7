//! What a job has to work with.

use std::ops::Range;

use super::{Gates, Work};
use crate::base::{Pose, ShipId, Span, Time};
use crate::defs::{Catalog, ShipType};
use crate::protocol::{Cue, EventKind, Order};
use crate::state::{Body, Sim, find_body};

/// What became of a job in one go.
pub(super) enum Next {
    /// It is in the middle of a stage.
    Waits,
    /// It has begun another stage at this moment.
    Moves(Time),
    /// Its journey goes on under another order.
    HandsOver(Time, Order, Work),
    /// Its order begins again, in the next step.
    Restarts,
    Ends(Time),
}

pub(super) struct Runner<'a> {
    pub sim: &'a mut Sim,
    pub gates: &'a mut Gates,
    pub catalog: &'a Catalog,
    pub step: Span,
    /// Tunnels of every kind.
    pub tunnels_in_use: usize,
    /// When the queue is free that all gates share, under rules that have one.
    pub shared_exit_free: Time,
    /// The ship whose job is being run.
    pub slot: usize,
    /// When that job's stage began.
    pub since: Time,
    /// What the last warp to arrive in this step found.
    pub lanes: Option<Lanes>,
    /// Ships that have found their gate gone in this step.
    pub diverted: u32,
}

impl<'a> Runner<'a> {
    pub fn body(&mut self) -> &mut Body {
        &mut self.sim.ships.bodies[self.slot]
    }

    pub fn kind(&self) -> &'a ShipType {
        &self.catalog[self.sim.ships.bodies[self.slot].kind]
    }

    pub fn living(&self, id: ShipId) -> Option<&Body> {
        find_body(&self.sim.ships.bodies, id).filter(|body| body.is_alive())
    }

    /// How long this many steps take that have no length of their own.
    pub fn instants(&self, count: u64) -> Time {
        Time::of_tick(count * u64::from(self.sim.rules.instant_steps_take_a_tick), self.sim.rules.tick_rate)
    }

    /// The moment at which a stage of this length ends, followed by some instant steps, if that has come.
    pub fn due(&self, seconds: f64, instants: u64) -> Option<Time> {
        Some(self.since.after(seconds) + self.instants(instants)).filter(|end| *end <= self.step.end)
    }

    pub fn progress(&self, seconds: f64) -> f64 {
        super::progress(self.since, self.step.end, seconds)
    }

    pub fn cue(&mut self, cue: Cue, moment: Time) {
        let (ship, at) = (self.body().id, self.body().pose.position);
        self.sim.events.post(moment, EventKind::Cue { ship, cue, at });
    }

    /// Takes one of the tunnels that the rules allow, if there is one left.
    pub fn claim_tunnel(&mut self) -> bool {
        let has_room = self.tunnels_in_use < self.sim.rules.max_tunnels as usize;
        self.tunnels_in_use += usize::from(has_room);
        has_room
    }
}

/// The stretches across a place that one sort of arrival must keep out of. A formation's arrivals share them.
pub(super) struct Lanes {
    pub place: Pose,
    pub ahead: Range<f64>,
    pub radius: f64,
    pub taken: Vec<Range<f64>>,
}
