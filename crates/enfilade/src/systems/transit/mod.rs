//! Gates and warps.
//!
//! Each running order is one `Job`. What it does to its ship, its tunnel and its gate's queue is worked out afresh from
//! the jobs at every step and never stored, so no ending, however sudden, can leave a ship frozen or a queue stuck.

mod arrivals;
pub(crate) mod jumps;
pub(crate) mod landmarks;
mod runner;
pub(crate) mod step;
pub(crate) mod tunnels;
pub(crate) mod warps;

use self::jumps::{JumpIn, JumpOut};
use self::landmarks::Landmarks;
use self::tunnels::{Collapse, Tunnel};
use self::warps::{WarpIn, WarpOut};
use crate::base::{Pose, ShipId, Time, clone_reusing};
use crate::defs::{AttachmentKind, Catalog, Rules};
use crate::protocol::{Order, TransitFrame, TransitStage, TunnelFrame, TunnelKind, TunnelStage};
use crate::state::{Body, find_body};

/// A gate or warp order that is running.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub ship: ShipId,
    pub order: Order,
    /// When its present stage began.
    pub since: Time,
    pub work: Work,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Open,
    Close,
    Collapse(Collapse),
    Project,
    JumpOut(JumpOut),
    JumpIn(JumpIn),
    WarpOut(WarpOut),
    WarpIn(WarpIn),
}

#[derive(Debug)]
pub(crate) struct Gates {
    pub tunnels: Vec<Tunnel>,
    /// In order of starting, which is the order of every queue.
    pub jobs: Vec<Job>,
    /// The step of the spread that the next ship out of a gate takes.
    pub spread: i8,
    pub landmarks: Landmarks,
}
clone_reusing!(Gates: tunnels, jobs, landmarks);

impl Default for Gates {
    fn default() -> Self {
        Self { tunnels: Vec::new(), jobs: Vec::new(), spread: -2, landmarks: Landmarks::default() }
    }
}

/// How far through a stage of this many seconds a moment is.
fn progress(since: Time, now: Time, seconds: f64) -> f64 {
    ((now - since).seconds() / seconds).min(1.0)
}

impl Gates {
    /// Whether a stored state's spread is one of its steps, and each of its jobs and tunnels has a ship to itself.
    pub fn is_valid(&self, slots: usize) -> bool {
        let are_distinct = |ships: Vec<ShipId>| {
            let distinct: std::collections::BTreeSet<_> = ships.iter().filter(|ship| ship.slot() < slots).collect();
            distinct.len() == ships.len()
        };
        (-2..=2).contains(&self.spread)
            && are_distinct(self.jobs.iter().map(|job| job.ship).collect())
            && are_distinct(self.tunnels.iter().map(|tunnel| tunnel.owner).collect())
    }

    /// Each jumping or warping ship, and where it is in that.
    pub fn transits(&self, now: Time) -> impl Iterator<Item = (ShipId, TransitFrame)> {
        self.jobs.iter().filter_map(move |job| {
            let (stage, seconds, tunnel): (TransitStage, f64, Pose) = match &job.work {
                Work::JumpOut(jump) => jump.shown(),
                Work::JumpIn(jump) => jump.shown(),
                Work::WarpOut(warp) => warp.shown(),
                Work::WarpIn(warp) => warp.shown(),
                _ => return None,
            };
            let elapsed = (now - job.since).seconds();
            Some((job.ship, TransitFrame { stage, progress: progress(job.since, now, seconds), elapsed, tunnel }))
        })
    }

    /// Every tunnel that can be seen. `fraction` is how far through the step `now` is.
    pub fn write_tunnels(
        &self,
        frames: &mut Vec<TunnelFrame>,
        bodies: &[Body],
        catalog: &Catalog,
        rules: &Rules,
        now: Time,
        fraction: f64,
    ) {
        frames.clear();
        frames.extend(
            self.tunnels
                .iter()
                .filter_map(|tunnel| Some(tunnel.frame(find_body(bodies, tunnel.owner)?, catalog, now, fraction))),
        );
        for job in &self.jobs {
            let Some(body) = find_body(bodies, job.ship).filter(|body| body.is_alive()) else { continue };
            let kind = &catalog[body.kind];
            let (tunnel_kind, stage, seconds, pose, made) = match &job.work {
                Work::WarpOut(warp) => {
                    let Some(stage) = warp.tunnel_stage() else { continue };
                    (warps::tunnel_kind(kind), stage, warp.shown().1, warp.tunnel, warp.made)
                }
                Work::WarpIn(warp) if !warp.is_settling => {
                    (warps::tunnel_kind(kind), TunnelStage::Emerging, warp.shown().1, warp.tunnel, job.since)
                }
                Work::Project => {
                    let mut projectors = kind.parts.iter().flat_map(|part| {
                        part.attachments_of(AttachmentKind::Projector).map(|at| part.rest.then(&at.pose))
                    });
                    let pose = body.pose_at(fraction).then(&projectors.next().unwrap_or(Pose::IDENTITY));
                    (TunnelKind::Projection, TunnelStage::Open, f64::INFINITY, pose, job.since)
                }
                _ => continue,
            };
            frames.push(TunnelFrame {
                owner: job.ship,
                kind: tunnel_kind,
                pose,
                radius: warps::size(kind, rules),
                extra_depth: kind.def.warp.extra_depth,
                age: (now - made).seconds(),
                stage,
                progress: progress(job.since, now, seconds),
            });
        }
    }
}
