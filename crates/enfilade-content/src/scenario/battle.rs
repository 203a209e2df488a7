//! A scenario under way, and the names of its ships.

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade::{ShipId, World};

use super::Placed;

/// A scenario under way. A clone is a snapshot.
#[derive(Clone)]
pub struct Battle {
    /// Tick it until [`is_over`](Self::is_over).
    pub world: World,
    /// Seconds after which it ends, decided or not.
    pub duration: f64,
    /// The names of its ships.
    pub roster: Roster,
}

impl Battle {
    /// Whether it is decided, or has run for its duration.
    pub fn is_over(&self) -> bool {
        self.world.ticks() >= self.last_tick() || self.world.outcome().is_some()
    }

    /// How many ticks its duration takes.
    pub fn last_tick(&self) -> u64 {
        ticks_in(self.duration, self.world.rules().tick_rate)
    }

    /// As [`Roster::ships`].
    pub fn ships(&self) -> impl ExactSizeIterator<Item = (&str, ShipId)> {
        self.roster.ships()
    }

    /// As [`Roster::ship`].
    pub fn ship(&self, name: &str) -> Option<ShipId> {
        self.roster.ship(name)
    }

    /// As [`Roster::name`].
    pub fn name(&self, ship: ShipId) -> Option<&str> {
        self.roster.name(ship)
    }

    /// Its world and its roster.
    pub fn into_parts(self) -> (World, Roster) {
        (self.world, self.roster)
    }
}

/// How many ticks a duration takes.
pub(super) fn ticks_in(duration: f64, tick_rate: u32) -> u64 {
    // 0.07 × 100 comes to a hair over 7.
    const ROUNDING: f64 = 1e-6;
    (duration * f64::from(tick_rate) - ROUNDING).ceil() as u64
}

/// The ships that a scenario spawns, by name and by id. They stay in it after they leave the world. Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct Roster(Arc<Entries>);

#[derive(Debug, Default)]
struct Entries {
    placed: Vec<Placed>,
    by_name: BTreeMap<String, usize>,
    by_slot: Vec<usize>,
}

impl Roster {
    pub(super) fn new(placed: Vec<Placed>) -> Self {
        let by_name = placed.iter().enumerate().map(|(index, ship)| (ship.name.clone(), index)).collect();
        let mut by_slot = vec![0; placed.iter().map(|ship| ship.id.slot() + 1).max().unwrap_or(0)];
        placed.iter().enumerate().for_each(|(index, ship)| by_slot[ship.id.slot()] = index);
        Self(Arc::new(Entries { placed, by_name, by_slot }))
    }

    /// Each ship as it was spawned, in that order.
    pub fn placed(&self) -> &[Placed] {
        &self.0.placed
    }

    /// Each ship's name and id, in the order that they were spawned.
    pub fn ships(&self) -> impl ExactSizeIterator<Item = (&str, ShipId)> {
        self.placed().iter().map(|ship| (ship.name.as_str(), ship.id))
    }

    /// The ship with this name. Those of a formation are `name.1`, `name.2` and so on.
    pub fn ship(&self, name: &str) -> Option<ShipId> {
        self.0.by_name.get(name).map(|&index| self.placed()[index].id)
    }

    /// A ship's name, unless the host spawned it.
    pub fn name(&self, ship: ShipId) -> Option<&str> {
        self.index(ship).map(|index| self.placed()[index].name.as_str())
    }

    /// A ship's place in [`placed`](Self::placed), unless the host spawned it.
    #[inline]
    pub fn index(&self, ship: ShipId) -> Option<usize> {
        self.0.by_slot.get(ship.slot()).copied().filter(|&index| self.placed()[index].id == ship)
    }
}
