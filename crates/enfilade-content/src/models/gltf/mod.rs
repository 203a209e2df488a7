//! Reads a `.glb` or `.gltf` into what a viewer shows of it at rest: nodes, each with plain triangles.
//!
//! Morph weights, skins, instances and transforms are all worked into those triangles, which are then both hit and
//! drawn. The `gltf` crate is not used, since it refuses valid files over parts that play no role here.

mod accessor;
mod bare;
mod buffers;
mod document;
mod extensions;
mod flatten;
mod materials;
mod pictures;
mod placement;
mod scene;
mod vertices;

use std::path::{Path, PathBuf};

use accessor::Data;
pub(super) use bare::write_bare;
use buffers::Buffers;
use document::Document;
pub(crate) use document::read_model_file;
pub use flatten::GltfShading;
pub(super) use flatten::Primitive;
pub use materials::GltfMaterials;
pub(super) use scene::SceneNode;

use crate::disk::Disk;

pub(super) struct GltfFile {
    /// The file, and then its buffers' files.
    pub paths: Vec<PathBuf>,
    /// Each comes after its parent.
    pub nodes: Vec<SceneNode>,
    /// What each of those shows.
    pub shown: Vec<Vec<Primitive>>,
    /// The first broken thing that it can be shown without.
    pub flaw: Option<String>,
}

impl GltfFile {
    /// The error finishes the sentence "it cannot be used: …".
    pub fn read(disk: &Disk, path: &Path) -> Result<Self, String> {
        let (document, chunk) = Document::read(disk, path)?;
        extensions::check(&document)?;
        let nodes = scene::nodes(&document)?;
        let buffers = Buffers::read(disk, path, &document, chunk)?;
        materials::note_pictures(disk, path, &document);
        let data = Data::new(&document, &buffers);
        let shown = flatten::scene(&data, &nodes)?;
        let flaw = data.into_flaw()?;
        if shown.iter().all(Vec::is_empty) {
            return Err("its scene has no triangles to show".to_owned());
        }
        Ok(Self { paths: [path.to_owned()].into_iter().chain(buffers.paths).collect(), nodes, shown, flaw })
    }
}
