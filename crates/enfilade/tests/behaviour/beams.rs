//! Beam lasers.

use crate::support::*;

/// A turret's beams for a time, against a target with its near surface at a distance.
fn lase(rules: Rules, weapon: WeaponDef, turret: TurretDef, target: ShipDef, at: f64, seconds: f64) -> (Arena, ShipId) {
    let mut arena = Arena::with(rules, weapon);
    arena.shooter(fort(turret));
    let at = DVec3::Y * 2.0 + ahead(at + target.radius.unwrap());
    let target = arena.enemy(target, at);
    arena.run(seconds);
    (arena, target)
}

/// Each cast's end, and whether it struck.
fn casts(arena: &Arena) -> Vec<(DVec3, bool)> {
    let cast =
        |event: &Event| if let EventKind::Beam { to, struck, .. } = event.kind { Some((to, struck)) } else { None };
    arena.log.iter().filter_map(cast).collect()
}

#[test]
fn damage_is_full_to_the_falloff_start_and_then_linear_to_a_tenth_measured_to_the_impact() {
    for rules in both_rules() {
        for (distance, damage) in [(100.0, 200.0), (75_000.0, 200.0), (187_500.0, 110.0), (290_000.0, 28.0)] {
            let (arena, target) = lase(rules.clone(), beam(), turret(), dummy(5000.0), distance, 3.0);
            assert_near!(arena.hits(target)[0].damage, damage, 0.01);
        }
    }
}

#[test]
fn with_no_falloff_start_a_beam_does_full_damage_to_its_range_and_none_beyond() {
    for (surface, damage) in [(299_999.0, 200.0), (300_001.0, 0.0)] {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { falloff_start: None, ..beam() });
        let (ship, target) = (arena.shooter(gunship()), arena.enemy(dummy(50.0), ahead(surface + 50.0)));
        arena.fire(ship, 0.5);
        assert_near!(arena.damage(target), damage);
        assert_near!(casts(&arena)[0].0.distance(ahead(surface.min(300_000.0))), 0, 0.01);
    }
}

#[test]
fn all_that_a_shield_cannot_hold_of_a_beam_reaches_the_armour() {
    let (arena, target) = lase(Rules::standard(), beam(), turret(), shielded(60.0), 1000.0, 0.5);
    assert_eq!((arena.ship(target).shields.aft, arena.ship(target).armour.aft), (0.0, THICK - 140.0));
}

#[test]
fn a_beam_ends_on_the_rock_between_in_every_spawn_order() {
    let boulder = ShipDef { obstacle: true, ..built_of([block("rock", DVec3::ZERO, [40.0; 3])]) };
    for rules in TICK_RATES.map(at_rate).into_iter().chain([Rules::original()]) {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            for rock in [rock(20.0), boulder.clone()] {
                let mut arena = Arena::with(rules.clone(), beam());
                let row = [("red", gunship(), 0.0), ("neutral", rock, 500.0), ("blue", dummy(900.0), 1500.0)];
                let mut ships =
                    order.map(|index| (index, arena.still(row[index].0, row[index].1.clone(), ahead(row[index].2))));
                ships.sort();
                arena.fire(ships[0].1, 0.4);
                assert_near!(casts(&arena)[0].0.distance(ahead(480.0)), 0, 0.01);
                assert_eq!((arena.damage(ships[2].1), arena.glances()), (0.0, vec![Harmless::Unyielding]));
            }
        }
    }
}

#[test]
fn the_aim_point_is_uniform_in_a_sphere_that_grows_with_inaccuracy_evasion_and_distance() {
    // A line through a point uniform in a sphere of 20 m passes within 10 m of its centre 1 - (3/4)^1.5 of the time.
    let share = 1.0 - 0.75 * 0.75_f64.sqrt();
    for (inaccuracy, evasion, distance) in [(2.0, 0.0, 10_000.0), (0.0, 2.0, 10_000.0), (0.1, 0.1, 100_000.0)] {
        let (weapon, target) = (WeaponDef { fire_rate: 100.0, ..beam() }, ShipDef { evasion, ..dummy(10.0) });
        let (arena, target) =
            lase(Rules::standard(), weapon, TurretDef { inaccuracy, ..turret() }, target, distance, 20.0);
        assert_near!(arena.fired(), 2000, 10);
        assert_near!(arena.hits(target).len() as f64 / 2000.0, share, 0.035);
        for (end, _) in casts(&arena).into_iter().filter(|&(_, struck)| !struck) {
            let cast = end - DVec3::Y * 2.0;
            assert_near!(cast.length(), 300_000, 0.01);
            assert!(cast.truncate().length() / 300_000.0 * distance < 20.1);
        }
    }
}

#[test]
fn a_fixed_beam_takes_aim_only_within_its_tolerance() {
    for (aim_tolerance, off, hits) in [(1.0, 0.9, 1), (1.0, 1.1, 0), (5.0, 4.9, 1)] {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { aim_tolerance, ..beam() });
        let (ship, target) = (arena.shooter(gunship()), arena.enemy(dummy(5.0), bearing(off, 0.0, 50_000.0)));
        arena.aim_at(ship, target);
        arena.fire(ship, 0.5);
        assert_eq!(arena.hits(target).len(), hits);
    }
}

#[test]
fn a_beam_turret_fires_as_soon_as_it_is_within_a_degree_and_no_sooner() {
    let mut arena = Arena::with(Rules::standard(), beam());
    arena.shooter(fort(TurretDef { turn_rate: Some(10.0), ..turret() }));
    let target = arena.enemy(dummy(100.0), bearing(30.0, 0.0, 1000.0));
    arena.run(4.0);
    assert_near!(arena.hits(target)[0].time, 2.9, 0.04);
}

#[test]
fn a_beam_spends_charge_and_no_rounds() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { energy: 30.0, ..beam() });
    let ship = arena.shooter(ShipDef { gun_energy: Some(100.0), rounds: Some(0), ..gunship() });
    arena.fire(ship, 9.0);
    assert_eq!((arena.fired(), arena.ship(ship).charge), (3, Some(10.0)));
}

#[test]
fn a_sustained_beam_spreads_the_same_damage_over_its_time_at_every_tick_rate() {
    for rules in TICK_RATES.map(at_rate).into_iter().chain([Rules::original()]) {
        for sustain in [0.01, 0.77, 1.0] {
            let mut arena = Arena::with(rules.clone(), WeaponDef { sustain, ..beam() });
            let (ship, target) = (arena.shooter(gunship()), arena.enemy(dummy(5.0), ahead(1000.0)));
            arena.command(ship, Command::Fire(2.5));
            arena.run(0.5);
            assert_near!(arena.damage(target), 200.0 * (0.5 / sustain).min(1.0), 6);
            arena.run(4.0);
            assert_eq!(arena.fired(), 3);
            assert_near!(arena.damage(target), 600, 1e-3);
        }
    }
}

#[test]
fn a_ray_finds_ships_that_were_just_spawned_moved_or_removed() {
    let mut arena = Arena::new(Rules::standard());
    let [own, far, near] = [0.0, 900.0, 300.0].map(|distance| arena.enemy(dummy(5.0), ahead(distance)));
    let cast = |arena: &Arena| {
        arena.world.cast_ray(DVec3::ZERO, ahead(1.0), 1e3, Some(own)).map(|hit| (hit.ship, hit.distance.round()))
    };
    assert_eq!(cast(&arena), Some((near, 295.0)));
    arena.step();
    arena.teleport(far, ahead(100.0));
    assert_eq!(cast(&arena), Some((far, 95.0)));
    arena.command(far, Command::Remove);
    assert_eq!(cast(&arena), Some((near, 295.0)));
}

#[test]
fn a_sustained_beam_whose_mount_fires_twice_as_fast_does_twice_the_damage() {
    for rules in TICK_RATES.map(at_rate) {
        let mut arena = Arena::with(rules, WeaponDef { sustain: 1.0, ..beam() });
        let (ship, target) = (arena.shooter(gunship()), arena.enemy(dummy(5.0), ahead(500.0)));
        let scale = MountScale { fire_rate: 2.0, ..MountScale::default() };
        arena.command(ship, Command::ScaleMount { mount: None, scale });
        arena.fire(ship, 3.0);
        arena.run(1.0);
        assert_eq!(arena.fired(), 6);
        assert_near!(arena.damage(target), 6 * 200);
    }
}

#[test]
fn scaling_the_speed_of_shots_does_not_shorten_a_beam_turrets_sight() {
    let mut arena = Arena::with(Rules::standard(), beam());
    let (ship, target) = (arena.shooter(fort(turret())), arena.enemy(dummy(50.0), ahead(70_000.0)));
    let scale = MountScale { speed: 0.1, ..MountScale::default() };
    arena.command(ship, Command::ScaleMount { mount: None, scale });
    arena.run(0.9);
    assert_near!(arena.damage(target), 200);
}
