//! Real models, made by other people.

use std::path::Path;

use enfilade::glam::DVec3;
use enfilade::{EventKind, Layer};
use enfilade_content::{Content, Options, Scenario};

use crate::{DUEL, ship};

const FILES: [&str; 6] = [
    "craft_speederA.glb",
    "craft_cargoA.glb",
    "turret_double.glb",
    "meteor_detailed.glb",
    "craft_speederD.gltf",
    "lander_A.gltf",
];

fn scenario(more: &str) -> Scenario {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models/duel.toml");
    Scenario::parse(&format!("{DUEL}{more}"), path, &Options::default()).unwrap()
}

fn content(more: &str) -> Content {
    scenario(more).content
}

#[test]
fn each_is_recentred_scaled_and_hit_on_its_own_parts() {
    for file in FILES {
        let scenario = scenario(&format!(
            "[ships.hauler]\nmodel = {{ file = '{file}', length = 40 }}\narmour = 1000\n\
             [[spawn]]\nship = 'hauler'\nteam = 'blue'\norder = 'drift'\nat = [0, 0, -200]\n\
             [[script]]\nship = 'shooter'\nfire = 0.1"
        ));
        let bounds = ship(&scenario.content, "hauler").bounds;
        assert!((bounds.size().z - 40.0).abs() < 1e-3 && bounds.centre().length() < 1e-3, "{file}: {bounds:?}");
        let mut world = scenario.start().world;
        let events: Vec<_> = (0..60).flat_map(|_| world.tick().to_vec()).collect();
        let on_a_part =
            |kind| matches!(kind, EventKind::Hit { contact, layer: Layer::Armour, .. } if contact.part.is_some());
        assert_eq!(events.iter().filter(|event| on_a_part(event.kind)).count(), 2, "{file}");
    }
}

#[test]
fn without_recentring_a_model_stays_where_its_file_puts_it() {
    // Its node is at (2, 0, 1.5) and it is 0.8 tall. Turning +Z to be the nose turns +X too.
    let content = content("[ships.a]\nmodel = { file = 'craft_speederA.glb', scale = 10, recentre = false }");
    assert!(ship(&content, "a").bounds.centre().distance(DVec3::new(-20.0, 4.0, -15.0)) < 1e-3);
}

#[test]
fn an_heir_resizes_the_model_that_it_inherits() {
    let content = content(
        "[models.speeder]\nfile = 'craft_speederA.glb'\nlength = 10\n\
         [ships.a]\nmodel = 'speeder'\n[ships.b]\nextends = 'a'\nmodel.scale = 10",
    );
    let lengths = ["a", "b"].map(|key| (ship(&content, key).bounds.size().z * 100.0).round());
    assert_eq!(lengths, [1000.0, 2100.0]);
}

#[test]
fn a_plain_node_is_made_a_turret_by_hand_and_fights() {
    let scenario = scenario(
        "[ships.post]\nmodel = { file = 'turret_double.glb', scale = 10, parts = [\
         { name = 'turret', turret = { weapon = 'turret_lasers' }, \
         attachments = [{ at = [1, 2, -6], mirror = true }] }] }\n\
         [[spawn]]\nship = 'post'\nteam = 'blue'\norder = 'drift'\nat = [300, -30, 0]",
    );
    assert!(scenario.content.warnings.is_empty(), "{}", scenario.content.warnings);
    let post = ship(&scenario.content, "post");
    assert_eq!((post.parts[usize::from(post.turrets[0].base)].name.as_str(), post.mounts.len()), ("turret", 2));
    let mut battle = scenario.start();
    let shooter = battle.ship("shooter").unwrap();
    let strikes = |kind| matches!(kind, EventKind::Hit { contact, .. } if contact.ship == shooter);
    assert!((0..300).any(|_| battle.world.tick().iter().any(|event| strikes(event.kind))));
}

#[test]
fn a_mounted_models_surfaces_lead_back_to_their_gltf_primitives() {
    let content = content(
        "[models.pod]\nfile = 'craft_speederA.glb'\nscale = 10\nrecentre = 'base'\n\
         [ships.a]\nmodel.parts = [{ attachments = [{ kind = 'model', model = 'pod', at = [0, 5, 0] }] }]",
    );
    let part = &ship(&content, "a").parts[1];
    assert!((part.geometry.bounds.moved(&part.rest).min.y - 5.0).abs() < 1e-4);
    for (index, surface) in part.geometry.surfaces.iter().enumerate() {
        let drawn = content.gltf_mesh(&surface.material).unwrap();
        assert!(drawn.file.is_absolute() && drawn.file.ends_with("craft_speederA.glb"));
        assert_eq!((drawn.mesh, drawn.primitive), (0, index));
        assert!(drawn.transform.transform_point3(DVec3::ONE).distance(DVec3::new(-10.0, 10.0, -10.0)) < 1e-4);
    }
    assert_eq!(content.looks.material(&part.geometry.surfaces[0].material).colour.x, 0.843_137_26);
}
