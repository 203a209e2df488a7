//! What a recording carries of a scenario's files, and which files a load depends on.

use std::path::Path;

use enfilade_content::{Bundle, Listing, Options};
use serde_json::json;
use tempfile::TempDir;

use crate::{gltf, ship, weapon};

const MAIN: &str = "format = 1 # the password is swordfish\npacks = ['../packs/a.toml', '../packs/./b.toml']\n\
    spawn = [{ ship = 'hauler', team = 'red' }]";

/// A scenario in `scenarios`, two packs that name each other in `packs`, and a model that has this buffer file.
fn folder(buffer: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut model = gltf::scene(&[0], json!([{ "mesh": 0 }]));
    let embedded = model["buffers"][0]["uri"].as_str().unwrap().split_once(',').unwrap().1;
    let bytes = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, embedded).unwrap();
    (model["buffers"][0]["uri"], model["images"]) = (json!(buffer), json!([{ "uri": "paint.png" }]));
    let model = model.to_string();
    for (path, bytes) in [
        ("scenarios/main.toml", MAIN.as_bytes()),
        ("packs/a.toml", b"format = 1\npacks = ['b.toml']\nships.hauler = { model = { file = 'art/m.gltf', length = 40 }, guns = [{ weapon = 'needle' }] }"),
        ("packs/b.toml", b"format = 1\npacks = ['a.toml']\nweapons.needle = { extends = 'laser_cannon', name = 'No. #1', speed = 321 }"),
        ("packs/art/m.gltf", model.as_bytes()),
        ("packs/art/paint.png", b"a holiday photograph"),
        (&format!("packs/art/{buffer}"), &bytes),
    ] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn gather(folder: &TempDir, sets: &[&str]) -> Result<Bundle, String> {
    let options = Options { sets: sets.iter().map(|set| set.parse().unwrap()).collect(), ..Options::default() };
    let gathered = Bundle::gather(folder.path().join("scenarios/main.toml"), &options);
    gathered.map(|(_, bundle)| bundle).map_err(|problems| problems.to_string())
}

#[test]
fn a_bundle_loads_the_same_scenario_once_its_files_are_gone() {
    let folder = folder("data/m.bin");
    let absolute = format!("ships.barge.model.file={}", folder.path().join("packs/art/m.gltf").display());
    let spawns = "spawn=[{ ship = 'hauler', team = 'red' }, { ship = 'barge', team = 'red' }]";
    let bundle =
        gather(&folder, &["weapons.needle.lifetime=3", "ships.barge.extends=hauler", &absolute, spawns]).unwrap();
    drop(folder);
    let scenario = bundle.load().unwrap();
    let needle = weapon(&scenario.content, "needle");
    assert_eq!((&*scenario.name, needle.speed, needle.lifetime), ("main", 321.0, 3.0));
    assert_eq!(scenario.content.catalog[enfilade::WeaponId::of("needle")].name(), "No. #1");
    assert!((ship(&scenario.content, "hauler").bounds.size().z - 40.0).abs() < 1e-3);
    let model = &scenario.content.gltf_mesh("gltf:0").unwrap().file;
    assert!(scenario.content.read_model_file(model, None).unwrap().starts_with(b"glTF"));
    assert!((ship(&scenario.content, "barge").bounds.size().z - 1.0).abs() < 1e-3);
    assert!(scenario.content.read_model_file(model, Some("paint.png")).is_err());
}

#[test]
fn a_bundle_holds_no_comment_picture_or_name_of_a_folder_above() {
    let folder = folder("m.bin");
    let bundle = json!(gather(&folder, &[]).unwrap());
    let files = bundle["files"].as_array().unwrap().iter();
    let bytes: Vec<u8> = files.flat_map(|file| serde_json::from_value::<Vec<u8>>(file[1].clone()).unwrap()).collect();
    let all = format!("{bundle}{}", String::from_utf8_lossy(&bytes));
    assert!(all.contains("speed = 321"));
    for private in ["swordfish", "holiday", folder.path().file_name().unwrap().to_str().unwrap()] {
        assert!(!all.contains(private), "{private}");
    }
}

#[test]
fn a_bundle_holds_the_types_that_its_ships_need_and_no_other() {
    let options = Options { sets: vec!["spawn=[{ ship = 'a', team = 'red' }]".parse().unwrap()], ..Options::default() };
    let folder = tempfile::tempdir().unwrap();
    let text = "format = 1
        weapons.shell = { extends = 'laser_cannon', look = 'pulse_cannon', split = { weapon = 'shard', count = 2 } }
        weapons.shard = { speed = 9, lifetime = 1, damage = 1 }
        models.pod.parts = [{ shapes = [{ box = [1, 1, 1], material = 'gold' }], attachments = [{ weapon = 'turret_flak' }] }]
        materials = { gold.metal = 1, tin.metal = 0.5, trim = { extends = 'trim', metal = 0 } }
        ships.a.guns = [{ weapon = 'shell' }]
        ships.a.model.parts = [{ attachments = [{ kind = 'model', model = 'pod' }, { kind = 'muzzle' }] }]";
    std::fs::write(folder.path().join("a.toml"), text).unwrap();
    let (whole, bundle) = Bundle::gather(folder.path().join("a.toml"), &options).unwrap();
    let enfilade_content::Content { catalog, looks, .. } = bundle.load().unwrap().content;
    let weapons: Vec<_> = catalog.weapons().map(|weapon| weapon.key.as_str()).collect();
    assert_eq!(weapons, ["laser_cannon", "turret_lasers", "turret_flak", "shard", "shell"]);
    assert_eq!((catalog.ships().len(), catalog.models().len()), (1, 1));
    for weapon in catalog.weapons() {
        let own = &whole.content.catalog[weapon.id];
        assert_eq!((&weapon.def, looks.look_of(weapon)), (&own.def, whole.content.looks.look_of(own)));
    }
    assert_eq!(["gold", "trim"].map(|name| looks.material(name).metal), [1.0, 0.0]);
    assert!(looks.look("pulse_cannon").is_none() && looks.materials().all(|(name, _)| name != "tin"));
}

#[test]
fn a_buffer_that_could_be_any_file_is_not_taken() {
    assert!(gather(&folder(".ssh/id"), &[]).unwrap_err().contains("is not a .bin file within the folder"));
    let longer = folder("m.bin");
    let buffer = longer.path().join("packs/art/m.bin");
    std::fs::write(&buffer, [std::fs::read(&buffer).unwrap(), b"and more".to_vec()].concat()).unwrap();
    assert!(gather(&longer, &[]).unwrap_err().contains("longer than its model says"));
    #[cfg(unix)]
    {
        let linked = folder("m.bin");
        let (buffer, elsewhere) = (linked.path().join("packs/art/m.bin"), linked.path().join("wallet.bin"));
        std::fs::rename(&buffer, &elsewhere).and_then(|()| std::os::unix::fs::symlink(elsewhere, buffer)).unwrap();
        assert!(gather(&linked, &[]).unwrap_err().contains("cannot go into a recording"));
    }
}

#[test]
fn a_bundle_cannot_name_a_file_of_the_machine_that_opens_it() {
    let folder = folder("m.bin");
    let mut bundle = json!(gather(&folder, &[]).unwrap());
    let pack = folder.path().join("packs/b.toml");
    bundle["options"]["sets"] = json!([{ "key": "packs", "value": json!([pack]).to_string() }]);
    let problems = serde_json::from_value::<Bundle>(bundle).unwrap().load().unwrap_err().to_string();
    assert!(problems.contains("the recording does not hold it"), "{problems}");
}

#[test]
fn a_load_that_fails_still_lists_the_files_that_could_mend_it() {
    let folder = folder("m.bin");
    std::fs::remove_file(folder.path().join("packs/art/m.bin")).unwrap();
    let listing = Listing::scenario(folder.path().join("scenarios/main.toml"), &Options::default());
    assert!(listing.loaded.is_err());
    for name in ["main.toml", "a.toml", "b.toml", "m.gltf", "m.bin", "paint.png"] {
        assert!(listing.files.iter().any(|file| file.ends_with(Path::new(name))), "{name}");
    }
}

#[test]
fn real_models_are_hit_and_painted_alike_in_a_bundle() {
    // Under Wine the folder is given with no drive.
    let folder = std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap();
    for name in ["craft_cargoA.glb", "craft_speederD.gltf", "lander_A.gltf", "turret_double.glb"] {
        gltf::assert_recorded_alike(&folder.join("tests/models").join(name));
    }
}

#[test]
fn a_weapon_names_only_the_kinds_of_armour_of_the_ships_that_are_taken() {
    let folder = tempfile::tempdir().unwrap();
    let text = "format = 1
        weapons.drill = { extends = 'laser_cannon', versus = { plain = 2, later = 3, secret = 4 } }
        weapons.pick = { extends = 'laser_cannon', versus = { later = 5 } }
        ships.a = { armour_kind = 'plain', guns = [{ weapon = 'drill' }, { weapon = 'pick' }] }
        ships.b.armour_kind = 'later'
        ships.c.armour_kind = 'secret'
        spawn = [{ ship = 'a', team = 'red' }]";
    std::fs::write(folder.path().join("a.toml"), text).unwrap();
    let mut bundle = Bundle::gather(folder.path().join("a.toml"), &Options::default()).unwrap().1;
    let versus = |bundle: &Bundle| {
        let content = bundle.clone().load().unwrap().content;
        json!(["drill", "pick"].map(|key| &weapon(&content, key).versus))
    };
    assert_eq!(versus(&bundle), json!([{ "plain": 2.0 }, { "": 1.0 }]));
    let added = bundle.take_spares().unwrap().take(&[enfilade::ShipTypeId::of("b")], &[]).unwrap();
    bundle.add(added.unwrap());
    assert_eq!(versus(&bundle), json!([{ "plain": 2.0, "later": 3.0 }, { "": 1.0, "later": 5.0 }]));
}
