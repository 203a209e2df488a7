//! Armour kinds, blasts, healing and limpets, by every delivery.

use crate::support::*;

fn of_kind(kind: &str) -> ShipDef {
    ShipDef { armour_kind: Some(kind.to_owned()), ..dummy(5.0) }
}

/// What one hit of a weapon takes from a ship of 500 armour in 1,000.
fn loss(def: &WeaponDef, target: ShipDef) -> f64 {
    let mut arena = Arena::with(Rules::standard(), def.clone());
    let (ship, target) = (arena.shooter(gunship()), arena.enemy(ShipDef { armour: 1000.0, ..target }, ahead(50.0)));
    arena.commands(target, [Command::Armour(Quadrants::all(500.0))]);
    arena.command(ship, Command::Fire(0.01));
    arena.run(1.0);
    500.0 - arena.ship(target).armour.aft
}

#[test]
fn damage_is_scaled_by_armour_kind_truncated_and_then_limited() {
    let factors = [("wood", 0.29), ("light", 0.125), ("concrete", 0.0), ("paper", 9.0), ("living", -0.5)];
    let versus = factors.map(|(kind, factor)| (kind.to_owned(), factor)).into();
    let plain = WeaponDef { damage: 100.0, versus, ..gun() };
    let limited = WeaponDef { whole_damage: true, min_damage: Some(1.0), max_damage: Some(400.0), ..plain.clone() };
    let sustained =
        WeaponDef { kind: WeaponKind::Beam, speed: 0.0, lifetime: 0.0, range: 99.0, sustain: 0.2, ..limited.clone() };
    for (kind, in_limits) in [("wood", 29.0), ("light", 12.0), ("concrete", 1.0), ("paper", 400.0), ("other", 100.0)] {
        assert_near!(loss(&limited, of_kind(kind)), in_limits);
        assert_near!(loss(&sustained, of_kind(kind)), in_limits);
    }
    for (kind, scaled) in [("light", 12.5), ("concrete", 0.0), ("living", -50.0)] {
        assert_near!(loss(&plain, of_kind(kind)), scaled);
    }
    assert_near!(loss(&limited, of_kind("living")), -50.0);
    assert_near!(loss(&plain, dummy(5.0)), 100.0);
    assert_near!(loss(&plain, ShipDef { shield: 60.0, ..of_kind("light") }), 40.0 * 0.125);
}

#[test]
fn negative_damage_heals_whatever_the_armour_kind() {
    let healer = WeaponDef { damage: -30.0, versus: [("wood".to_owned(), 0.1)].into(), min_damage: Some(1.0), ..gun() };
    assert_near!(loss(&healer, of_kind("wood")), -30.0);
    assert_near!(loss(&WeaponDef { damage: -800.0, ..healer }, dummy(5.0)), -500.0);
}

#[test]
fn a_blast_from_a_shot_or_a_beam_falls_to_nothing_at_its_edge() {
    for carrier in [gun(), beam()] {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { damage: 100.0, blast_radius: 40.0, ..carrier });
        let ship = arena.shooter(gunship());
        let ships = [[0.0, 0.0, -105.0], [15.0, 0.0, -100.0], [0.0, 35.0, -100.0], [-46.0, 0.0, -100.0]];
        let ships = ships.map(|at| arena.enemy(dummy(5.0), at));
        arena.command(ship, Command::Fire(0.01));
        arena.run(1.0);
        for (ship, expected) in ships.into_iter().zip([100.0, 75.0, 25.0, 0.0]) {
            assert_near!(arena.damage(ship), expected, 1e-2);
        }
    }
}

#[test]
fn a_mending_blast_reaches_only_allies() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { damage: -100.0, blast_radius: 40.0, ..beam() });
    let ship = arena.shooter(gunship());
    let ships = [("red", 0.0, 105.0), ("red", 15.0, 100.0), ("blue", -15.0, 100.0)];
    let ships = ships.map(|(team, x, distance)| arena.still(team, dummy(5.0), [x, 0.0, -distance]));
    ships.into_iter().for_each(|ship| arena.command(ship, Command::Armour(Quadrants::all(10.0))));
    arena.fire(ship, 0.5);
    assert_eq!(ships.map(|ship| arena.ship(ship).armour.fore.round()), [110.0, 85.0, 10.0]);
}

#[test]
fn a_beam_pierces_ships_but_not_rocks() {
    for (pierce, expected) in [(1, [200.0, 200.0, 0.0, 0.0]), (9, [200.0, 200.0, 200.0, 0.0])] {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { pierce, ..beam() });
        let ship = arena.shooter(gunship());
        let row = [100.0, 200.0, 300.0, 500.0].map(|distance| arena.enemy(dummy(5.0), ahead(distance)));
        arena.enemy(rock(5.0), ahead(400.0));
        arena.fire(ship, 0.5);
        assert_eq!(row.map(|ship| arena.damage(ship)), expected);
    }
}

fn limpet() -> WeaponDef {
    WeaponDef { damage: 0.0, limpet: Some(LimpetDef { slow: 0.35, ..LimpetDef::default() }), ..beam() }
}

/// Its top speed, and then how far it turns in a second.
fn handling(arena: &mut Arena, ship: ShipId) -> (f64, f64) {
    arena.command(ship, Command::ReplaceOrders(Order::Manual));
    arena.command(ship, Command::Controls(Controls { throttle: 1.0, ..Controls::default() }));
    arena.run(8.0);
    let before = arena.ship(ship);
    arena.command(ship, Command::Controls(Controls { throttle: 1.0, yaw: 1.0, ..Controls::default() }));
    arena.run(1.0);
    (before.velocity.length(), degrees_between(before.pose.forward(), arena.ship(ship).pose.forward()))
}

#[test]
fn a_limpet_marks_and_slows_its_target_and_removes_its_firer_until_a_repair() {
    let mut arena = Arena::with(Rules::standard(), limpet());
    let (first, target) =
        (arena.shooter(gunship()), arena.enemy(ShipDef { max_speed: 100.0, ..dummy(5.0) }, ahead(50.0)));
    let second = arena.still("red", gunship(), DVec3::Z * 20.0);
    arena.fire(first, 0.1);
    arena.fire(second, 0.1);
    assert!(arena.world.ship(first).is_err() && arena.is_alive(second), "a side marks a ship only once");
    assert_eq!(arena.count(|kind| matches!(kind, EventKind::Marked { .. })), 1);
    assert_eq!(arena.count(|kind| matches!(kind, EventKind::Destroyed { .. })), 0);
    assert_eq!(arena.world.limpets(target).unwrap(), [arena.ship(second).team]);
    let (slow, turn) = handling(&mut arena, target);
    arena.command(target, Command::Repair(0.0));
    assert_eq!(arena.ship(target).limpet, None);
    let (full, free_turn) = handling(&mut arena, target);
    assert_near!(slow, 65.0, 0.01);
    assert_near!(full, 100.0, 0.01);
    assert_near!(turn, free_turn, 0.01);
}

#[test]
fn a_healing_turret_clears_an_ally_of_limpets_even_without_friendly_fire() {
    let mut arena =
        Arena::with(Rules { friendly_fire: false, ..Rules::standard() }, WeaponDef { damage: -10.0, ..beam() });
    arena.weapon("limpet", limpet());
    let (drone, target) = (arena.shooter(armed(&[("limpet", 0.0)])), arena.enemy(dummy(5.0), ahead(50.0)));
    arena.fire(drone, 0.1);
    assert_eq!(arena.ship(target).limpet, Some(0.35));
    arena.enemy(fort(turret()), [0.0, -20.0, -150.0]);
    arena.run(6.0);
    assert_eq!((arena.ship(target).limpet, arena.fired()), (None, 2), "it stops once there is nothing to mend");
}

#[test]
fn a_repair_turret_mends_only_the_components_that_need_it() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { damage: 0.0, repair: 20.0, ..beam() });
    let parts =
        [-30.0, 30.0].map(|x| PartDef { name: format!("{x}"), ..component(PartClass::Engine, [x, 0.0, 0.0], 100.0) });
    let ally = arena.still("red", capital(parts), [0.0, 20.0, -200.0]);
    arena.shooter(fort(turret()));
    arena.command(ally, Command::ComponentArmour { part: 2, armour: 50.0 });
    arena.run(8.0);
    assert_eq!((arena.part(ally, 2).armour, arena.fired()), (100.0, 3));
}

#[test]
fn a_pilot_with_both_kinds_of_gun_never_mends_the_enemy() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let mender = arena.weapon("mender", WeaponDef { damage: -1.0, ..gun() });
    let def = ShipDef { max_speed: 50.0, ..armed(&[("gun", 0.0), ("mender", 1.0)]) };
    arena.put("red", def, DVec3::ZERO, |spawn| spawn.ordered(Order::Fight(None)));
    arena.enemy(dummy(10.0), ahead(400.0));
    arena.run(5.0);
    assert!(arena.fired() > 5 && arena.firings().iter().all(|firing| firing.weapon != mender));
}

#[test]
fn a_tender_goes_to_a_damaged_ally_with_repairs_on_any_mount() {
    let ray = WeaponDef { damage: -20.0, range: 200.0, falloff_start: None, ..beam() };
    for def in [gunship(), ShipDef { radius: Some(1.0), ..fort(turret()) }, bomber()] {
        let mut arena = Arena::with(Rules::standard(), ray.clone());
        arena.weapon("missile", WeaponDef { damage: -60.0, ..missile() });
        arena.put("red", ShipDef { max_speed: 80.0, ..def }, DVec3::ZERO, |spawn| spawn.ordered(Order::Fight(None)));
        let ally = arena.still("red", ShipDef { armour: 100.0, ..dummy(5.0) }, [900.0, 0.0, 0.0]);
        arena.enemy(dummy(5.0), ahead(600.0));
        arena.command(ally, Command::Armour(Quadrants::all(50.0)));
        arena.run_until(|arena| arena.ship(ally).integrity == 1.0);
    }
}

#[test]
fn an_emp_turret_moves_on_from_a_ship_that_it_has_disabled() {
    let status = Some(StatusDef { kind: Status::GunsDisabled, duration: 30.0, player_duration: None });
    let mut arena = Arena::with(Rules::standard(), WeaponDef { damage: 0.0, status, ..beam() });
    arena.shooter(fort(turret()));
    let ships = [-40.0, 0.0, 40.0].map(|yaw| arena.enemy(dummy(5.0), bearing(yaw, 10.0, 200.0)));
    arena.run(15.0);
    assert_eq!(arena.fired(), 3);
    assert!(ships.iter().all(|&ship| arena.ship(ship).guns_disabled > 15.0));
}
