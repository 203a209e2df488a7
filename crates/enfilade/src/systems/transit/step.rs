//! The gate phase: starts, advances and ends the jobs.

use super::runner::{Next, Runner};
use super::tunnels::{Collapse, Tunnel};
use super::{Gates, Job, Work};
use crate::base::{Pose, ShipId, Span, Time};
use crate::defs::Catalog;
use crate::protocol::{EventKind, Order};
use crate::state::{Progress, Sim, Transit, Wakes};

pub(crate) fn run(sim: &mut Sim, gates: &mut Gates, catalog: &Catalog, step: Span, has_orders: bool) {
    let mut runner = Runner {
        sim,
        gates,
        catalog,
        step,
        tunnels_in_use: 0,
        shared_exit_free: Time::ZERO,
        slot: 0,
        since: step.start,
        lanes: None,
        diverted: 0,
    };
    runner.forget_effects();
    runner.take_stock();
    if has_orders {
        runner.start_jobs();
    }
    let mut kept = 0;
    for index in 0..runner.gates.jobs.len() {
        if runner.advance(index) {
            runner.gates.jobs.swap(kept, index);
            kept += 1;
        }
    }
    runner.gates.jobs.truncate(kept);
    runner.hold_corridors();
    gates.landmarks.follow(&sim.ships.bodies);
}

impl Runner<'_> {
    /// How long the instant steps take that come before a job's first stage.
    fn lead_in(&self, work: &Work) -> Time {
        self.instants(if matches!(work, Work::WarpIn(_)) { 2 } else { 0 })
    }

    /// Takes back all that the jobs did in the last step, and drops those whose ship or order is gone.
    fn forget_effects(&mut self) {
        let (gates, ships) = (&mut self.gates, &mut self.sim.ships);
        gates.jobs.retain(|job| {
            let corridor = if let Work::WarpOut(warp) = &job.work { &warp.corridor[..] } else { &[] };
            for &id in corridor.iter().chain([&job.ship]) {
                let Ok(slot) = ships.slot(id) else { continue };
                ships.bodies[slot].leave_transit();
                ships.wakes[slot] = Wakes::NOW;
            }
            ships.slot(job.ship).is_ok_and(|slot| {
                let stack = &ships.pilots[slot].stack;
                ships.bodies[slot].is_alive() && stack.top() == job.order && matches!(stack.progress, Progress::Started)
            })
        });
        gates.tunnels.retain(|tunnel| ships.slot(tunnel.owner).is_ok_and(|slot| ships.bodies[slot].is_alive()));
        gates.tunnels.iter_mut().for_each(Tunnel::rest);
    }

    /// Works out which queues are held, and how many tunnels there are.
    fn take_stock(&mut self) {
        self.tunnels_in_use = self.gates.tunnels.len();
        for index in 0..self.gates.jobs.len() {
            let job = &self.gates.jobs[index];
            match &job.work {
                Work::JumpOut(jump) => {
                    jump.held_queue(job.since).into_iter().for_each(|(gate, until)| self.hold_exit(gate, until))
                }
                Work::JumpIn(jump) => {
                    jump.held_queue(job.since).into_iter().for_each(|(gate, until)| self.hold_arrivals(gate, until))
                }
                Work::WarpOut(warp) => self.tunnels_in_use += usize::from(warp.tunnel_stage().is_some()),
                Work::WarpIn(_) => self.tunnels_in_use += 1,
                _ => {}
            }
        }
    }

    fn start_jobs(&mut self) {
        for slot in 0..self.sim.ships.pilots.len() {
            let stack = &mut self.sim.ships.pilots[slot].stack;
            let (order, now) = (stack.top(), self.step.start);
            if !order.is_for_gates()
                || !matches!(stack.progress, Progress::NotStarted)
                || !self.sim.ships.bodies[slot].is_alive()
            {
                continue;
            }
            stack.progress = Progress::Started;
            (self.slot, self.sim.ships.wakes[slot]) = (slot, Wakes::NOW);
            let order = self.divert(order, now).unwrap_or(order);
            let work = match order {
                Order::GateOpen => self.open(now),
                Order::GateClose => self.close(now),
                Order::GateCollapse => Collapse::begin(self, now).map(Work::Collapse),
                Order::JumpOut(_) => self.begin_jump_out().map(Work::JumpOut),
                Order::JumpIn(gate) => self.begin_jump_in(gate, None).map(Work::JumpIn),
                Order::WarpOut { target, .. } => self.begin_warp_out(target).map(Work::WarpOut),
                Order::WarpIn { target, sequence } => {
                    let place = self.place_of_arrival(target).filter(|_| self.claim_tunnel());
                    place.map(|place| Work::WarpIn(self.begin_warp_in(place, sequence, now)))
                }
                Order::Project => Some(Work::Project),
                Order::Manual | Order::Drift | Order::Fight(_) | Order::Face(_) => None,
            };
            match work {
                Some(work) => {
                    let (ship, since) = (self.body().id, now + self.lead_in(&work));
                    self.gates.jobs.push(Job { ship, order, since, work });
                }
                None => self.end_order(now),
            }
        }
    }

    /// Where a target is or, for a ship that has no other way into the world, where it was.
    fn place_of_arrival(&self, target: ShipId) -> Option<Pose> {
        let bodies = &self.sim.ships.bodies;
        let last = || self.gates.landmarks.last_pose(target, bodies).filter(|_| bodies[self.slot].withdrawn);
        self.living(target).map(|target| target.pose).or_else(last)
    }

    /// Puts a warp to where its gate stood in the place of a withdrawn ship's jump, if that gate is gone.
    fn divert(&mut self, order: Order, moment: Time) -> Option<Order> {
        let Order::JumpIn(gate) = order else { return None };
        self.place_of_arrival(gate).filter(|_| self.living(gate).is_none())?;
        let warp = Order::WarpIn { target: gate, sequence: self.diverted };
        self.diverted += 1;
        self.hand_over(order, warp, moment);
        Some(warp)
    }

    fn hand_over(&mut self, order: Order, next: Order, moment: Time) {
        let ship = self.body().id;
        self.sim.events.post(moment, EventKind::OrderEnded { ship, order });
        self.sim.ships.pilots[self.slot].stack.hand_over(next);
    }

    fn end_order(&mut self, moment: Time) {
        let (ship, pilot) = (self.body().id, &mut self.sim.ships.pilots[self.slot]);
        let order = pilot.stack.pop();
        self.sim.events.post(moment, EventKind::OrderEnded { ship, order });
        pilot.begin_order();
        // A journey that fails leaves its ship where it stands, and not out of the world for good.
        let body = self.body();
        body.set_withdrawn(body.withdrawn && !order.is_journey());
    }

    /// Takes a job through as many stages as end in this step. Returns whether it goes on.
    fn advance(&mut self, index: usize) -> bool {
        let job = &mut self.gates.jobs[index];
        let (mut order, mut work) = (job.order, std::mem::replace(&mut job.work, Work::Project));
        (self.slot, self.since) = (job.ship.slot(), job.since);
        loop {
            if !self.body().is_alive() {
                return false;
            }
            self.body().leave_transit();
            let next = match &mut work {
                Work::Open => self.keep_opening(),
                Work::Close => self.keep_closing(),
                Work::Collapse(collapse) => collapse.advance(self),
                Work::Project => Next::Waits,
                Work::JumpOut(jump) => jump.advance(self, order),
                Work::JumpIn(jump) => jump.advance(self),
                Work::WarpOut(warp) => warp.advance(self, order),
                Work::WarpIn(warp) => warp.advance(self),
            };
            match next {
                Next::Waits => break,
                Next::Moves(moment) => self.since = moment,
                Next::HandsOver(moment, next_order, next_work) => {
                    self.hand_over(order, next_order, moment);
                    (self.since, order, work) = (moment + self.lead_in(&next_work), next_order, next_work);
                }
                Next::Restarts => {
                    self.sim.ships.pilots[self.slot].stack.progress = Progress::NotStarted;
                    return false;
                }
                Next::Ends(moment) => {
                    self.end_order(moment);
                    return false;
                }
            }
        }
        let job = &mut self.gates.jobs[index];
        (job.order, job.since, job.work) = (order, self.since, work);
        true
    }

    /// Keeps what lies in a warping player's way out of the world.
    fn hold_corridors(&mut self) {
        for job in &self.gates.jobs {
            let Work::WarpOut(warp) = &job.work else { continue };
            for &id in &warp.corridor {
                let Ok(slot) = self.sim.ships.slot(id) else { continue };
                let body = &mut self.sim.ships.bodies[slot];
                body.transit = Transit { portal: body.transit.portal, ..Transit::AWAY };
                self.sim.ships.wakes[slot] = Wakes::NOW;
            }
        }
    }
}
