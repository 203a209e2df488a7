//! Unpacks recordings, and looks in them for what is the sender's alone. All of that has the word "secret" in it.

use std::path::Path;

use enfilade::{Command, Frame, ShipTypeId, Spawn, WeaponId, World};
use enfilade_content::{Bundle, Options};
use serde_json::json;

use super::{Player, Recorder, Recording, Replay, blocks};

const SCENARIO: &str = "# A secret remark.
    format = 1
    duration = 1
    packs = ['PACK']
    terrain = { file = '..\\secret_maps\\secret.png', height = 1 }
    ships.secret_draft.extends = 'hauler'
    spawn = [
        { name = 'a', ship = 'hauler', team = 'red', at = [0, 99, 0] },
        { name = 'b', ship = 'earwig', team = 'blue', at = [0, 99, -300] },
    ]";
const PACK: &str = "format = 1
    name = 'Secret pack'
    description = 'Secret plans'
    seed = 3
    weapons.secret_parent = { extends = 'laser_cannon', name = 'Secret', look = 'secret_look' }
    weapons.needle = { extends = 'secret_parent', speed = 500, versus = { secret = 2, plain = 0.5 } }
    weapons.spare.extends = 'pulse_cannon'
    looks.secret_look.extends = 'pulse_cannon'
    materials.secret_paint.metal = 1
    models.secret_model = { file = 'secret_art/secret.gltf', length = 20 }
    ships.secret_base = { max_speed = 9, armour_kind = 'secret', model = 'secret_model' }
    ships.hauler = { extends = 'secret_base', armour_kind = 'plain' }
    ships.reserve = { model.file = '../secret_packs/secret_art/secret.gltf', armour = 77 }";

fn picture() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.add_text_chunk("File".to_owned(), "C:\\Users\\secret".to_owned()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0, 9, 99, 255]).unwrap();
    bytes
}

/// A `.gltf` and its buffer.
fn model() -> (String, Vec<u8>) {
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0].map(f32::to_le_bytes);
    let photograph = b"\xff\xd8\xff\xe1\0\x08secret\xff\xfe\0\x08secret\xff\xda\0\x03\0scan\xff\xd9secret";
    let buffer = [corners.as_flattened(), &b"secret".repeat(6), photograph, &picture()].concat();
    let view = |start: usize, length: usize| json!({ "buffer": 0, "byteOffset": start, "byteLength": length, "name": "secret" });
    let accessor = |start| json!({ "bufferView": 0, "byteOffset": start, "componentType": 5126, "count": 3, "type": "VEC3", "name": "secret" });
    let mesh = |positions, material| {
        let primitive =
            json!({ "attributes": { "POSITION": positions, "_SECRET": 1 }, "material": material, "extras": "secret" });
        json!({ "name": "secret", "primitives": [primitive] })
    };
    let model = json!({
        "asset": { "version": "2.0", "generator": "secret", "copyright": "secret" },
        "extensions": { "KHR_xmp_json_ld": { "packets": [{ "dc:creator": "secret" }] } },
        "extras": { "path": "secret" },
        "scenes": [{ "name": "secret", "nodes": [1] }, { "nodes": [0] }],
        "nodes": [
            { "name": "secret", "mesh": 0 },
            { "name": "Body", "mesh": 1, "children": [2], "extras": { "by": "secret", "class": "secret", "model": "secret" } },
            { "name": "Muzzle", "extras": { "weapon": "needle", "kind": "secret" } },
        ],
        "cameras": [{ "name": "secret" }],
        "animations": [{ "name": "secret" }],
        "meshes": [mesh(1, 0), mesh(0, 1)],
        "materials": [{ "name": "secret" }, {
            "name": "secret",
            "extras": { "secret": 1 },
            "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "roughnessFactor": 0.25 },
            "emissiveTexture": { "index": 1 },
            "normalTexture": { "index": 2 },
        }],
        "textures": [{ "source": 0, "name": "secret" }, { "source": 1 }, { "source": 2 }],
        "images": [{ "bufferView": 2, "name": "secret" }, { "bufferView": 1 }, { "uri": "secret/secret.png" }],
        "accessors": [accessor(0), accessor(36)],
        "bufferViews": [view(0, 72), view(72, photograph.len()), view(72 + photograph.len(), picture().len())],
        "buffers": [{ "uri": "secret.bin", "byteLength": buffer.len() }],
    });
    (model.to_string(), buffer)
}

fn write(folder: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

/// `meddle` is called after the tenth tick.
fn record(original: bool, meddle: impl Fn(&mut World, &mut Recorder<Vec<u8>>)) -> Vec<u8> {
    let folder = tempfile::Builder::new().prefix("secret").tempdir().unwrap();
    let pack = folder.path().join("secret_packs/secret.toml");
    write(folder.path(), "secret_plans/duel.toml", SCENARIO.replace("PACK", pack.to_str().unwrap()));
    write(folder.path(), "secret_packs/secret.toml", PACK);
    write(folder.path(), "secret_packs/secret_art/secret.gltf", model().0);
    write(folder.path(), "secret_packs/secret_art/secret.bin", model().1);
    write(folder.path(), "secret_maps/secret.png", picture());
    let map = format!("terrain.file={}", folder.path().join("secret_maps/secret.png").display());
    let sets = ["weapons.secret_parent.lifetime=.5", "ships.secret_draft.name=secret", &map];
    let sets = sets[..2 + usize::from(original)].iter().map(|set| set.parse().unwrap()).collect();
    let options = Options { sets, original, ..Options::default() };
    let (scenario, bundle) = Bundle::gather(folder.path().join("secret_plans/duel.toml"), &options).unwrap();
    let mut battle = scenario.start();
    let mut recorder = Recorder::new(Vec::new(), bundle, &battle.world).unwrap();
    while !battle.is_over() {
        battle.world.tick();
        recorder.after_tick(&battle.world).unwrap();
        if battle.world.ticks() == 10 {
            meddle(&mut battle.world, &mut recorder);
        }
    }
    recorder.finish(&battle.world).unwrap()
}

/// It has no secret, and these words.
#[track_caller]
fn opened(file: Vec<u8>, words: &[&str]) -> Recording {
    let unpacked: Vec<_> =
        blocks::list(&file).unwrap().0.iter().flat_map(|block| block.unpack(&file).unwrap()).collect();
    let text = String::from_utf8_lossy(&unpacked).to_lowercase();
    assert!(words.iter().all(|word| text.contains(word)));
    assert_eq!(text.lines().find(|line| line.contains("secret") || line.contains("petrel")), None);
    Recording::from_bytes(file).unwrap()
}

#[test]
fn a_recording_holds_the_battle_and_nothing_else_of_the_senders() {
    for original in [false, true] {
        let recording = opened(record(original, |_, _| {}), &["needle", "muzzle", "idat", "scan"]);
        assert_eq!(Replay::new(&recording).finish().unwrap().difference, None);
        let content = &recording.scenario().content;
        assert_eq!(content.catalog[WeaponId::of("needle")].def.lifetime, 0.5);
        assert!(content.catalog.weapon(WeaponId::of("spare")).is_none());
        assert_eq!(content.looks.material("gltf:0").roughness, 0.25);
        let materials = content.read_model_materials(&content.gltf_mesh("gltf:0").unwrap().file).unwrap();
        assert!(
            materials.lacking.is_empty()
                && materials.text.contains("image/png")
                && materials.text.contains("image/jpeg")
        );
    }
}

#[test]
fn a_weapon_that_a_command_fits_is_taken_in() {
    let file = record(false, |world, recorder| {
        let ship = world.ships().next().unwrap().id;
        recorder.command(world, ship, Command::Weapon { mount: 0, weapon: WeaponId::of("spare") }).unwrap();
        recorder.command(world, ship, Command::Fire(0.5)).unwrap();
    });
    let replayed = Replay::new(&opened(file, &["spare"])).finish().unwrap();
    assert_eq!(replayed.difference, None);
}

#[test]
fn a_ship_that_the_host_spawns_is_taken_in() {
    let reserve = ShipTypeId::of("reserve");
    let file = record(false, |world, _| {
        let team = world.team("red").unwrap();
        world.spawn(Spawn::new(reserve, team, [900.0, 99.0, 0.0])).unwrap();
    });
    let (mut player, mut frame) = (Player::new(&opened(file, &["reserve"])), Frame::default());
    player.seek(0.9);
    player.write_frame(&mut frame);
    assert_eq!((frame.ships[2].kind, frame.ships.len()), (reserve, 3));
}
