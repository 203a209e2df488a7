//! Turrets: aimed, spinning and missile. They choose and turn here, and fire in the gun phase.

mod aimed;
pub(crate) mod animation;
mod choice;
mod facings;
mod launcher;
mod plan;
mod reach_filter;

use std::sync::atomic::{AtomicU32, Ordering};

use self::facings::follow_facing;
use self::plan::follow_plan;
use crate::base::{Pose, Purpose, Rng};
use crate::defs::{ShipType, Swing, Turret, TurretKind};
use crate::protocol::Hold;
use crate::query::View;
use crate::state::{AimTarget, Armament, Body, Life, Pilot, TurretState, silenced};

/// Its frame in the world, wherever the part that carries it has gone.
pub(crate) fn frame_of(turret: &Turret, view: &View, slot: usize, share: f64) -> Pose {
    let ship = view.posed(slot);
    let carrier =
        ship.kind.parts[usize::from(turret.base)].parent.filter(|&part| ship.kind.parts[usize::from(part)].moves);
    let moved =
        |part: u16| ship.part_pose(part).then(&ship.kind.parts[usize::from(part)].rest.inverse()).then(&turret.rest);
    view.bodies[slot].pose_at(share).then(&carrier.map_or(turret.rest, moved))
}

/// One turret's turn in the turret phase. It sees the world as it stands at the end of the tick.
struct TurretContext<'a> {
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

impl TurretContext<'_> {
    fn state(&mut self) -> &mut TurretState {
        &mut self.arms.turrets[self.index]
    }

    fn rng(&self) -> Rng {
        self.view.rng(self.body.id, self.view.tick.start, Purpose::Turret).keyed(self.index as u64)
    }
}

pub(crate) fn step(view: &View, pilots: &[Pilot], slot: usize, arms: &mut Armament) {
    let body = &view.bodies[slot];
    if arms.turrets.is_empty() || body.life == Life::Vacant {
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
            state.aim_target = None;
            state.set_hold(idle, view.tick.end);
            continue;
        }
        let may_plan =
            view.rules.turrets_choose_by_threat && turret.def.kind == TurretKind::Aimed && turret.def.rot.is_none();
        if may_plan && follow_plan(state, view, turret, &arms.guns)
            || follow_facing(state, view, body, turret, &arms.guns)
        {
            continue;
        }
        let mut context = TurretContext {
            view,
            pilots,
            slot,
            body,
            kind,
            turret,
            index,
            arms,
            frame: frame_of(turret, view, slot, share),
            share,
        };
        let hold =
            if turret.def.kind == TurretKind::Aimed { context.work_aimed(last_swing) } else { context.work_launcher() };
        context.state().set_hold(hold, view.tick.end);
    }
}

/// Counts a ship's turrets on each missile, by slot, so that the next to choose can pick another.
#[inline]
pub(crate) fn claim_missiles(view: &View, arms: &Armament, claims: &[AtomicU32]) {
    for turret in &arms.turrets {
        if let Some(AimTarget::Missile { slot, id }) = turret.aim_target
            && view.missiles.get(slot as usize).and_then(Option::as_ref).is_some_and(|missile| missile.id == id)
        {
            claims[slot as usize].fetch_add(1, Ordering::Relaxed);
        }
    }
}
