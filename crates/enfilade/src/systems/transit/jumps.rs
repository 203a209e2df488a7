//! Going out through one gate, and coming in through another.

use glam::DVec3;

use super::Work;
use super::runner::{Next, Runner};
use super::tunnels::{Collapse, Mouth};
use crate::base::math::FORWARD;
use crate::base::{Pose, ShipId, Time, math};
use crate::protocol::{Cue, EventKind, Order, Portal, Side, TransitStage};
use crate::state::Transit;
use crate::systems::wrecks::split_ship;

/// Metres down a tunnel to which a player's ship and any other are drawn, and from which they come.
const EXIT_DEPTH: [f64; 2] = [120.0, 260.0];
const ARRIVAL_START: [DVec3; 2] = [DVec3::new(0.0, -20.0, -180.0), DVec3::new(0.0, 0.0, -260.0)];
/// Metres beyond the mouth at which a friendly ship and any other stop.
const ARRIVAL_LENGTH: [f64; 2] = [530.0, 250.0];
/// Radians between the steps of the spread.
const SPREAD_STEP: f64 = 0.3;
/// Each 25th of a second a ship is drawn a fraction of the rest of the way, which grows by this much a second, until it
/// is this many metres from its goal.
const PULL_GROWTH: f64 = 0.07;
const PULL_ENDS: f64 = 4.0;
/// Seconds.
const RIDE: f64 = 4.0;
const ARRIVAL: f64 = 5.0;
const SLOW_ARRIVAL: f64 = 10.0 / 0.13;
/// The fraction of its way at which a caught ship is cut in two.
const SPLIT_AT: f64 = 1.0 / 3.0;
/// Metres by which a ship whose path is fitted to it clears the portal.
pub(super) const FIT_MARGIN: f64 = 10.0;

/// The fraction of the way that is left after this many seconds of the pull: the product of its steps, as an integral.
fn pull_left(seconds: f64) -> f64 {
    // Each step's share is that of the moment before it, which puts them half a step behind the integral.
    let seconds = (seconds - 0.02).max(0.0);
    let kept = 1.0 - PULL_GROWTH * seconds;
    if kept <= 0.0 { 0.0 } else { libm::exp(-25.0 * (seconds + kept * libm::log(kept) / PULL_GROWTH)) }
}

fn pull_time(distance: f64) -> f64 {
    let halve = |(early, late): (f64, f64), _| {
        let middle = f64::midpoint(early, late);
        if pull_left(middle) * distance > PULL_ENDS { (middle, late) } else { (early, middle) }
    };
    (0..32).fold((0.0, 1.0 / PULL_GROWTH), halve).0
}

#[derive(Clone, Debug)]
pub(crate) struct JumpOut {
    pub mouth: Mouth,
    /// In the tunnel's frame, as are all points here.
    pub goal: DVec3,
    pub stage: Leaving,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Leaving {
    Queueing,
    Pulled { from: DVec3, seconds: f64 },
    Riding,
}

#[derive(Clone, Debug)]
pub(crate) struct JumpIn {
    pub mouth: Mouth,
    /// The gate that it left by, which it comes back out of if this one's tunnel goes.
    pub came_from: Option<ShipId>,
    /// It waits out of the world.
    pub is_away: bool,
    pub start: DVec3,
    pub end: DVec3,
    pub seconds: f64,
    pub stage: Coming,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Coming {
    Queueing,
    Arriving,
    /// Its gate is collapsing, and will cut it in two.
    Caught,
}

const HELD: Transit = Transit { under_way: true, frozen: true, untargetable: true, intangible: true, ..Transit::NONE };

impl Runner<'_> {
    pub fn hold_exit(&mut self, gate: ShipId, until: Time) {
        self.shared_exit_free = self.shared_exit_free.max(until);
        self.tunnel(gate).into_iter().for_each(|tunnel| tunnel.exit_free = tunnel.exit_free.max(until));
    }

    pub fn hold_arrivals(&mut self, gate: ShipId, until: Time) {
        self.tunnel(gate).into_iter().for_each(|tunnel| tunnel.arrivals_free = tunnel.arrivals_free.max(until));
    }

    /// The moment in this step at which a queue that is free from then on lets the ship go.
    fn turn_at(&self, free: Time) -> Option<Time> {
        Some(free.max(self.step.start).max(self.since)).filter(|start| *start < self.step.end)
    }

    /// Holds the ship at a point at the end of the step, having come there from where it was.
    pub fn carry_to(&mut self, position: DVec3, transit: Transit) {
        let seconds = self.step.seconds;
        let body = self.body();
        body.pose = Pose { position, ..body.previous };
        (body.velocity, body.spin, body.transit) =
            ((position - body.previous.position) / seconds, DVec3::ZERO, transit);
    }

    pub fn hold_still(&mut self, transit: Transit) {
        let position = self.body().previous.position;
        self.carry_to(position, transit);
        self.body().throttle = 0.0;
    }

    /// Puts the ship somewhere at rest, with nothing swept on the way.
    pub fn place(&mut self, pose: Pose) {
        let body = self.body();
        (body.previous, body.pose, body.velocity, body.spin) = (pose, pose, DVec3::ZERO, DVec3::ZERO);
        (body.dock, body.withdrawn) = (None, false);
    }

    pub fn begin_jump_out(&mut self) -> Option<JumpOut> {
        let mouth = self.nearest_mouth()?;
        let fitted =
            if self.sim.rules.transits_fit_ships { mouth.portal_depth + self.kind().radius + PULL_ENDS } else { 0.0 };
        let depth = EXIT_DEPTH[usize::from(!self.body().player)];
        self.body().dock = None;
        // A fighter's nose may be left showing at the player's own depth, which the ride's flash covers.
        let depth =
            if self.kind().radius > depth - mouth.portal_depth + FIT_MARGIN { fitted.max(depth) } else { depth };
        Some(JumpOut { mouth, goal: FORWARD * depth, stage: Leaving::Queueing })
    }

    pub fn begin_jump_in(&mut self, gate: ShipId, came_from: Option<ShipId>) -> Option<JumpIn> {
        let (ship, kind) = (self.body().id, self.kind());
        let mouth = self.mouth(gate).or_else(|| self.mouth(came_from?)).filter(|mouth| mouth.gate != ship)?;
        let (player, team, is_slow) = (self.body().player, self.body().team, kind.def.warp.slow_arrival);
        let spread = &mut self.gates.spread;
        let step = if is_slow { 0 } else { *spread };
        *spread = match *spread + i8::from(!is_slow) {
            _ if player => 0,
            0 => 1,
            3.. => -2,
            next => next,
        };
        let (mut start, mut length) = (
            ARRIVAL_START[usize::from(!player)],
            ARRIVAL_LENGTH[usize::from(self.sim.teams.side(team) != Side::Friendly)],
        );
        if self.sim.rules.transits_fit_ships {
            start.z = start.z.min(-(mouth.portal_depth - kind.bounds.min.z + FIT_MARGIN));
            length = length.max(kind.bounds.max.z + FIT_MARGIN);
        }
        let (sin, cos) = libm::sincos(SPREAD_STEP * f64::from(step));
        let (end, seconds) = (DVec3::new(-sin, 0.0, cos) * length, if is_slow { SLOW_ARRIVAL } else { ARRIVAL });
        let is_away = came_from.is_some() || self.body().withdrawn;
        Some(JumpIn { mouth, came_from, is_away, start, end, seconds, stage: Coming::Queueing })
    }
}

impl JumpOut {
    pub fn shown(&self) -> (TransitStage, f64, Pose) {
        match self.stage {
            Leaving::Queueing => (TransitStage::Queueing, f64::INFINITY, self.mouth.pose),
            Leaving::Pulled { seconds, .. } => (TransitStage::Pulled, seconds.max(1e-9), self.mouth.pose),
            Leaving::Riding => (TransitStage::Riding, RIDE, self.mouth.pose),
        }
    }

    /// The gate whose exit it holds, and until when.
    pub fn held_queue(&self, since: Time) -> Option<(ShipId, Time)> {
        match self.stage {
            Leaving::Queueing => None,
            Leaving::Pulled { seconds, .. } => Some((self.mouth.gate, since.after(seconds).after(RIDE))),
            Leaving::Riding => Some((self.mouth.gate, since.after(RIDE))),
        }
    }

    pub(super) fn advance(&mut self, runner: &mut Runner, order: Order) -> Next {
        if !matches!(self.stage, Leaving::Riding) && !runner.follow(&mut self.mouth) {
            runner.hold_still(HELD);
            return Next::Ends(runner.step.start);
        }
        let Mouth { gate, pose, portal_depth } = self.mouth;
        match self.stage {
            Leaving::Queueing => {
                runner.hold_still(HELD);
                let own = runner.tunnel(gate).map_or(Time::ZERO, |tunnel| tunnel.exit_free);
                let free = if runner.sim.rules.queue_at_each_gate { own } else { runner.shared_exit_free };
                let Some(start) = runner.turn_at(free).map(|turn| turn + runner.instants(1)) else {
                    return Next::Waits;
                };
                let from = pose.to_inner(runner.body().pose.position);
                self.stage = Leaving::Pulled { from, seconds: pull_time(from.distance(self.goal)) };
                self.held_queue(start).into_iter().for_each(|(gate, until)| runner.hold_exit(gate, until));
                Next::Moves(start)
            }
            Leaving::Pulled { from, seconds } => {
                let left = pull_left((runner.step.end - runner.since).seconds().min(seconds));
                let transit = Transit { portal: Some(Portal::across(&pose, portal_depth)), ..HELD };
                runner.carry_to(pose.to_outer(self.goal.lerp(from, left)), transit);
                let Some(end) = runner.due(seconds, 0) else { return Next::Waits };
                let gone = runner.body().pose;
                runner.place(gone);
                runner.cue(Cue::RideBegins, end);
                self.stage = Leaving::Riding;
                Next::Moves(end)
            }
            Leaving::Riding => {
                runner.hold_still(Transit::AWAY);
                let (Some(end), Order::JumpOut(destination)) = (runner.due(RIDE, 1), order) else { return Next::Waits };
                runner.cue(Cue::RideEnds, end);
                match runner.begin_jump_in(destination, Some(gate)) {
                    Some(jump) => Next::HandsOver(end, Order::JumpIn(jump.mouth.gate), Work::JumpIn(jump)),
                    None => Next::Ends(end),
                }
            }
        }
    }
}

impl JumpIn {
    pub fn shown(&self) -> (TransitStage, f64, Pose) {
        match self.stage {
            Coming::Queueing => (TransitStage::Queueing, f64::INFINITY, self.mouth.pose),
            Coming::Arriving | Coming::Caught => (TransitStage::Arriving, self.seconds, self.mouth.pose),
        }
    }

    /// The gate whose arrivals it holds, and until when.
    pub fn held_queue(&self, since: Time) -> Option<(ShipId, Time)> {
        (self.stage != Coming::Queueing).then(|| (self.mouth.gate, since.after(self.seconds / 2.0)))
    }

    /// Where it will stop, once it is on its way.
    pub fn berth(&self) -> Option<DVec3> {
        (self.stage != Coming::Queueing).then(|| self.mouth.pose.to_outer(self.end))
    }

    /// A collapse catches a slow ship that is not far enough in, and lets it go only by being called off.
    fn watch_gate(&mut self, runner: &Runner, has_tunnel: bool) {
        let mut jobs = runner.gates.jobs.iter();
        let is_collapsing = jobs.any(|job| job.ship == self.mouth.gate && matches!(job.work, Work::Collapse(_)));
        if is_collapsing && (runner.step.start - runner.since).seconds() < self.seconds * SPLIT_AT {
            self.stage = Coming::Caught;
        } else if has_tunnel && !is_collapsing {
            self.stage = Coming::Arriving;
        }
    }

    pub fn is_caught_by(&self, gate: ShipId) -> bool {
        self.stage == Coming::Caught && self.mouth.gate == gate
    }

    pub(super) fn advance(&mut self, runner: &mut Runner) -> Next {
        let has_tunnel = runner.follow(&mut self.mouth);
        if self.stage == Coming::Queueing {
            return self.queue(runner, has_tunnel);
        }
        if runner.kind().def.warp.slow_arrival {
            self.watch_gate(runner, has_tunnel);
        }
        // A ship that is on its way comes out even if the tunnel goes.
        let Mouth { gate, pose, portal_depth } = self.mouth;
        let fraction = if self.stage == Coming::Caught { SPLIT_AT } else { 1.0 };
        let transit = Transit {
            portal: Some(Portal::across(&pose, portal_depth)),
            intangible: !runner.kind().has_components(),
            ..HELD
        };
        runner.carry_to(pose.to_outer(self.start.lerp(self.end, runner.progress(self.seconds).min(fraction))), transit);
        runner.body().throttle = 1.0;
        let Some(end) = runner.due(self.seconds * fraction, 1) else { return Next::Waits };
        let (ship, velocity) = (runner.body().id, runner.living(gate).map_or(DVec3::ZERO, |gate| gate.velocity));
        // It is solid again from here, and the last stretch of its way must not count as a sweep.
        let body = runner.body();
        (body.previous, body.velocity) = (body.pose, velocity);
        runner.sim.events.post(end, EventKind::JumpedIn { ship, gate: Some(gate) });
        if self.stage == Coming::Caught {
            split(runner, gate, end);
        }
        Next::Ends(end)
    }

    fn queue(&mut self, runner: &mut Runner, has_tunnel: bool) -> Next {
        runner.hold_still(if self.is_away {
            Transit::AWAY
        } else {
            Transit { intangible: !runner.kind().has_components(), ..HELD }
        });
        let now = runner.step.start.max(runner.since);
        if !has_tunnel && runner.body().withdrawn {
            // It fares as a ship that had not yet joined the queue.
            return Next::Restarts;
        } else if !has_tunnel {
            let way_back = self.came_from.and_then(|gate| runner.begin_jump_in(gate, Some(gate)));
            return way_back.map_or(Next::Ends(now), |jump| {
                Next::HandsOver(now, Order::JumpIn(jump.mouth.gate), Work::JumpIn(jump))
            });
        }
        let Mouth { gate, pose, .. } = self.mouth;
        let is_player = runner.body().player;
        let free = runner.tunnel(gate).filter(|_| !is_player).map_or(Time::ZERO, |tunnel| tunnel.arrivals_free);
        let Some(start) = runner.turn_at(free).map(|turn| turn + runner.instants(1)) else { return Next::Waits };
        if runner.sim.rules.arrivals_find_room {
            self.end = runner.clear_berth(&self.mouth, self.end);
        }
        runner
            .place(pose.then(&Pose { position: self.start, rotation: math::facing(self.end - self.start, DVec3::Y) }));
        runner.cue(Cue::Arrives, start);
        self.stage = Coming::Arriving;
        self.held_queue(start).into_iter().for_each(|(gate, until)| runner.hold_arrivals(gate, until));
        Next::Moves(start)
    }
}

/// Cuts the ship in two at its portal, and hurries its gate's collapse on to the fade.
fn split(runner: &mut Runner, gate: ShipId, moment: Time) {
    runner.cue(Cue::Splits, moment);
    split_ship(runner.sim, runner.slot, moment, runner.catalog);
    for job in runner.gates.jobs.iter_mut().filter(|job| job.ship == gate) {
        if let Work::Collapse(collapse @ (Collapse::Exploding | Collapse::Burning)) = &mut job.work {
            (*collapse, job.since) = (Collapse::Fading, moment);
        }
    }
}
