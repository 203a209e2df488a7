//! What `order` and `target` come to, in a spawn or a script line.

use enfilade::{Command, Order, ShipId, Target};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::document::Reader;

/// What a ship is told to do.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[schemars(rename = "Order")]
#[serde(rename_all = "snake_case")]
pub(super) enum OrderName {
    /// Attacks its `target`, and then any hostile.
    Fight,
    /// Keeps its velocity and heading.
    Drift,
    /// Turns to its `target`, and then drifts.
    Face,
    /// Leaves it for a host to fly.
    Manual,
    /// Warps to its `target`, or out of the battle if that is the ship itself.
    WarpOut,
    /// Arrives by warp at its `target`.
    WarpIn,
    /// Flies into the nearest gate, and comes out of its `target`.
    JumpOut,
    /// Arrives through its `target`.
    JumpIn,
    /// Opens a tunnel at this ship.
    GateOpen,
    /// Closes this ship's tunnel.
    GateClose,
    /// Collapses this gate.
    GateCollapse,
    /// Projects a warp tunnel ahead of it, and stays.
    Project,
}

impl OrderName {
    /// Whether it brings a ship into the world.
    pub fn is_arrival(self) -> bool {
        matches!(self, Self::WarpIn | Self::JumpIn)
    }

    /// Whether its `target` is a place to arrive at, and not something to aim at.
    fn is_journey(self) -> bool {
        self.is_arrival() || matches!(self, Self::WarpOut | Self::JumpOut)
    }

    /// The engine's order, or what it lacks.
    fn order(self, target: Option<Target>, sequence: u32) -> Result<Order, &'static str> {
        let ship = |lack| target.map(|target| target.ship).ok_or(lack);
        let gate = || ship("needs a `target`: the gate to arrive by");
        Ok(match self {
            Self::Fight => Order::Fight(target),
            Self::Drift => Order::Drift,
            Self::Face => Order::Face(ship("needs a `target` to face")?),
            Self::Manual => Order::Manual,
            Self::WarpOut => Order::WarpOut {
                target: ship("needs a `target` to arrive at, or the ship's own name to leave the battle")?,
                sequence,
            },
            Self::WarpIn => Order::WarpIn { target: ship("needs a `target` to arrive at")?, sequence },
            Self::JumpOut => Order::JumpOut(gate()?),
            Self::JumpIn => Order::JumpIn(gate()?),
            Self::GateOpen => Order::GateOpen,
            Self::GateClose => Order::GateClose,
            Self::GateCollapse => Order::GateCollapse,
            Self::Project => Order::Project,
        })
    }
}

/// The target of the ship at this place of its formation. Ships share out a formation that they are sent against.
pub(super) fn share_of(targets: &[Target], place: usize) -> Option<Target> {
    targets.get(place.checked_rem(targets.len())?).copied()
}

/// The commands for the ship at this place of its formation.
pub(super) fn order_commands(
    table: &mut Reader,
    name: Option<OrderName>,
    targets: &[Target],
    place: usize,
    ship: ShipId,
) -> Option<Vec<Command>> {
    let target = share_of(targets, place);
    let is_journey = name.is_some_and(OrderName::is_journey);
    let sequence = (place / targets.len().max(1)) as u32;
    let order = match (name, target) {
        (_, Some(target)) if is_journey && target.part.is_some() => {
            Err(("component", "means nothing to a jump or a warp"))
        }
        (_, Some(target)) if target.ship == ship && !matches!(name, Some(OrderName::WarpOut | OrderName::WarpIn)) => {
            Err(("target", "is the ship itself"))
        }
        (Some(OrderName::GateOpen | OrderName::GateClose | OrderName::GateCollapse), Some(_)) => {
            Err(("target", "means nothing to this order, which is given to the gate itself as the `ship`"))
        }
        _ => name.map(|name| name.order(target, sequence)).transpose().map_err(|lack| ("order", lack)),
    };
    let order = order.map_err(|(key, cause)| table.error(key, cause)).ok()?;
    let aim = target.filter(|_| !is_journey && name != Some(OrderName::Fight));
    Some(order.map(Command::Order).into_iter().chain(aim.map(|aim| Command::Target(Some(aim)))).collect())
}
