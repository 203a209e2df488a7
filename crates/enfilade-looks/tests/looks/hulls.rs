use enfilade::ShipDef;
use enfilade_looks::{HullMesh, hull_meshes};
use glam::Vec3;

use crate::rig::{CAPITAL, assert_near, catalog};

fn meshes(def: &str) -> Vec<HullMesh> {
    let mut catalog = catalog();
    let id = catalog.add_ship("ship", toml::from_str::<ShipDef>(def).unwrap()).unwrap();
    hull_meshes(&catalog[id])
}

fn vertices(mesh: &HullMesh) -> impl Iterator<Item = (Vec3, Vec3)> {
    mesh.positions.iter().zip(&mesh.normals).map(|(at, normal)| (Vec3::from(*at), Vec3::from(*normal)))
}

#[test]
fn a_box_keeps_its_edges_and_a_cylinders_side_is_smooth() {
    let cuboid = &meshes("model.parts = [{ shapes = [{ box = [2, 4, 6] }] }]")[0];
    assert_eq!((cuboid.positions.len(), cuboid.indices.len()), (24, 36));
    assert!(vertices(cuboid).all(|(at, normal)| normal.abs().max_element() > 0.999 && normal.dot(at) > 0.0));

    let cylinder = &meshes("model.parts = [{ shapes = [{ cylinder = [2, 2, 6] }] }]")[0];
    let side: Vec<_> = vertices(cylinder).filter(|(_, normal)| normal.z.abs() < 0.999).collect();
    assert!(side.len() >= 32);
    side.into_iter().for_each(|(at, normal)| assert_near(normal, at.with_z(0.0).normalize().into()));
}

#[test]
fn fixed_parts_merge_by_material_and_components_stay_apart() {
    let fighter = meshes(
        r#"model.parts = [
            { shapes = [{ box = [1, 1, 1] }, { box = [1, 1, 1], material = "team" }] },
            { at = [10, 0, 0], shapes = [{ box = [1, 1, 1], material = "hull" }] },
        ]"#,
    );
    let summary = |meshes: &[HullMesh]| -> Vec<_> {
        meshes.iter().map(|mesh| format!("{:?} {} {}", mesh.part, mesh.material, mesh.indices.len() / 3)).collect()
    };
    assert_eq!(summary(&fighter), ["None hull 24", "None team 12"]);
    assert_eq!(vertices(&fighter[0]).filter(|(at, _)| at.x > 9.0).count(), 24);
    assert_eq!(summary(&meshes(CAPITAL)), ["Some(0) hull 12", "Some(1) hull 12", "Some(2) force_field 12"]);
}

#[test]
fn a_sphere_gets_a_stand_in_that_fills_it_and_a_marker_gets_none() {
    for def in ["radius = 20", "radius = 20\nobstacle = true"] {
        let reach = meshes(def).iter().flat_map(vertices).fold(0.0, |reach, (at, _)| at.length().max(reach));
        assert!((17.0..20.2).contains(&reach), "{def}: {reach}");
    }
    assert_eq!(meshes("marker = true"), []);
}

#[test]
fn a_bare_turret_gets_a_barrel_that_turns_with_it() {
    let meshes =
        meshes("radius = 20\nturrets = [{ weapon = 'laser_cannon', at = [0, 20, 0], muzzles = [[0, 0, -7]] }]");
    let tip =
        meshes.iter().filter(|mesh| mesh.part == Some(0)).flat_map(vertices).fold(0.0, |tip, (at, _)| at.z.min(tip));
    assert_near([tip], [-7.0]);
}
