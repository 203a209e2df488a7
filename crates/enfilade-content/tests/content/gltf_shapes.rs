//! What is hit is what the glTF specification has a viewer show.

use std::f32::consts::FRAC_1_SQRT_2;

use enfilade::glam::{DVec3, Vec3};
use enfilade_content::Content;
use serde_json::{Value, json};

use crate::gltf::{add, add_floats, load, plain, push, scene};
use crate::{assert_says, ship};

/// The tetrahedron's corners.
const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// A quarter turn about X, which takes +Y to +Z.
const QUARTER: [f32; 4] = [FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];

/// With these keys the ship's frame is the scene's.
fn unmoved(file: &Value) -> Content {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ship.gltf"), file.to_string()).unwrap();
    crate::gltf::assert_recorded_alike(&folder.path().join("ship.gltf"));
    load(file.to_string(), "recentre = false\nnose = '-z'").unwrap()
}

fn triangles(content: &Content) -> Vec<[DVec3; 3]> {
    let mut all = Vec::new();
    for part in &ship(content, "a").parts {
        for mesh in part.geometry.surfaces.iter().map(|surface| &surface.mesh) {
            let place = |corner: u32| part.rest.to_outer(mesh.vertices[corner as usize].as_dvec3());
            all.extend(mesh.triangles.iter().map(|corners| corners.map(place)));
        }
    }
    all
}

/// The ship has this box, and this volume with its faces outward.
#[track_caller]
fn assert_solid(file: &Value, min: [i32; 3], max: [i32; 3], sixths: i32) {
    let content = unmoved(file);
    assert!(content.warnings.is_empty(), "{}", content.warnings);
    let bounds = ship(&content, "a").bounds;
    let near = |found: DVec3, wanted: [i32; 3]| found.distance(wanted.map(f64::from).into()) < 1e-4;
    assert!(near(bounds.min, min) && near(bounds.max, max), "{bounds:?}");
    let volume: f64 = triangles(&content).iter().map(|[a, b, c]| a.cross(*b).dot(*c)).sum();
    assert!((volume - f64::from(sixths)).abs() < 1e-3, "{volume}");
}

fn primitive(file: &mut Value) -> &mut Value {
    &mut file["meshes"][0]["primitives"][0]
}

#[test]
fn matrices_shears_and_mirrors_compose() {
    let moved = [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, -3, 0, 5, 6, 7, 1];
    assert_solid(&scene(&[0], json!([{ "mesh": 0, "matrix": moved }])), [5, 6, 4], [7, 7, 7], 6);
    // An eighth of a turn about Z, under a stretch: X goes to (-2, 1, 0) and Y to (2, 1, 0).
    let (root, eighth) = (2_f32.sqrt(), [0.0, 0.0, 0.382_683_43, 0.923_879_5]);
    let nodes = json!([{ "scale": [-2.0 * root, root, 1], "children": [1] }, { "mesh": 0, "rotation": eighth }]);
    assert_solid(&scene(&[0], nodes), [-2, 0, 0], [2, 1, 1], 4);
}

#[test]
fn what_a_viewer_does_not_show_has_no_size() {
    let hidden = json!({ "KHR_node_visibility": { "visible": false } });
    let nodes = json!([
        { "mesh": 0 },
        { "mesh": 0, "translation": [9, 0, 0], "scale": [0, 0, 0] },
        { "translation": [0, 9, 0], "extensions": hidden, "children": [3] },
        { "mesh": 0, "extensions": { "KHR_node_visibility": { "visible": true } } },
        { "name": "Camera", "camera": 0, "translation": [0, 0, 4e6] },
        { "name": "Sun", "translation": [0, 90, 0], "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        { "name": "outside the scene", "mesh": 0, "translation": [-9, 0, 0] },
    ]);
    let mut file = scene(&[0, 1, 2, 4, 5], nodes);
    file["extensionsRequired"] = json!(["KHR_node_visibility", "KHR_lights_punctual"]);
    file["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 1, "znear": 1 } }]);
    let far = add_floats(&mut file, &[[50.0; 3], [60.0; 3], [70.0, 0.0, 0.0]]);
    let spare = add_floats(&mut file, &[CORNERS[0], CORNERS[1], CORNERS[2], CORNERS[3], [80.0; 3]]);
    let zeros = push(&mut file["accessors"], json!({ "componentType": 5126, "count": 3, "type": "VEC3" }));
    primitive(&mut file)["attributes"]["POSITION"] = json!(spare);
    let primitives = &mut file["meshes"][0]["primitives"];
    (0..4).for_each(|mode| _ = push(primitives, json!({ "attributes": { "POSITION": far }, "mode": mode })));
    push(primitives, json!({ "attributes": { "NORMAL": far } }));
    push(primitives, json!({ "attributes": { "POSITION": zeros } }));
    assert_solid(&file, [0; 3], [1; 3], 1);
    assert!(ship(&unmoved(&file), "a").radius < 2.0);
}

#[test]
fn strips_and_fans_face_the_way_that_their_first_triangle_does() {
    for (mode, corners) in [(5, [[0, 0], [1, 0], [0, 1], [1, 1]]), (6, [[0, 0], [1, 0], [1, 1], [0, 1]])] {
        let mut file = plain();
        let square = add_floats(&mut file, &corners.map(|[x, y]| [x as f32, y as f32, 0.0]));
        *primitive(&mut file) = json!({ "attributes": { "POSITION": square }, "mode": mode });
        let faces: Vec<_> = triangles(&unmoved(&file)).iter().map(|&[a, b, c]| (b - a).cross(c - a)).collect();
        assert_eq!(faces, [DVec3::Z; 2]);
    }
}

#[test]
fn a_sparse_accessor_replaces_elements_of_its_view_or_of_zeros() {
    for (has_view, replaced, values) in
        [(true, &[2][..], &[[0.0, 5.0, 0.0]][..]), (false, &[1, 2, 3], &[CORNERS[1], [0.0, 5.0, 0.0], CORNERS[3]])]
    {
        let mut file = plain();
        let (indices, values) =
            (add(&mut file, "SCALAR", 5121, replaced.len(), replaced), add_floats(&mut file, values));
        let [indices, values] = [indices, values].map(|accessor| file["accessors"][accessor]["bufferView"].clone());
        let positions = file["accessors"][0].as_object_mut().unwrap();
        positions.retain(|key, _| has_view || key != "bufferView");
        file["accessors"][0]["sparse"] = json!({
            "count": replaced.len(),
            "indices": { "bufferView": indices, "componentType": 5121 },
            "values": { "bufferView": values },
        });
        assert_solid(&file, [0; 3], [1, 5, 1], 5);
    }
}

#[test]
fn quantized_and_interleaved_positions_are_read() {
    for (component, normalised, unit, bytes) in [
        (5120, false, -100, vec![156]),
        (5120, true, -1, vec![128]),
        (5121, true, 1, vec![255]),
        (5122, false, -2, vec![254, 255]),
        (5122, true, 1, vec![255, 127]),
        (5123, false, 3, vec![3, 0]),
        (5123, true, 1, vec![255, 255]),
    ] {
        // Each element is 4 bytes into a stride of 12.
        let mut all = vec![0xaa; 48];
        for (corner, lane) in (0..4).flat_map(|corner| (0..3).map(move |lane| (corner, lane))) {
            let number = bytes.iter().map(|&byte| if corner == lane + 1 { byte } else { 0 });
            number.zip(12 * corner + 4 + lane * bytes.len()..).for_each(|(byte, at)| all[at] = byte);
        }
        let mut file = scene(&[0], json!([{ "mesh": 0, "scale": vec![1.0 / f64::from(unit); 3] }]));
        let positions = add(&mut file, "VEC3", component, 4, &all);
        file["accessors"][positions]["normalized"] = json!(normalised);
        file["accessors"][positions]["byteOffset"] = json!(4);
        file["bufferViews"][2]["byteStride"] = json!(12);
        file["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
        primitive(&mut file)["attributes"]["POSITION"] = json!(positions);
        // A scale below zero turns the faces over, though these positions had been mirrored already.
        assert_solid(&file, [0; 3], [1; 3], i32::signum(unit));
    }
}

#[test]
fn morph_targets_have_the_nodes_weights_or_else_the_meshs() {
    let mut file = plain();
    let up = add_floats(&mut file, &[[0.0, 2.0, 0.0]; 4]);
    let longer = add_floats(&mut file, &[[0.0; 3], [0.0; 3], [0.0; 3], [0.0, 0.0, 1.0]]);
    primitive(&mut file)["targets"] = json!([{ "POSITION": up }, { "NORMAL": up }, { "POSITION": longer }]);
    assert_solid(&file, [0; 3], [1; 3], 1);
    file["meshes"][0]["weights"] = json!([0.5, 1, 2]);
    assert_solid(&file, [0, 1, 0], [1, 2, 3], 3);
    file["nodes"][0]["weights"] = json!([-1, 0, 0]);
    assert_solid(&file, [0, -2, 0], [1, -1, 1], 1);
}

/// The mesh's node, which is far off, and two joints are all under an armature that is turned by a quarter.
fn skinned(sets: &[([u8; 4], [f32; 4])]) -> Value {
    let nodes = json!([
        { "rotation": QUARTER, "children": [1, 2, 3] },
        { "mesh": 0, "skin": 0, "translation": [70, 80, 90], "scale": [2, 2, 2] },
        { "name": "root" },
        { "name": "arm", "translation": [8, 0, 0] },
    ]);
    let mut file = scene(&[0], nodes);
    file["skins"] = json!([{ "joints": [2, 3] }]);
    for (set, (joints, weights)) in sets.iter().enumerate() {
        let (joints, weights) =
            (add(&mut file, "VEC4", 5121, 4, &joints.repeat(4)), add_floats(&mut file, &[*weights; 4]));
        primitive(&mut file)["attributes"][format!("JOINTS_{set}")] = json!(joints);
        primitive(&mut file)["attributes"][format!("WEIGHTS_{set}")] = json!(weights);
    }
    file
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joints_alone() {
    let mut file = skinned(&[([0; 4], [1.0, 0.0, 0.0, 0.0])]);
    assert_solid(&file, [0, -1, 0], [1, 0, 1], 1);
    let back = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1].map(|number| number as f32);
    file["skins"][0]["inverseBindMatrices"] = json!(add_floats(&mut file, &[back; 2]));
    assert_solid(&file, [0; 3], [1; 3], 1);
    file["nodes"][0]["scale"] = json!([-1, 1, 1]);
    assert_solid(&file, [-1, 0, 0], [0, 1, 1], 1);
}

#[test]
fn every_set_of_joints_counts_and_morphs_come_first() {
    let mut file = skinned(&[([0; 4], [0.75, 0.0, 0.0, 0.0]), ([0, 0, 1, 0], [0.0, 0.0, 0.25, 0.0])]);
    assert_solid(&file, [2, -1, 0], [3, 0, 1], 1);
    primitive(&mut file)["targets"] = json!([{ "POSITION": add_floats(&mut file, &[[0.0, 2.0, 0.0]; 4]) }]);
    file["meshes"][0]["weights"] = json!([1]);
    assert_solid(&file, [2, -1, 2], [3, 0, 3], 1);
}

#[test]
fn a_broken_skin_is_passed_over_with_a_warning() {
    let content = unmoved(&skinned(&[([9; 4], [1.0, 0.0, 0.0, 0.0])]));
    assert_says(&content.warnings, &["pack.toml:3:", "a joint that its skin lacks"]);
    assert!((ship(&content, "a").bounds.min.x - 70.0).abs() < 1e-4);
}

#[test]
fn each_instance_is_placed_within_its_node() {
    let mut file = scene(&[0], json!([{ "mesh": 0, "translation": [0, 10, 0], "scale": [2, 1, 1] }]));
    let attributes = json!({
        "TRANSLATION": add_floats(&mut file, &[[-5.0, 0.0, 0.0], [5.0, 0.0, 0.0], [99.0; 3]]),
        "ROTATION": add(&mut file, "VEC4", 5120, 3, &[0, 0, 0, 127, 90, 0, 0, 90, 0, 0, 0, 127]),
        "SCALE": add_floats(&mut file, &[[-1.0, 1.0, 1.0], [1.0, 3.0, 1.0], [0.0; 3]]),
    });
    file["accessors"][3]["normalized"] = json!(true);
    file["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    assert_solid(&file, [-12, 9, 0], [12, 11, 3], 8);
    file["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    assert_solid(&file, [-12, 9, 0], [12, 11, 3], 8);
}

#[test]
fn the_scene_is_the_default_or_the_first_or_else_all_that_the_file_holds() {
    let nodes = json!([{ "mesh": 0 }, { "translation": [4, 0, 0], "children": [2] }, { "mesh": 0 }]);
    let mut file = scene(&[], nodes);
    file["scenes"] = json!([{ "name": "empty" }, { "nodes": [0] }, { "nodes": [1] }]);
    assert_solid(&file, [0; 3], [1; 3], 1);
    file["scene"] = json!(2);
    assert_solid(&file, [4, 0, 0], [5, 1, 1], 1);
    file.as_object_mut().unwrap().retain(|key, _| !key.starts_with("scene"));
    assert_solid(&file, [0; 3], [5, 1, 1], 2);
    file.as_object_mut().unwrap().remove("nodes");
    assert_solid(&file, [0; 3], [1; 3], 1);
}

#[test]
fn shading_follows_its_vertices_through_a_stretch_a_mirror_and_the_nose() {
    let mut file = scene(&[0], json!([{ "mesh": 0, "scale": [-2, 1, 1] }]));
    let attributes = json!({
        "POSITION": 0,
        "NORMAL": add_floats(&mut file, &[[FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0]; 4]),
        "TANGENT": add_floats(&mut file, &[[0.0, 0.0, 1.0, 1.0]; 4]),
        "TEXCOORD_0": add_floats(&mut file, &CORNERS.map(|[_, y, z]| [y, z])),
        "COLOR_0": add_floats(&mut file, &[[0.5, 0.0, 0.25]; 4]),
    });
    primitive(&mut file)["attributes"] = attributes;
    // The nose is +Z, so the ship's frame is half a turn from the scene's.
    let content = load(file.to_string(), "recentre = false").unwrap();
    let surface = &ship(&content, "a").parts[0].geometry.surfaces[0];
    let shading = content.gltf_mesh(&surface.material).unwrap().shading();
    assert!(Vec3::from(shading.normals[3]).distance(Vec3::new(0.5, 1.0, 0.0).normalize()) < 1e-6);
    assert_eq!((shading.tangents[3], shading.colours[3]), ([0.0, 0.0, -1.0, -1.0], [0.5, 0.0, 0.25, 1.0]));
    let uvs: Vec<_> = surface.mesh.vertices.iter().map(|at| [at.y, -at.z]).collect();
    assert_eq!(shading.uvs, [uvs, Vec::new()]);
}
