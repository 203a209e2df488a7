//! A model's table: parts written by hand, over those of a glTF file if it names one.

mod extras;
mod frame;
mod gltf;
mod markers;
mod overrides;
mod parts;
mod turret_extras;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use enfilade::{Mesh, ModelDef, ShapeDef};
use enfilade_looks::MaterialDef;
pub(crate) use frame::Import;
use glam::DMat4;
pub(crate) use gltf::read_model_file;
use gltf::{GltfFile, Primitive};
pub use gltf::{GltfMaterials, GltfShading};
use markers::{Keys, Marker};

use crate::disk::Disk;
use crate::document::Reader;
use crate::limits;

/// One primitive of a glTF file, as a part carries it.
///
/// Draw the surface's own triangles: the file's skin, morph weights and instances are worked into them.
#[derive(Clone, Debug, PartialEq)]
pub struct GltfMesh {
    /// The `.glb` or `.gltf`, as an absolute path. [`Content::read_model_file`](crate::Content::read_model_file) reads it.
    pub file: PathBuf,
    /// An index into the file's meshes.
    pub mesh: usize,
    /// An index into that mesh's primitives.
    pub primitive: usize,
    /// From the space of the mesh's node to the part's frame. It may scale, mirror or shear.
    pub transform: DMat4,
    /// An index into the file's materials, or `None` for glTF's default.
    pub material: Option<usize>,
    /// In the scene's space, so that the types which use a file share it.
    shading: Arc<GltfShading>,
    vertices: usize,
    from_scene: DMat4,
}

impl GltfMesh {
    /// The normals, texture coordinates and colours of the surface's vertices, in the part's frame.
    pub fn shading(&self) -> GltfShading {
        let mut turned = GltfShading::default();
        (0..self.vertices).for_each(|vertex| turned.push(&self.shading, vertex, self.from_scene));
        turned
    }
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
        if let Some(flaw) = &file.flaw {
            let cause = format!("names a model that is read without one of its parts, since {flaw}");
            table.warn(&file_key, cause, "export it again");
        }
        let found = parts::of_file(&file, &frame, &self.keys);
        overrides::apply(table, path, &found, &place)?;

        let mut model: ModelDef = table.decode(path, &FILE_KEYS)?;
        for (part, found) in model.parts.iter_mut().zip(&found) {
            let Some(node) = found.node else { continue };
            let from_scene = DMat4::from_translation(-found.pivot) * frame.transform;
            for primitive in &file.shown[node] {
                let shape = self.shape(&file, node, primitive, from_scene);
                part.shapes.push(shape.map_err(|cause| table.error(&file_key, cause)).ok()?);
            }
        }
        Some(model)
    }

    /// Types that use a file in the same way share their triangles.
    fn shape(
        &mut self,
        file: &GltfFile,
        node: usize,
        primitive: &Primitive,
        from_scene: DMat4,
    ) -> Result<ShapeDef, String> {
        let key = (file.paths[0].clone(), node, primitive.index, from_scene.to_cols_array().map(f64::to_bits));
        if let Some(shape) = self.shapes.get(&key) {
            return Ok(shape.clone());
        }
        self.triangles += primitive.triangles.len();
        self.check_triangles()?;
        let drawn = GltfMesh {
            file: key.0.clone(),
            mesh: file.nodes[node].mesh.unwrap_or_default(),
            primitive: primitive.index,
            transform: from_scene * file.nodes[node].transform,
            material: primitive.material,
            shading: primitive.shading.clone(),
            vertices: primitive.positions.len(),
            from_scene,
        };
        let vertices = primitive.positions.iter().map(|&at| from_scene.transform_point3(at).as_vec3()).collect();
        let mesh = Mesh { vertices, triangles: primitive.triangles.clone() };
        let shape = ShapeDef { material: format!("gltf:{}", self.meshes.len()), ..ShapeDef::mesh(mesh) };
        self.meshes.insert(shape.material.clone(), (drawn, primitive.plain));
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

/// A glTF file as a `.glb` of just what is read from it, given the keys that its nodes may name.
pub(crate) fn bare_model(disk: &Disk, path: &Path, weapons: Vec<&str>, models: Vec<&str>) -> Result<Vec<u8>, String> {
    let keys = Keys::new(weapons, models);
    gltf::write_bare(disk, path, |node| Marker::new(node, &keys).own_extras())
}
