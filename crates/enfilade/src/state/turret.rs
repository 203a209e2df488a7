//! A turret as it now is.

use serde::{Deserialize, Serialize};

use crate::base::{Facing, ShotId, Target, Time};
use crate::defs::{Aim, Swing, Turret};
use crate::protocol::{Hold, LauncherState, Quarry};

/// What a weapon is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum AimTarget {
    Ship(Target),
    Missile { slot: u32, id: ShotId },
}

impl AimTarget {
    pub fn ship(self) -> Option<Target> {
        if let Self::Ship(target) = self { Some(target) } else { None }
    }
}

impl From<AimTarget> for Quarry {
    fn from(aim_target: AimTarget) -> Self {
        match aim_target {
            AimTarget::Ship(target) => Self::Ship(target),
            AimTarget::Missile { id, .. } => Self::Missile(id),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TurretState {
    pub swing: Swing,
    pub aim_target: Option<AimTarget>,
    /// The target that a command gave it.
    pub ordered: Option<Target>,
    /// When it next looks for a target, or a missile turret's timer.
    pub timer: Time,
    pub was_in_reach: bool,
    /// Its guns may fire from then on.
    pub on_target_since: Option<Time>,
    /// Why they may not.
    pub hold: Option<Hold>,
    /// It has fired since its tracks were last told.
    pub has_fired: bool,
    pub uses_secondary: bool,
    /// It has one if it has a `rot`, once it has first been worked.
    pub slew: Option<Slew>,
    pub spin: f64,
    pub launcher: LauncherState,
    pub plan: Option<Plan>,
}

impl TurretState {
    pub fn new(turret: &Turret) -> Self {
        Self {
            swing: Swing::still(turret.first_aim()),
            aim_target: None,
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

    pub fn set_hold(&mut self, hold: Option<Hold>, now: Time) {
        self.on_target_since = hold.is_none().then(|| self.on_target_since.unwrap_or(now));
        self.hold = hold;
    }
}

/// Where a turret with a `rot` is turning to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Slew {
    pub facing: Facing,
    /// The direction of its yaw 0, which its facing is counted from.
    pub datum: i32,
    pub pitch: f64,
    pub next_aim: Time,
}

/// Where a turret means to point until it next aims.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub aim_target: AimTarget,
    pub goal: Aim,
    /// Radians a second at which the goal is moving.
    pub rate: Aim,
    pub made: Time,
    /// Its target is too far out of reach to come into it before the next aim.
    pub is_hopeless: bool,
}
