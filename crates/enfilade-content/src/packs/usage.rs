//! The types that a battle needs.

use std::collections::BTreeSet;

use enfilade::{Catalog, ModelDef, ShipTypeId, TurretDef, WeaponId};

use super::Section;

/// Types by key, with all that they name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Used {
    keys: [BTreeSet<String>; Section::ALL.len()],
}

impl Used {
    pub fn has(&self, section: Section, key: &str) -> bool {
        self.keys[section as usize].contains(key)
    }

    /// Its weapons, models and ships.
    pub fn keys(&self) -> impl Iterator<Item = (Section, &str)> {
        let of = |section: Section| self.keys[section as usize].iter().map(move |key| (section, key.as_str()));
        [Section::Weapons, Section::Models, Section::Ships].into_iter().flat_map(of)
    }

    /// Whether it is new.
    pub fn insert(&mut self, section: Section, key: &str) -> bool {
        !self.has(section, key) && self.keys[section as usize].insert(key.to_owned())
    }

    pub fn add_ship(&mut self, id: ShipTypeId, catalog: &Catalog) {
        let Some(kind) = catalog.ship(id).filter(|kind| self.insert(Section::Ships, &kind.key)) else { return };
        // A muzzle that names no weapon still has one.
        kind.mounts.iter().for_each(|mount| self.add_weapon(mount.weapon, catalog));
        kind.def.turrets.iter().for_each(|turret| self.add_turret(turret, catalog));
        kind.def.model.iter().for_each(|model| self.add_parts(model, catalog));
        for surface in kind.parts.iter().flat_map(|part| &part.geometry.surfaces) {
            self.insert(Section::Materials, &surface.material);
        }
    }

    pub fn add_weapon(&mut self, id: WeaponId, catalog: &Catalog) {
        let Some(weapon) = catalog.weapon(id).filter(|it| self.insert(Section::Weapons, &it.key)) else { return };
        let mixed = weapon.def.mix.iter().map(|mix| &mix.weapon);
        self.add_weapons(mixed.chain(weapon.def.split.iter().map(|split| &split.weapon)), catalog);
    }

    fn add_weapons<'a>(&mut self, keys: impl Iterator<Item = &'a String>, catalog: &Catalog) {
        keys.for_each(|key| self.add_weapon(WeaponId::of(key), catalog));
    }

    fn add_turret(&mut self, turret: &TurretDef, catalog: &Catalog) {
        self.add_weapons(std::iter::once(&turret.weapon).chain(&turret.secondary), catalog);
        turret.model.iter().for_each(|key| self.add_model(key, catalog));
    }

    fn add_model(&mut self, key: &str, catalog: &Catalog) {
        if let Some(model) = catalog.model(key).filter(|_| self.insert(Section::Models, key)) {
            self.add_parts(model, catalog);
        }
    }

    fn add_parts(&mut self, model: &ModelDef, catalog: &Catalog) {
        for part in &model.parts {
            part.turret.iter().for_each(|turret| self.add_turret(turret, catalog));
            self.add_weapons(part.attachments.iter().flat_map(|attachment| &attachment.weapon), catalog);
            part.attachments
                .iter()
                .flat_map(|attachment| &attachment.model)
                .for_each(|key| self.add_model(key, catalog));
        }
    }
}
