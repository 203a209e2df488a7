//! A user's glTF file, from a folder that Bevy knows nothing of.

use std::path::Path;

use bevy::gltf::GltfPlugin;
use bevy::gltf::convert_coordinates::GltfConvertCoordinates;
use bevy::log::LogPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::offscreen::{Offscreen, windowless};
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
fn battle_in(folder: &Path, model: &str) -> Battle {
    let models = folder.join("my models");
    std::fs::create_dir(&models).unwrap();
    std::fs::write(models.join("ship.gltf"), model).unwrap();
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

fn save_paint(folder: &Path) {
    let (size, format) = (Extent3d::default(), TextureFormat::Rgba8UnormSrgb);
    let paint = Image::new(size, TextureDimension::D2, vec![0, 255, 0, 255], format, default());
    paint.try_into_dynamic().unwrap().save(folder.join("green paint.png")).unwrap();
}

const BODY: [f32; 3] = [0.0, 0.0, -45.0];
const POD: [f32; 3] = [-25.0, 0.0, -45.0];
const BARREL_TURNED_RIGHT: [f32; 3] = [12.0, 12.0, -48.0];

#[test]
fn a_model_is_drawn_with_its_own_materials_and_its_turret_turns() {
    let folder = tempfile::tempdir().unwrap();
    save_paint(folder.path());
    let (before, after) = in_studio(battle_in(folder.path(), MODEL), |studio| {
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
    let body = in_studio(battle_in(folder.path(), MODEL), |studio| seen(studio, &[BODY])[0]);
    assert!(body.min_element() > 0.4, "its base colour is white: {body}");
}

#[test]
fn a_model_that_lacks_a_set_of_texture_coordinates_is_drawn_with_the_other() {
    let no_first = MODEL.replace("TEXCOORD_0", "TEXCOORD_1");
    // A masked material's texture is read for its shadow too.
    let masked = r#""texCoord": 1 }, "metallicFactor": 0 }, "alphaMode": "MASK""#;
    let no_second = MODEL.replace(r#""index": 0 }, "metallicFactor": 0 }"#, &format!(r#""index": 0, {masked}"#));
    for model in [no_first, no_second] {
        let folder = tempfile::tempdir().unwrap();
        save_paint(folder.path());
        let body = in_studio(battle_in(folder.path(), &model), |studio| {
            studio.app.world_mut().resource_mut::<DrawSettings>().shadows = true;
            seen(studio, &[BODY])[0]
        });
        assert!(body.y > body.x + 0.2, "the texture is green: {body}");
    }
}

/// Bevy's own loader refuses it, for its required extension and its animation. Its cubes are mirrored and sheared,
/// morphed, skinned, and instanced from quantized positions.
const ODD_MODEL: &str = r#"{
    "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0, 2, 3, 4, 5] }],
    "extensionsRequired": ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"],
    "animations": [{ "samplers": [], "channels": [{ "sampler": 0, "target": { "path": "pointer" } }] }],
    "nodes": [
        { "scale": [-12, 6, 4], "translation": [25, 0, 0], "children": [1] },
        { "mesh": 0, "rotation": [0, 0, 0.38268, 0.92388] },
        { "mesh": 0, "weights": [1], "translation": [0, 16, 0], "scale": [4, 4, 4] },
        { "mesh": 0, "skin": 0, "translation": [0, 99, 0] },
        { "translation": [-25, 0, 0], "scale": [8, 8, 8] },
        { "mesh": 1, "translation": [0, -10, 0], "scale": [2, 2, 2],
          "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 4 } } } }
    ],
    "skins": [{ "joints": [4] }],
    "meshes": [
        { "primitives": [
            { "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 },
              "targets": [{ "POSITION": 0 }], "material": 0 }
        ] },
        { "primitives": [{ "attributes": { "POSITION": 3 } }, { "attributes": { "NORMAL": 0 } }] }
    ],
    "materials": [
        { "pbrMetallicRoughness": { "baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0 }, "alphaMode": "MASK" }
    ],
    "accessors": [
        { "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3" },
        { "componentType": 5121, "count": 36, "type": "VEC4" },
        { "bufferView": 1, "byteOffset": 132, "componentType": 5121, "normalized": true, "count": 36, "type": "VEC4" },
        { "bufferView": 1, "componentType": 5120, "count": 36, "type": "VEC3" },
        { "bufferView": 1, "byteOffset": 108, "componentType": 5126, "count": 2, "type": "VEC3" }
    ],
    "bufferViews": [{ "buffer": 0, "byteLength": 432 }, { "buffer": 0, "byteOffset": 432, "byteLength": 276 }],
    "buffers": [{ "uri": "odd.bin", "byteLength": 708 }]
}"#;

fn odd_battle(folder: &Path) -> Battle {
    let cube = Mesh::from(Cuboid::from_length(1.0)).with_duplicated_vertices();
    let corners = cube.attribute(Mesh::ATTRIBUTE_POSITION).unwrap();
    let mut bytes = corners.get_bytes().to_vec();
    bytes.extend(corners.as_float3().unwrap().as_flattened().iter().map(|half| ((4.0 * half) as i8).cast_unsigned()));
    bytes.extend([-5.0_f32, 0.0, 0.0, 5.0, 0.0, 0.0].into_iter().flat_map(f32::to_le_bytes));
    bytes.extend([255, 0, 0, 0].repeat(36));
    std::fs::write(folder.join("odd.bin"), bytes).unwrap();
    std::fs::write(folder.join("odd.gltf"), ODD_MODEL).unwrap();
    let scenario = r#"
        ships.odd.model = { file = "odd.gltf", recentre = false, nose = "-z" }
        spawn = [{ name = "odd", ship = "odd", team = "blue", at = [0, 0, -50], order = "drift" }]"#;
    Battle::from_scenario(&Scenario::parse(&format!("{TYPES}{scenario}"), folder.join("s.toml"), &default()).unwrap())
}

#[test]
fn a_model_that_bevy_would_refuse_is_drawn_where_a_viewer_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let sheared_morphed_and_skinned = [[30.0, 0.0, -48.0], [3.0, 16.0, -46.0], [-25.0, 0.0, -46.0]];
    let instances_and_gap = [[-10.0, -10.0, -46.0], [10.0, -10.0, -46.0], [0.0, -10.0, -46.0]];
    let (green, grey) = in_studio(odd_battle(folder.path()), move |studio| {
        (seen(studio, &sheared_morphed_and_skinned), seen(studio, &instances_and_gap))
    });
    assert!(green.iter().all(|colour| colour.y > colour.x + 0.2), "{green:?}");
    assert!(!is_dark(grey[0]) && !is_dark(grey[1]) && is_dark(grey[2]), "{grey:?}");
}

#[test]
fn the_triangles_drawn_are_those_hit_whatever_the_hosts_gltf_settings() {
    let folder = tempfile::tempdir().unwrap();
    let battle = odd_battle(folder.path());
    let mut hit = Vec::new();
    for part in &battle.content().unwrap().catalog[bevy_enfilade::enfilade::ShipTypeId::of("odd")].parts {
        for mesh in part.geometry.surfaces.iter().map(|surface| &surface.mesh) {
            let place = |&corner: &u32| part.rest.to_outer(mesh.vertices[corner as usize].as_dvec3()).as_vec3();
            hit.extend(mesh.triangles.iter().flatten().map(place));
        }
    }

    let convert_coordinates = GltfConvertCoordinates { rotate_scene_entity: true, rotate_meshes: true };
    let plugins = windowless().disable::<LogPlugin>().set(GltfPlugin { convert_coordinates, ..default() });
    let mut app = App::new();
    app.add_plugins((plugins, EnfiladePlugins)).insert_resource(battle);
    let mut studio = Offscreen::new(app, 192, 108);
    studio.advance(2);
    studio.settle();
    let world = studio.app.world_mut();
    let pieces = world.query_filtered::<&Children, With<Hull>>().single(world).unwrap();
    let (mut drawn, mut masked) = (Vec::new(), 0);
    for piece in pieces.iter().map(|piece| world.entity(piece)) {
        let mesh = world.resource::<Assets<Mesh>>().get(piece.get::<Mesh3d>().unwrap()).unwrap();
        let corners = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        drawn.extend(corners.iter().map(|&corner| piece.get::<Transform>().unwrap().transform_point(corner.into())));
        let paint = piece.get::<MeshMaterial3d<StandardMaterial>>().unwrap();
        let paint = world.resource::<Assets<StandardMaterial>>().get(paint).unwrap();
        masked += usize::from(paint.alpha_mode == AlphaMode::Mask(0.5));
    }
    assert_eq!((hit.len(), drawn.len()), (5 * 36, 5 * 36));
    assert!(hit.iter().zip(&drawn).all(|(hit, drawn)| hit.distance(*drawn) < 1e-4));
    assert_eq!(masked, 3, "they wear the file's own material");
}
