//! What is kept of a battle, ten times a second.

use enfilade::{Event, Frame, Hold, WeaponId, World};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

const SAMPLES_A_SECOND: u32 = 10;
/// Ships whose weapons are looked at in one sample. In a larger battle they take turns, each once a second or more.
const SHIPS_LOOKED_AT: usize = 8;

/// A moment of a battle, and what has happened since the one before.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sample {
    /// Ticks run by then.
    pub tick: u64,
    /// What could be seen.
    pub frame: Frame,
    /// The events since the last sample, in order.
    pub events: Vec<Event>,
    /// What the weapons of living ships were doing.
    pub holds: Vec<Held>,
    /// How many things are left out of it, being of kinds that only a later version knows.
    pub unknown: usize,
}

/// The time that weapons of one type spent in one way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    /// The type.
    pub weapon: WeaponId,
    /// Why they were not firing, or `None` if they were firing or between shots.
    pub hold: Option<Hold>,
    /// Summed over the mounts that carry it.
    pub seconds: f64,
}

#[derive(Default)]
pub(crate) struct Sampler {
    /// The tick of the last sample.
    tick: u64,
    taken: usize,
    mounts: FxHashMap<(WeaponId, Option<Hold>), u32>,
}

impl Sampler {
    /// Adds the last tick's events to the sample under way, and says whether it is time to [`take`](Self::take) it.
    pub fn note(&self, world: &World, sample: &mut Sample) -> bool {
        sample.events.extend_from_slice(world.events());
        world.ticks() >= self.tick + u64::from(world.rules().tick_rate / SAMPLES_A_SECOND)
    }

    /// Whether any tick has run since the last sample.
    pub fn is_behind(&self, world: &World) -> bool {
        world.ticks() > self.tick
    }

    /// Completes a sample.
    pub fn take(&mut self, world: &World, sample: &mut Sample) {
        let ticks = world.ticks() - std::mem::replace(&mut self.tick, world.ticks());
        sample.tick = world.ticks();
        world.write_frame(&mut sample.frame, 1.0);

        let turns = sample.frame.ships.len().div_ceil(SHIPS_LOOKED_AT).clamp(1, SAMPLES_A_SECOND as usize);
        let ships = sample.frame.ships.iter().skip(self.taken % turns).step_by(turns);
        for ship in ships.filter(|ship| ship.wreck.is_none() && !ship.hidden) {
            for (weapon, hold) in world.holds(ship.id).into_iter().flatten() {
                *self.mounts.entry((weapon, hold.filter(|&hold| hold != Hold::Refiring))).or_default() += 1;
            }
        }
        self.taken += 1;
        let each = (ticks * turns as u64) as f64 / f64::from(world.rules().tick_rate);
        let held = |((weapon, hold), mounts)| Held { weapon, hold, seconds: each * f64::from(mounts) };
        sample.holds.clear();
        sample.holds.extend(self.mounts.drain().map(held));
    }
}
