//! Packs: files of weapons, models, ship types, looks and materials.

mod budget;
mod build;
mod extends;
mod files;
mod losses;
mod settings;
mod ship_parts;
mod usage;
mod warnings;
mod weapon_parts;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use enfilade::{Catalog, ShipType, ShipTypeId, Weapon, WeaponId};
use enfilade_looks::Styles;
pub(crate) use extends::{Section, Types};
pub(crate) use files::{FORMAT, Heading, Library, SCENARIO_KEYS};
pub(crate) use settings::warn_of_stock_heirs;
pub(crate) use usage::Used;

use crate::disk::Disk;
use crate::document::Source;
use crate::models::{Meshes, read_model_file};
use crate::{GltfMaterials, GltfMesh, Problems};

/// The stock pack with whatever was loaded over it, checked and ready for a world. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Content {
    /// What the simulation needs.
    pub catalog: Arc<Catalog>,
    /// Weapons' looks and hulls' materials.
    pub looks: Arc<Styles>,
    /// What loaded but cannot work as it is written.
    pub warnings: Problems,
    /// Every file that was read, as an absolute path.
    pub files: Vec<PathBuf>,
    meshes: Arc<Meshes>,
    disk: Disk,
    own: Arc<Own>,
}

/// The types that a user's files or settings gave, in the order that they were written.
#[derive(Debug, Default)]
struct Own {
    weapons: Vec<WeaponId>,
    ships: Vec<ShipTypeId>,
}

impl Content {
    /// The stock pack alone.
    pub fn stock() -> Self {
        static STOCK: LazyLock<Content> =
            LazyLock::new(|| Content::parse("format = 1", "").expect("the tests load the stock pack"));
        STOCK.clone()
    }

    /// The stock pack and a pack file. A scenario will do, and gives just its types.
    pub fn load(pack: impl AsRef<Path>) -> Result<Self, Problems> {
        Self::from_source(&Disk::Plain.source(pack.as_ref())?)
    }

    /// As [`load`](Self::load), from text. Messages call it `path`, and the paths in it are relative to that.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, Problems> {
        Self::from_source(&Source::of_file(text, path.as_ref()))
    }

    pub(crate) fn from_source(source: &Arc<Source>) -> Result<Self, Problems> {
        Self::from_disk(source, Disk::Plain)
    }

    pub(crate) fn from_disk(source: &Arc<Source>, disk: Disk) -> Result<Self, Problems> {
        let mut library = Library::with_stock(disk)?;
        library.add_main(source, Vec::new())?;
        let content = library.build();
        if library.problems.has_errors() { Err(library.problems) } else { Ok(content) }
    }

    /// The weapons that were loaded over the stock pack, or in place of its own.
    pub fn own_weapons(&self) -> impl Iterator<Item = &Weapon> {
        self.own.weapons.iter().filter_map(|&id| self.catalog.weapon(id))
    }

    /// The ship types that were loaded over the stock pack, or in place of its own.
    pub fn own_ships(&self) -> impl Iterator<Item = &ShipType> {
        self.own.ships.iter().filter_map(|&id| self.catalog.ship(id))
    }

    /// The glTF primitive that a part's surface was made from, given the surface's `material`.
    ///
    /// That name is also a material of [`looks`](Self::looks), with the primitive's base colour, for a renderer that
    /// draws the surface's own triangles.
    pub fn gltf_mesh(&self, material: &str) -> Option<&GltfMesh> {
        self.meshes.get(material).map(|(mesh, _)| mesh)
    }

    /// The bytes of a [`GltfMesh::file`] or, given a path that it names, of that. A recording's are not on the disk.
    pub fn read_model_file(&self, model: &Path, named: Option<&str>) -> std::io::Result<Vec<u8>> {
        let path = named.map_or(model.to_owned(), |named| self.disk.locate(model.parent().unwrap_or(model), named));
        read_model_file(&self.disk, &path)
    }

    /// The materials of a [`GltfMesh::file`], for a renderer that draws the surfaces' own triangles.
    pub fn read_model_materials(&self, model: &Path) -> std::io::Result<GltfMaterials> {
        GltfMaterials::read(&self.disk, model).map_err(std::io::Error::other)
    }
}
