//! What a ship can be told to do.

use serde::{Deserialize, Serialize};

use crate::base::{ShipId, Target};

/// What a ship does. Its turrets fight whatever the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Flies by the [`Controls`](crate::Controls) that the host sets.
    Manual,
    /// Keeps its velocity and heading. A ship with no other order left does this.
    Drift,
    /// Fights one target and ends when that is gone; or, with `None`, fights every hostile in turn for good.
    Fight(Option<Target>),
    /// Keeps its velocity, turns its nose to a ship, and ends when it is there.
    Face(ShipId),
    /// Turns to a ship or a marker, goes down a tunnel of its own, and then warps in there. A ship that names itself
    /// leaves the battle alive.
    WarpOut {
        /// Where it will arrive.
        target: ShipId,
        /// Its place in the spread of arrivals: its rank among the ships given this order together.
        sequence: u32,
    },
    /// Comes out of a tunnel of its own at a ship or a marker, facing as that does.
    WarpIn {
        /// Where it arrives.
        target: ShipId,
        /// Its place in the spread: 0 on the target, then 30 m to the left, 30 m to the right, 60 m to the left…
        sequence: u32,
    },
    /// Goes out through the nearest gate's tunnel, and then jumps in through this object's.
    JumpOut(ShipId),
    /// Comes in through this object's tunnel.
    JumpIn(ShipId),
    /// Grows a tunnel at the ship itself.
    GateOpen,
    /// Shrinks its tunnel away.
    GateClose,
    /// Brings it down, with its tunnel.
    GateCollapse,
    /// Projects a tunnel that leads nowhere, for as long as the order stands.
    Project,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It leaves the controls alone.
    Passive,
    /// AI sets the controls.
    Steered,
    /// It takes the ship somewhere by a gate or a warp.
    Journey,
    /// It works a tunnel of the ship's own.
    Tunnel,
}

impl Order {
    /// Its name in files and logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Manual => "manual",
            Self::Drift => "drift",
            Self::Fight(_) => "fight",
            Self::Face(_) => "face",
            Self::WarpOut { .. } => "warp_out",
            Self::WarpIn { .. } => "warp_in",
            Self::JumpOut(_) => "jump_out",
            Self::JumpIn(_) => "jump_in",
            Self::GateOpen => "gate_open",
            Self::GateClose => "gate_close",
            Self::GateCollapse => "gate_collapse",
            Self::Project => "project",
        }
    }

    /// Where it brings a ship into the world, if it does.
    pub(crate) fn arrives_at(self) -> Option<ShipId> {
        match self {
            Self::WarpIn { target, .. } | Self::JumpIn(target) => Some(target),
            _ => None,
        }
    }

    /// Which part of the engine runs it. There is no catch-all here, so a new order must say.
    pub(crate) fn role(self) -> Role {
        match self {
            Self::Manual | Self::Drift => Role::Passive,
            Self::Fight(_) | Self::Face(_) => Role::Steered,
            Self::WarpOut { .. } | Self::WarpIn { .. } | Self::JumpOut(_) | Self::JumpIn(_) => Role::Journey,
            Self::GateOpen | Self::GateClose | Self::GateCollapse | Self::Project => Role::Tunnel,
        }
    }

    pub(crate) fn is_journey(self) -> bool {
        self.role() == Role::Journey
    }

    /// Whether the gate phase runs it.
    pub(crate) fn is_for_gates(self) -> bool {
        matches!(self.role(), Role::Journey | Role::Tunnel)
    }

    /// The ship that it names, which must exist when it is given.
    pub(crate) fn target(self) -> Option<Target> {
        match self {
            Self::Fight(target) => target,
            Self::Face(ship) | Self::JumpOut(ship) | Self::JumpIn(ship) => Some(ship.into()),
            Self::WarpOut { target, .. } | Self::WarpIn { target, .. } => Some(target.into()),
            Self::Manual | Self::Drift | Self::GateOpen | Self::GateClose | Self::GateCollapse | Self::Project => None,
        }
    }

    /// Once started, an order above 0 gives way only to a higher one.
    pub(crate) fn priority(self) -> u8 {
        u8::from(self.is_journey())
    }

    /// Whether it may take a ship out of a player's hands.
    pub(crate) fn is_for_players(self) -> bool {
        self == Self::Manual || self.priority() > 0
    }
}
