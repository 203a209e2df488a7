//! Guns that charge while the trigger is held, and strike everything in line when it is let go.

use crate::support::*;

fn nova() -> WeaponDef {
    let (shield_damage, hull_damage) = (Some(400.0), Some(200.0));
    WeaponDef { kind: WeaponKind::Nova, range: 400.0, shield_damage, hull_damage, ..WeaponDef::default() }
}

fn charge_and_release(arena: &mut Arena, ship: ShipId, seconds: f64) {
    arena.fire(ship, seconds);
    arena.run(0.12);
}

#[test]
fn it_fills_in_three_point_two_seconds_at_even_power_and_by_the_guns_share_otherwise() {
    for rules in TICK_RATES.map(at_rate).into_iter().chain([Rules::original()]) {
        for (power, factor) in [(Power::EVEN, 1.0), (Power::GUNS, 1.484), (Power::SHIELDS, 0.551)] {
            let mut arena = Arena::with(rules.clone(), nova());
            let ship = arena.player(gunship());
            arena.command(ship, Command::Power(power));
            arena.command(ship, Command::Fire(20.0));
            arena.run(2.0);
            assert_near!(arena.ship(ship).nova_charge, factor * 2.0 / 3.2, 1e-3);
            arena.run(8.0);
            assert_eq!((arena.ship(ship).nova_charge, arena.fired()), (1.0, 0));
        }
    }
}

#[test]
fn the_guns_do_not_recharge_while_it_holds_charge_and_its_release_is_free() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, nova());
        let ship =
            arena.shooter(ShipDef { gun_energy: Some(100.0), gun_recharge: Some(10.0), rounds: Some(3), ..gunship() });
        arena.command(ship, Command::Charge(10.0));
        arena.fire(ship, 4.0);
        assert_near!(arena.ship(ship).charge.unwrap(), 10, 0.41);
        arena.run(1.0);
        assert_near!(arena.ship(ship).charge.unwrap(), 20, 0.41);
        assert_eq!((arena.fired(), arena.ship(ship).rounds), (1, Some(3)));
    }
}

#[test]
fn less_than_half_a_charge_is_lost_and_any_more_scales_the_blow() {
    for (seconds, damage) in [(1.56, 0.0), (1.6, 200.0), (2.4, 300.0), (6.0, 400.0)] {
        let mut arena = Arena::with(Rules::original(), nova());
        let (ship, target) = (arena.player(gunship()), arena.enemy(shielded(1000.0), ahead(100.0)));
        charge_and_release(&mut arena, ship, seconds);
        assert_near!(arena.damage(target), damage);
        assert_eq!(arena.ship(ship).nova_charge, 0.0);
    }
}

#[test]
fn it_strikes_everything_in_line_on_any_side_from_the_ships_centre_to_its_range() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, nova());
        let ship = arena.shooter(armed(&[("gun", 30.0)]));
        arena.still("neutral", rock(9.0), ahead(50.0));
        let row = [("red", 100.0), ("neutral", 200.0), ("blue", 404.0), ("blue", 420.0), ("blue", -50.0)];
        let row = row.map(|(team, distance)| arena.still(team, dummy(5.0), ahead(distance)));
        charge_and_release(&mut arena, ship, 4.0);
        assert_eq!(row.map(|ship| THICK - arena.ship(ship).armour.aft), [200.0, 200.0, 200.0, 0.0, 0.0]);
    }
}

#[test]
fn it_strikes_the_quadrant_that_it_enters_by_gun_condition_and_through_spectral_shields() {
    let mut arena = Arena::with(Rules::original(), nova());
    let ship = arena.still("red", gunship(), [900.0, 0.0, 0.0]);
    let target = ShipDef { spectral_shields: true, ..shielded(100.0) };
    let target = arena.put("blue", target, [900.0, 0.0, -100.0], |spawn| spawn.facing(DVec3::X));
    arena.command(ship, Command::Armour(Quadrants { fore: THICK / 2.0, ..Quadrants::all(THICK) }));
    arena.command(target, Command::Device(Device::SpectralShields, true));
    charge_and_release(&mut arena, ship, 4.0);
    assert_near!(arena.ship(target).shields.right, 100.0 - 400.0 * 0.75);
    assert_near!(arena.ship(target).armour.right, THICK - 200.0 * 0.5);
}

#[test]
fn it_strikes_each_part_once_but_under_original_once_for_each_leaf_that_it_crosses() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules.clone(), WeaponDef { hull_damage: Some(800.0), ..nova() });
        let ball = |x, z| PartDef {
            armour: Some(THICK),
            shapes: vec![ShapeDef::ellipsoid([30.0; 3])],
            ..block("ball", [x, 1.0, z], [1.0; 3])
        };
        let ship = arena.shooter(gunship());
        let target = arena.enemy(built_of([ball(1.0, 40.0), ball(1.0, -40.0), ball(50.0, 0.0)]), ahead(200.0));
        arena.command(ship, Command::Armour(Quadrants::all(THICK / 2.0)));
        charge_and_release(&mut arena, ship, 2.4);
        let blows = [0, 1, 2].map(|part| (THICK - arena.part(target, part).armour) / 600.0);
        assert_eq!(blows[2], 0.0);
        for blows in &blows[..2] {
            assert_near!(*blows, blows.round());
            // It enters by one leaf and leaves by another.
            assert!(if rules.nova_strikes_each_leaf { 1.9..64.1 } else { 0.9..1.1 }.contains(blows), "{blows}");
        }
    }
}

#[test]
fn it_charges_only_as_the_chosen_group_and_with_its_guns_enabled() {
    let chosen = Command::SelectGroup(0);
    let cases = [
        (vec![], 0),
        (vec![chosen.clone()], 1),
        (vec![chosen, Command::DisableGuns(true)], 0),
        (vec![Command::SelectGroup(1)], 0),
    ];
    for (commands, beams) in cases {
        let mut arena = Arena::with(Rules::original(), nova());
        arena.weapon("other", gun());
        let ship = arena.player(armed(&[("gun", 0.0), ("other", 1.0)]));
        arena.commands(ship, commands);
        charge_and_release(&mut arena, ship, 4.0);
        assert_eq!(arena.count(|kind| matches!(kind, EventKind::Beam { .. })), beams);
    }
}

#[test]
fn only_the_original_stops_at_eight_beams_and_the_ninth_waits_for_one_to_fade() {
    for (rules, wait) in both_rules().into_iter().zip([0.0, 0.8]) {
        let mut arena = Arena::with(rules, nova());
        for index in 0..9 {
            let ship = arena.still("red", gunship(), DVec3::X * f64::from(index) * 50.0);
            arena.command(ship, Command::Fire(4.0));
        }
        arena.run(6.0);
        let firings = arena.firings();
        assert_near!(firings[7].time - firings[0].time, 0);
        assert_near!(firings[8].time - firings[0].time, wait, 0.041);
    }
}

#[test]
fn a_pilot_charges_it_and_lets_it_go_at_a_target() {
    let mut arena = Arena::with(Rules::standard(), nova());
    arena.put("red", ShipDef { max_speed: 60.0, ..gunship() }, DVec3::ZERO, |spawn| spawn.ordered(Order::Fight(None)));
    let target = arena.enemy(dummy(8.0), bearing(40.0, 10.0, 1000.0));
    assert!(arena.run_until(|arena| arena.damage(target) >= 100.0) < 40.0);
}

#[test]
fn one_that_is_shot_off_while_it_charges_never_fires() {
    let mut arena = Arena::with(Rules::standard(), nova());
    let attachments = vec![muzzle("gun", DVec3::ZERO)];
    let ship = arena.shooter(capital([PartDef { attachments, ..component(PartClass::Plain, ahead(10.0), 50.0) }]));
    arena.command(ship, Command::Fire(10.0));
    arena.run(4.0);
    assert_eq!(arena.ship(ship).nova_charge, 1.0);
    arena.command(ship, Command::ComponentArmour { part: 1, armour: 0.0 });
    arena.run(1.0);
    assert_eq!((arena.ship(ship).nova_charge, arena.fired()), (0.0, 0));
}
