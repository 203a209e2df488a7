//! A stored state that is damaged, or that no longer suits its catalog, is refused or else runs.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};

use crate::storm::armoury;
use crate::support::*;

/// Notes the last place at which each field holds a whole number or a list.
fn find_fields(value: &Value, field: &str, place: &str, found: &mut BTreeMap<String, String>) {
    if value.is_u64() || value.is_array() {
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
    let mut arena = armoury(Rules::standard());
    let (old, blue): (Vec<_>, _) = (arena.world.ships().collect(), arena.world.team("blue").unwrap());
    for (ship, x) in old.iter().zip([0.0, 100.0, 200.0, 900.0]) {
        arena.teleport(ship.id, DVec3::X * x);
        arena.command(ship.id, Command::Controls(Controls { nova: true, fire: true, ..Controls::default() }));
        arena.command(ship.id, Command::Launch);
    }
    arena.world.spawn(Spawn::new(old[0].kind, blue, ahead(300.0)).facing(DVec3::Z)).unwrap();
    arena.run(0.6);
    assert!(arena.world.shot_count() > 0 && arena.world.missile_count() > 0);

    let (sound, mut fields) = (serde_json::to_value(arena.world.state()).unwrap(), BTreeMap::new());
    find_fields(&sound, "", "", &mut fields);
    let (mut refused, mut panics) = (0, Vec::new());
    for place in fields.values() {
        for bad in [json!(0), json!(u16::MAX), json!(u64::MAX), json!([])] {
            let mut damaged = sound.clone();
            *damaged.pointer_mut(place).unwrap() = bad.clone();
            let Ok(state) = serde_json::from_value(damaged) else { continue };
            let run = |mut world: World| {
                (0..3).for_each(|_| _ = world.tick());
                world.write_frame(&mut Frame::default(), 1.0);
                world.outcome();
            };
            match catch_unwind(AssertUnwindSafe(|| World::from_state(arena.world.catalog().clone(), state).map(run))) {
                Ok(result) => refused += usize::from(result.is_err()),
                Err(_) => panics.push(format!("{place} = {bad}")),
            }
        }
    }
    assert_eq!(panics, [""; 0]);
    assert!(refused > 20, "only {refused} were refused");
}

#[test]
fn a_state_in_which_two_ships_carry_each_other_is_refused() {
    let mut arena = Arena::new(Rules::standard());
    let [carrier, fighter] = [0.0, 50.0].map(|x| arena.still("red", dummy(5.0), DVec3::X * x));
    arena.command(fighter, Command::Dock(Some(carrier)));
    let mut state = serde_json::to_value(arena.world.state()).unwrap();
    state["ships"]["bodies"][0]["dock"] = json!([fighter, Pose::IDENTITY]);
    let loaded = World::from_state(arena.world.catalog().clone(), serde_json::from_value(state).unwrap());
    assert_eq!(loaded.unwrap_err(), Error::Refused("the state is damaged"));
}

#[test]
fn a_missile_in_flight_is_refused_by_a_catalog_in_which_it_has_become_a_beam() {
    let mut arena = Arena::with(Rules::standard(), missile());
    let ship = arena.shooter(bomber());
    arena.command(ship, Command::Launch);
    arena.run(0.1);
    let mut catalog = Catalog::new();
    catalog.add_weapon("missile", beam()).unwrap();
    catalog.add_ship("type 0", bomber()).unwrap();
    let error = World::from_state(catalog, arena.world.state().clone()).unwrap_err();
    assert!(error.to_string().contains("another kind of weapon"), "{error}");
}
