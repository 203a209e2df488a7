//! A file's materials: as plain colours, and as a file of their own for a renderer's glTF loader.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use enfilade_looks::MaterialDef;
use glam::Vec3;
use indexmap::IndexSet;
use serde_json::{Value as Json, json};

use super::buffers::{Buffers, Uri, embedded, folder_of};
use super::document::{Document, item, read_model_file};
use crate::disk::Disk;
use crate::limits::MODEL_SIZE;

/// A material without its textures.
pub(super) fn plain(material: Option<&Json>) -> MaterialDef {
    let surface = &material.unwrap_or(&Json::Null)["pbrMetallicRoughness"];
    let share = |value: &Json| value.as_f64().map_or(1.0, |share| share.clamp(0.0, 1.0) as f32);
    let colour = Vec3::from([0, 1, 2].map(|lane| share(&surface["baseColorFactor"][lane])));
    MaterialDef { colour, roughness: share(&surface["roughnessFactor"]), plated: false, ..MaterialDef::default() }
}

/// Only a renderer reads a model's pictures, but a change to one is a change to the model.
pub(super) fn note_pictures(disk: &Disk, model: &Path, document: &Document) {
    for uri in document.images.iter().filter_map(|image| image.uri.as_deref()) {
        if let Uri::File(name) = Uri::of(uri) {
            disk.locate(folder_of(model), &name);
        }
    }
}

/// A model's materials and their pictures, with nothing else that a renderer's loader could refuse or misplace.
#[derive(Clone, Debug)]
pub struct GltfMaterials {
    /// The text of a `.gltf` that needs no other file. Its materials have the indices that they have in the model,
    /// and its scene is one point that wears them all.
    pub text: String,
    /// The materials that are left blank there since a picture cannot be had, and why. Draw them in plain colours.
    pub lacking: BTreeMap<usize, String>,
}

impl GltfMaterials {
    pub(crate) fn read(disk: &Disk, model: &Path) -> Result<Self, String> {
        let (document, chunk) = Document::read(disk, model)?;
        let buffers = Buffers::read(disk, model, &document, chunk)?;
        let mut album = Album {
            disk,
            folder: folder_of(model),
            document: &document,
            buffers,
            textures: IndexSet::new(),
            images: Vec::new(),
            found: BTreeMap::new(),
            size: 0,
        };
        let (mut materials, mut lacking) = (document.materials.clone(), BTreeMap::new());
        for (index, material) in materials.iter_mut().enumerate() {
            if let Err(why) = album.renumber(material) {
                *material = json!({});
                lacking.insert(index, why);
            }
        }
        let texture = |(source, sampler): (usize, Option<u64>)| match sampler {
            Some(sampler) => json!({ "source": source, "sampler": sampler }),
            None => json!({ "source": source }),
        };
        let mut file = swatches(materials.len());
        let (textures, images) = (album.textures.into_iter().map(texture).collect(), album.images);
        let lists = [materials, textures, images, document.samplers.clone()];
        for (key, list) in ["materials", "textures", "images", "samplers"].into_iter().zip(lists) {
            if !list.is_empty() {
                file[key] = Json::Array(list);
            }
        }
        Ok(Self { text: file.to_string(), lacking })
    }
}

/// A file that uses each material and the default one, since a loader may drop those that nothing uses.
fn swatches(materials: usize) -> Json {
    let attributes = json!({ "POSITION": 0, "NORMAL": 0, "TANGENT": 1 });
    let worn = (0..materials).map(|material| json!({ "attributes": attributes, "material": material }));
    let primitives: Vec<_> = worn.chain([json!({ "attributes": attributes })]).collect();
    let origin = [0; 3];
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": primitives }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": origin, "max": origin },
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC4" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "byteLength": 48, "uri": data_uri(&[0; 48]) }],
    })
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes))
}

/// The textures that materials use and that can be had.
struct Album<'a> {
    disk: &'a Disk,
    folder: &'a Path,
    document: &'a Document,
    buffers: Buffers,
    /// Each is an index into `images`, and a sampler.
    textures: IndexSet<(usize, Option<u64>)>,
    images: Vec<Json>,
    /// By the model's index, where a picture is in `images`.
    found: BTreeMap<usize, Result<usize, String>>,
    size: u64,
}

impl Album<'_> {
    /// Takes in each texture of a material, its extensions' too, and gives it the new index.
    fn renumber(&mut self, material: &mut Json) -> Result<(), String> {
        for (key, value) in material.as_object_mut().into_iter().flatten().filter(|(key, _)| *key != "extras") {
            match value["index"].as_u64().filter(|_| key.ends_with("Texture")) {
                Some(index) => value["index"] = self.texture(index as usize)?.into(),
                None => self.renumber(value)?,
            }
        }
        Ok(())
    }

    fn texture(&mut self, index: usize) -> Result<usize, String> {
        let texture = item(&self.document.textures, index, "texture")?;
        let Some(source) = texture["source"].as_u64().map(|source| source as usize) else {
            let needs = texture["extensions"].as_object().and_then(|named| named.keys().next());
            return Err(format!("its texture {index} needs {:.100}", needs.map_or("a picture", String::as_str)));
        };
        if !self.found.contains_key(&source) {
            let image = self.image(source);
            self.found.insert(source, image);
        }
        Ok(self.textures.insert_full((self.found[&source].clone()?, texture["sampler"].as_u64())).0)
    }

    fn image(&mut self, index: usize) -> Result<usize, String> {
        let image = item(&self.document.images, index, "image")?;
        let mut kind = image.mime_type.clone();
        let bytes = match (image.buffer_view, image.uri.as_deref().map(Uri::of)) {
            _ if self.size > MODEL_SIZE => Err(format!("its pictures are larger than {} MiB", MODEL_SIZE >> 20)),
            (Some(view), _) => Ok(self.buffers.view(self.document, view)?.0.to_vec()),
            (None, Some(Uri::Embedded(data))) => {
                kind = kind.or(data.split([';', ',']).next().map(str::to_owned));
                embedded(data).ok_or_else(|| format!("its image {index} is broken"))
            }
            (None, Some(Uri::File(name))) => {
                kind = kind.or(name.rsplit('.').next().map(|ending| format!("image/{}", ending.to_lowercase())));
                self.file(&name).map_err(|why| format!("it names {name:?}, which cannot be read: {why}"))
            }
            (None, None) => Err(format!("its image {index} is empty")),
        }?;
        // glTF has a picture's first bytes decide, whatever its name says.
        let kind = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => "image/png".to_owned(),
            [0xff, 0xd8, 0xff, ..] => "image/jpeg".to_owned(),
            _ => kind.unwrap_or_default(),
        };
        self.size += bytes.len() as u64;
        self.images.push(json!({ "mimeType": kind, "uri": data_uri(&bytes) }));
        Ok(self.images.len() - 1)
    }

    fn file(&self, name: &str) -> std::io::Result<Vec<u8>> {
        if name.contains(':') || name.starts_with('/') {
            return Err(std::io::Error::other("it is not a path from the model's folder"));
        }
        read_model_file(self.disk, &self.disk.locate(self.folder, name))
    }
}
