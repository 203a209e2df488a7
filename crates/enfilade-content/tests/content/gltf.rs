//! Writes small glTF files for other tests.

use base64::Engine;
use enfilade_content::{Content, Problems};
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

/// Loads the ship type `a`, whose model is these bytes with these further keys. Its `file` is on line 3.
pub fn load(bytes: impl AsRef<[u8]>, keys: &str) -> Result<Content, Problems> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ship.gltf"), bytes).unwrap();
    Content::parse(&format!("format = 1\n[ships.a.model]\nfile = 'ship.gltf'\n{keys}"), folder.path().join("pack.toml"))
}
