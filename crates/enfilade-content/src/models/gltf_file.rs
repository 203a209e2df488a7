//! Reads the scene of a `.glb` or `.gltf`: its nodes, and the triangles of their meshes.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use enfilade::Mesh;
use enfilade::limits::{PARTS, TRIANGLES};
use enfilade_looks::MaterialDef;
use glam::{DMat4, DQuat, DVec3, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::json::validation::Validate;
use gltf::mesh::Mode;
use gltf::{Document, Gltf};
use serde_json::{Map, Value as Json};

use crate::disk::Disk;
use crate::limits::MODEL_SIZE;

pub(super) struct GltfFile {
    /// The file, and then its buffers' files.
    pub paths: Vec<PathBuf>,
    /// Each comes after its parent.
    pub nodes: Vec<SceneNode>,
    pub meshes: BTreeMap<usize, Vec<Primitive>>,
}

pub(super) struct SceneNode {
    pub name: String,
    pub parent: Option<usize>,
    pub is_leaf: bool,
    /// From its own space to the scene's.
    pub transform: DMat4,
    pub mesh: Option<usize>,
    /// With the keys in lower case.
    pub extras: Map<String, Json>,
}

pub(super) struct Primitive {
    pub index: usize,
    pub mesh: Mesh,
    pub material: MaterialDef,
}

impl Primitive {
    pub fn placed(&self, transform: DMat4) -> Mesh {
        let vertices =
            self.mesh.vertices.iter().map(|at| transform.transform_point3(at.as_dvec3()).as_vec3()).collect();
        let mut triangles = self.mesh.triangles.clone();
        if transform.determinant() < 0.0 {
            triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        Mesh { vertices, triangles }
    }
}

impl GltfFile {
    /// The error finishes the sentence "it cannot be used: …".
    pub fn read(disk: &Disk, path: &Path) -> Result<Self, String> {
        let bytes = disk.read(path, MODEL_SIZE).map_err(|error| error.to_string())?;
        let (document, blob) = parse(&bytes)?;
        let mut file = Self { paths: vec![path.to_owned()], nodes: scene_nodes(&document)?, meshes: BTreeMap::new() };
        // Only a renderer reads its pictures, but a change to one is a change to the model.
        for picture in document.as_json().images.iter().filter_map(|image| image.uri.as_deref()) {
            if !picture.starts_with("data:") {
                disk.locate(file.folder(), &percent_encoding::percent_decode_str(picture).decode_utf8_lossy());
            }
        }
        let buffers = file.read_buffers(disk, &document, blob)?;
        let meshes: Vec<_> = document.meshes().collect();
        let mut budget = Budget(3 * TRIANGLES);
        for index in file.nodes.iter().filter_map(|node| node.mesh) {
            match file.meshes.entry(index) {
                Entry::Occupied(known) => known.get().iter().try_for_each(|primitive| budget.spend(&primitive.mesh))?,
                Entry::Vacant(new) => drop(new.insert(read_mesh(&meshes[index], &buffers, &mut budget)?)),
            }
        }
        if file.meshes.values().all(Vec::is_empty) {
            return Err("its scene has no triangles".to_owned());
        }
        Ok(file)
    }

    fn folder(&self) -> &Path {
        self.paths[0].parent().unwrap_or(&self.paths[0])
    }

    fn read_buffers(
        &mut self,
        disk: &Disk,
        document: &Document,
        mut blob: Option<Vec<u8>>,
    ) -> Result<Vec<Vec<u8>>, String> {
        let mut buffers = Vec::new();
        let mut size = 0;
        for buffer in document.buffers() {
            let bytes = match buffer.source() {
                gltf::buffer::Source::Bin => blob.take().ok_or("it lacks its binary chunk")?,
                gltf::buffer::Source::Uri(uri) => self.read_uri(disk, uri, buffer.length())?,
            };
            size += bytes.len() as u64;
            if size > MODEL_SIZE {
                return Err(format!("its buffers are larger than the limit of {} MiB", MODEL_SIZE >> 20));
            }
            buffers.push(bytes);
        }
        for view in document.views() {
            let buffer = view.buffer().index();
            if view.offset().checked_add(view.length()).is_none_or(|end| end > buffers[buffer].len()) {
                return Err(format!("its buffer {buffer} is cut short"));
            }
        }
        Ok(buffers)
    }

    fn read_uri(&mut self, disk: &Disk, uri: &str, length: usize) -> Result<Vec<u8>, String> {
        if let Some(data) = uri.strip_prefix("data:") {
            let text = data.split_once(";base64,").ok_or("an embedded buffer is not base64")?.1;
            return base64::prelude::BASE64_STANDARD
                .decode(text)
                .map_err(|_| "an embedded buffer is broken".to_owned());
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let stays_inside = |step| matches!(step, Component::Normal(_) | Component::CurDir);
        if name.contains(':') || !Path::new(&*name).components().all(stays_inside) {
            return Err(format!("its buffer \"{uri:.200}\" is not a file within its own folder"));
        }
        let path = disk.locate(self.folder(), &name);
        if !disk.is_file(&path).unwrap_or(false) {
            return Err(format!("its buffer \"{name:.200}\" is missing"));
        }
        let bytes = disk.read(&path, MODEL_SIZE).map_err(|error| format!("its buffer \"{name}\": {error}"))?;
        // Any bytes at all can pass for a buffer.
        disk.require_companion(self.folder(), &path, &["bin", "glbin", "glbuf"]);
        if bytes.len() > length.saturating_add(3) {
            disk.doubt(&path, "it is longer than its model says");
        }
        self.paths.push(path);
        Ok(bytes)
    }
}

/// The `gltf` crate trusts a few figures before it has checked them, so those are checked here first.
fn parse(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>), String> {
    if let [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..] = bytes {
        return Err("its header is broken".to_owned());
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes)
        .map_err(|error| format!("it is not a whole glTF 2 file ({error})"))?;
    let root = document.as_json();
    let is_packed = |name: &&String| name.contains("compression") || name.contains("quantization");
    if let Some(extension) = root.extensions_required.iter().find(is_packed) {
        return Err(format!("it needs {extension}; export it again without compression"));
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives.flat_map(|primitive| primitive.attributes.values()).any(|index| root.get(*index).is_none()) {
        return Err("a mesh names an accessor that it lacks".to_owned());
    }
    let mut fault = None;
    root.validate(root, gltf::json::Path::new, &mut |path, error| {
        let path = path();
        let is_only_drawn =
            ["textures", "images", "animations", "extensions"].iter().any(|key| path.as_str().starts_with(key));
        if !is_only_drawn {
            fault.get_or_insert(format!("it is not valid glTF ({path}: {error})"));
        }
    });
    fault.map_or(Ok((document, blob)), Err)
}

fn scene_nodes(document: &Document) -> Result<Vec<SceneNode>, String> {
    let scene = document.default_scene().or_else(|| document.scenes().next()).ok_or("it has no scene")?;
    let mut stack: Vec<_> = scene.nodes().map(|node| (node, None::<usize>)).collect();
    stack.reverse();
    let mut seen = vec![false; document.nodes().len()];
    let mut nodes: Vec<SceneNode> = Vec::new();
    while let Some((node, parent)) = stack.pop() {
        if std::mem::replace(&mut seen[node.index()], true) {
            return Err(format!("its node {} is in the scene twice", node.index()));
        }
        if nodes.len() == PARTS {
            return Err(format!("it has more than {PARTS} nodes"));
        }
        let first_child = stack.len();
        stack.extend(node.children().map(|child| (child, Some(nodes.len()))));
        stack[first_child..].reverse();
        let extras = node.extras().as_ref().and_then(|raw| serde_json::from_str::<Map<_, _>>(raw.get()).ok());
        nodes.push(SceneNode {
            name: node.name().map_or_else(|| format!("node_{}", node.index()), str::to_owned),
            parent,
            is_leaf: node.children().len() == 0,
            transform: parent.map_or(DMat4::IDENTITY, |parent| nodes[parent].transform) * local_transform(&node),
            mesh: node.mesh().map(|mesh| mesh.index()),
            extras: extras.into_iter().flatten().map(|(key, value)| (key.trim().to_lowercase(), value)).collect(),
        });
    }
    Ok(nodes)
}

fn local_transform(node: &gltf::Node) -> DMat4 {
    match node.transform() {
        gltf::scene::Transform::Matrix { matrix } => DMat4::from_cols_array_2d(&matrix.map(|axis| axis.map(f64::from))),
        gltf::scene::Transform::Decomposed { translation, rotation, scale } => {
            let rotation = glam::DVec4::from(rotation.map(f64::from)).normalize_or(glam::DVec4::W);
            let [translation, scale] = [translation, scale].map(|vector| DVec3::from(vector.map(f64::from)));
            DMat4::from_scale_rotation_translation(scale, DQuat::from_vec4(rotation), translation)
        }
    }
}

/// The corners that a scene may still have. A mesh counts each time that a node uses it.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, mesh: &Mesh) -> Result<(), String> {
        let corners = mesh.vertices.len().max(3 * mesh.triangles.len());
        self.0 = self.0.checked_sub(corners).ok_or_else(too_many_triangles)?;
        Ok(())
    }
}

fn too_many_triangles() -> String {
    format!("it has more than {TRIANGLES} triangles")
}

fn read_mesh(mesh: &gltf::Mesh, buffers: &[Vec<u8>], budget: &mut Budget) -> Result<Vec<Primitive>, String> {
    let mut primitives = Vec::new();
    for primitive in mesh.primitives() {
        if !matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            continue;
        }
        let positions = primitive.get(&gltf::Semantic::Positions);
        if positions.iter().chain(&primitive.indices()).any(|accessor| accessor.count() > 3 * TRIANGLES) {
            return Err(too_many_triangles());
        }
        let broken =
            || format!("its mesh \"{}\" is broken", mesh.name().map_or(mesh.index().to_string(), str::to_owned));
        let triangles = read_triangles(&primitive, buffers).ok_or_else(broken)?;
        budget.spend(&triangles)?;
        if !triangles.triangles.is_empty() {
            primitives.push(Primitive { index: primitive.index(), mesh: triangles, material: material(&primitive) });
        }
    }
    Ok(primitives)
}

fn read_triangles(primitive: &gltf::Primitive, buffers: &[Vec<u8>]) -> Option<Mesh> {
    let is_index = |accessor| is_sound(&accessor, Dimensions::Scalar, &[DataType::U8, DataType::U16, DataType::U32]);
    let positions = primitive.get(&gltf::Semantic::Positions)?;
    if !is_sound(&positions, Dimensions::Vec3, &[DataType::F32]) || !primitive.indices().is_none_or(is_index) {
        return None;
    }
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let vertices: Vec<_> = reader.read_positions()?.take(positions.count()).map(Vec3::from).collect();
    let corners: Vec<u32> = match primitive.indices() {
        Some(accessor) => reader.read_indices()?.into_u32().take(accessor.count()).collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    let windows = corners.array_windows();
    let triangles = match primitive.mode() {
        Mode::TriangleStrip => {
            windows.enumerate().map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
        }
        Mode::TriangleFan => windows.map(|&[_, b, c]| [corners[0], b, c]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    };
    let is_whole = corners.iter().all(|&corner| (corner as usize) < vertices.len());
    (is_whole && vertices.iter().all(|vertex| vertex.is_finite())).then_some(Mesh { vertices, triangles })
}

fn is_sound(accessor: &gltf::Accessor, dimensions: Dimensions, types: &[DataType]) -> bool {
    let is_near = |offset: usize| offset as u64 <= MODEL_SIZE;
    let holds_one = |view: gltf::buffer::View| view.stride().is_none_or(|stride| stride >= accessor.size());
    let is_sound_patch = |sparse: gltf::accessor::sparse::Sparse| {
        (1..=accessor.count()).contains(&sparse.count())
            && is_near(sparse.indices().offset())
            && is_near(sparse.values().offset())
            && holds_one(sparse.values().view())
    };
    accessor.dimensions() == dimensions
        && types.contains(&accessor.data_type())
        && accessor.count() > 0
        && is_near(accessor.offset())
        && accessor.view().is_none_or(holds_one)
        && accessor.sparse().is_none_or(is_sound_patch)
}

fn material(primitive: &gltf::Primitive) -> MaterialDef {
    let surface = primitive.material().pbr_metallic_roughness();
    let [red, green, blue, _] = surface.base_color_factor().map(|share| share.clamp(0.0, 1.0));
    let roughness = surface.roughness_factor().clamp(0.0, 1.0);
    MaterialDef { colour: Vec3::new(red, green, blue), roughness, plated: false, ..MaterialDef::default() }
}
