//! Looks and materials by name: the part of a pack that the simulation never sees.

mod backdrop;
mod check;
mod extras;
mod look;
mod material;

use std::collections::BTreeMap;

pub use backdrop::{BackdropDef, PlanetDef};
use enfilade::{Checker, Result, Weapon, WeaponId};
pub use extras::{FireballDef, ParticlesDef, SoundDef, SparksDef};
pub use look::{BeamDef, FlashDef, Form, LightDef, LookDef, PieceDef, RumbleDef, Texture, TrailDef};
pub use material::MaterialDef;
use rustc_hash::FxHashMap;

/// Every look and material, each checked as it is added. It starts with nine materials and no looks.
#[derive(Clone, Debug, PartialEq)]
pub struct Styles {
    looks: BTreeMap<String, LookDef>,
    chosen: FxHashMap<WeaponId, String>,
    materials: BTreeMap<String, MaterialDef>,
}

impl Default for Styles {
    fn default() -> Self {
        let materials = material::palette().map(|(name, material)| (name.to_owned(), material)).into();
        Self { looks: BTreeMap::new(), chosen: FxHashMap::default(), materials }
    }
}

impl Styles {
    /// Adds or replaces a look, or says everything that is wrong with it. A weapon with the same key takes it.
    pub fn add_look(&mut self, key: &str, look: LookDef) -> Result<()> {
        Checker::run(|checker| check::look(&look, checker))?;
        self.looks.insert(key.to_owned(), look);
        Ok(())
    }

    /// Adds or replaces a material, or says everything that is wrong with it.
    pub fn add_material(&mut self, name: &str, material: MaterialDef) -> Result<()> {
        Checker::run(|checker| check::material(&material, checker))?;
        self.materials.insert(name.to_owned(), material);
        Ok(())
    }

    /// Gives a weapon the look with another key than its own.
    pub fn choose_look(&mut self, weapon: WeaponId, key: &str) {
        self.chosen.insert(weapon, key.to_owned());
    }

    /// The look with this key.
    pub fn look(&self, key: &str) -> Option<&LookDef> {
        self.looks.get(key)
    }

    /// The look chosen for a weapon, or else the one with its key. With neither it is drawn by the defaults.
    pub fn look_of(&self, weapon: &Weapon) -> Option<&LookDef> {
        self.look(self.chosen.get(&weapon.id).unwrap_or(&weapon.key))
    }

    /// The material with this name, or `hull` for a name that none has.
    pub fn material(&self, name: &str) -> &MaterialDef {
        self.materials.get(name).unwrap_or_else(|| &self.materials["hull"])
    }

    /// Every look, in order of key.
    pub fn looks(&self) -> impl Iterator<Item = (&str, &LookDef)> {
        self.looks.iter().map(|(key, look)| (key.as_str(), look))
    }

    /// Every material, in order of name.
    pub fn materials(&self) -> impl Iterator<Item = (&str, &MaterialDef)> {
        self.materials.iter().map(|(name, material)| (name.as_str(), material))
    }
}
