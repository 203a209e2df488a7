//! Any valid glTF file loads, or is refused by the name of what it needs.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use enfilade::glam::DVec3;
use enfilade_content::Content;
use serde_json::{Value, json};

use crate::gltf::{add, load, plain, push, scene};
use crate::{assert_says, ship};

#[track_caller]
fn assert_loads(bytes: impl AsRef<[u8]>) {
    let content = load(bytes, "").unwrap();
    assert!(content.warnings.is_empty(), "{}", content.warnings);
    assert_eq!(ship(&content, "a").bounds.size(), DVec3::ONE);
}

#[track_caller]
fn assert_refused(file: &Value, cause: &str) {
    assert_says(&load(file.to_string(), "").unwrap_err(), &["ship.gltf", cause]);
}

fn buffer(file: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(file["buffers"][0]["uri"].as_str().unwrap().split_once(',').unwrap().1).unwrap()
}

fn glb(file: &Value, others: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let text = file.to_string();
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let mut chunks = Vec::new();
    for (kind, bytes) in [(b"JSON", text.as_bytes())].iter().chain(others) {
        chunks.extend([&(bytes.len() as u32).to_le_bytes()[..], *kind, bytes].concat());
    }
    [b"glTF\x02\0\0\0", &(12 + chunks.len() as u32).to_le_bytes()[..], &chunks].concat()
}

#[test]
fn what_is_not_needed_is_passed_over() {
    let mut file = plain();
    let pointer = json!({ "KHR_animation_pointer": { "pointer": "/materials/0/emissiveFactor" } });
    let channels = json!([
        { "sampler": 0, "target": { "path": "pointer", "extensions": pointer } },
        { "sampler": 0, "target": { "path": "rotation" } },
    ]);
    file["animations"] = json!([{ "samplers": [{ "input": 2, "output": 2 }], "channels": channels }]);
    push(&mut file["accessors"], json!({ "componentType": 5126, "count": 2, "type": "SCALAR" }));
    push(&mut file["buffers"], json!({ "byteLength": 8, "uri": "../animations.bin" }));
    file["meshes"][0]["primitives"][0]["attributes"]["_HEAT"] = json!(0);
    file["meshes"][0]["primitives"][0]["attributes"]["ACME_thing:SPIN"] = json!(0);
    file["materials"] = json!([{ "extensions": { "ACME_lacquer": { "coats": 2 } } }]);
    file["textures"] = json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    file["extensionsUsed"] = json!(["ACME_thing"]);
    file["extensionsRequired"] =
        json!(["KHR_animation_pointer", "EXT_texture_webp", "KHR_materials_variants", "ACME_lacquer"]);
    assert_loads(file.to_string());
}

#[test]
fn a_required_extension_that_may_change_the_shape_is_refused_by_name() {
    for name in ["EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_gaussian_splatting", "ACME_bend"] {
        let mut file = plain();
        file["extensionsRequired"] = json!(["KHR_texture_transform", name]);
        assert_refused(&file, name);
    }
}

#[test]
fn a_compressed_mesh_is_read_from_its_fallback_and_refused_without_one() {
    let mut file = plain();
    file["meshes"][0]["primitives"][0]["extensions"] = json!({ "KHR_draco_mesh_compression": { "bufferView": 1 } });
    file["buffers"][0]["extensions"] = json!({ "EXT_meshopt_compression": { "fallback": true } });
    assert_loads(file.to_string());
    file["buffers"][0].as_object_mut().unwrap().remove("uri");
    assert_refused(&file, "EXT_meshopt_compression");
    file["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_refused(&file, "KHR_draco_mesh_compression");
}

#[test]
fn a_later_minor_version_loads_unless_it_is_needed() {
    let mut file = plain();
    file["asset"] = json!({ "version": "2.1" });
    assert_loads(file.to_string());
    file["asset"]["minVersion"] = json!("2.1");
    assert_refused(&file, "needs glTF 2.1");
    assert_refused(&json!({ "asset": { "version": "1.0" }, "nodes": {} }), "needs glTF 1.0");
}

#[test]
fn the_text_reads_the_same_however_it_is_saved() {
    let text = serde_json::to_string_pretty(&scene(&[0], json!([{ "name": "Flügel", "mesh": 0 }]))).unwrap();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let decimals =
        text.replace("\"count\": 12", "\"count\": 1.2e1").replace("\"mesh\": 0", "\"mesh\": 7, \"mesh\": 0.0");
    for bytes in [marked.into_bytes(), wide, decimals.into_bytes()] {
        assert_eq!(ship(&load(&bytes, "").unwrap(), "a").parts[0].name, "Flügel");
        assert_loads(bytes);
    }
}

#[test]
fn a_buffer_may_be_in_any_form_of_uri() {
    let mut file = plain();
    let bytes = buffer(&file);
    let escaped = |bytes: &[u8]| bytes.iter().map(|byte| format!("%{byte:02X}")).collect::<String>();
    let base64 = escaped(BASE64_STANDARD.encode(&bytes).as_bytes());
    for uri in [format!("DATA:application/gltf-buffer;base64,{base64}"), format!("data:,{}", escaped(&bytes))] {
        file["buffers"][0]["uri"] = json!(uri);
        assert_loads(file.to_string());
    }
    let folder = tempfile::tempdir().unwrap();
    file["buffers"][0]["uri"] = json!("./gro%C3%9Fe%20H%C3%BClle%231.bin");
    std::fs::write(folder.path().join("große Hülle#1.bin"), bytes).unwrap();
    std::fs::write(folder.path().join("ship.gltf"), file.to_string()).unwrap();
    let content = Content::parse("format = 1\nships.a.model.file = 'ship.gltf'", folder.path().join("pack.toml"));
    assert_eq!(ship(&content.unwrap(), "a").bounds.size(), DVec3::ONE);
}

#[test]
fn a_glb_may_have_chunks_of_unknown_types() {
    let mut file = plain();
    assert_loads(glb(&file, &[(b"ACME", b"note")]));
    let bytes = buffer(&file);
    file["buffers"][0] = json!({ "byteLength": 60 });
    assert_loads(glb(&file, &[(b"BIN\0", &bytes), (b"ACME", b"note")]));
}

#[test]
fn a_short_file_that_asks_for_endless_work_is_refused() {
    let mut cycle = scene(&[0], json!([{ "mesh": 0, "children": [1] }, { "children": [0] }]));
    assert_refused(&cycle, "its own ancestor");
    cycle.as_object_mut().unwrap().remove("scenes");
    assert_refused(&cycle, "its own ancestor");

    let mut crowd = plain();
    let places = push(&mut crowd["accessors"], json!({ "componentType": 5126, "count": u32::MAX, "type": "VEC3" }));
    crowd["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    assert_refused(&crowd, "more than 2000000 triangles");

    let mut morphs = plain();
    morphs["accessors"][0] = json!({ "componentType": 5126, "count": 30_000, "type": "VEC3" });
    let primitive = json!({ "attributes": { "POSITION": 0 }, "targets": vec![json!({ "POSITION": 0 }); 5000] });
    morphs["meshes"][0] = json!({ "primitives": [primitive], "weights": vec![1; 5000] });
    assert_refused(&morphs, "past the limit");
}

#[test]
fn a_renderer_is_given_the_materials_whose_pictures_can_be_had() {
    const PICTURE: &[u8] = b"\x89PNG and so on";
    let mut file = plain();
    add(&mut file, "SCALAR", 5121, PICTURE.len(), PICTURE);
    file["images"] = json!([{ "uri": "gone.png" }, { "bufferView": 2, "mimeType": "image/jpeg" }]);
    file["textures"] = json!([{ "extensions": { "KHR_texture_basisu": {} } }, { "source": 0 }, { "source": 1 }]);
    file["materials"] = json!([0, 1, 2].map(|index| json!({ "normalTexture": { "index": index } })));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ship.gltf");
    std::fs::write(&path, file.to_string()).unwrap();

    let materials = Content::stock().read_model_materials(&path).unwrap();
    assert_eq!(materials.lacking.len(), 2);
    assert!(materials.lacking[&0].contains("KHR_texture_basisu") && materials.lacking[&1].contains("gone.png"));
    let given: Value = serde_json::from_str(&materials.text).unwrap();
    assert_eq!(given["materials"], json!([{}, {}, { "normalTexture": { "index": 0 } }]));
    assert_eq!((&given["textures"], &given["images"][0]["mimeType"]), (&json!([{ "source": 0 }]), &json!("image/png")));
    assert!(given["images"][0]["uri"].as_str().unwrap().ends_with(&BASE64_STANDARD.encode(PICTURE)));
}

#[test]
fn no_encoding_is_guessed_and_a_stray_byte_spoils_only_its_name() {
    let text = scene(&[0], json!([{ "name": "Flügel", "mesh": 0 }])).to_string();
    let content = load(encoding_rs::WINDOWS_1252.encode(&text).0, "").unwrap();
    assert_eq!(ship(&content, "a").parts[0].name, "Fl\u{fffd}gel");
}
