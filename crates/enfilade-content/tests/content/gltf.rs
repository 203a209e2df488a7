//! Writes small glTF files for other tests.

use base64::Engine;
use enfilade_content::{Bundle, Content, Problems};
use serde_json::{Value, json};

/// A file whose only mesh is a tetrahedron, with corners at the origin and at 1 along each axis.
pub fn scene(roots: &[usize], nodes: Value) -> Value {
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let bytes: Vec<u8> = corners.into_iter().flat_map(f32::to_le_bytes).chain(faces).collect();
    let uri = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1] },
            { "bufferView": 1, "componentType": 5121, "count": 12, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 12 }],
        "buffers": [{ "byteLength": 60, "uri": uri }],
    })
}

/// Adds an accessor with a buffer of its own, and gives its index.
pub fn add(file: &mut Value, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
    let uri = format!("data:application/gltf-buffer;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
    let buffer = push(&mut file["buffers"], json!({ "byteLength": bytes.len(), "uri": uri }));
    let view = push(&mut file["bufferViews"], json!({ "buffer": buffer, "byteLength": bytes.len() }));
    push(
        &mut file["accessors"],
        json!({ "bufferView": view, "componentType": component, "count": count, "type": shape }),
    )
}

pub fn add_floats<const N: usize>(file: &mut Value, elements: &[[f32; N]]) -> usize {
    let bytes: Vec<u8> = elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    add(file, &if N == 16 { "MAT4".to_owned() } else { format!("VEC{N}") }, 5126, elements.len(), &bytes)
}

pub fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

/// One node, which shows the tetrahedron.
pub fn plain() -> Value {
    scene(&[0], json!([{ "mesh": 0 }]))
}

/// Loads the ship type `a`, whose model is these bytes with these further keys. Its `file` is on line 3.
pub fn load(bytes: impl AsRef<[u8]>, keys: &str) -> Result<Content, Problems> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ship.gltf"), bytes).unwrap();
    Content::parse(&format!("format = 1\n[ships.a.model]\nfile = 'ship.gltf'\n{keys}"), folder.path().join("pack.toml"))
}

/// A recording writes the model afresh, and must hit and draw the same.
#[track_caller]
pub fn assert_recorded_alike(model: &std::path::Path) {
    let folder = tempfile::tempdir().unwrap();
    let text =
        format!("format = 1\nships.a.model.file = '{}'\nspawn = [{{ ship = 'a', team = 'red' }}]", model.display());
    std::fs::write(folder.path().join("a.toml"), text).unwrap();
    let (scenario, bundle) = Bundle::gather(folder.path().join("a.toml"), &Default::default()).unwrap();
    let [own, copy] = [scenario.content, bundle.load().unwrap().content].map(|content| {
        let surfaces = crate::ship(&content, "a").parts.iter().flat_map(|part| &part.geometry.surfaces);
        let paint = |name| (content.gltf_mesh(name).unwrap().shading(), *content.looks.material(name));
        (crate::ship(&content, "a").def.clone(), surfaces.map(|surface| paint(&surface.material)).collect::<Vec<_>>())
    });
    assert!(own == copy, "{}", model.display());
}
