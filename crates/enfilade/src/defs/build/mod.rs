//! Checks definitions against a catalog, and works out the types that it holds.

mod check_ship;
mod check_weapon;
mod fitting;
mod flatten;
mod ship;
mod weapon;

use std::sync::Arc;

use super::catalog::Catalog;
use super::models::{Model, ModelDef};
use super::ships::{ShipDef, ShipType};
use super::terrain::{Terrain, TerrainDef};
use super::weapons::{Weapon, WeaponDef};
use crate::base::{Checker, Result, ShipTypeId, WeaponId};

const TAKEN: &str = "has the key of one that the catalog already holds";

impl Catalog {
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
}
