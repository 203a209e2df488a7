//! Fixed tunnels: their place, and their opening, closing and collapse.

use glam::{DQuat, DVec3};

use super::runner::{Next, Runner};
use super::{Gates, Work};
use crate::base::{Pose, Purpose, Rng, ShipId, Time};
use crate::defs::{Catalog, GateDef, GateKind, PartClass, ShipType, Status};
use crate::protocol::{Cue, TunnelFrame, TunnelKind, TunnelStage};
use crate::state::Body;
use crate::systems::wrecks::destroy;

/// Seconds.
const OPENING: f64 = 10.0 / 9.0;
const FADING: f64 = 10.0 / 6.0;
/// The fraction of the burning over which a gate's rings stop.
const RINGS_STOP: f64 = 0.2;
/// A burning gate moves this many metres along each axis, this many times a second.
const SHAKE: f64 = 0.15;
const SHAKES_A_SECOND: u64 = 25;
/// The ring that a portal stands at, the metres between rings, and how far they wave.
const PORTAL_RING: f64 = 7.0;
const RING_SPACING: f64 = 15.0;
const RING_WAVE: f64 = 3.0;

/// Half a turn about +Y.
pub(super) const ABOUT_FACE: DQuat = DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0);

#[derive(Clone, Debug)]
pub(crate) struct Tunnel {
    pub owner: ShipId,
    pub def: GateDef,
    /// Its mouth, in its owner's frame.
    pub offset: DVec3,
    pub made: Time,
    pub is_dead: bool,
    /// What its owner's job is doing to it: the stage, its start and its length.
    pub doing: Option<(TunnelStage, Time, f64)>,
    /// When its queues are free.
    pub exit_free: Time,
    pub arrivals_free: Time,
}

impl Tunnel {
    fn new(owner: ShipId, def: GateDef, offset: DVec3, made: Time) -> Self {
        Self { owner, def, offset, made, is_dead: false, doing: None, exit_free: Time::ZERO, arrivals_free: Time::ZERO }
    }

    pub fn rest(&mut self) {
        (self.doing, self.exit_free, self.arrivals_free) = (None, Time::ZERO, Time::ZERO);
    }

    fn pose(&self, owner: &Pose) -> Pose {
        owner.then(&Pose { position: self.offset, rotation: ABOUT_FACE })
    }

    pub fn frame(&self, owner: &Body, catalog: &Catalog, now: Time, fraction: f64) -> TunnelFrame {
        let at_rest = if self.is_dead { TunnelStage::Dead } else { TunnelStage::Open };
        let (stage, since, seconds) = self.doing.unwrap_or((at_rest, now, 1.0));
        TunnelFrame {
            owner: self.owner,
            kind: TunnelKind::Fixed(self.def.kind),
            pose: self.pose(&owner.pose_at(fraction)),
            radius: self.def.mouth_radius(),
            extra_depth: catalog[owner.kind].def.warp.extra_depth,
            age: (now - self.made).seconds(),
            stage,
            progress: super::progress(since, now, seconds),
        }
    }
}

impl Gates {
    /// Gives a new ship the tunnel that its type stands with, if it is a gate and the rules have room.
    pub fn set_up(&mut self, ship: ShipId, kind: &ShipType, now: Time, max_tunnels: u32) {
        let warping = || self.jobs.iter().filter(|job| matches!(job.work, Work::WarpOut(_) | Work::WarpIn(_))).count();
        let Some(def) = kind.def.gate.filter(|_| self.tunnels.len() + warping() < max_tunnels as usize) else { return };
        let door = kind.parts.iter().find_map(|part| match part.points.get("door")?[..] {
            [first, second, ..] => Some(part.rest.to_outer(first.midpoint(second))),
            _ => None,
        });
        self.tunnels.push(Tunnel::new(ship, def, door.unwrap_or_default(), now));
    }
}

/// A tunnel that ships can go through, as it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mouth {
    pub gate: ShipId,
    pub pose: Pose,
    pub portal_depth: f64,
}

impl Runner<'_> {
    pub fn tunnel(&mut self, owner: ShipId) -> Option<&mut Tunnel> {
        self.gates.tunnels.iter_mut().find(|tunnel| tunnel.owner == owner)
    }

    fn own_tunnel(&mut self) -> Option<&mut Tunnel> {
        let owner = self.body().id;
        self.tunnel(owner)
    }

    fn mouth_of(&self, tunnel: &Tunnel) -> Option<Mouth> {
        let owner = self.living(tunnel.owner)?;
        let wave = RING_WAVE * libm::sin(PORTAL_RING + (self.step.start - tunnel.made).seconds() / 10.0);
        let portal_depth = PORTAL_RING * RING_SPACING + wave + self.catalog[owner.kind].def.warp.extra_depth;
        Some(Mouth { gate: owner.id, pose: tunnel.pose(&owner.pose), portal_depth })
    }

    pub fn mouth(&self, gate: ShipId) -> Option<Mouth> {
        self.mouth_of(self.gates.tunnels.iter().find(|tunnel| tunnel.owner == gate)?)
    }

    /// The nearest tunnel that is not the ship's own. A tie goes to the first made.
    pub fn nearest_mouth(&self) -> Option<Mouth> {
        let body = &self.sim.ships.bodies[self.slot];
        let others = self.gates.tunnels.iter().filter(|tunnel| tunnel.owner != body.id);
        let distance = |mouth: &Mouth| mouth.pose.position.distance_squared(body.pose.position);
        others.filter_map(|tunnel| self.mouth_of(tunnel)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Keeps a mouth's pose up with its gate. Returns whether the tunnel is still there.
    pub fn follow(&self, mouth: &mut Mouth) -> bool {
        let tunnel = self.gates.tunnels.iter().find(|tunnel| tunnel.owner == mouth.gate);
        let pose = tunnel.zip(self.living(mouth.gate)).map(|(tunnel, gate)| tunnel.pose(&gate.pose));
        mouth.pose = pose.unwrap_or(mouth.pose);
        pose.is_some()
    }

    /// A gate opens its own kind of tunnel. Anything else opens an advanced gate's if one is in the world.
    pub fn open(&mut self, now: Time) -> Option<Work> {
        if self.own_tunnel().is_some() || !self.claim_tunnel() {
            return None;
        }
        let (ship, kind) = (self.body().id, self.kind());
        if kind.def.gate.is_some() {
            self.gates.set_up(ship, kind, now, u32::MAX);
        } else {
            let mut gates = self
                .sim
                .ships
                .bodies
                .iter()
                .filter(|body| body.is_alive())
                .filter_map(|body| self.catalog[body.kind].def.gate);
            let def = gates.find(|gate| gate.kind == GateKind::Advanced).unwrap_or_default();
            self.gates.tunnels.push(Tunnel::new(ship, def, DVec3::ZERO, now));
        }
        self.cue(Cue::Opens, now);
        Some(Work::Open)
    }

    pub fn close(&mut self, now: Time) -> Option<Work> {
        self.own_tunnel()?;
        self.cue(Cue::Closes, now);
        Some(Work::Close)
    }

    /// Shows a stage on the ship's tunnel until it is due, and returns that moment once it has come.
    fn show(&mut self, stage: TunnelStage, seconds: f64, instants: u64) -> Option<Time> {
        let (since, due) = (self.since, self.due(seconds, instants));
        self.own_tunnel()
            .into_iter()
            .for_each(|tunnel| tunnel.doing = due.is_none().then_some((stage, since, seconds)));
        due
    }

    fn free_own_tunnel(&mut self) {
        let owner = self.body().id;
        self.gates.tunnels.retain(|tunnel| tunnel.owner != owner);
    }

    pub fn keep_opening(&mut self) -> Next {
        self.show(TunnelStage::Opening, OPENING, 1).map_or(Next::Waits, Next::Ends)
    }

    pub fn keep_closing(&mut self) -> Next {
        let Some(end) = self.show(TunnelStage::Closing, OPENING, 1) else { return Next::Waits };
        self.free_own_tunnel();
        Next::Ends(end)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Collapse {
    Exploding,
    Burning,
    Fading,
}

impl Collapse {
    pub(super) fn begin(runner: &mut Runner, now: Time) -> Option<Self> {
        runner.own_tunnel().filter(|tunnel| !tunnel.is_dead)?;
        runner.cue(Cue::Collapses, now);
        Some(Self::Exploding)
    }

    pub(super) fn advance(&mut self, runner: &mut Runner) -> Next {
        let kind = runner.kind().def.gate.map(|gate| gate.kind);
        match self {
            Self::Exploding => {
                let Some(end) = runner.show(TunnelStage::Exploding, TunnelStage::EXPLODING, 0) else {
                    return Next::Waits;
                };
                runner.cue(Cue::Burns, end);
                *self = Self::Burning;
                Next::Moves(end)
            }
            Self::Burning => {
                let seconds = if kind == Some(GateKind::Prototype) { 20.0 } else { 40.0 };
                let (gate, since) = (runner.body().id, runner.since);
                let is_held = runner
                    .gates
                    .jobs
                    .iter()
                    .any(|job| matches!(&job.work, Work::JumpIn(jump) if jump.is_caught_by(gate)));
                burn(runner, runner.progress(seconds));
                runner
                    .own_tunnel()
                    .into_iter()
                    .for_each(|tunnel| tunnel.doing = Some((TunnelStage::Burning, since, seconds)));
                let Some(end) = runner.due(seconds, 0).filter(|_| !is_held) else { return Next::Waits };
                *self = Self::Fading;
                Next::Moves(end.max(runner.step.start))
            }
            Self::Fading => {
                stop_rings(runner, 0.0);
                let Some(end) = runner.show(TunnelStage::Fading, FADING, 1) else { return Next::Waits };
                finish(runner, kind, end);
                Next::Ends(end)
            }
        }
    }
}

fn stop_rings(runner: &mut Runner, pace: f64) {
    for playing in runner.sim.ships.hulls[runner.slot].parts.iter_mut().filter_map(|part| part.playing.as_mut()) {
        playing.pace = playing.pace.clamp(-pace, pace);
    }
}

fn burn(runner: &mut Runner, progress: f64) {
    stop_rings(runner, (1.0 - progress / RINGS_STOP).max(0.0));
    let count = |moment: Time| (moment - runner.since).0 * SHAKES_A_SECOND / Time::from_seconds(1.0).0;
    let (shakes, seed, until) =
        (count(runner.step.start)..count(runner.step.end), runner.sim.seed, runner.step.end.after(FADING));
    let body = runner.body();
    for shake in shakes {
        body.pose.position +=
            Rng::new(seed, body.id.slot.into(), Time::ZERO, Purpose::Collapse).keyed(shake).in_cube().signum() * SHAKE;
    }
    let unpowered = &mut body.statuses[Status::Unpowered as usize];
    *unpowered = until.max(*unpowered);
}

fn finish(runner: &mut Runner, gate: Option<GateKind>, moment: Time) {
    let (kind, slot) = (runner.kind(), runner.slot);
    for (part, state) in kind.parts.iter().zip(&mut runner.sim.ships.hulls[slot].parts) {
        state.shown &= part.class != PartClass::ForceField || gate.is_none();
    }
    runner.cue(Cue::Collapsed, moment);
    match gate {
        Some(GateKind::Prototype) => runner.own_tunnel().into_iter().for_each(|tunnel| tunnel.is_dead = true),
        Some(GateKind::Advanced) | None => runner.free_own_tunnel(),
    }
    if gate == Some(GateKind::Advanced) {
        destroy(runner.sim, slot, None, moment, runner.catalog);
    }
}
