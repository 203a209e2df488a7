//! The read-only types that a world is built from.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::models::{Model, ModelDef};
use super::ships::ShipType;
use super::terrain::Terrain;
use super::weapons::Weapon;
use crate::base::{IdTable, ShipTypeId, WeaponId};

/// Weapons, models and ship types, each checked as it is added. Add a thing after whatever it names.
///
/// A muzzle that names no weapon fires the catalog's first. Clones share their types, so they are cheap.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(super) weapons: IdTable<WeaponId, Arc<Weapon>>,
    pub(super) ships: IdTable<ShipTypeId, Arc<ShipType>>,
    pub(super) models: IndexMap<String, Arc<Model>, FxBuildHasher>,
    pub(super) terrain: Option<Arc<Terrain>>,
}

impl Catalog {
    /// An empty catalog.
    pub fn new() -> Self {
        Self::default()
    }

    /// Its ground, if it has any.
    #[inline]
    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_deref()
    }

    /// The weapon with this id.
    #[inline]
    pub fn weapon(&self, id: WeaponId) -> Option<&Weapon> {
        self.weapons.get(id).map(Arc::as_ref)
    }

    /// The ship type with this id.
    #[inline]
    pub fn ship(&self, id: ShipTypeId) -> Option<&ShipType> {
        self.ships.get(id).map(Arc::as_ref)
    }

    /// The model with this key.
    pub fn model(&self, key: &str) -> Option<&ModelDef> {
        self.compiled_model(key).map(|model| &model.def)
    }

    /// Every weapon, in the order added.
    pub fn weapons(&self) -> impl ExactSizeIterator<Item = &Weapon> {
        self.weapons.values().map(Arc::as_ref)
    }

    /// Every ship type, in the order added.
    pub fn ships(&self) -> impl ExactSizeIterator<Item = &ShipType> {
        self.ships.values().map(Arc::as_ref)
    }

    /// Every model and its key, in the order added.
    pub fn models(&self) -> impl ExactSizeIterator<Item = (&str, &ModelDef)> {
        self.models.iter().map(|(key, model)| (key.as_str(), &model.def))
    }

    /// The same types, on level ground.
    pub fn without_terrain(&self) -> Self {
        Self { terrain: None, ..self.clone() }
    }

    pub(crate) fn compiled_model(&self, key: &str) -> Option<&Model> {
        self.models.get(key).map(Arc::as_ref)
    }
}

/// Looks up an id that a world, a frame or an event gave. It panics on one from another catalog.
impl std::ops::Index<WeaponId> for Catalog {
    type Output = Weapon;

    #[inline]
    fn index(&self, id: WeaponId) -> &Weapon {
        &self.weapons[id]
    }
}

/// Looks up an id that a world, a frame or an event gave. It panics on one from another catalog.
impl std::ops::Index<ShipTypeId> for Catalog {
    type Output = ShipType;

    #[inline]
    fn index(&self, id: ShipTypeId) -> &ShipType {
        &self.ships[id]
    }
}
