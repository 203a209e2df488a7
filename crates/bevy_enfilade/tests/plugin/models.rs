//! A user's glTF file, from a folder that Bevy knows nothing of.

use std::path::Path;

use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::pictures::{in_studio, is_dark, seen};
use super::*;

/// A 10 m cube with a green texture, under a turret with a red barrel 20 m long. A mirrored cube stands at its left.
const MODEL: &str = r#"{
    "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0, 1, 4] }],
    "nodes": [
        { "name": "body", "mesh": 0, "scale": [10, 10, 10] },
        { "name": "turret_needle", "translation": [0, 12, 0], "children": [2, 3] },
        { "name": "tube", "mesh": 1, "translation": [0, 0, 10], "scale": [4, 4, 20] },
        { "name": "muzzle", "translation": [0, 0, 21] },
        { "name": "pod", "mesh": 0, "translation": [25, 0, 0], "scale": [-10, 10, 10] }
    ],
    "meshes": [
        { "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] },
        { "primitives": [{ "attributes": { "POSITION": 0 }, "material": 1 }] }
    ],
    "materials": [
        { "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } },
        { "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0 } }
    ],
    "textures": [{ "source": 0 }], "images": [{ "uri": "../green%20paint.png" }],
    "accessors": [
        { "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3",
          "min": [-0.5, -0.5, -0.5], "max": [0.5, 0.5, 0.5] },
        { "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC2" }
    ],
    "bufferViews": [{ "buffer": 0, "byteLength": 432 }], "buffers": [{ "uri": "cube.bin", "byteLength": 432 }]
}"#;

/// The ship is 50 m ahead of the camera, facing away, with an enemy far off to its right.
fn battle_in(folder: &Path) -> Battle {
    let models = folder.join("my models");
    std::fs::create_dir(&models).unwrap();
    std::fs::write(models.join("ship.gltf"), MODEL).unwrap();
    let cube = Mesh::from(Cuboid::from_length(1.0)).with_duplicated_vertices();
    std::fs::write(models.join("cube.bin"), cube.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().get_bytes()).unwrap();
    let scenario = r#"
        ships.own = { model = { file = "my models/ship.gltf", recentre = false } }
        spawn = [
            { name = "own", ship = "own", team = "blue", at = [0, 0, -50], order = "drift" },
            { name = "enemy", ship = "dart", team = "red", at = [300, 12, -50], order = "drift" },
        ]"#;
    Battle::from_scenario(&Scenario::parse(&format!("{TYPES}{scenario}"), folder.join("s.toml"), &default()).unwrap())
}

const BODY: [f32; 3] = [0.0, 0.0, -45.0];
const POD: [f32; 3] = [-25.0, 0.0, -45.0];
const BARREL_TURNED_RIGHT: [f32; 3] = [12.0, 12.0, -48.0];

#[test]
fn a_model_is_drawn_with_its_own_materials_and_its_turret_turns() {
    let folder = tempfile::tempdir().unwrap();
    let (size, format) = (Extent3d::default(), TextureFormat::Rgba8UnormSrgb);
    let paint = Image::new(size, TextureDimension::D2, vec![0, 255, 0, 255], format, default());
    paint.try_into_dynamic().unwrap().save(folder.path().join("green paint.png")).unwrap();
    let (before, after) = in_studio(battle_in(folder.path()), |studio| {
        let before = seen(studio, &[BODY, POD, BARREL_TURNED_RIGHT]);
        studio.advance(180);
        (before, seen(studio, &[BARREL_TURNED_RIGHT])[0])
    });
    assert!(before[0].y > before[0].x + 0.2, "the texture is green: {before:?}");
    assert!(before[1].abs_diff_eq(before[0], 0.1), "the mirrored copy shows its outside: {before:?}");
    assert!(is_dark(before[2]), "{before:?}");
    assert!(after.x > after.y + 0.2, "the red barrel has come round: {after}");
}

#[test]
fn a_model_whose_texture_is_missing_is_drawn_in_plain_colours() {
    let folder = tempfile::tempdir().unwrap();
    let body = in_studio(battle_in(folder.path()), |studio| seen(studio, &[BODY])[0]);
    assert!(body.min_element() > 0.4, "its base colour is white: {body}");
}
