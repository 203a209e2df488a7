use enfilade::glam::DVec3;
use enfilade::{AttachmentKind, PartClass, Station, WeaponId};
use enfilade_content::Content;
use serde_json::{Value, json};

use crate::gltf::{load, scene};
use crate::{assert_says, ship};

/// A hull that carries these nodes, left where the file has it.
fn hull_with(children: &[usize], nodes: Value, keys: &str) -> Content {
    let mut all = vec![json!({ "name": "Hull", "mesh": 0, "children": children })];
    all.extend(nodes.as_array().unwrap().iter().cloned());
    load(scene(&[0], all.into()).to_string(), &format!("recentre = false\n{keys}")).unwrap()
}

fn weapons(content: &Content) -> Vec<&str> {
    ship(content, "a").mounts.iter().map(|mount| content.catalog[mount.weapon].key.as_str()).collect()
}

#[test]
fn a_muzzle_takes_its_weapon_from_its_name_its_extras_or_the_pack_in_any_case() {
    let nodes = json!([
        { "name": "MUZZLE_Pulse_Cannon.001", "translation": [1, 0, 2] },
        { "name": "GunTachyonCannonLeft" },
        { "name": "Empty.004", "extras": { "Weapon": "Vulcan Battery", "some_add_on": [1] } },
        { "name": "Muzzle.L.002" },
        { "name": "rack havoc" },
    ]);
    let content = hull_with(&[1, 2, 3, 4, 5], nodes, "scale = 2\nmarkers.'muzzle.l'.weapon = 'proton_cannon'");
    assert_eq!(weapons(&content), ["pulse_cannon", "tachyon_cannon", "vulcan_battery", "proton_cannon", "havoc"]);
    let mounts = &ship(&content, "a").mounts;
    assert!(mounts[0].rest.position.distance(DVec3::new(-2.0, 0.0, -4.0)) < 1e-9);
    assert!(mounts[0].rest.forward().distance(DVec3::NEG_Z) < 1e-9);
    assert_eq!(mounts[4].station, Station::Rack);
}

#[test]
fn a_muzzle_that_names_no_weapon_fires_the_laser_cannon_with_a_warning() {
    let content = hull_with(&[1], json!([{ "name": "muzzle.001" }]), "");
    assert_eq!(weapons(&content), ["laser_cannon"]);
    assert_says(&content.warnings, &["pack.toml:3:", "Laser Cannon"]);
}

#[test]
fn the_nose_key_turns_meshes_and_markers_alike() {
    let nodes = json!([{ "name": "muzzle_laser_cannon", "translation": [3, 0, 0] }]);
    let content = hull_with(&[1], nodes, "nose = '+x'");
    let kind = ship(&content, "a");
    assert!(kind.mounts[0].rest.position.distance(DVec3::NEG_Z * 3.0) < 1e-9);
    assert!(kind.mounts[0].rest.forward().distance(DVec3::NEG_Z) < 1e-9);
    assert_eq!((kind.bounds.min, kind.bounds.max), (DVec3::NEG_Z, DVec3::new(1.0, 1.0, 0.0)));
}

#[test]
fn names_and_extras_give_classes_armour_and_attachments() {
    let nodes = json!([
        { "name": "Engine", "mesh": 0, "children": [5] },
        { "name": "Engine.001", "mesh": 0 },
        { "name": "ShieldGenerator", "mesh": 0, "extras": { "armor": 70, "targetable": 0 } },
        { "name": "lightning_rod", "mesh": 0, "extras": { "class": "Cockpit" } },
        { "name": "Exhaust", "extras": { "size": 3 } },
    ]);
    let content = hull_with(&[1, 2, 3, 4], nodes, "parts = [{ name = 'engine', armour = 50 }]");
    let parts = &ship(&content, "a").parts;
    let found: Vec<_> = parts[1..].iter().map(|part| (part.class, part.armour)).collect();
    use PartClass::*;
    assert_eq!(found, [(Engine, 50.0), (Engine, 50.0), (ShieldGenerator, 70.0), (Cockpit, 0.0)]);
    assert_eq!((parts[1].attachments[0].kind, parts[1].attachments[0].size), (AttachmentKind::Engine, 3.0));
}

#[test]
fn a_turret_under_the_hull_yaws_about_its_own_nodes_top() {
    let nodes = json!([
        { "name": "Turret.001", "mesh": 0, "children": [2], "rotation": [0, 0, 1, 0], "translation": [0, -2, 0],
          "extras": { "weapon": "turret_flak", "pitch": [0, 80] } },
        { "name": "Barrels", "mesh": 0, "children": [3], "translation": [0, 1, 0] },
        { "name": "Muzzle", "translation": [0, 0, 2] },
        { "name": "turret_standard_laser", "translation": [0, 5, 0] },
    ]);
    let content = hull_with(&[1, 4], nodes, "");
    let kind = ship(&content, "a");
    assert!(content.warnings.is_empty(), "{}", content.warnings);
    assert!((kind.turrets[0].rest.rotation * DVec3::Y).distance(DVec3::NEG_Y) < 1e-9);
    assert_eq!(kind.turrets[0].def.pitch, [0.0, 80.0]);
    assert_eq!(kind.def.model.as_ref().unwrap().parts[2].slot, Some(1));
    assert!(kind.mounts[0].rest.position.distance(DVec3::new(0.0, -3.0, -2.0)) < 1e-9);
    let fitted: Vec<_> = kind.mounts.iter().map(|mount| (mount.weapon, mount.station)).collect();
    assert_eq!(
        fitted,
        [(WeaponId::of("turret_flak"), Station::Aimed(0)), (WeaponId::of("standard_laser"), Station::Aimed(1))]
    );
}

#[test]
fn a_mirrored_node_keeps_its_faces_outward() {
    let content = load(scene(&[0], json!([{ "mesh": 0, "scale": [-1, 1, 1] }])).to_string(), "").unwrap();
    let mesh = &ship(&content, "a").parts[0].geometry.surfaces[0].mesh;
    let cone = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize]);
        a.cross(b).dot(c) / 6.0
    };
    assert!((mesh.triangles.iter().map(cone).sum::<f32>() - 1.0 / 6.0).abs() < 1e-6);
}

#[test]
fn a_misspelt_node_gets_the_nearest() {
    let file = scene(&[0], json!([{ "name": "Hull", "mesh": 0, "children": [1] }, { "name": "Light" }])).to_string();
    assert_says(&load(&file, "parts = [{ name = 'hul', armour = 5 }]").unwrap_err(), &["pack.toml:4:", "`Hull`?"]);
    assert_says(&load(&file, "markers.lihgt.size = 2").unwrap_err(), &["pack.toml:4:", "`Light`?"]);
    assert_says(
        &load(&file, "parts = [{ name = 'hull', armour = -5 }]").unwrap_err(),
        &["pack.toml:4:", "Hull.armour"],
    );
}

#[test]
fn other_tools_names_and_extras_are_not_taken_for_ours() {
    let nodes = json!([
        { "name": "Rack_Frame", "mesh": 0 },
        { "name": "RackAssembly", "children": [3] },
        { "name": "body", "mesh": 0, "extras": { "class": "Frigate", "slot": "left", "link": "http://example" } },
        { "name": "plate", "mesh": 0, "extras": { "armor": "heavy", "class": 3, "slot": -1, "damaged": [] } },
        { "name": "spawn", "extras": { "model": "props/crate.mdl", "kind": 7 } },
        { "name": "Light", "extras": { "size": "large" } },
        { "name": "hand", "extras": { "weapon": true } },
        { "name": "note", "extras": "any text" },
        { "name": "list", "extras": [{ "class": "engine" }] },
    ]);
    let content = hull_with(&[1, 2, 4, 5, 6, 7, 8, 9], nodes, "");
    let kind = ship(&content, "a");
    assert!(content.warnings.is_empty(), "{}", content.warnings);
    assert!(kind.mounts.is_empty() && kind.turrets.is_empty() && !kind.has_components());
    assert!(kind.parts[1..].iter().all(|part| part.class == PartClass::Plain));
}

#[test]
fn a_rack_with_a_mesh_takes_its_weapon_from_its_name_its_extras_or_the_pack() {
    let nodes = json!([
        { "name": "Rack_Havoc", "mesh": 0 },
        { "name": "Rack.001", "mesh": 0, "extras": { "weapon": "havoc" } },
        { "name": "Rack_Frame", "mesh": 0 },
    ]);
    let content = hull_with(&[1, 2, 3], nodes, "markers.rack_frame.weapon = 'havoc'");
    assert_eq!(weapons(&content), ["havoc"; 3]);
}

#[test]
fn a_misspelt_weapon_of_a_real_mount_is_an_error() {
    for node in [
        json!({ "name": "Rack_Havok_L" }),
        json!({ "name": "Empty", "extras": { "weapon": "Havok" } }),
        json!({ "name": "Rack", "mesh": 0, "extras": { "weapon": "havok" } }),
    ] {
        let file = scene(&[0], json!([{ "mesh": 0, "children": [1] }, node]));
        assert_says(&load(file.to_string(), "").unwrap_err(), &["pack.toml:3:", "`havoc`?"]);
    }
}

#[test]
fn what_may_be_meant_for_us_but_cannot_be_read_is_a_warning() {
    for (node, phrase) in [
        (json!({ "name": "Rack_Havok", "mesh": 0 }), "`havoc`?"),
        (json!({ "name": "Rack_01" }), "names no weapon"),
        (json!({ "name": "hand", "extras": { "weapon": "Sword" } }), "\"Sword\""),
        (json!({ "name": "drive", "mesh": 0, "extras": { "class": "engin" } }), "`engine`"),
        (json!({ "name": "drive", "mesh": 0, "extras": { "armour": "300" } }), "`armour`"),
        (json!({ "name": "Barrel", "mesh": 0, "extras": { "slot": "one" } }), "`slot`"),
        (json!({ "name": "dome", "mesh": 0, "extras": { "turret": { "mark": 2 } } }), "`turret`"),
        (json!({ "name": "Exhaust", "extras": { "size": -1 } }), "`size`"),
    ] {
        let name = node["name"].to_string();
        let content = hull_with(&[1], json!([node]), "");
        assert_says(&content.warnings, &["pack.toml:3:", &name, phrase]);
        assert!(weapons(&content).is_empty());
    }
    let turret = json!({ "name": "Turret_Standard_Laser", "translation": [0, 5, 0], "extras": { "rot": [0, 0, 0] } });
    let content = hull_with(&[1], json!([turret]), "");
    assert_says(&content.warnings, &["`rot`"]);
    assert_eq!(weapons(&content), ["standard_laser"]);
}

#[test]
fn another_tools_extras_on_a_marker_are_passed_over_with_a_warning() {
    let turret = |extras: Value| json!({ "name": "Turret_Standard_Laser", "translation": [0, 5, 0], "extras": extras });
    let laser = &["standard_laser"][..];
    for (node, phrase, fitted) in [
        (json!({ "name": "Gun_Standard_Laser", "extras": { "weapon": "AK47" } }), "AK47", laser),
        (json!({ "name": "Gun", "extras": { "weapon": "AK47" } }), "AK47", &["laser_cannon"]),
        (json!({ "name": "Rack", "mesh": 0, "extras": { "weapon": "AK47" } }), "AK47", &[]),
        (json!({ "name": "Mount", "extras": { "model": "F-16" } }), "F-16", &[]),
        (json!({ "name": "Top", "mesh": 0, "extras": { "kind": "model", "model": "F-16" } }), "F-16", &[]),
        (json!({ "name": "Top", "mesh": 0, "extras": { "turret": { "kind": "AA", "crew": 2 } } }), "`turret`", &[]),
        (json!({ "name": "Light", "translation": [4e7, 0, 0] }), "farther off", &[]),
        (turret(json!({ "weapon": "AK47" })), "AK47", laser),
        (turret(json!({ "turret": { "weapon": "AK47" } })), "AK47", laser),
        (turret(json!({ "turret": "AA" })), "`kind`", laser),
        (turret(json!({ "turret": { "turn_rate": 30, "crew": 2 } })), "`crew`", laser),
        (turret(json!({ "magazine": 1.5 })), "`magazine`", laser),
        (turret(json!({ "pitch": [0, 400] })), "`pitch`", laser),
    ] {
        let content = hull_with(&[1], json!([node]), "");
        assert!(content.warnings.to_string().contains(phrase), "{node}: {}", content.warnings);
        assert_eq!(weapons(&content), fitted, "{node}");
        let folder = tempfile::tempdir().unwrap();
        let (path, file) = (folder.path().join("a.gltf"), scene(&[0], json!([{ "mesh": 0, "children": [1] }, node])));
        std::fs::write(&path, file.to_string()).unwrap();
        crate::gltf::assert_recorded_alike(&path);
    }
}

#[test]
fn a_misspelling_in_a_turrets_table_is_an_error() {
    for (turret, meant) in [
        (json!({ "kind": "misile" }), "`missile`?"),
        (json!({ "turn_rat": 30 }), "`turn_rate`?"),
        (json!({ "weapon": "standard_lazer" }), "`standard_laser`?"),
    ] {
        let node = json!({ "name": "Turret", "extras": { "turret": turret } });
        let problems = load(scene(&[0], json!([{ "mesh": 0, "children": [1] }, node])).to_string(), "").unwrap_err();
        assert!(problems.to_string().contains(meant), "{problems}");
    }
}
