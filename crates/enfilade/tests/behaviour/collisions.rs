//! Ships that run into each other.

use crate::support::*;

fn weighing(mass: f64) -> ShipDef {
    ShipDef { mass: Some(mass), ..dummy(5.0) }
}

/// One ship runs at 100 m/s into the stern of another.
fn ram(rules: Rules, rammer: ShipDef, rammed: ShipDef) -> (Arena, [ShipId; 2]) {
    let mut arena = Arena::new(rules);
    let ships = [arena.moving_enemy(rammer, DVec3::ZERO, ahead(100.0)), arena.still("red", rammed, ahead(51.0))];
    arena.run(1.0);
    (arena, ships)
}

#[test]
fn a_bounce_is_elastic_and_each_takes_a_tenth_of_the_impulse_over_the_lighter_mass() {
    for rules in both_rules() {
        let (arena, [light, heavy]) = ram(rules, weighing(10.0), ShipDef { shield: 20.0, ..weighing(30.0) });
        assert_near!(arena.ship(light).velocity.z, 50);
        assert_near!(arena.ship(heavy).velocity.z, -50);
        // The rule counts in centimetres a step, of which 100 m/s is 400; so the impulse is 600 times the lighter mass.
        assert_near!(arena.ship(light).armour.fore, THICK - 60.0);
        assert_near!(arena.ship(heavy).armour.aft, THICK - 40.0);
        assert_eq!(arena.count(|kind| matches!(kind, EventKind::Collided { .. })), 1);
    }
}

#[test]
fn a_fighter_bounces_off_a_capital_ships_parts_and_does_them_no_harm() {
    for rules in both_rules() {
        let (arena, [fighter, big]) = ram(rules, weighing(10.0), ShipDef { mass: Some(1e6), ..capital([]) });
        assert_near!(arena.ship(fighter).velocity.z, 100, 0.1);
        assert!(arena.damage(fighter) > 0.0);
        assert_eq!(arena.part(big, 0).armour, 2000.0);
    }
}

#[test]
fn a_fighter_flies_through_the_gap_between_a_capital_ships_parts() {
    let posts = [-20.0, 20.0].map(|x| component(PartClass::Hull, [x, 0.0, 0.0], 100.0));
    let (arena, [fighter, _]) = ram(Rules::standard(), weighing(10.0), built_of(posts));
    assert_eq!(arena.ship(fighter).velocity, ahead(100.0));
}

#[test]
fn two_ships_with_components_pass_through_each_other() {
    let (arena, [rammer, _]) = ram(Rules::original(), capital([]), capital([]));
    assert_eq!(arena.ship(rammer).velocity, ahead(100.0));
}

#[test]
fn ships_that_start_in_one_place_are_parted() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let ships = [arena.shooter(dummy(5.0)), arena.shooter(dummy(5.0))];
        arena.step();
        let [a, b] = ships.map(|ship| arena.ship(ship).pose.position);
        assert_near!(a.distance(b), 11);
    }
}

#[test]
fn a_heap_of_ships_at_one_point_comes_apart() {
    let mut arena = Arena::new(Rules::standard());
    let first = arena.shooter(ShipDef { armour: THICK, ..dummy(5.0) });
    let (kind, team) = (arena.ship(first).kind, arena.ship(first).team);
    (1..300).for_each(|_| _ = arena.world.spawn(Spawn::new(kind, team, DVec3::ZERO).ordered(Order::Drift)).unwrap());
    arena.run(10.0);
    let places: Vec<_> = arena.world.ships().map(|ship| ship.pose.position).collect();
    let nearest =
        |index: usize| places[..index].iter().map(|other| other.distance(places[index])).fold(f64::MAX, f64::min);
    assert_eq!(places.len(), 300);
    assert!((1..300).all(|index| nearest(index) > 9.99));
}
