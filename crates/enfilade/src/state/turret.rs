//! A turret as it now is.

use serde::{Deserialize, Serialize};

use crate::base::{Facing, ShotId, Target, Time};
use crate::defs::Aim;
use crate::protocol::{Hold, LauncherState, Quarry};

/// What a weapon is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum AimTarget {
    Ship(Target),
    Missile { slot: u32, id: ShotId },
}

impl AimTarget {
    /// A number that no other target has at the same time.
    pub fn key(self) -> u64 {
        match self {
            Self::Ship(Target { ship, part }) => {
                u64::from(ship.slot) << 32 | part.map_or(0, |part| u64::from(part) + 1)
            }
            Self::Missile { id, .. } => 1 << 63 | u64::from(id.0),
        }
    }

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

/// A turret's angles over time: through the tick in which it was last run, and on from there while it rests.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slew {
    pub from: Aim,
    pub to: Aim,
    pub onward: Aim,
    /// When it is at each of those.
    pub times: [Time; 3],
}

impl Slew {
    pub fn still(aim: Aim) -> Self {
        Self { from: aim, to: aim, onward: aim, times: [Time::ZERO; 3] }
    }

    #[inline]
    pub fn at(&self, moment: Time) -> Aim {
        let between = |start: Time, end: Time| (moment - start).seconds() / (end - start).seconds();
        match self.times {
            [.., until] if moment >= until => self.onward,
            [_, end, until] if moment >= end => self.to.lerp(self.onward, between(end, until)),
            [start, end, _] if moment > start => self.from.lerp(self.to, between(start, end)),
            _ => self.from,
        }
    }
}

/// Where a turret means to point until it next aims.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan {
    pub target: Option<AimTarget>,
    pub goal: Aim,
    pub made: Time,
    /// How long it may be followed, unless a gun is about to fire.
    pub lasts: Time,
    pub motor: Motor,
}

/// How it turns toward its goal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Motor {
    #[default]
    Unstarted,
    /// Each axis turns at a rate, after a goal that is moving by these radians a second.
    Servo { drift: Aim },
    /// It has a `rot`, so its yaw is a facing. That is counted from `datum`, the direction of its yaw 0.
    Facing { facing: Facing, datum: i32 },
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct TurretState {
    // What is read of a resting turret comes first, to share a cache line.
    /// It rests until the tick that ends after then.
    pub next_run: Time,
    /// A cache of the same for its guns.
    pub guns_due: Time,
    /// It has fired since its tracks were last told.
    pub has_fired: bool,
    pub uses_secondary: bool,
    pub was_in_reach: bool,
    pub launcher: LauncherState,
    /// Why its guns may not fire.
    pub hold: Option<Hold>,
    pub aim_target: Option<AimTarget>,
    /// Its guns may fire from then on.
    pub on_target_since: Option<Time>,
    /// The target that a command gave it.
    pub ordered: Option<Target>,
    /// When it next looks for a target, or a missile turret's timer.
    pub timer: Time,
    pub spin: f64,
    pub plan: Plan,
}

impl TurretState {
    pub fn new() -> Self {
        Self {
            next_run: Time::ZERO,
            guns_due: Time::ZERO,
            has_fired: false,
            uses_secondary: false,
            was_in_reach: false,
            launcher: LauncherState::Searching,
            hold: Some(Hold::NoTarget),
            aim_target: None,
            on_target_since: None,
            ordered: None,
            timer: Time::ZERO,
            spin: 0.0,
            plan: Plan::default(),
        }
    }

    pub fn set_hold(&mut self, hold: Option<Hold>, now: Time) {
        self.on_target_since = hold.is_none().then(|| self.on_target_since.unwrap_or(now));
        self.hold = hold;
    }
}
