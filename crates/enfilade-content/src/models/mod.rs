//! A model's table: parts written by hand, over those of a glTF file if it names one.

mod frame;
mod gltf_file;
mod markers;
mod overrides;
mod parts;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use enfilade::{ModelDef, ShapeDef};
use enfilade_looks::MaterialDef;
pub(crate) use frame::Import;
use glam::DMat4;
use gltf_file::{GltfFile, Primitive};
use markers::Keys;

use crate::disk::Disk;
use crate::document::Reader;
use crate::limits;

/// One primitive of a glTF file, as a part carries it.
#[derive(Clone, Debug, PartialEq)]
pub struct GltfMesh {
    /// The `.glb` or `.gltf`, as an absolute path. [`Content::read_model_file`](crate::Content::read_model_file) reads it.
    pub file: PathBuf,
    /// An index into the file's meshes.
    pub mesh: usize,
    /// An index into that mesh's primitives.
    pub primitive: usize,
    /// From the mesh's space to the part's frame. It may scale or mirror.
    pub transform: DMat4,
}

/// By the marker that stands as a shape's `material`.
pub(crate) type Meshes = BTreeMap<String, (GltfMesh, MaterialDef)>;

/// The keys of a model's table that the engine's `ModelDef` lacks.
const FILE_KEYS: [&str; 8] = ["file", "length", "scale", "nose", "up", "recentre", "markers", "extends"];

pub(crate) struct Importer<'a> {
    disk: &'a Disk,
    keys: Keys<'a>,
    loaded: BTreeMap<PathBuf, Result<Arc<GltfFile>, String>>,
    shapes: BTreeMap<(PathBuf, usize, usize, [u64; 16]), ShapeDef>,
    triangles: usize,
    pub meshes: Meshes,
}

impl<'a> Importer<'a> {
    /// It takes the keys that a node's name may hold.
    pub fn new(disk: &'a Disk, weapons: Vec<&'a str>, models: Vec<&'a str>) -> Self {
        Self {
            disk,
            keys: Keys::new(weapons, models),
            loaded: BTreeMap::new(),
            shapes: BTreeMap::new(),
            triangles: 0,
            meshes: Meshes::new(),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.loaded.values().flatten().flat_map(|file| file.paths.clone())
    }

    /// Reads the model at a path of a table, if one is there and can be read.
    pub fn read(&mut self, table: &mut Reader, path: &str) -> Option<ModelDef> {
        let had_file = table.get(path)?.has("file");
        let import: Import = table.decode(path, &["parts", "markers", "extends"])?;
        if !had_file {
            let model = table.get(path)?;
            if let Some(key) = FILE_KEYS.iter().find(|key| model.has(key)).filter(|_| !table.has_errors()) {
                table.error(&format!("{path}.{key}"), "is only for a model with a `file`");
            }
            return table.decode(path, &FILE_KEYS);
        }

        let file_key = format!("{path}.file");
        let place = table.get(&file_key)?.place.clone();
        let loaded = self.disk.find(&place, import.file.as_deref()?).and_then(|found| self.load(found));
        let file = loaded.map_err(|cause| table.error(&file_key, cause)).ok()?;
        let frame = import.frame(&file, table, path)?;
        let found = parts::of_file(&file, &frame, &self.keys);
        overrides::apply(table, path, &found, &place)?;

        let mut model: ModelDef = table.decode(path, &FILE_KEYS)?;
        for (part, found) in model.parts.iter_mut().zip(&found) {
            let Some((mesh, transform)) = found.mesh else { continue };
            for primitive in &file.meshes[&mesh] {
                let drawn = GltfMesh { file: file.paths[0].clone(), mesh, primitive: primitive.index, transform };
                part.shapes.push(self.shape(primitive, drawn).map_err(|cause| table.error(&file_key, cause)).ok()?);
            }
        }
        Some(model)
    }

    /// Types that use a file in the same way share their triangles.
    fn shape(&mut self, primitive: &Primitive, drawn: GltfMesh) -> Result<ShapeDef, String> {
        let key = (drawn.file.clone(), drawn.mesh, drawn.primitive, drawn.transform.to_cols_array().map(f64::to_bits));
        if let Some(shape) = self.shapes.get(&key) {
            return Ok(shape.clone());
        }
        self.triangles += primitive.mesh.triangles.len().max(primitive.mesh.vertices.len() / 3);
        self.check_triangles()?;
        let material = format!("gltf:{}", self.meshes.len());
        let shape = ShapeDef { material, ..ShapeDef::mesh(primitive.placed(drawn.transform)) };
        self.meshes.insert(shape.material.clone(), (drawn, primitive.material));
        self.shapes.insert(key, shape.clone());
        Ok(shape)
    }

    fn check_triangles(&self) -> Result<(), String> {
        if self.triangles > limits::TRIANGLES {
            return Err(format!("takes the glTF models past the limit of {} triangles in all", limits::TRIANGLES));
        }
        Ok(())
    }

    fn load(&mut self, path: PathBuf) -> Result<Arc<GltfFile>, String> {
        self.check_triangles()?;
        let broken = |cause: &dyn std::fmt::Display| format!("names {}, which cannot be used: {cause}", path.display());
        let absolute = self.disk.absolute(&path).map_err(|error| broken(&error))?;
        let loaded =
            self.loaded.entry(absolute).or_insert_with_key(|path| GltfFile::read(self.disk, path).map(Arc::new));
        loaded.clone().map_err(|cause| broken(&cause))
    }
}
