//! Runs a scenario to its end.

use enfilade::{Command, Event, ShipId};
use enfilade_content::{Battle, Scenario};

use crate::Report;
use crate::tally::Tally;

/// A battle that keeps its own score. Its memory does not grow with its length.
///
/// Call [`finish`](Self::finish) at once, or first [`tick`](Self::tick) it to watch.
pub struct Fight {
    name: String,
    seed: u64,
    battle: Battle,
    tally: Tally,
    /// When the script takes ships away, latest first.
    removals: Vec<(f64, ShipId)>,
}

impl Fight {
    /// Starts a scenario.
    pub fn new(scenario: &Scenario) -> Self {
        let battle = scenario.start();
        let mut removals: Vec<_> = scenario.removals().collect();
        removals.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self { name: scenario.name.clone(), seed: scenario.seed, tally: Tally::new(&battle), battle, removals }
    }

    /// The battle as it stands.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Runs one tick and returns its events, unless the battle is over.
    pub fn tick(&mut self) -> Option<&[Event]> {
        if self.battle.is_over() {
            return None;
        }
        self.tick_on();
        Some(self.battle.world.events())
    }

    /// Runs one tick, over or not, as the sandbox does.
    pub(crate) fn tick_on(&mut self) {
        self.note_leavers();
        self.battle.world.tick();
        self.tally.count(&self.battle);
    }

    pub(crate) fn command(&mut self, ship: ShipId, command: Command) -> enfilade::Result<()> {
        self.tally.note_state(&self.battle, ship);
        self.battle.world.command(ship, command)
    }

    /// A ship that is removed leaves no wreck to read, so its state is taken on each tick that may be its last.
    fn note_leavers(&mut self) {
        let world = &self.battle.world;
        let soon = world.time() + 2.0 / f64::from(world.rules().tick_rate);
        while self.removals.pop_if(|(_, ship)| world.ship(*ship).is_err()).is_some() {}
        for (_, ship) in self.removals.iter().rev().take_while(|(time, _)| *time <= soon) {
            self.tally.note_state(&self.battle, *ship);
        }
        self.tally.note_departing(&self.battle);
    }

    /// How many of the scenario's combatants are still in the battle.
    pub fn survivors(&self) -> usize {
        self.tally.survivors
    }

    /// Runs whatever is left, and reports.
    pub fn finish(mut self) -> Report {
        while self.tick().is_some() {}
        self.stop()
    }

    /// Reports on the battle as it stands.
    pub(crate) fn stop(self) -> Report {
        self.tally.into_report(&self.battle, self.name, self.seed)
    }
}
