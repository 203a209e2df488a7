//! A world as bytes that later releases can read: three MessagePack values in a row.
//!
//! They are a heading, the battle as `schema` has it, and what the AI has in mind. Only the release that wrote the last
//! reads it, so AI can change freely.

mod format1;
mod record;
mod schema;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use self::schema::BattleRecord;
use super::World;
use super::state::State;
use crate::base::{Error, Result, ShipTypeId, WeaponId, hash_of};
use crate::defs::Catalog;

const FORMAT: u32 = 2;

/// The part of the heading that no format changes.
#[derive(Deserialize)]
struct Version {
    enfilade_save: u32,
    written_by: String,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    enfilade_save: u32,
    written_by: String,
    /// The keys of the types that the state names by their hashes.
    ships: Vec<String>,
    weapons: Vec<String>,
    /// A hash of the ground that its units stand on.
    terrain: Option<u64>,
    /// Of the state's bytes.
    checksum: u64,
}

impl World {
    /// A hash of the whole state. Two worlds that have come apart have different hashes.
    pub fn hash(&self) -> u64 {
        BattleRecord::hash(&self.state)
    }

    /// The whole battle but its catalog, as bytes for [`load`](Self::load): a saved game, or what a late joiner needs.
    pub fn save(&self) -> Vec<u8> {
        const PLAIN: &str = "the state holds only plain data";
        let mut state = rmp_serde::to_vec_named(&BattleRecord::of(&self.state)).expect(PLAIN);
        rmp_serde::encode::write(&mut state, &self.state.minds).expect(PLAIN);
        let ships: BTreeSet<_> = self.state.ship_types().collect();
        let weapons: BTreeSet<_> = self.state.weapons().collect();
        let heading = Heading {
            enfilade_save: FORMAT,
            written_by: env!("CARGO_PKG_VERSION").to_owned(),
            ships: ships.into_iter().map(|kind| self.catalog[kind].key.clone()).collect(),
            weapons: weapons.into_iter().map(|weapon| self.catalog[weapon].key.clone()).collect(),
            terrain: hash_terrain(&self.catalog),
            checksum: xxh3_64(&state),
        };
        [rmp_serde::to_vec_named(&heading).expect(PLAIN), state].concat()
    }

    /// A world that runs on from a [`save`](Self::save) of this release or an earlier one.
    ///
    /// The catalog needs the types that the save uses, with the same mounts and parts. Their stats may differ. Where
    /// they do not, and the release is the same, every later hash is the saved world's.
    pub fn load(catalog: impl Into<Arc<Catalog>>, save: &[u8]) -> Result<Self> {
        let (catalog, refuse) = (catalog.into(), |why: &str| Error::Save(why.to_owned()));
        let Version { enfilade_save: format, written_by } =
            rmp_serde::from_slice(save).map_err(|_| refuse("it is not a saved world, or its start is damaged"))?;
        if !(1..=FORMAT).contains(&format) {
            let release = written_by.escape_debug();
            return Err(refuse(&format!(
                "it has format {format}, from Enfilade {release}, and this release reads up to {FORMAT}"
            )));
        }
        let mut state = save;
        let heading: Heading = rmp_serde::from_read(&mut state).map_err(|_| refuse("its heading is damaged"))?;
        if xxh3_64(state) != heading.checksum {
            return Err(refuse("it is cut short or damaged"));
        }
        let ships = heading.ships.iter().filter(|key| catalog.ship(ShipTypeId::of(key)).is_none());
        let weapons = heading.weapons.iter().filter(|key| catalog.weapon(WeaponId::of(key)).is_none());
        let missing: Vec<_> = ships
            .map(|key| format!("the ship type {key:?}"))
            .chain(weapons.map(|key| format!("the weapon {key:?}")))
            .collect();
        if !missing.is_empty() {
            return Err(refuse(&format!("the catalog lacks {}", missing.join(", "))));
        }
        let migrated;
        if format == 1 {
            migrated = format1::migrate(state).ok_or_else(|| refuse("it is damaged"))?;
            state = &migrated;
        }
        let battle: BattleRecord = rmp_serde::from_read(&mut state).map_err(|error| refuse(&error.to_string()))?;
        let minds = rmp_serde::from_slice(state).ok().filter(|_| written_by == env!("CARGO_PKG_VERSION"));
        let mut world = Self::from_state(catalog, battle.into_state(minds.unwrap_or_default()))?;
        if hash_terrain(&world.catalog) != heading.terrain {
            world.state.sim.ships.unsettle();
        }
        Ok(world)
    }
}

fn hash_terrain(catalog: &Catalog) -> Option<u64> {
    catalog.terrain().map(|terrain| hash_of(&terrain.def))
}

#[derive(Serialize, Deserialize)]
struct Stored<Minds> {
    battle: BattleRecord,
    minds: Minds,
}

impl Serialize for State {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { battle: BattleRecord::of(self), minds: &self.minds }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer).map(|Stored { battle, minds }| battle.into_state(minds))
    }
}
