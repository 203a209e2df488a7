//! The parts of a glTF file's JSON that are read. The rest may hold anything.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::disk::Disk;
use crate::limits::{MODEL_SIZE, MODEL_VALUES};

pub(super) struct Document {
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub accessors: Vec<Accessor>,
    pub views: Vec<View>,
    pub buffers: Vec<Buffer>,
    pub materials: Vec<Json>,
    pub textures: Vec<Json>,
    pub samplers: Vec<Json>,
    pub images: Vec<Image>,
    pub required: Vec<String>,
    /// The extensions that are found on materials and their pictures, and nowhere in the geometry.
    pub paint_extensions: BTreeSet<String>,
}

/// Accessors, by what they hold.
pub(super) type Attributes = BTreeMap<String, usize>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub matrix: Option<[f32; 16]>,
    pub translation: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: Option<[f32; 3]>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub weights: Option<Vec<f32>>,
    pub extensions: Json,
    pub extras: Json,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    pub name: Option<String>,
    pub primitives: Vec<Primitive>,
    pub weights: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    pub mode: Option<u32>,
    pub targets: Vec<Attributes>,
    pub extensions: Json,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Skin {
    pub joints: Vec<usize>,
    pub inverse_bind_matrices: Option<usize>,
}

/// The indices and the values of a sparse accessor have a few of the same keys.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<usize>,
    pub byte_offset: usize,
    pub component_type: u32,
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub count: usize,
    pub indices: Accessor,
    pub values: Accessor,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Buffer {
    pub uri: Option<String>,
    pub byte_length: usize,
    pub extensions: Json,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Image {
    pub uri: Option<String>,
    pub buffer_view: Option<usize>,
    pub mime_type: Option<String>,
}

/// What an index leads to.
pub(super) fn item<'a, T>(list: &'a [T], index: usize, noun: &str) -> Result<&'a T, String> {
    list.get(index).ok_or_else(|| format!("it is not valid glTF (it names {noun} {index}, which it lacks)"))
}

/// A model, or a file that it names.
pub(crate) fn read_model_file(disk: &Disk, path: &Path) -> std::io::Result<Vec<u8>> {
    if !disk.is_file(path)? {
        return Err(std::io::Error::other("it is not a file"));
    }
    disk.read(path, MODEL_SIZE)
}

impl Document {
    /// With the binary chunk, if it is a `.glb` that has one.
    pub fn read(disk: &Disk, path: &Path) -> Result<(Self, Option<Vec<u8>>), String> {
        let bytes = read_model_file(disk, path).map_err(|error| error.to_string())?;
        let (text, chunk) = if bytes.starts_with(b"glTF") { chunks(&bytes)? } else { (&bytes[..], None) };
        if text.iter().filter(|letter| matches!(letter, b',' | b'[' | b'{')).count() > MODEL_VALUES {
            return Err(format!("its JSON is past the limit of {MODEL_VALUES} values"));
        }
        // glTF is UTF-8 by its specification, so there is no encoding to guess. A byte order mark still counts.
        let root = serde_json::from_str(&encoding_rs::UTF_8.decode(text).0)
            .map_err(|error| format!("it is not a whole glTF 2 file ({error})"))?;
        Ok((Self::of(root)?, chunk.map(<[u8]>::to_vec)))
    }

    fn of(mut root: Json) -> Result<Self, String> {
        let version = root["asset"]["version"].as_str().ok_or("it is not a glTF file: it gives no version")?;
        let least = root["asset"]["minVersion"].as_str().filter(|least| !matches!(*least, "1.0" | "2.0"));
        if let Some(version) = least.or(Some(version).filter(|version| version.split('.').next() != Some("2"))) {
            return Err(format!("it needs glTF {version:.20}; export it again as glTF 2.0"));
        }
        let [mut painting, mut shaping] = [BTreeSet::new(), BTreeSet::new()];
        for (key, value) in root.as_object_mut().into_iter().flatten() {
            match key.as_str() {
                "materials" | "textures" | "samplers" | "images" => tidy(value, &mut painting),
                _ => tidy(value, &mut shaping),
            }
        }
        Ok(Self {
            scene: decode(root["scene"].take(), "scene")?,
            scenes: list(&mut root, "scenes")?,
            nodes: list(&mut root, "nodes")?,
            meshes: list(&mut root, "meshes")?,
            skins: list(&mut root, "skins")?,
            accessors: list(&mut root, "accessors")?,
            views: list(&mut root, "bufferViews")?,
            buffers: list(&mut root, "buffers")?,
            materials: list(&mut root, "materials")?,
            textures: list(&mut root, "textures")?,
            samplers: list(&mut root, "samplers")?,
            images: list(&mut root, "images")?,
            required: list(&mut root, "extensionsRequired")?,
            paint_extensions: &painting - &shaping,
        })
    }
}

fn decode<T: DeserializeOwned>(value: Json, path: impl std::fmt::Display) -> Result<T, String> {
    serde_json::from_value(value).map_err(|error| format!("it is not valid glTF ({path}: {:.200})", error.to_string()))
}

fn list<T: DeserializeOwned>(root: &mut Json, key: &str) -> Result<Vec<T>, String> {
    let items = match root[key].take() {
        Json::Array(items) => items,
        other => decode::<Option<_>>(other, key)?.unwrap_or_default(),
    };
    items.into_iter().enumerate().map(|(index, item)| decode(item, format_args!("{key}[{index}]"))).collect()
}

/// Makes `2.0` the integer that glTF allows it to be, drops keys that are null, and notes each extension's name.
fn tidy(value: &mut Json, extensions: &mut BTreeSet<String>) {
    match value {
        Json::Number(number) if number.is_f64() => {
            let is_whole = |figure: &f64| figure.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(figure);
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *number = (whole as u32).into();
            }
        }
        Json::Array(items) => items.iter_mut().for_each(|item| tidy(item, extensions)),
        Json::Object(entries) => {
            entries.retain(|_, value| !value.is_null());
            if let Some(Json::Object(named)) = entries.get("extensions") {
                extensions.extend(named.keys().cloned());
            }
            entries.iter_mut().filter(|(key, _)| *key != "extras").for_each(|(_, value)| tidy(value, extensions));
        }
        _ => {}
    }
}

/// The JSON and the binary chunk of a `.glb`. Chunks of other types are passed over.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    const HEADER: usize = 12;
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize, kind: &[u8]| {
        let (length, rest) = (word(at)?, bytes.get(at + 4..)?.strip_prefix(kind)?);
        rest.get(..length)
    };
    if let Some(version) = word(4).filter(|&version| version != 2) {
        return Err(format!("it needs glTF {version}; export it again as glTF 2.0"));
    }
    let is_whole = word(8).is_some_and(|length| (HEADER..=bytes.len()).contains(&length));
    let text = chunk(HEADER, b"JSON").filter(|_| is_whole).ok_or("it is cut short, or its header is broken")?;
    Ok((text, chunk(HEADER + 8 + text.len(), b"BIN\0")))
}
