//! The names by which a host refers to things.

use serde::{Deserialize, Serialize};
use xxhash_rust::const_xxh3::xxh3_64;

use super::hash::hash_of;
use super::id_table::Hashed;

/// A ship in a [`World`](crate::World). It goes stale when the ship leaves, and never names another.
///
/// That holds across a rollback too. An id is stamped from its [`Spawn`](crate::Spawn) and its tick, so a re-run that
/// spawns the same ship gives the same id on every peer, and one that spawns any other gives another (bar one chance in
/// 2³²).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShipId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl ShipId {
    /// The id of the next ship in this one's slot.
    pub(crate) fn successor(self, tick: u64, spawn: &impl Serialize) -> Self {
        let stamp = hash_of(&(self, tick, spawn)) as u32;
        Self { generation: self.generation.wrapping_add(stamp.max(1)), ..self }
    }

    /// A small number that no other ship has at the same time, for indexing a host's own arrays.
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    /// The id as one number.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    /// The id that [`to_bits`](Self::to_bits) made this number from.
    pub fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// A team in a [`World`](crate::World), numbered in order of first mention.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TeamId(pub u16);

/// A shot, missile, beam or countermeasure, numbered in order of firing. The count wraps at 2³².
///
/// A rollback takes back the shots fired since, and numbers the re-run's afresh: drop any id that you took from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShotId(pub u32);

/// A weapon type. It is the hash of the type's key, so it is the same in every catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WeaponId(u64);

impl WeaponId {
    /// The id of the weapon with this key.
    pub const fn of(key: &str) -> Self {
        Self(xxh3_64(key.as_bytes()))
    }
}

/// A ship type. It is the hash of the type's key, so it is the same in every catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShipTypeId(u64);

impl ShipTypeId {
    /// The id of the ship type with this key.
    pub const fn of(key: &str) -> Self {
        Self(xxh3_64(key.as_bytes()))
    }
}

impl Hashed for WeaponId {
    #[inline]
    fn bits(self) -> u64 {
        self.0
    }
}

impl Hashed for ShipTypeId {
    #[inline]
    fn bits(self) -> u64 {
        self.0
    }
}

/// A ship, or one of its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target {
    /// The ship.
    pub ship: ShipId,
    /// An index into its type's [`parts`](crate::ShipType::parts), or `None` for the whole ship.
    pub part: Option<u16>,
}

impl From<ShipId> for Target {
    fn from(ship: ShipId) -> Self {
        Self { ship, part: None }
    }
}

impl ShotId {
    /// Takes `count` ids, and returns the first.
    pub(crate) fn take(&mut self, count: u32) -> Self {
        std::mem::replace(self, Self(self.0.wrapping_add(count)))
    }
}
