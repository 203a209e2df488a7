use serde_json::json;

use crate::gltf::{load, plain};
use crate::{assert_says, try_pack};

const SPEEDER: &[u8] = include_bytes!("../models/craft_speederA.glb");

#[test]
fn a_missing_model_is_named() {
    assert_says(&try_pack("[ships.a]\nmodel = { file = 'gone.glb' }").unwrap_err(), &["pack.toml:3:", "gone.glb"]);
}

#[test]
fn a_file_that_is_cut_short_or_no_model_is_named() {
    for bytes in
        [&SPEEDER[..0], &SPEEDER[..10], &SPEEDER[..900], &SPEEDER[..20_000], b"glTF\x02\0\0\0\x04\0\0\0", b"solid"]
    {
        assert_says(&load(bytes, "").unwrap_err(), &["pack.toml:3:", "ship.gltf"]);
    }
}

#[test]
fn each_kind_of_damage_names_its_cause() {
    for (pointer, value, cause) in [
        ("/buffers/0/uri", json!("https://example.invalid/ship.bin"), "not a file within its own folder"),
        ("/buffers/0/uri", json!("..%2Fship.bin"), "not a file within its own folder"),
        ("/buffers/0/uri", json!("..\\ship.bin"), "not a file within its own folder"),
        ("/buffers/0/uri", json!("gone.bin"), "\"gone.bin\" is missing"),
        ("/bufferViews/1/byteOffset", json!(u64::MAX), "cut short"),
        ("/accessors/0/count", json!(0), "is broken"),
        ("/accessors/0/count", json!(3), "is broken"),
        ("/accessors/0/count", json!(1u64 << 40), "triangles"),
        ("/accessors/1/componentType", json!(5126), "is broken"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "accessor"),
        ("/nodes/0", json!({ "mesh": 0, "children": [0] }), "twice"),
        ("/nodes/0", json!({ "mesh": 7 }), "not valid glTF"),
        ("/nodes/0", json!({}), "no triangles"),
    ] {
        let mut file = plain();
        *file.pointer_mut(pointer).unwrap() = value;
        assert_says(&load(file.to_string(), "").unwrap_err(), &["ship.gltf", cause]);
    }
}

#[test]
fn a_compressed_model_says_how_to_export_it() {
    let mut file = plain();
    file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert_says(&load(file.to_string(), "").unwrap_err(), &["without compression"]);
}

#[test]
fn keys_that_cannot_be_met_are_refused() {
    for (keys, cause) in [
        ("length = 5\nscale = 2", "cannot be given with"),
        ("length = 0", "length"),
        ("nose = '+y'\nup = '-y'", "another axis"),
        ("recenter = false", "`recentre`?"),
        ("recentre = 'top'", "\"base\""),
    ] {
        assert_says(&load(plain().to_string(), keys).unwrap_err(), &["pack.toml:", cause]);
    }
    assert_says(&try_pack("[ships.a]\nmodel.length = 5").unwrap_err(), &["only for a model with a `file`"]);
}

#[test]
fn no_changed_byte_of_a_real_models_description_panics() {
    let description = 20..20 + usize::from(u16::from_le_bytes([SPEEDER[12], SPEEDER[13]]));
    let digits: Vec<_> = description.filter(|&index| SPEEDER[index].is_ascii_digit()).step_by(3).collect();
    let refused = digits.iter().filter(|&&index| {
        let mut bytes = SPEEDER.to_vec();
        bytes[index] = if bytes[index] == b'0' { b'9' } else { b'0' };
        load(bytes, "").is_err()
    });
    assert!((1..digits.len()).contains(&refused.count()));
}

#[test]
fn a_file_named_where_a_models_key_belongs_is_shown_the_right_form() {
    assert_says(&try_pack("[ships.a]\nmodel = 'Ship.GLB'").unwrap_err(), &["model = { file = \"Ship.GLB\" }"]);
}
