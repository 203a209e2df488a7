//! Files that are edited while the app runs, and footage in place of a battle.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_enfilade::enfilade::{Frame, ShipDef, ShipTypeId, WeaponId};
use bevy_enfilade::enfilade_content::Content;
use bevy_enfilade::prelude::*;

use crate::{Heard, PAIR, Stepped, TYPES, battle, headless, no_ships};

#[track_caller]
fn until(app: &mut App, holds: impl Fn(&World) -> bool) {
    let start = Instant::now();
    while !holds(app.world()) {
        assert!(start.elapsed() < Duration::from_secs(60), "the save was not noticed");
        std::thread::sleep(Duration::from_millis(10));
        app.seconds(0.0);
    }
}

fn speed(world: &World) -> f64 {
    world.resource::<Battle>().catalog()[WeaponId::of("needle")].def.speed
}

fn mistake(world: &World) -> &str {
    world.resource::<LiveEdit>().mistake().unwrap_or_default()
}

/// As an editor does that never writes over a file.
fn save_by_rename(file: &Path, text: &str) {
    std::fs::write(file.with_extension("tmp"), text).unwrap();
    std::fs::rename(file.with_extension("tmp"), file).unwrap();
}

#[test]
fn a_scenario_starts_again_at_each_good_save_and_a_mistake_is_shown_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let [main, pack] = ["main.toml", "types.toml"].map(|name| folder.path().join(name));
    std::fs::write(&main, format!("format = 1\npacks = ['types.toml']\n{PAIR}")).unwrap();
    std::fs::write(&pack, TYPES).unwrap();
    let mut app = headless(no_ships());
    app.insert_resource(LiveEdit::scenario(&main, default())).ticks(30);
    assert_eq!((app.count::<Ship>(), app.battle().ticks()), (2, 30));

    std::fs::write(&pack, TYPES.replace("speed = 400", "sped = 500")).unwrap();
    until(&mut app, |world| mistake(world).contains("types.toml:3"));
    assert_eq!((speed(app.world()), app.battle().ticks(), app.count::<MistakePanel>()), (400.0, 30, 1));
    for new in [500.0, 600.0] {
        save_by_rename(&pack, &TYPES.replace("400", &new.to_string()));
        until(&mut app, |world| speed(world) == new);
        assert_eq!((app.battle().ticks(), app.count::<MistakePanel>()), (0, 0));
    }

    // Reading the files, or saving another, restarts nothing.
    app.ticks(5);
    std::fs::copy(&pack, folder.path().join("notes.toml")).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    app.seconds(0.0);
    assert_eq!(app.battle().ticks(), 5);
}

#[test]
fn a_model_is_followed_from_before_its_folder_exists() {
    let folder = tempfile::tempdir().unwrap();
    let (pack, model) = (folder.path().join("pack.toml"), folder.path().join("art/ship.glb"));
    std::fs::write(&pack, format!("{TYPES}ships.hauler.model.file = 'art/ship.glb'")).unwrap();
    let mut app = headless(no_ships());
    app.insert_resource(LiveEdit::pack(&pack));
    assert!(mistake(app.world()).contains("ship.glb"));
    let size = |world: &World| Some(world.resource::<Battle>().catalog().ship(ShipTypeId::of("hauler"))?.bounds.size());
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for name in ["craft_cargoA.glb", "meteor_detailed.glb"] {
        let before = size(app.world());
        std::fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../enfilade-content/tests/models").join(name),
            &model,
        )
        .unwrap();
        until(&mut app, |world| size(world) != before);
    }
}

#[test]
fn a_pack_changes_the_battle_under_way_and_keeps_its_entities_and_the_hosts_types() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pack.toml");
    std::fs::write(&pack, TYPES).unwrap();
    let mut app = headless(battle(PAIR));
    let own = app.battle().add_ship("own", ShipDef::default()).unwrap();
    app.insert_resource(LiveEdit::pack(&pack)).ticks(30);
    let runner = app.entity("runner");
    for new in [500.0, 600.0] {
        save_by_rename(&pack, &TYPES.replace("400", &new.to_string()));
        until(&mut app, |world| speed(world) == new);
    }
    assert_eq!((app.battle().ticks(), app.entity("runner")), (30, runner));
    assert!(app.battle().catalog().ship(own).is_some());

    save_by_rename(&pack, &TYPES.replace("guns = [", "guns = [{ weapon = 'needle' }, "));
    until(&mut app, |world| mistake(world).contains("only a new battle can use it"));
    assert_eq!(speed(app.world()), 600.0);
}

#[test]
fn footage_gives_entities_and_events_with_no_battle() {
    let (mut source, mut frame) = (battle(PAIR), Frame::default());
    let events = source.tick().to_vec();
    source.write_frame(&mut frame, 1.0);
    let mut app = headless(no_ships());
    let mut footage = Footage::new(Content::parse(TYPES, "test.toml").unwrap());
    (footage.frame, footage.events) = (frame, events.clone());
    app.world_mut().remove_resource::<Battle>();
    app.insert_resource(footage).seconds(1.0);
    app.seconds(1.0);
    let runner = app.world().resource::<ShipEntities>().get(source.named("runner").unwrap()).unwrap();
    assert!(app.world().get::<Transform>(runner).unwrap().translation.abs_diff_eq(Vec3::X, 1e-5));
    assert_eq!((events.len(), &app.world().resource::<Heard>().0), (2, &events));
}
