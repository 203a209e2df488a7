//! Everything that decides what happens next, as plain data.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::events::Outbox;
use crate::gates::Gates;
use crate::missiles::Missiles;
use crate::projectiles::Projectile;
use crate::ships::Ships;
use crate::shots::Shots;
use crate::surface::Drivers;
use crate::teams::Teams;
use crate::time::{Span, Time};
use crate::{Command, Rules, ShipId, ShotId};

/// The whole of a [`World`](crate::World) but its catalog and its caches, for any `serde` format.
///
/// It names types by their ids, so it loads against any catalog that has them with the same mounts and parts. A text
/// format must read floats back exactly, as `serde_json` does with its `float_roundtrip` feature.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) seed: u64,
    pub(crate) rules: Rules,
    /// Ticks run so far.
    pub(crate) tick: u64,
    pub(crate) teams: Teams,
    pub(crate) ships: Ships,
    /// Each wreck, and the tick that destroyed it.
    pub(crate) wrecks: Vec<(ShipId, u64)>,
    pub(crate) shots: Shots,
    pub(crate) missiles: Missiles,
    pub(crate) projectiles: Vec<Projectile>,
    pub(crate) drivers: Drivers,
    pub(crate) gates: Gates,
    /// When each nova beam that is showing ends.
    pub(crate) novas: VecDeque<Time>,
    pub(crate) next_id: ShotId,
    /// In order of time.
    pub(crate) script: VecDeque<(Time, ShipId, Command)>,
    pub(crate) outbox: Outbox,
}
crate::world::clone_reusing!(State: rules, teams, ships, wrecks, shots, missiles, projectiles, drivers, gates, novas, script, outbox);

impl State {
    /// A tick, and its step.
    pub(crate) fn spans(&self, tick: u64) -> (Span, Span) {
        (Span::new(tick, 1, self.rules.tick_rate), self.step_span(tick))
    }

    /// The step that a tick is part of.
    pub(crate) fn step_span(&self, tick: u64) -> Span {
        Span::new(tick / u64::from(self.rules.ticks_per_step), self.rules.ticks_per_step, self.rules.tick_rate)
    }

    /// The first step that has not yet run.
    pub(crate) fn next_step(&self) -> Span {
        self.step_span(self.tick.next_multiple_of(u64::from(self.rules.ticks_per_step)))
    }

    pub(crate) fn now(&self) -> Time {
        Time::of_tick(self.tick, self.rules.tick_rate)
    }
}

/// A hash that is the same on every processor.
pub(crate) fn hash_of(value: &impl Serialize) -> u64 {
    struct Hasher(Xxh3);
    impl postcard::ser_flavors::Flavor for Hasher {
        type Output = u64;

        fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
            self.try_extend(&[byte])
        }

        fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
            self.0.update(bytes);
            Ok(())
        }

        fn finalize(self) -> postcard::Result<u64> {
            Ok(self.0.digest())
        }
    }
    postcard::serialize_with_flavor(value, Hasher(Xxh3::new())).expect("the state holds only plain, sized data")
}
