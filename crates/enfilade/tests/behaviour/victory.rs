//! When a battle is decided, and for whom.

use crate::support::*;

/// A ship for each team, in this order.
fn field<const N: usize>(teams: [&str; N]) -> (Arena, [ShipId; N]) {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ships = std::array::from_fn(|index| arena.still(teams[index], gunship(), DVec3::X * index as f64 * 100.0));
    (arena, ships)
}

#[test]
fn the_first_surviving_ally_to_spawn_wins_and_neutrals_do_not_count() {
    let (mut arena, [_, gold, red, blue]) = field(["neutral", "gold", "red", "blue"]);
    let [gold, red] = [gold, red].map(|ship| arena.ship(ship).team);
    arena.world.set_relation(red, gold, Relation::Ally).unwrap();
    arena.step();
    assert_eq!(arena.world.outcome(), None);
    arena.command(blue, Command::Destroy);
    arena.step();
    assert_eq!(arena.world.outcome(), Some(Outcome { winner: Some(gold) }));
}

#[test]
fn a_battle_with_no_hostile_teams_is_never_decided() {
    let (mut arena, _) = field(["red", "red", "neutral"]);
    arena.run(1.0);
    assert_eq!(arena.world.outcome(), None);
}

#[test]
fn the_end_waits_for_the_script() {
    let (mut arena, [red, blue]) = field(["red", "blue"]);
    arena.world.schedule(3.0, red, Command::Destroy).unwrap();
    arena.command(blue, Command::Destroy);
    assert_near!(arena.run_until(|arena| arena.world.outcome().is_some()), 3, 0.04);
    assert_eq!(arena.world.outcome(), Some(Outcome { winner: None }));
}

#[test]
fn the_end_waits_for_the_shots_of_the_dead_and_not_for_those_of_the_living() {
    let (mut arena, [red, blue]) = field(["red", "blue"]);
    arena.command(red, Command::Fire(60.0));
    arena.fire(blue, 0.1);
    arena.command(blue, Command::Destroy);
    assert_near!(arena.run_until(|arena| arena.world.outcome().is_some()), 1.9, 0.04);
}

#[test]
fn the_friendly_side_is_the_first_players_or_else_the_first_spawns() {
    let (mut arena, ships) = field(["blue", "red", "neutral"]);
    let sides = |arena: &Arena| ships.map(|ship| arena.world.side(arena.ship(ship).team));
    assert_eq!(sides(&arena), [Side::Friendly, Side::Hostile, Side::Neutral]);
    arena.put("red", dummy(5.0), ahead(900.0), |spawn| Spawn { player: true, ..spawn });
    assert_eq!(sides(&arena), [Side::Hostile, Side::Friendly, Side::Neutral]);
}
