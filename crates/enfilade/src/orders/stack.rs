//! Orders, and the stack in which only the top one runs.

use serde::{Deserialize, Serialize};

use super::fight::Fight;
use crate::{Error, Result, ShipId, Target, limits};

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
}

impl Order {
    /// Its name in files and logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Manual => "manual",
            Self::Drift => "drift",
            Self::Fight(_) => "fight",
            Self::Face(_) => "face",
        }
    }

    /// Once started, an order above 0 gives way only to a higher one.
    fn priority(self) -> u8 {
        match self {
            Self::Manual | Self::Drift | Self::Fight(_) | Self::Face(_) => 0,
        }
    }

    /// Whether it may take a ship out of a player's hands.
    fn is_for_players(self) -> bool {
        self == Self::Manual
    }

    pub(crate) fn target(self) -> Option<Target> {
        match self {
            Self::Manual | Self::Drift => None,
            Self::Fight(target) => target,
            Self::Face(ship) => Some(ship.into()),
        }
    }
}

/// The one block of state, which belongs to the top order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Progress {
    #[default]
    NotStarted,
    Started,
    Fighting(Fight),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stack {
    top: Order,
    below: Vec<Order>,
    pub progress: Progress,
}

impl Stack {
    pub fn new(order: Order) -> Self {
        Self { top: order, below: Vec::new(), progress: Progress::NotStarted }
    }

    pub fn top(&self) -> Order {
        self.top
    }

    pub fn push(&mut self, order: Order, player: bool) -> Result<()> {
        if player && self.top == Order::Manual && !order.is_for_players() {
            return Err(Error::Refused("a ship that a player is flying does not take that order"));
        }
        if order == self.top {
            return Ok(());
        }
        let started = !matches!(self.progress, Progress::NotStarted);
        if started && self.top.priority() > 0 && self.top.priority() >= order.priority() {
            return Err(Error::Refused("the ship's present order does not give way to that one"));
        }
        self.below.retain(|&earlier| earlier != order);
        if self.below.len() + 1 == limits::ORDERS {
            return Err(Error::Refused("the ship's stack of orders is full"));
        }
        self.below.push(std::mem::replace(&mut self.top, order));
        self.progress = Progress::NotStarted;
        Ok(())
    }

    /// Ends the top order. The one below starts again from its beginning.
    pub fn pop(&mut self) -> Order {
        self.progress = Progress::NotStarted;
        std::mem::replace(&mut self.top, self.below.pop().unwrap_or(Order::Drift))
    }
}
