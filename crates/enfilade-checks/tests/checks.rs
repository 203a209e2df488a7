//! What this release must reproduce: the golden hashes and the stored saves.

use std::collections::BTreeMap;
use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};

use enfilade::{EventKind, Frame, World};
use enfilade_checks::{MILESTONES, contents, hashes, saved_moment, saved_scenario};
use enfilade_content::{Options, Scenario, stock_scenarios};
use serde_json::{Value, json};

#[test]
fn golden_hashes_are_reproduced() {
    let (found, golden) = (hashes(MILESTONES, false), include_str!("../golden.txt"));
    let cure = "if battles were meant to change, run `cargo run -p enfilade-checks -- write-golden`";
    found.lines().zip(golden.lines()).for_each(|(found, golden)| assert_eq!(found, golden, "{cure}"));
    assert_eq!(found.lines().count(), golden.lines().count(), "{cure}");
}

fn stored_saves() -> Vec<Vec<u8>> {
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/saves")).unwrap().map(|file| file.unwrap().path());
    let saves = files.filter(|path| path.extension().is_some_and(|extension| extension == "save"));
    let saves: Vec<_> = saves.map(|path| std::fs::read(path).unwrap()).collect();
    assert!(!saves.is_empty());
    saves
}

#[test]
fn saved_fixtures_load_mid_battle_and_run_on_even_with_other_figures() {
    let sets = ["weapons.old_gun.damage=9", "weapons.old_missile.speed=150", "ships.old_fighter.shield=20"];
    let edited = Options { sets: sets.map(|set| set.parse().unwrap()).into(), ..Options::default() };
    for (save, options) in stored_saves().iter().flat_map(|save| [(save, Options::default()), (save, edited.clone())]) {
        let mut battle = saved_scenario(&options).start();
        battle.world = World::load(battle.world.catalog().clone(), save).unwrap();
        let (travellers, world) = (["jumper", "warper"].map(|name| battle.ship(name).unwrap()), &mut battle.world);
        assert_eq!((world.time(), world.ships().count()), (6.0, 10));
        assert!(world.shot_count() > 10 && world.missile_count() > 0);

        let log: Vec<_> = (0..20 * 60).flat_map(|_| world.tick().to_vec()).map(|event| event.kind).collect();
        assert!(log.iter().any(|event| matches!(event, EventKind::Hit { .. })));
        assert!(
            log.iter()
                .any(|event| matches!(event, EventKind::OrderEnded { order, .. } if order.name() == "gate_close"))
        );
        for traveller in travellers {
            assert!(log.iter().any(|event| matches!(*event, EventKind::JumpedIn { ship, .. } if ship == traveller)));
        }
    }
}

/// Each line of `contents.txt` is what 0.1.0 found in the save that it had written.
#[test]
fn saves_that_the_first_release_wrote_in_mid_battle_load_whole_and_fight_on() {
    let lines: Vec<_> = include_str!("../saves/0.1.0/contents.txt").lines().collect();
    assert_eq!(lines.len(), 18);
    for (file, expected) in lines.iter().map(|line| line.split_once(' ').unwrap()) {
        let packed = std::fs::read(format!("{}/saves/0.1.0/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let (name, _) = file.split_once('.').unwrap();
        let catalog = Scenario::load(name, &Options::default()).unwrap().content.catalog;
        let mut save = Vec::new();
        flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut save).unwrap();
        let mut world = World::load(catalog, &save).unwrap();
        assert_eq!(contents(&world), expected, "{file}");
        assert!((0..3000).any(|_| !world.tick().is_empty()), "nothing more happens in {file}");
    }
}

/// The stock scenarios of an ordinary size, under both sets of rules.
fn stock_battles() -> impl Iterator<Item = (&'static str, World)> {
    let names = stock_scenarios().into_iter().map(|stock| stock.name).filter(|&name| name != "armada");
    names
        .flat_map(|name| [false, true].map(|original| (name, Options { original, ..Options::default() })))
        .map(|(name, options)| (name, Scenario::load(name, &options).unwrap().start().world))
}

#[test]
fn every_stock_battle_runs_on_alike_from_a_save_and_after_a_rollback() {
    for (name, mut world) in stock_battles() {
        let mut rolled = world.clone();
        for _ in 0..8 {
            (0..240).for_each(|_| _ = world.tick());
            let mut loaded = World::load(world.catalog().clone(), &world.save()).unwrap();
            (0..30).for_each(|_| _ = rolled.tick());
            rolled.clone_from(&world);
            for _ in 0..30 {
                assert_eq!(world.tick(), loaded.tick(), "{name}");
                assert_eq!(world.events(), rolled.tick(), "{name}");
            }
            assert_eq!([loaded.hash(), rolled.hash()], [world.hash(); 2], "{name} at tick {}", world.ticks());
        }
    }
}

/// A world that is made from a state has every ship awake, where the other lets them sleep.
#[test]
fn waking_every_ship_in_every_tick_changes_nothing() {
    for (name, mut world) in stock_battles() {
        while world.time() < 12.0 {
            world.tick();
        }
        for _ in 0..120 {
            let mut woken = World::from_state(world.catalog().clone(), world.state().clone()).unwrap();
            assert_eq!(world.tick(), woken.tick(), "{name}");
            assert_eq!(world.hash(), woken.hash(), "{name} at tick {}", world.ticks());
        }
    }
}

/// Notes the last place at which each field holds a number or a list.
fn find_fields(value: &Value, field: &str, place: &str, found: &mut BTreeMap<String, String>) {
    if value.is_number() || value.is_array() {
        found.insert(field.to_owned(), place.to_owned());
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        find_fields(item, &format!("{field}/"), &format!("{place}/{index}"), found);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        find_fields(item, &format!("{field}.{key}"), &format!("{place}/{key}"), found);
    }
}

#[test]
fn a_state_with_any_one_number_or_list_changed_is_refused_or_runs() {
    let later = stock_battles().map(|(name, mut world)| {
        (0..900).for_each(|_| _ = world.tick());
        (name, world)
    });
    let (mut tried, mut refused, mut panics) = (BTreeMap::new(), 0, Vec::new());
    for (name, world) in [("save", saved_moment())].into_iter().chain(later) {
        let (mut state, mut fields) = (serde_json::to_value(world.state()).unwrap(), BTreeMap::new());
        find_fields(&state, "", "", &mut fields);
        for (_, place) in fields.into_iter().filter(|(field, _)| tried.insert(field.clone(), ()).is_none()) {
            let sound = state.pointer(&place).unwrap().clone();
            let bad_values = match sound {
                Value::Array(_) => vec![json!([])],
                _ if sound.is_f64() => vec![json!(0), json!(-1e300), json!(1e300)],
                _ => vec![json!(0), json!(127), json!(u16::MAX), json!(u32::MAX), json!(u64::MAX)],
            };
            for bad in bad_values {
                *state.pointer_mut(&place).unwrap() = bad.clone();
                let Ok(damaged) = serde::Deserialize::deserialize(&state) else { continue };
                let run = |mut world: World| {
                    (0..4).for_each(|_| _ = world.tick());
                    world.write_frame(&mut Frame::default(), 1.0);
                    world.outcome();
                };
                match catch_unwind(AssertUnwindSafe(|| World::from_state(world.catalog().clone(), damaged).map(run))) {
                    Ok(result) => refused += usize::from(result.is_err()),
                    Err(_) => panics.push(format!("{name}: {place} = {bad}")),
                }
            }
            *state.pointer_mut(&place).unwrap() = sound;
        }
    }
    assert_eq!(panics, [""; 0]);
    assert!(refused > 20, "only {refused} were refused");
}
