//! A stored state that is damaged, or that no longer suits its catalog, is refused.

use serde_json::json;

use crate::support::*;

#[test]
fn a_state_in_which_two_ships_carry_each_other_is_refused() {
    let mut arena = Arena::new(Rules::standard());
    let [carrier, fighter] = [0.0, 50.0].map(|x| arena.still("red", dummy(5.0), DVec3::X * x));
    arena.command(fighter, Command::Dock(Some(carrier)));
    let mut state = serde_json::to_value(arena.world.state()).unwrap();
    state["battle"]["ships"][0]["body"]["dock"] = json!([fighter, Pose::IDENTITY]);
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
