//! Writes a model again as a `.glb` of what is hit and drawn, and nothing else.
//!
//! Nothing is copied whole, so what a later tool adds to a file cannot slip through.

use std::path::Path;

use indexmap::IndexSet;
use serde_json::{Map, Value as Json, json};

use super::accessor::Data;
use super::buffers::Buffers;
use super::document::{Accessor, Attributes, Document, Node};
use super::extensions::{INSTANCING, VISIBILITY};
use super::pictures::bare_picture;
use super::scene::{self, SceneNode};
use crate::disk::Disk;
use crate::limits::MODEL_SIZE;

const ATTRIBUTES: [&str; 7] = ["POSITION", "NORMAL", "TANGENT", "TEXCOORD", "COLOR", "JOINTS", "WEIGHTS"];

/// `extras` gives those of a node's that are to stay.
pub(crate) fn write_bare(
    disk: &Disk,
    path: &Path,
    extras: impl Fn(&SceneNode) -> Map<String, Json>,
) -> Result<Vec<u8>, String> {
    let (document, chunk) = Document::read(disk, path)?;
    let buffers = Buffers::read(disk, path, &document, chunk)?;
    buffers.paths.iter().try_for_each(|buffer| disk.vouch_for(buffer))?;
    let scene = scene::nodes(&document)?;
    let data = Data::new(&document, &buffers);
    let mut copy = Copier {
        document: &document,
        buffers: &buffers,
        data,
        kept: Kept::default(),
        views: Vec::new(),
        chunk: Vec::new(),
    };

    let mut nodes: Vec<_> = scene.iter().map(|node| copy.node(node, extras(node))).collect();
    let mut roots = Vec::new();
    for (index, node) in scene.iter().enumerate() {
        let siblings = node.parent.and_then(|parent| nodes[parent]["children"].as_array_mut());
        siblings.unwrap_or(&mut roots).push(index.into());
    }
    let mut root = json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": roots }], "nodes": nodes });
    // Each of these names only those that come after it.
    root["skins"] = copy.each(|kept| &mut kept.skins, |copy, skin| copy.skin(skin, &scene));
    root["meshes"] = copy.each(|kept| &mut kept.meshes, Copier::mesh);
    root["materials"] = copy.each(|kept| &mut kept.materials, |copy, index| copy.paint(&document.materials[index]));
    root["textures"] = copy.each(|kept| &mut kept.textures, Copier::texture);
    root["samplers"] = copy.each(|kept| &mut kept.samplers, |copy, index| copy.paint(&document.samplers[index]));
    root["accessors"] = copy.each(|kept| &mut kept.accessors, Copier::accessor);
    if copy.chunk.len() as u64 > MODEL_SIZE {
        return Err(format!("its meshes come to more than the limit of {} MiB", MODEL_SIZE >> 20));
    }
    root["images"] = copy.kept.images.values().flatten().map(|(_, image)| image.clone()).collect();
    (root["bufferViews"], root["buffers"]) = (copy.views.into(), json!([{ "byteLength": copy.chunk.len() }]));
    Ok(glb(root.to_string().into_bytes(), copy.chunk))
}

fn glb(mut text: Vec<u8>, mut chunk: Vec<u8>) -> Vec<u8> {
    text.resize(text.len().next_multiple_of(4), b' ');
    chunk.resize(chunk.len().next_multiple_of(4), 0);
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + chunk.len()), word(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &word(chunk.len()), b"BIN\0", &chunk].concat()
}

/// The file's indices of what is kept, in the order of their new ones.
#[derive(Default)]
struct Kept {
    skins: IndexSet<usize>,
    meshes: IndexSet<usize>,
    materials: IndexSet<usize>,
    textures: IndexSet<usize>,
    samplers: IndexSet<usize>,
    accessors: IndexSet<usize>,
    /// Each that has been tried: its new index and entry, if it can be had.
    images: indexmap::IndexMap<usize, Option<(usize, Json)>>,
    pictures: usize,
}

/// The new index of an item.
fn keep(kept: &mut IndexSet<usize>, index: usize) -> usize {
    kept.insert_full(index).0
}

struct Copier<'a> {
    document: &'a Document,
    buffers: &'a Buffers,
    data: Data<'a>,
    kept: Kept,
    views: Vec<Json>,
    chunk: Vec<u8>,
}

impl Copier<'_> {
    fn each(&mut self, list: fn(&mut Kept) -> &mut IndexSet<usize>, copy: impl Fn(&mut Self, usize) -> Json) -> Json {
        std::mem::take(list(&mut self.kept)).into_iter().map(|index| copy(self, index)).collect()
    }

    fn node(&mut self, node: &SceneNode, extras: Map<String, Json>) -> Json {
        let lone = Node::default();
        let own = node.index.map_or(&lone, |index| &self.document.nodes[index]);
        let instances = own.extensions[INSTANCING]["attributes"].as_object().into_iter().flatten();
        let instances = instances.filter_map(|(name, index)| {
            let name = if ["TRANSLATION", "ROTATION", "SCALE"].contains(&name.as_str()) { name } else { "_ID" };
            Some((name.to_owned(), keep(&mut self.kept.accessors, index.as_u64()? as usize).into()))
        });
        let instances: Map<_, _> = instances.collect();
        json!({
            "name": node.name,
            "children": [],
            "matrix": own.matrix,
            "translation": own.translation,
            "rotation": own.rotation,
            "scale": own.scale,
            // A hidden mesh still makes its node a part. There is no mesh of this index, so it is written empty.
            "mesh": node.mesh.map(|mesh| keep(&mut self.kept.meshes, if node.is_visible { mesh } else { usize::MAX })),
            "skin": own.skin.map(|skin| keep(&mut self.kept.skins, skin)),
            "weights": own.weights,
            "extensions": { INSTANCING: { "attributes": instances }, VISIBILITY: { "visible": node.is_visible } },
            "extras": extras,
        })
    }

    fn skin(&mut self, index: usize, scene: &[SceneNode]) -> Json {
        let Some(skin) = self.document.skins.get(index) else { return json!({ "joints": [scene.len()] }) };
        let place = |&joint: &usize| scene.iter().position(|node| node.index == Some(joint)).unwrap_or(scene.len());
        let binds = skin.inverse_bind_matrices.map(|binds| keep(&mut self.kept.accessors, binds));
        json!({ "joints": skin.joints.iter().map(place).collect::<Vec<_>>(), "inverseBindMatrices": binds })
    }

    fn mesh(&mut self, index: usize) -> Json {
        let Some(mesh) = self.document.meshes.get(index) else { return json!({}) };
        let primitives = mesh.primitives.iter().map(|primitive| {
            let material = primitive.material.filter(|&material| material < self.document.materials.len());
            json!({
                "attributes": self.attributes(&primitive.attributes),
                "targets": primitive.targets.iter().map(|target| self.attributes(target)).collect::<Vec<_>>(),
                "indices": primitive.indices.map(|indices| keep(&mut self.kept.accessors, indices)),
                "material": material.map(|material| keep(&mut self.kept.materials, material)),
                "mode": primitive.mode,
            })
        });
        json!({ "primitives": primitives.collect::<Vec<_>>(), "weights": mesh.weights })
    }

    fn attributes(&mut self, attributes: &Attributes) -> Attributes {
        let is_drawn = |name: &str| ATTRIBUTES.contains(&name.trim_end_matches(char::is_numeric).trim_end_matches('_'));
        let drawn = attributes.iter().filter(|(name, _)| is_drawn(name));
        drawn.map(|(name, &index)| (name.clone(), keep(&mut self.kept.accessors, index))).collect()
    }

    /// The figures of a material, a sampler or a part of one, and the textures that are in the file.
    fn paint(&mut self, table: &Json) -> Json {
        let mut kept = Map::new();
        for (key, value) in table.as_object().into_iter().flatten() {
            let is_extension = key.starts_with("KHR_materials_") || key == "KHR_texture_transform";
            let is_known = key.ends_with("Texture") || ["pbrMetallicRoughness", "extensions"].contains(&key.as_str());
            let copied = match value {
                _ if key == "extras" => None,
                Json::Object(_) if key.ends_with("Texture") => self.use_texture(value),
                Json::Object(_) if is_known || is_extension => Some(self.paint(value)),
                Json::Array(items) if items.iter().all(Json::is_number) => Some(value.clone()),
                Json::Number(_) | Json::Bool(_) => Some(value.clone()),
                _ => (key == "alphaMode").then(|| value.clone()),
            };
            kept.extend(copied.map(|value| (key.clone(), value)));
        }
        kept.into()
    }

    fn use_texture(&mut self, usage: &Json) -> Option<Json> {
        let index = usage["index"].as_u64()? as usize;
        self.image(self.document.textures.get(index)?)?;
        let mut usage = self.paint(usage);
        usage["index"] = keep(&mut self.kept.textures, index).into();
        Some(usage)
    }

    fn texture(&mut self, index: usize) -> Json {
        let texture = &self.document.textures[index];
        let sampler = texture["sampler"].as_u64().map(|it| it as usize).filter(|&it| it < self.document.samplers.len());
        json!({ "source": self.image(texture), "sampler": sampler.map(|it| keep(&mut self.kept.samplers, it)) })
    }

    /// The new index of a texture's picture.
    fn image(&mut self, texture: &Json) -> Option<usize> {
        let index = texture["source"].as_u64()? as usize;
        if !self.kept.images.contains_key(&index) {
            let picture = self.document.images.get(index).filter(|_| self.chunk.len() as u64 <= MODEL_SIZE);
            let picture = picture.and_then(|image| bare_picture(image, self.document, self.buffers));
            let image = picture.map(|(kind, bytes)| {
                self.kept.pictures += 1;
                (self.kept.pictures - 1, json!({ "mimeType": kind, "bufferView": self.view(&bytes) }))
            });
            self.kept.images.insert(index, image);
        }
        self.kept.images[&index].as_ref().map(|(index, _)| *index)
    }

    /// One that is broken stays so, since a mesh may be shown without it.
    fn accessor(&mut self, index: usize) -> Json {
        let Some(given) = self.document.accessors.get(index) else { return json!({}) };
        let opened = self.data.open(index, &[1, 2, 3, 4, 16], 0).ok();
        let Some(size) = opened.filter(|_| self.chunk.len() as u64 <= MODEL_SIZE).map(|it| it.element_size()) else {
            return json!({ "count": given.count });
        };
        let sparse = given.sparse.as_ref().map(|sparse| {
            // Their types are 5121, 5123 and 5125, of 1, 2 and 4 bytes.
            let kind = sparse.indices.component_type;
            let indices = self.elements(&sparse.indices, sparse.count, 1 << ((kind - 5121) / 2));
            let values = self.elements(&sparse.values, sparse.count, size);
            json!({
                "count": sparse.count,
                "indices": { "bufferView": indices, "componentType": kind },
                "values": { "bufferView": values },
            })
        });
        json!({
            "bufferView": self.elements(given, given.count, size),
            "componentType": given.component_type,
            "normalized": given.normalized,
            "count": given.count,
            "type": given.shape,
            "sparse": sparse,
        })
    }

    /// A view of just these elements. They are known to fit the one that they are in.
    fn elements(&mut self, place: &Accessor, count: usize, size: usize) -> Option<usize> {
        let (bytes, stride) = self.buffers.view(self.document, place.buffer_view?).ok()?;
        let elements = bytes[place.byte_offset..].chunks(stride.unwrap_or(size)).take(count);
        Some(self.view(&elements.flat_map(|element| &element[..size]).copied().collect::<Vec<_>>()))
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        self.chunk.resize(self.chunk.len().next_multiple_of(4), 0);
        self.views.push(json!({ "buffer": 0, "byteOffset": self.chunk.len(), "byteLength": bytes.len() }));
        self.chunk.extend_from_slice(bytes);
        self.views.len() - 1
    }
}
