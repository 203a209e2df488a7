//! The stack of orders, in which only the top one runs.

use super::body::Body;
use crate::base::{Error, Result, clone_reusing, limits};
use crate::protocol::Order;

/// Whether the top order has begun.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Progress {
    #[default]
    NotStarted,
    Started,
}

#[derive(Debug)]
#[repr(C)]
pub(crate) struct Stack {
    pub top: Order,
    pub below: Vec<Order>,
    pub progress: Progress,
}
clone_reusing!(Stack: below);

impl Default for Stack {
    fn default() -> Self {
        Self::new(Order::Drift)
    }
}

impl Stack {
    pub fn new(order: Order) -> Self {
        Self { top: order, below: Vec::new(), progress: Progress::NotStarted }
    }

    pub fn top(&self) -> Order {
        self.top
    }

    pub fn push(&mut self, order: Order, body: &Body) -> Result<()> {
        if body.player && self.top == Order::Manual && !order.is_for_players() {
            return Err(Error::Refused("a ship that a player is flying does not take that order"));
        }
        if order == self.top {
            return Ok(());
        }
        // An arrival is the only way back for a withdrawn ship, so nothing may bury it.
        let started = body.withdrawn || !matches!(self.progress, Progress::NotStarted);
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

    /// Leaves only this order and, above it, a journey that it would not displace. Returns whether the top is new.
    pub fn replace(&mut self, order: Order) -> bool {
        let is_on_top = order.priority() >= self.top.priority();
        if is_on_top {
            *self = Self::new(order);
        } else {
            self.below = vec![order];
        }
        is_on_top
    }

    /// Puts the next order of a journey in the top one's place, already under way.
    pub fn hand_over(&mut self, order: Order) {
        self.top = order;
    }

    /// Ends the top order. The one below starts again from its beginning.
    pub fn pop(&mut self) -> Order {
        self.progress = Progress::NotStarted;
        std::mem::replace(&mut self.top, self.below.pop().unwrap_or(Order::Drift))
    }
}
