//! A world as bytes.

use enfilade::{Catalog, HeightMap, Rules, ShipDef, Spawn, Systems, TerrainDef, UnitKind, WeaponDef, World};

use crate::battle::{battle, catalog, run};
use crate::repeatability::assert_run_alike;

fn mid_battle() -> World {
    let mut world = battle(Rules::standard(), 3, 7);
    while world.missile_count() == 0 {
        world.tick();
    }
    world
}

fn refusal(catalog: Catalog, save: &[u8]) -> String {
    World::load(catalog, save).unwrap_err().to_string()
}

/// The test battle's types, changed.
fn edited(weapon: impl Fn(WeaponDef) -> WeaponDef, ship: impl Fn(&str, ShipDef) -> Option<ShipDef>) -> Catalog {
    let (old, mut new) = (catalog(), Catalog::new());
    old.weapons().for_each(|it| _ = new.add_weapon(&it.key, weapon(it.def.clone())).unwrap());
    for kind in old.ships() {
        ship(&kind.key, kind.def.clone()).map(|def| new.add_ship(&kind.key, def).unwrap());
    }
    new
}

#[test]
fn a_player_who_joins_late_from_a_save_stays_in_step() {
    let mut world = mid_battle();
    let mut joined = World::load(catalog(), &world.save()).unwrap();
    assert_eq!(joined.save(), world.save());
    assert!(assert_run_alike(&mut world, &mut joined, 600) > 0);
}

#[test]
fn a_save_loads_after_its_figures_change_and_fights_by_the_new_ones() {
    let world = mid_battle();
    let catalog = edited(
        |def| WeaponDef { damage: 0.0, fire_rate: def.fire_rate * 2.0, ..def },
        |_, def| Some(ShipDef { shield: def.shield / 2.0, max_speed: def.max_speed * 2.0, ..def }),
    );
    let mut loaded = World::load(catalog, &world.save()).unwrap();
    assert_eq!(loaded.hash(), world.hash());
    let hits = (0..300).flat_map(|_| loaded.tick().to_vec()).filter_map(|event| match event.kind {
        enfilade::EventKind::Hit { contact, .. } => contact.weapon.map(|_| true),
        enfilade::EventKind::Glanced { .. } => Some(false),
        _ => None,
    });
    let hits: Vec<_> = hits.collect();
    assert!(hits.len() > 10 && !hits.contains(&true), "weapons with no damage do none");
}

#[test]
fn a_loaded_building_stands_on_ground_that_has_risen_unless_its_host_places_it() {
    let land = |height| {
        let (mut catalog, map) = (Catalog::new(), HeightMap { columns: 2, samples: vec![u16::MAX; 4] });
        catalog.set_terrain(TerrainDef { height, map: Some(map), ..TerrainDef::default() }).unwrap();
        catalog.add_ship("post", ShipDef { unit: Some(UnitKind::Building), ..ShipDef::default() }).unwrap();
        catalog
    };
    let mut world = World::new(land(10.0), Rules::standard(), 1).unwrap();
    let spawn = Spawn::new(enfilade::ShipTypeId::of("post"), world.team("red").unwrap(), [0.0, 500.0, 0.0]);
    let hosts = Spawn { systems: Systems { flight: false, ..Systems::default() }, ..spawn };
    let posts = [spawn, hosts].map(|spawn| world.spawn(spawn).unwrap());
    run(&mut world, 10);
    assert_eq!(World::load(land(10.0), &world.save()).unwrap().hash(), world.hash());

    let mut loaded = World::load(land(30.0), &world.save()).unwrap();
    run(&mut loaded, 1);
    let [before, after] = [&world, &loaded].map(|world| posts.map(|post| world.ship(post).unwrap().pose.position.y));
    assert_eq!(((after[0] - before[0]).round(), before[1], after[1]), (20.0, 500.0, 500.0));
}

#[test]
fn a_save_names_the_types_that_a_catalog_lacks() {
    let catalog = edited(|def| def, |key, def| (key != "cruiser").then_some(def));
    assert_eq!(
        refusal(catalog, &mid_battle().save()),
        "the save cannot be loaded: the catalog lacks the ship type \"cruiser\""
    );
}

#[test]
fn a_save_from_a_later_release_says_so() {
    let later = serde_json::json!({ "enfilade_save": 99, "written_by": "9.0.0", "something_new": [1] });
    let refusal = refusal(catalog(), &rmp_serde::to_vec_named(&later).unwrap());
    assert!(refusal.contains("it has format 99, from Enfilade 9.0.0"), "{refusal}");
}

#[test]
fn a_save_that_is_cut_short_or_has_a_byte_changed_is_refused() {
    let save = mid_battle().save();
    for text in [&b""[..], b"format = 1\n", &[0xDD; 64]] {
        assert!(refusal(catalog(), text).contains("not a saved world"));
    }
    for at in (0..200).chain((200..save.len()).step_by(997)) {
        refusal(catalog(), &save[..at]);
    }
    for at in (400..save.len()).step_by(997) {
        let mut changed = save.clone();
        changed[at] ^= 1;
        assert!(refusal(catalog(), &changed).contains("damaged"));
    }
}

#[test]
fn a_state_that_holds_a_nan_is_refused() {
    let mut world = battle(Rules::standard(), 1, 1);
    run(&mut world, 1);
    let (sound, marked) = (rmp_serde::to_vec(world.state()).unwrap(), 60.0_f64.to_be_bytes());
    let shield = sound.windows(8).position(|bytes| bytes == marked).unwrap();
    let load = |figure: f64| {
        let bytes = [&sound[..shield], &figure.to_be_bytes(), &sound[shield + 8..]].concat();
        World::from_state(catalog(), rmp_serde::from_slice(&bytes).unwrap())
            .map(drop)
            .map_err(|error| error.to_string())
    };
    assert_eq!((load(30.0), load(f64::NAN)), (Ok(()), Err("the state is damaged".to_owned())));
}
