//! Countermeasures, and the missiles that they draw off.

use crate::support::*;

/// A ship with missiles homing on it from astern.
fn hunted(arena: &mut Arena, at: DVec3, missiles: u32, adjust: impl Fn(Spawn) -> Spawn) -> ShipId {
    let ship = arena.put("blue", dummy(5.0), at, adjust);
    for index in 0..missiles {
        let hunter = arena.still("red", bomber(), at + DVec3::new(f64::from(index) * 20.0, -100.0, 500.0));
        arena.aim_at(hunter, ship);
        arena.command(hunter, Command::Launch);
    }
    ship
}

fn decoyed(arena: &Arena) -> usize {
    arena.missile_ends().iter().filter(|end| end.2 == MissileEnd::Decoyed).count()
}

#[test]
fn a_countermeasure_falls_down_and_back_with_its_ships_velocity_for_ten_seconds() {
    let mut arena = Arena::new(Rules::original());
    let ship = arena.moving_enemy(dummy(5.0), DVec3::ZERO, ahead(80.0));
    arena.command(ship, Command::DropCountermeasure);
    arena.run(1.0);
    let before = arena.frame().countermeasures[0].position;
    arena.run(1.0);
    assert_near!((arena.frame().countermeasures[0].position - before).distance(DVec3::new(0.0, -5.0, -75.0)), 0);
    assert_near!(arena.run_until(|arena| arena.frame().countermeasures.is_empty()), 8, 0.05);
    assert_eq!(arena.ship(ship).countermeasures, 28);
}

#[test]
fn one_countermeasure_draws_off_one_missile_and_both_end_when_they_meet() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, WeaponDef { decoy_chance: 1.0, ..missile() });
        let ship = hunted(&mut arena, DVec3::ZERO, 3, |spawn| spawn);
        arena.run(1.0);
        arena.command(ship, Command::DropCountermeasure);
        arena.run(8.0);
        assert_eq!((decoyed(&arena), arena.hits(ship).len(), arena.frame().countermeasures.len()), (1, 2, 0));
    }
}

#[test]
fn the_decoy_chance_is_thirty_points_better_for_a_player_and_fifty_for_an_ace() {
    for (player, skill, share) in [(false, Skill::Regular, 0.2), (true, Skill::Regular, 0.5), (false, Skill::Ace, 0.7)]
    {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { decoy_chance: 0.2, ..missile() });
        let hunt = |index| {
            hunted(&mut arena, DVec3::X * f64::from(index) * 500.0, 1, |spawn| Spawn { player, skill, ..spawn })
        };
        let ships: Vec<_> = (0..300).map(hunt).collect();
        arena.run(1.0);
        ships.into_iter().for_each(|ship| arena.command(ship, Command::DropCountermeasure));
        arena.run(6.0);
        assert_near!(decoyed(&arena) as f64 / 300.0, share, 0.09);
    }
}

#[test]
fn a_missile_goes_back_to_its_target_when_the_countermeasure_expires_first() {
    let mut arena =
        Arena::with(Rules::original(), WeaponDef { decoy_chance: 1.0, speed: 20.0, lifetime: 60.0, ..missile() });
    let ship = hunted(&mut arena, DVec3::ZERO, 1, |spawn| spawn);
    arena.run(1.0);
    arena.command(ship, Command::DropCountermeasure);
    arena.run(1.0);
    assert!(!arena.ship(ship).missile_warning);
    arena.run(30.0);
    assert_eq!(arena.damage(ship), 100.0);
}

#[test]
fn a_ship_drops_only_those_that_it_has_and_a_pilot_drops_them_while_a_missile_homes() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { decoy_chance: 0.0, speed: 20.0, ..missile() });
    let sparing = arena.still("blue", ShipDef { countermeasures: 1, ..dummy(5.0) }, DVec3::Y * 9000.0);
    for _ in 0..3 {
        let _ = arena.world.command(sparing, Command::DropCountermeasure);
        arena.run(0.5);
    }
    assert_eq!(arena.frame().countermeasures.len(), 1);
    let pilot = hunted(&mut arena, DVec3::ZERO, 1, |spawn| spawn.ordered(Order::Fight(None)));
    arena.run(13.0);
    // A regular pilot waits from 3 to 6 s between them.
    assert!((24..=27).contains(&arena.ship(pilot).countermeasures));
}
