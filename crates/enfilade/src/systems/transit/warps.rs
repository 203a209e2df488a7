//! Warping out down a tunnel of the ship's own, and in through another.

use std::f64::consts::PI;

use glam::DVec3;

use super::Work;
use super::jumps::FIT_MARGIN;
use super::runner::{Next, Runner};
use super::tunnels::ABOUT_FACE;
use crate::base::math::{FORWARD, box_crossing};
use crate::base::{Pose, ShipId, Time, math};
use crate::defs::{INERTIA_PERIOD, Rules, ShipType, agility};
use crate::protocol::{Cue, EventKind, Order, Portal, TransitStage, TunnelKind, TunnelStage};
use crate::state::Transit;
use crate::systems::wrecks::remove_ship;

/// Seconds.
const ENTERING: f64 = 10.0 / 2.7;
const SETTLING: f64 = 2.0;
/// The fraction of its emerging for which a ship is hidden.
const UNSEEN: f64 = 0.4;
/// Metres a second at which a ship with no extra depth enters.
const ENTRY_SPEED: f64 = 100.0;
/// Metres: behind its arrival point that a ship starts, and ahead of a player that is cleared.
const RUN_UP: f64 = 200.0;
const CORRIDOR: f64 = 5000.0;
/// Metres: the radius of a warp tunnel by default, and of a ship that needs its arrival fitted to it.
const DEFAULT_SIZE: f64 = 20.0;
const LARGE: f64 = 50.0;
/// A ship is aligned within this many radians, when turning by less than this many a second.
const ALIGNED: f64 = 0.01;
const STEADY: f64 = 0.05;
/// Under rules that go by its inputs: the most that each may be, and the most radians that it may turn in 0.04 s.
const SETTLED: f64 = 0.05;

pub(super) fn tunnel_kind(kind: &ShipType) -> TunnelKind {
    TunnelKind::Warp { spacing: spacing(kind) }
}

fn spacing(kind: &ShipType) -> f64 {
    if kind.has_components() { 40.0 } else { 9.0 }
}

pub(super) fn size(kind: &ShipType, rules: &Rules) -> f64 {
    let girth = kind.bounds.min.abs().max(kind.bounds.max).truncate().length();
    kind.def.warp.size.unwrap_or(DEFAULT_SIZE.max(if rules.transits_fit_ships { girth * 1.2 } else { 0.0 }))
}

/// Where the portal's ring stands once the tunnel has extended.
fn portal_depth(kind: &ShipType) -> f64 {
    13.6 * spacing(kind) + 8.0 + kind.def.warp.extra_depth
}

#[derive(Clone, Debug)]
pub(crate) struct WarpOut {
    pub stage: Departing,
    pub tunnel: Pose,
    pub made: Time,
    /// The target's pose, which is kept in case the target goes.
    pub destination: Pose,
    /// What lay in a player's way, and is out of the world meanwhile.
    pub corridor: Vec<ShipId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Departing {
    Aligning,
    Projecting,
    Extending,
    Entering,
}

#[derive(Clone, Debug)]
pub(crate) struct WarpIn {
    pub tunnel: Pose,
    /// Where the ship starts, and about where it will be at the end.
    pub lane: (DVec3, DVec3),
    /// It is carried along that lane, and does not fly.
    pub is_carried: bool,
    pub is_settling: bool,
}

const UNDER_WAY: Transit = Transit { under_way: true, ..Transit::NONE };
const FROZEN: Transit = Transit { frozen: true, ..UNDER_WAY };

impl Runner<'_> {
    pub fn begin_warp_out(&mut self, target: ShipId) -> Option<WarpOut> {
        let destination = self.living(target)?.pose;
        self.body().dock = None;
        Some(WarpOut {
            stage: Departing::Aligning,
            tunnel: self.body().pose,
            made: Time::ZERO,
            destination,
            corridor: Vec::new(),
        })
    }

    pub fn begin_warp_in(&mut self, place: Pose, sequence: u32, now: Time) -> WarpIn {
        let (kind, rules) = (self.kind(), &self.sim.rules);
        let (warp, depth, length) = (&kind.def.warp, portal_depth(kind), kind.bounds.size().z);
        let cruise = self.sim.ships.bodies[self.slot].stats.cruise_speed;
        // From rest, it falls behind a ship at full speed by as long as its inertia takes to wear off.
        let flown = cruise * (TunnelStage::EMERGING + SETTLING - 0.04 / (1.0 - kind.def.inertia)).max(0.0);
        let would_pop = kind.radius > LARGE || flown < RUN_UP - depth + kind.radius;
        let is_fitted = rules.transits_fit_ships && !warp.carried && (kind.has_components() || would_pop);
        // Metres ahead of the arrival point: of the tunnel's mouth, and of the ship as it starts and ends.
        let (mouth, start, end) = if warp.carried {
            (2.1 * warp.extra_depth, -RUN_UP, (20.5 * warp.extra_depth + length) / 15.0 - RUN_UP)
        } else if is_fitted {
            let portal = -(kind.bounds.max.z + FIT_MARGIN);
            (portal + depth, portal + kind.bounds.min.z - FIT_MARGIN, 0.0)
        } else {
            let seen = (1.0 - UNSEEN) * TunnelStage::EMERGING + SETTLING;
            (0.0, -RUN_UP, cruise * (UNSEEN * TunnelStage::EMERGING + rules.warp_in_throttle * seen) - RUN_UP)
        };
        let aside = self.lane(&place, sequence, start..end);
        let at = |ahead: f64| place.to_outer(DVec3::X * aside + FORWARD * ahead);
        self.place(Pose { position: at(start), ..place });
        self.cue(Cue::WarpsIn, now);
        let tunnel = Pose { position: at(mouth), rotation: place.rotation * ABOUT_FACE };
        WarpIn { tunnel, lane: (at(start), at(end)), is_carried: warp.carried || is_fitted, is_settling: false }
    }

    /// The ships whose boxes lie along a player's way, bar those that are warping to the same place.
    fn corridor(&self, from: &Pose, target: ShipId) -> Vec<ShipId> {
        let ships = &self.sim.ships;
        let in_the_way = ships.bodies.iter().zip(&ships.pilots).filter(|(body, pilot)| {
            let is_fellow = matches!(pilot.stack.top(), Order::WarpOut { target: theirs, .. } if theirs == target);
            let travel = body.pose.rotation.conjugate() * from.forward() * CORRIDOR;
            let kind = &self.catalog[body.kind];
            body.is_present()
                && !is_fellow
                && !kind.def.marker
                && box_crossing(body.pose.to_inner(from.position), travel, &kind.bounds).is_some()
        });
        in_the_way.map(|(body, _)| body.id).collect()
    }
}

impl WarpOut {
    pub fn shown(&self) -> (TransitStage, f64, Pose) {
        let (stage, seconds) = match self.stage {
            Departing::Aligning => (TransitStage::Aligning, f64::INFINITY),
            Departing::Projecting => (TransitStage::Projecting, TunnelStage::PROJECTING),
            Departing::Extending => (TransitStage::Extending, TunnelStage::EXTENDING),
            Departing::Entering => (TransitStage::Entering, ENTERING),
        };
        (stage, seconds, self.tunnel)
    }

    pub fn tunnel_stage(&self) -> Option<TunnelStage> {
        match self.stage {
            Departing::Aligning => None,
            Departing::Projecting => Some(TunnelStage::Projecting),
            Departing::Extending => Some(TunnelStage::Extending),
            Departing::Entering => Some(TunnelStage::Entering),
        }
    }

    pub(super) fn advance(&mut self, runner: &mut Runner, order: Order) -> Next {
        let Order::WarpOut { target, sequence } = order else { return Next::Ends(runner.step.start) };
        self.destination = runner.living(target).map_or(self.destination, |target| target.pose);
        let (seconds, next) = match self.stage {
            Departing::Aligning => return self.align(runner, target),
            Departing::Projecting => (TunnelStage::PROJECTING, Departing::Extending),
            Departing::Extending => (TunnelStage::EXTENDING, Departing::Entering),
            Departing::Entering => return self.enter(runner, target, sequence),
        };
        runner.hold_still(FROZEN);
        let Some(end) = runner.due(seconds, 0) else { return Next::Waits };
        if next == Departing::Entering {
            runner.cue(Cue::WarpsOut, end);
        }
        self.stage = next;
        Next::Moves(end)
    }

    /// The ship's pilot does the steering. This only watches for it to be done.
    fn align(&mut self, runner: &mut Runner, target: ShipId) -> Next {
        let now = runner.step.start;
        let (waited, has_target) = ((now - runner.since).seconds(), runner.living(target).is_some());
        let by_inputs = runner.sim.rules.warps_align_by_inputs;
        let inputs = runner.sim.ships.pilots[runner.slot].steering().filter(|_| by_inputs);
        let body = runner.body();
        (body.transit, self.tunnel) = (UNDER_WAY, body.previous);
        if !has_target {
            return Next::Ends(now);
        } else if body.player && body.devices.is_cloaked() {
            body.devices.uncloak();
            return Next::Waits;
        }
        let way = (self.destination.position - body.previous.position).try_normalize().filter(|_| body.id != target);
        if let Some(way) = way.filter(|_| body.player) {
            self.tunnel.rotation = math::facing(way, body.previous.rotation * DVec3::Y);
        } else if let Some(way) = way {
            // One that cannot turn, or is kept from it, goes anyway: which way it leaves makes no odds.
            let rate = body.stats.turn_rates.truncate().min_element() * agility(0.0);
            let is_hopeless = rate == 0.0 || !body.systems.flight || waited > 10.0 + 2.0 * PI / rate;
            let is_aligned = match inputs {
                Some(inputs) => inputs.abs().max(body.spin.abs() * INERTIA_PERIOD).max_element() <= SETTLED,
                None => way.distance(self.tunnel.forward()) <= ALIGNED && body.spin.truncate().length() <= STEADY,
            };
            if !is_hopeless && !is_aligned {
                return Next::Waits;
            }
        }
        let is_player = body.player;
        if !runner.claim_tunnel() {
            return Next::Ends(now);
        }
        runner.place(self.tunnel);
        runner.cue(Cue::Projects, now);
        self.corridor = if is_player { runner.corridor(&self.tunnel, target) } else { Vec::new() };
        (self.stage, self.made) = (Departing::Projecting, now);
        Next::Moves(now + runner.instants(3))
    }

    fn enter(&mut self, runner: &mut Runner, target: ShipId, sequence: u32) -> Next {
        let kind = runner.kind();
        let (extra_depth, depth) = (kind.def.warp.extra_depth, portal_depth(kind));
        let speed = if extra_depth > 0.0 { (5.5 * extra_depth + kind.bounds.size().z) / 10.0 } else { ENTRY_SPEED };
        let needed = if runner.sim.rules.transits_fit_ships { depth + kind.bounds.max.z + FIT_MARGIN } else { 0.0 };
        let position = self.tunnel.to_outer(FORWARD * (speed * ENTERING).max(needed) * runner.progress(ENTERING));
        runner.carry_to(position, Transit { portal: Some(Portal::across(&self.tunnel, depth)), ..FROZEN });
        runner.body().throttle = 2.0;
        let Some(end) = runner.due(ENTERING, 1) else { return Next::Waits };
        if runner.body().id == target {
            return depart(runner, end);
        }
        let arrival = runner.begin_warp_in(self.destination, sequence, end);
        Next::HandsOver(end, Order::WarpIn { target, sequence }, Work::WarpIn(arrival))
    }
}

/// Takes a ship out of the battle alive, with all that are docked to it.
fn depart(runner: &mut Runner, moment: Time) -> Next {
    let (slot, ship) = (runner.slot, runner.body().id);
    runner.sim.events.post(moment, EventKind::OrderEnded { ship, order: runner.sim.ships.pilots[slot].stack.top() });
    let mut leaving = vec![ship];
    while let Some(id) = leaving.pop() {
        let docked =
            runner.sim.ships.bodies.iter().filter(|body| body.is_alive() && body.dock.is_some_and(|dock| dock.0 == id));
        leaving.extend(docked.map(|body| body.id));
        runner.slot = id.slot();
        runner.cue(Cue::Departs, moment);
        remove_ship(runner.sim, id.slot(), moment, runner.catalog);
    }
    runner.slot = slot;
    // The job finds its ship gone, and is dropped.
    Next::Moves(moment)
}

impl WarpIn {
    pub fn shown(&self) -> (TransitStage, f64, Pose) {
        let (stage, seconds) = if self.is_settling {
            (TransitStage::Settling, SETTLING)
        } else {
            (TransitStage::Emerging, TunnelStage::EMERGING)
        };
        (stage, seconds, self.tunnel)
    }

    pub(super) fn advance(&mut self, runner: &mut Runner) -> Next {
        let progress = if self.is_settling { 1.0 } else { runner.progress(TunnelStage::EMERGING) };
        let (hidden, portal) = (progress < UNSEEN, Some(Portal::across(&self.tunnel, portal_depth(runner.kind()))));
        let transit = Transit { hidden, portal, intangible: true, frozen: self.is_carried, ..UNDER_WAY };
        if self.is_carried {
            let shown = ((progress - UNSEEN) / (1.0 - UNSEEN)).max(0.0);
            runner.carry_to(self.lane.0.lerp(self.lane.1, shown * (2.0 - shown)), transit);
            runner.body().throttle = 2.0 - shown;
        } else {
            runner.body().transit = transit;
        }
        if !self.is_settling {
            let Some(end) = runner.due(TunnelStage::EMERGING, 0) else { return Next::Waits };
            self.is_settling = true;
            return Next::Moves(end);
        }
        let Some(end) = runner.due(SETTLING, 1) else { return Next::Waits };
        let ship = runner.body().id;
        runner.sim.events.post(end, EventKind::JumpedIn { ship, gate: None });
        Next::Ends(end)
    }
}
