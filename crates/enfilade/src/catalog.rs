//! The read-only types that a world is built from.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::error::Checker;
use crate::id_table::IdTable;
use crate::models::parts::Model;
use crate::{ModelDef, Result, ShipDef, ShipType, ShipTypeId, Terrain, TerrainDef, Weapon, WeaponDef, WeaponId};

/// Weapons, models and ship types, each checked as it is added. Add a thing after whatever it names.
///
/// A muzzle that names no weapon fires the catalog's first. Clones share their types, so they are cheap.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    weapons: IdTable<WeaponId, Arc<Weapon>>,
    ships: IdTable<ShipTypeId, Arc<ShipType>>,
    models: IndexMap<String, Arc<Model>, FxBuildHasher>,
    terrain: Option<Arc<Terrain>>,
}

const TAKEN: &str = "has the key of one that the catalog already holds";

impl Catalog {
    /// An empty catalog.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a weapon, or says everything that is wrong with it.
    pub fn add_weapon(&mut self, key: &str, def: WeaponDef) -> Result<WeaponId> {
        let id = WeaponId::of(key);
        Checker::run(|check| {
            check.require("", self.weapon(id).is_none(), TAKEN);
            def.check(self, check);
        })?;
        self.weapons.insert(id, Arc::new(Weapon::new(key, def, self)));
        Ok(id)
    }

    /// Adds a model that ships and later models can mount, or says everything that is wrong with it.
    pub fn add_model(&mut self, key: &str, def: ModelDef) -> Result<()> {
        Checker::run(|check| {
            check.require("", !self.models.contains_key(key), TAKEN);
            def.check(self, check);
        })?;
        self.models.insert(key.to_owned(), Arc::new(Model::new(def)));
        Ok(())
    }

    /// Adds a ship type, or says everything that is wrong with it.
    pub fn add_ship(&mut self, key: &str, def: ShipDef) -> Result<ShipTypeId> {
        let id = ShipTypeId::of(key);
        let mut built = None;
        Checker::run(|check| {
            check.require("", self.ship(id).is_none(), TAKEN);
            def.check(self, check);
            if check.faults.is_empty() {
                built = ShipType::new(key, def, self, check);
            }
        })?;
        built.into_iter().for_each(|kind| self.ships.insert(id, Arc::new(kind)));
        Ok(id)
    }

    /// Puts ground under every world that is made from it, or says everything that is wrong with that.
    pub fn set_terrain(&mut self, def: TerrainDef) -> Result<()> {
        Checker::run(|check| def.check(check))?;
        self.terrain = Some(Arc::new(Terrain::new(def)));
        Ok(())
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
