//! Everything that decides what happens next, as plain data.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::events::Outbox;
use crate::gates::Gates;
use crate::missiles::Missiles;
use crate::ships::Ships;
use crate::ships::body::Life;
use crate::shots::Shots;
use crate::teams::Teams;
use crate::time::{Span, Time};
use crate::{Catalog, Command, Error, Result, Rules, ShipId, ShotId, WeaponId};

/// The whole of a [`World`](crate::World) but its catalog and its caches, for any `serde` format.
///
/// It names types by their ids, so it loads against any catalog that has them with the same mounts and parts. A text
/// format must read floats back exactly, as `serde_json` does with its `float_roundtrip` feature.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    pub(crate) gates: Gates,
    /// When each nova beam that is showing ends.
    pub(crate) novas: VecDeque<Time>,
    pub(crate) next_id: ShotId,
    /// In order of time.
    pub(crate) script: VecDeque<(Time, ShipId, Command)>,
    pub(crate) outbox: Outbox,
}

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

    pub(crate) fn hash(&self) -> u64 {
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
        postcard::serialize_with_flavor(self, Hasher(Xxh3::new())).expect("the state holds only plain, sized data")
    }

    /// Checks that a state from elsewhere can run on this catalog.
    pub(crate) fn check(&self, catalog: &Catalog) -> Result<()> {
        self.rules.check()?;
        let Ships { bodies, hulls, arms, pilots, .. } = &self.ships;
        let has_teams = bodies.iter().all(|body| self.teams.require(body.team).is_ok());
        if !(self.ships.is_sound() && self.shots.is_sound() && self.missiles.is_sound() && has_teams) {
            return Err(Error::Refused("the state is damaged"));
        }
        let mut weapons = (self.shots.sources().map(|source| source.weapon))
            .chain(self.missiles.iter().map(|missile| missile.weapon))
            .chain(self.missiles.waves.iter().map(|wave| wave.weapon))
            .chain(arms.iter().flat_map(|arms| &arms.guns).map(|gun| gun.weapon))
            .chain(pilots.iter().filter_map(|pilot| pilot.armed));
        if !weapons.all(|weapon: WeaponId| catalog.weapon(weapon).is_some()) {
            return Err(Error::Refused("the state uses a weapon that the catalog lacks"));
        }
        for ((body, hull), arms) in bodies.iter().zip(hulls).zip(arms) {
            let kind =
                catalog.ship(body.kind).ok_or(Error::Refused("the state uses a ship type that the catalog lacks"))?;
            let has_tracks = |(part, state): (&crate::Part, &crate::ships::hull::PartState)| {
                state.playing.is_none_or(|playing| usize::from(playing.track) < part.tracks.len())
            };
            let fits = [hull.parts.len(), hull.aims.len(), arms.turrets.len(), arms.guns.len()]
                == [kind.parts.len(), kind.turrets.len(), kind.turrets.len(), kind.mounts.len()];
            if body.life != Life::Vacant && !(fits && kind.parts.iter().zip(&hull.parts).all(has_tracks)) {
                return Err(Error::Refused("a ship type in the state has other mounts or parts in the catalog"));
            }
        }
        Ok(())
    }
}
