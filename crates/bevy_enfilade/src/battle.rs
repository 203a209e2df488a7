//! The resource that holds the simulation.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;
use enfilade::ShipId;
use enfilade_content::{Content, Options, Problems, Roster, Scenario};

use crate::rollback::Rollbacks;

/// The battle under way. It dereferences to its [`enfilade::World`], for commands and queries.
///
/// Insert one to start, insert another to restart, and remove it to stop. Ships, effects and sounds go with it.
#[derive(Resource, Deref, DerefMut)]
pub struct Battle {
    #[deref]
    world: enfilade::World,
    content: Option<Content>,
    roster: Option<Roster>,
    serial: Serial,
    rollbacks: Rollbacks,
}

/// Tells one battle from the next, whose ships have the same ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Serial {
    pub battle: u64,
    /// Counts changes of its content, after which the same keys may look different.
    edition: u64,
}

impl Serial {
    pub fn next() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self { battle: MADE.fetch_add(1, Ordering::Relaxed), edition: 0 }
    }
}

impl Battle {
    /// A battle in a world of your own making, with the default looks.
    pub fn new(world: enfilade::World) -> Self {
        Self { world, content: None, roster: None, serial: Serial::next(), rollbacks: default() }
    }

    /// A battle with a pack's types and looks, the standard rules, and no ships yet.
    pub fn empty(content: Content, seed: u64) -> Self {
        let world = enfilade::World::new(content.catalog.clone(), enfilade::Rules::standard(), seed);
        Self::new(world.expect("the standard rules are valid")).with_content(content)
    }

    /// The start of a scenario.
    pub fn from_scenario(scenario: &Scenario) -> Self {
        let (world, roster) = scenario.start().into_parts();
        Self { roster: Some(roster), ..Self::new(world).with_content(scenario.content.clone()) }
    }

    /// The start of a stock scenario, or of the one in a file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Problems> {
        Scenario::load(name_or_path, &Options::default()).map(|scenario| Self::from_scenario(&scenario))
    }

    /// Draws it with this content's looks and glTF files.
    pub fn with_content(self, content: Content) -> Self {
        Self { content: Some(content), ..self }
    }

    /// Takes up edited types and looks while it runs. Ships keep their state, and the types that you added stay.
    ///
    /// It is refused, and nothing changes, if a type that is in use has gone or has other mounts or parts.
    pub fn set_content(&mut self, content: Content) -> enfilade::Result<()> {
        let (old, mut catalog) = (self.world.catalog(), (*content.catalog).clone());
        let packs = [&content.catalog, &self.content.as_ref().unwrap_or(&content).catalog];
        for weapon in old.weapons().filter(|weapon| packs.iter().all(|pack| pack.weapon(weapon.id).is_none())) {
            catalog.add_weapon(&weapon.key, weapon.def.clone())?;
        }
        for ship in old.ships().filter(|ship| packs.iter().all(|pack| pack.ship(ship.id).is_none())) {
            catalog.add_ship(&ship.key, ship.def.clone())?;
        }
        if let Some(terrain) = old.terrain() {
            catalog.set_terrain(terrain.def.clone())?;
        }
        self.world.set_catalog(catalog)?;
        self.content = Some(content);
        self.serial.edition += 1;
        Ok(())
    }

    /// Goes back to a snapshot and runs up to the present again, calling `before_tick` to give each tick its inputs.
    ///
    /// Events that are new in the re-run are sent, shown and played with the next tick's. The rest are not repeated.
    pub fn run_again(&mut self, snapshot: &enfilade::World, before_tick: impl FnMut(&mut enfilade::World)) {
        self.rollbacks.run_again(&mut self.world, snapshot, before_tick);
    }

    /// Where its looks and glTF files come from.
    pub fn content(&self) -> Option<&Content> {
        self.content.as_ref()
    }

    /// The ship that its scenario spawned under this name.
    pub fn named(&self, name: &str) -> Option<ShipId> {
        self.roster.as_ref()?.ship(name)
    }

    /// The name under which its scenario spawned this ship.
    pub fn name_of(&self, ship: ShipId) -> Option<&str> {
        self.roster.as_ref()?.name(ship)
    }

    pub(crate) fn parts(&mut self) -> (&mut enfilade::World, &mut Rollbacks) {
        (&mut self.world, &mut self.rollbacks)
    }

    /// What was run again just before the last tick.
    #[cfg(feature = "draw")]
    pub(crate) fn rerun(&self) -> &crate::rollback::Rerun {
        &self.rollbacks.latest
    }

    pub(crate) fn serial(&self) -> Serial {
        self.serial
    }
}
