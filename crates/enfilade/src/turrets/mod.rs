//! Turrets: aimed, spinning and missile. They choose and turn here, and fire in the gun phase.

mod aimed;
pub(crate) mod animation;
mod arcs;
mod choice;
pub(crate) mod def;
mod facings;
mod glance;
mod launcher;
mod lines;
mod plan;

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::facings::Slew;
pub use self::launcher::LauncherState;
use self::plan::Plan;
use crate::dice::{Dice, Purpose};
use crate::guns::Armament;
use crate::guns::step::silenced;
use crate::math::{Pose, lerp};
use crate::orders::Pilot;
use crate::ships::body::Body;
use crate::time::Time;
use crate::world::View;
use crate::{Hold, Quarry, ShipType, ShotId, Target, TurretDef, TurretKind};

/// A turret of a ship type.
#[derive(Clone, Debug)]
pub struct Turret {
    /// What it was made from.
    pub def: TurretDef,
    /// The part in its slot 0. The turret ends with it.
    pub base: u16,
    /// Its muzzles, as indices into its type's [`mounts`](crate::ShipType::mounts).
    pub mounts: Range<usize>,
    /// Its pivot in the ship's frame, with -Z at yaw 0 and +Y along its yaw axis.
    pub rest: Pose,
    /// The middle of its muzzles, in that frame.
    pub(crate) muzzle_offset: DVec3,
    /// The pitch that its model was built with.
    pub(crate) rest_pitch: f64,
    /// Radians a second.
    pub(crate) turn_rate: f64,
    pub(crate) slots: [Option<u16>; 5],
    pub(crate) parts: Vec<u16>,
}

impl Turret {
    /// The mounts of its weapon, or of its secondary, which come after them.
    pub(crate) fn battery(&self, secondary: bool) -> Range<usize> {
        let middle =
            if self.def.secondary.is_some() { self.mounts.start.midpoint(self.mounts.end) } else { self.mounts.end };
        if secondary && middle < self.mounts.end { middle..self.mounts.end } else { self.mounts.start..middle }
    }

    /// Whether its `fire` tracks fire it.
    pub(crate) fn has_fire_events(&self, kind: &ShipType) -> bool {
        let mut tracks = self.parts.iter().flat_map(|&part| &kind.parts[usize::from(part)].tracks);
        tracks.any(|(name, track)| name == "fire" && !track.fire.is_empty())
    }

    /// Its frame in the world, wherever the part that carries it has gone.
    pub(crate) fn frame(&self, view: &View, slot: usize, share: f64) -> Pose {
        let ship = view.posed(slot);
        let carrier =
            ship.kind.parts[usize::from(self.base)].parent.filter(|&part| ship.kind.parts[usize::from(part)].moves);
        let moved =
            |part: u16| ship.part_pose(part).then(&ship.kind.parts[usize::from(part)].rest.inverse()).then(&self.rest);
        view.bodies[slot].pose_at(share).then(&carrier.map_or(self.rest, moved))
    }
}

/// A turret's angles, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub yaw: f64,
    pub pitch: f64,
}

/// A turret's angles as the tick starts and as it ends.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Swing {
    from: Aim,
    pub to: Aim,
}

impl Swing {
    pub fn still(aim: Aim) -> Self {
        Self { from: aim, to: aim }
    }

    pub fn at(&self, share: f64) -> Aim {
        Aim { yaw: lerp(self.from.yaw, self.to.yaw, share), pitch: lerp(self.from.pitch, self.to.pitch, share) }
    }
}

/// What a weapon is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mark {
    Ship(Target),
    Missile { slot: u32, id: ShotId },
}

impl From<Mark> for Quarry {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Ship(target) => Self::Ship(target),
            Mark::Missile { id, .. } => Self::Missile(id),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TurretState {
    pub swing: Swing,
    pub mark: Option<Mark>,
    /// The target that a command gave it.
    pub ordered: Option<Target>,
    /// When it next looks for a target, or a missile turret's timer.
    timer: Time,
    was_in_reach: bool,
    /// Its guns may fire from then on.
    pub on_target_since: Option<Time>,
    /// Why they may not.
    pub hold: Option<Hold>,
    /// It has fired since its tracks were last told.
    pub has_fired: bool,
    pub uses_secondary: bool,
    /// It has one if it has a `rot`, once it has first been worked.
    slew: Option<Slew>,
    pub spin: f64,
    pub launcher: LauncherState,
    plan: Option<Plan>,
}

impl TurretState {
    pub fn new(turret: &Turret) -> Self {
        Self {
            swing: Swing::still(turret.first_aim()),
            mark: None,
            ordered: None,
            timer: Time::ZERO,
            was_in_reach: false,
            on_target_since: None,
            hold: Some(Hold::NoTarget),
            has_fired: false,
            uses_secondary: false,
            slew: None,
            spin: 0.0,
            launcher: LauncherState::Searching,
            plan: None,
        }
    }

    fn set_hold(&mut self, hold: Option<Hold>, now: Time) {
        self.on_target_since = hold.is_none().then(|| self.on_target_since.unwrap_or(now));
        self.hold = hold;
    }
}

/// One turret's turn in the turret phase. It sees the world as it stands at the end of the tick.
struct Crew<'a> {
    view: &'a View<'a>,
    pilots: &'a [Pilot],
    slot: usize,
    body: &'a Body,
    kind: &'a ShipType,
    turret: &'a Turret,
    index: usize,
    arms: &'a mut Armament,
    /// The turret's frame in the world.
    frame: Pose,
    /// The share of the step at which the tick ends.
    share: f64,
}

impl Crew<'_> {
    fn state(&mut self) -> &mut TurretState {
        &mut self.arms.turrets[self.index]
    }

    fn dice(&self) -> Dice {
        self.view.dice(self.body.id, self.view.tick.start, Purpose::Turret).keyed(self.index as u64)
    }
}

pub(crate) fn step(view: &View, pilots: &[Pilot], slot: usize, arms: &mut Armament) {
    let body = &view.bodies[slot];
    if arms.turrets.is_empty() || body.life == crate::ships::body::Life::Vacant {
        return;
    }
    let (kind, share) = (&view.catalog[body.kind], view.step.share(view.tick.end));
    let [with_the_guns, by_itself] = [false, view.rules.turrets_fire_in_transit]
        .map(|fires_in_transit| silenced(body, arms.disabled, fires_in_transit, view.tick.start));
    for (index, turret) in kind.turrets.iter().enumerate() {
        let state = &mut arms.turrets[index];
        let last_swing = std::mem::replace(&mut state.swing, Swing::still(view.hulls[slot].aims[index].to));
        let silenced = if turret.def.kind == TurretKind::Spinning { with_the_guns } else { by_itself };
        let idle = if view.hulls[slot].is_shown(Some(turret.base)) { silenced } else { Some(Hold::Destroyed) };
        if idle.is_some() || turret.def.kind == TurretKind::Spinning {
            state.mark = None;
            state.set_hold(idle, view.tick.end);
            continue;
        }
        let may_plan =
            view.rules.turrets_choose_by_threat && turret.def.kind == TurretKind::Aimed && turret.def.rot.is_none();
        if may_plan && state.follow_plan(view, turret, &arms.guns)
            || state.follow_facing(view, body, turret, &arms.guns)
        {
            continue;
        }
        let mut crew =
            Crew { view, pilots, slot, body, kind, turret, index, arms, frame: turret.frame(view, slot, share), share };
        let hold =
            if turret.def.kind == TurretKind::Aimed { crew.work_aimed(last_swing) } else { crew.work_launcher() };
        crew.state().set_hold(hold, view.tick.end);
    }
}

/// Counts a ship's turrets on each missile, by slot, so that the next to choose can pick another.
#[inline]
pub(crate) fn claim_missiles(view: &View, arms: &Armament, claims: &[AtomicU32]) {
    for turret in &arms.turrets {
        if let Some(Mark::Missile { slot, id }) = turret.mark
            && view.missiles.get(slot as usize).and_then(Option::as_ref).is_some_and(|missile| missile.id == id)
        {
            claims[slot as usize].fetch_add(1, Ordering::Relaxed);
        }
    }
}
