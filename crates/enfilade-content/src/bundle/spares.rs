//! Writes types for a bundle, each whole and only once it is needed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use enfilade::{Catalog, ShipTypeId, Weapon, WeaponId};
use enfilade_looks::Styles;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::json;

use crate::disk::Disk;
use crate::document::{Node, Place, Source, Value, write_entry};
use crate::models::bare_model;
use crate::packs::{Section, Types, Used};
use crate::{Content, Problem};

/// The types that were loaded with a [`Bundle`](crate::Bundle) and left out of it, for a host that brings one into the
/// battle after all.
#[derive(Clone, Debug)]
pub struct Spares {
    types: Arc<Types>,
    content: Content,
    disk: Disk,
    /// Those that the bundle has.
    taken: Used,
    /// What it calls each glTF file.
    models: BTreeMap<PathBuf, String>,
}

/// Types to [`add`](crate::Bundle::add) to a bundle. It is `serde` data.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Addendum {
    /// Lines to go at the end of the scenario.
    pub(super) text: String,
    pub(super) files: Vec<(String, ByteBuf)>,
}

impl Spares {
    pub(super) fn new(types: Types, content: Content, disk: Disk) -> Self {
        Self { types: Arc::new(types), content, disk, taken: Used::default(), models: BTreeMap::new() }
    }

    /// What the bundle lacks of these types and of all that they name, if it lacks any that are here.
    pub fn take(&mut self, ships: &[ShipTypeId], weapons: &[WeaponId]) -> Result<Option<Addendum>, Problem> {
        let (catalog, looks, before) = (self.content.catalog.clone(), self.content.looks.clone(), self.taken.clone());
        ships.iter().for_each(|&ship| self.taken.add_ship(ship, &catalog));
        weapons.iter().for_each(|&weapon| self.taken.add_weapon(weapon, &catalog));
        let taken = self.taken.clone();
        let is_new = |section, key: &str| taken.has(section, key) && !before.has(section, key);
        let mut added = Addendum::default();
        // In the catalog's order, since a muzzle that names no weapon fires the first.
        for weapon in catalog.weapons().filter(|weapon| is_new(Section::Weapons, &weapon.key)) {
            self.write_weapon(weapon, &mut added.text)?;
        }
        let [known, kinds] = [&before, &taken].map(|used| armour_kinds(used, &catalog));
        for weapon in catalog.weapons().filter(|weapon| taken.has(Section::Weapons, &weapon.key)) {
            let known = before.has(Section::Weapons, &weapon.key).then_some(&known);
            write_versus(weapon, &kinds, known, &mut added.text);
        }
        let models = catalog.models().map(|(key, _)| (Section::Models, key));
        let ships = catalog.ships().map(|kind| (Section::Ships, kind.key.as_str()));
        for (section, key) in models.chain(ships).filter(|&(section, key)| is_new(section, key)) {
            let mut table = self.types.resolve(section, key)?.0;
            if let Some(file) = table.get_mut(if section == Section::Ships { "model.file" } else { "file" }) {
                self.copy_model(file, &mut added)?;
            }
            write_entry(&mut added.text, &[section.key(), key], &table.node);
        }
        // A ship with no model is drawn in the built-in materials.
        let (built_in, is_first) = (Styles::default(), before.keys().next().is_none());
        for key in self.types.keys(Section::Materials) {
            let is_wanted = match built_in.materials().find(|(name, _)| *name == key) {
                Some((_, usual)) => is_first && looks.material(key) != usual,
                None => is_new(Section::Materials, key),
            };
            if is_wanted {
                write_entry(&mut added.text, &["materials", key], &self.types.resolve(Section::Materials, key)?.0.node);
            }
        }
        Ok(Some(added).filter(|added| !added.text.is_empty()))
    }

    /// Its look goes under its own key, since the look's may be that of a weapon which is not used.
    fn write_weapon(&self, weapon: &Weapon, text: &mut String) -> Result<(), Problem> {
        let mut table = self.types.resolve(Section::Weapons, &weapon.key)?.0.node;
        let place = table.place.clone();
        table.remove("look");
        table.remove("versus");
        // A submunition has a rate without giving one, but only beside the weapon that releases it.
        table.insert("fire_rate", Node::new(Value::Decimal(weapon.def.fire_rate), &place));
        // Key by key, since an inline table could not gain a `versus` later.
        for (key, node) in table.table().into_iter().flatten() {
            write_entry(text, &["weapons", &weapon.key, key], node);
        }
        if let Some(look) = self.content.looks.look_of(weapon) {
            write_entry(text, &["looks", &weapon.key], &Node::from_json(&json!(look), &place));
        }
        Ok(())
    }

    /// Puts the bundle's name for a glTF file in place of its path.
    fn copy_model(&mut self, file: &mut Node, added: &mut Addendum) -> Result<(), Problem> {
        let refusal =
            |place: &Place, why| Problem::new(format_args!("the model cannot go into a recording: {why}")).at(place);
        let path = self.disk.locate(&file.place.source.folder, file.text().unwrap_or_default());
        let identity = self.disk.canonical(&path).map_err(|error| refusal(&file.place, error.to_string()))?;
        if !self.models.contains_key(&identity) {
            let name = format!("model-{}.glb", self.models.len() + 1);
            let keys = |section| self.types.keys(section).filter(|key| self.taken.has(section, key)).collect();
            let bytes = bare_model(&self.disk, &path, keys(Section::Weapons), keys(Section::Models));
            added.files.push((name.clone(), bytes.map_err(|why| refusal(&file.place, why))?.into()));
            self.models.insert(identity.clone(), name);
        }
        file.value = Value::Text(self.models[&identity].clone());
        Ok(())
    }
}

/// Those of some ships, and the one with no name, which gives nothing away.
fn armour_kinds<'a>(used: &Used, catalog: &'a Catalog) -> BTreeSet<&'a str> {
    let ships = catalog.ships().filter(|kind| used.has(Section::Ships, &kind.key));
    ships.filter_map(|kind| kind.def.armour_kind.as_deref()).chain([""]).collect()
}

/// A weapon's factors for these kinds of armour, but for those `known` from when it was written before.
fn write_versus(weapon: &Weapon, kinds: &BTreeSet<&str>, known: Option<&BTreeSet<&str>>, text: &mut String) {
    let is_wanted = |kind: &str| kinds.contains(kind) && known.is_none_or(|known| !known.contains(kind));
    let all = weapon.def.versus.iter().map(|(kind, factor)| (kind.as_str(), *factor));
    let mut factors: Vec<_> = all.filter(|(kind, _)| is_wanted(kind)).collect();
    // Damage that goes through `versus` is rounded another way, so a table that had entries must keep one.
    if known.is_none() && factors.is_empty() && !weapon.def.versus.is_empty() {
        factors.push(("", 1.0));
    }
    let place = Place::new(&Source::of_file("", "".as_ref()), 0..0);
    for (kind, factor) in factors {
        write_entry(text, &["weapons", &weapon.key, "versus", kind], &Node::new(Value::Decimal(factor), &place));
    }
}
