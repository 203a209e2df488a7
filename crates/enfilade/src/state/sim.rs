//! The state that systems share.

use super::event_queue::EventQueue;
use super::missiles::Missiles;
use super::ships::Ships;
use super::teams::Teams;
use crate::base::{ShipId, ShotId, Span, Time, clone_reusing};
use crate::defs::Rules;

/// What more than one system reads or writes. What only one does, such as shots, is that system's own.
#[derive(Debug, Default)]
pub(crate) struct Sim {
    pub seed: u64,
    pub rules: Rules,
    /// Ticks run so far.
    pub tick: u64,
    pub teams: Teams,
    pub ships: Ships,
    /// Each wreck, and the tick that destroyed it.
    pub wrecks: Vec<(ShipId, u64)>,
    pub missiles: Missiles,
    pub next_id: ShotId,
    pub events: EventQueue,
}
clone_reusing!(Sim: rules, teams, ships, wrecks, missiles, events);

impl Sim {
    /// A tick, and its step.
    pub fn spans(&self, tick: u64) -> (Span, Span) {
        (Span::new(tick, 1, self.rules.tick_rate), self.step_span(tick))
    }

    /// The step that a tick is part of.
    pub fn step_span(&self, tick: u64) -> Span {
        Span::new(tick / u64::from(self.rules.ticks_per_step), self.rules.ticks_per_step, self.rules.tick_rate)
    }

    /// The first step that has not yet run.
    pub fn next_step(&self) -> Span {
        self.step_span(self.tick.next_multiple_of(u64::from(self.rules.ticks_per_step)))
    }

    pub fn now(&self) -> Time {
        Time::of_tick(self.tick, self.rules.tick_rate)
    }
}
