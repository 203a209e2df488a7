//! Proximity fuses, mines, submunitions and the waves of shots.

use crate::support::*;

/// It bursts 20 m from a hull, which is halfway to the edge of its blast.
fn flak() -> WeaponDef {
    WeaponDef { damage: 100.0, proximity: 20.0, blast_radius: 40.0, ..gun() }
}

fn mine() -> WeaponDef {
    WeaponDef { mine: true, speed: 0.0, lifetime: 60.0, ..flak() }
}

fn splitting(weapon: &str, count: u32, spread: f64) -> WeaponDef {
    WeaponDef { damage: 0.0, split: Some(SplitDef { weapon: weapon.to_owned(), count, spread }), ..gun() }
}

fn fire_once(arena: &mut Arena, seconds: f64) -> ShipId {
    let ship = arena.shooter(gunship());
    arena.command(ship, Command::Fire(0.001));
    arena.run(seconds);
    ship
}

fn bursts(arena: &Arena) -> Vec<DVec3> {
    let at = |event: &Event| if let EventKind::ShotBurst { at, .. } = event.kind { Some(at) } else { None };
    arena.log.iter().filter_map(at).collect()
}

#[test]
fn a_fuse_trips_as_the_shot_comes_within_its_radius_of_a_hostile_hull() {
    for rules in TICK_RATES.map(at_rate).into_iter().chain([Rules::original()]) {
        let mut arena = Arena::with(rules, flak());
        let passed = [("blue", 25.1, 100.0), ("red", 15.0, 200.0), ("neutral", 15.0, 300.0)];
        let passed = passed.map(|(team, x, distance)| arena.still(team, dummy(5.0), [x, 0.0, -distance]));
        arena.enemy(rock(5.0), [15.0, 0.0, -400.0]);
        let target = arena.enemy(dummy(5.0), [15.0, 0.0, -500.0]);
        fire_once(&mut arena, 2.5);
        // The sides of a right triangle: 15, 20 and 25.
        assert!(matches!(bursts(&arena)[..], [at] if at.distance(ahead(480.0)) < 0.01), "{:?}", bursts(&arena));
        assert_near!(arena.damage(target), 50.0, 0.01);
        assert_eq!(passed.map(|ship| arena.damage(ship)), [0.0; 3]);
    }
}

#[test]
fn a_fuse_measures_from_the_faces_of_a_ship_with_components() {
    // Among many ships one shot searches the tree, and among few the grids.
    for (aside, trips, bystanders) in [(24.0, true, 0), (26.0, false, 0), (24.0, true, 9), (26.0, false, 9)] {
        let mut arena = Arena::with(Rules::standard(), flak());
        (1..=bystanders).for_each(|place| _ = arena.enemy(dummy(5.0), DVec3::Z * 100.0 * f64::from(place)));
        let target = arena.enemy(capital([block("mast", [0.0, 90.0, 0.0], [1.0; 3])]), [aside, 0.0, -300.0]);
        fire_once(&mut arena, 2.5);
        assert_eq!((bursts(&arena).len() == 1, arena.damage(target) > 50.0), (trips, trips));
    }
}

#[test]
fn an_unarmed_fuse_passes_by_but_still_strikes() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { arm_time: 1.0, ..flak() });
    let (passed, struck) = (arena.enemy(dummy(5.0), [10.0, 0.0, -100.0]), arena.enemy(dummy(5.0), ahead(300.0)));
    let ship = fire_once(&mut arena, 2.5);
    assert_eq!((arena.damage(passed), arena.damage(struck)), (0.0, 100.0));
    arena.teleport(struck, [10.0, 0.0, -400.0]);
    arena.command(ship, Command::Fire(0.001));
    arena.run(2.5);
    assert!(bursts(&arena)[1].distance(ahead(400.0)) < 0.01, "it bursts the moment that it arms");
}

#[test]
fn flak_brings_down_a_missile_that_it_only_comes_near() {
    let mut arena = Arena::with(Rules::standard(), flak());
    arena.weapon("missile", WeaponDef { hit_points: Some(40.0), guidance: Guidance::Straight, ..missile() });
    let bomber = arena.put("blue", bomber(), [15.0, 0.0, -700.0], |spawn| spawn.facing(DVec3::Z));
    arena.command(bomber, Command::Launch);
    fire_once(&mut arena, 2.0);
    assert!(matches!(arena.missile_ends()[..], [(_, _, MissileEnd::ShotDown)]));
}

/// A handful of shots search the tree, and a crowd is sifted through grids.
#[test]
fn fuses_of_every_size_trip_exactly_where_arithmetic_says_however_many_fly() {
    let ships: Vec<_> = (0..60)
        .map(|ship| bearing(f64::from(ship) * 37.0, f64::from(ship % 7) * 9.0, 300.0 + 7.0 * f64::from(ship)))
        .collect();
    for (proximity, count) in
        [3.0, 16.0, 17.0, 70.0, 260.0].into_iter().flat_map(|radius| [(radius, 10), (radius, 500)])
    {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { proximity, blast_radius: 300.0, ..gun() });
        ships.iter().for_each(|&at| _ = arena.enemy(dummy(5.0), at));
        let ways: Vec<_> =
            (0..count).map(|shot| bearing(f64::from(shot) * 37.1, f64::from(shot % 7) * 9.1, 1.0)).collect();
        ways.iter().for_each(|&way| arena.loose(DVec3::ZERO, way));
        arena.run(2.0);
        let trip = |way: &DVec3| {
            let entry = |ship: &DVec3| {
                ship.dot(*way) - ((proximity + 5.0) * (proximity + 5.0) - ship.cross(*way).length_squared()).sqrt()
            };
            ships
                .iter()
                .map(entry)
                .filter(|entry| (0.0..800.0).contains(entry))
                .min_by(f64::total_cmp)
                .map(|entry| way * entry)
        };
        let (expected, actual): (Vec<_>, _) = (ways.iter().filter_map(trip).collect(), bursts(&arena));
        assert!(!expected.is_empty());
        assert_eq!(actual.len(), expected.len(), "{count} shots with fuses of {proximity} m");
        assert!(expected.iter().all(|at| actual.iter().any(|other| other.distance(*at) < 0.1)));
    }
}

#[test]
fn a_mine_stays_put_lets_allies_through_and_goes_off_for_an_enemy() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, mine());
        let layer = fire_once(&mut arena, 0.2);
        arena.teleport(layer, ahead(1000.0));
        let ally = arena.put("red", dummy(5.0), [100.0, 0.0, 0.0], |spawn| spawn.moving([-100.0, 0.0, 0.0]));
        arena.run(3.0);
        assert_eq!(arena.frame().shots[0].position, DVec3::ZERO);
        let enemy = arena.moving_enemy(dummy(5.0), [0.0, 300.0, 0.0], DVec3::NEG_Y * 200.0);
        arena.run(3.0);
        assert_eq!((arena.damage(ally), arena.world.shot_count()), (0.0, 0));
        assert_near!(arena.damage(enemy), 50.0, 0.01);
    }
}

#[test]
fn the_mines_of_the_dead_do_not_keep_a_battle_going() {
    let mut arena = Arena::with(Rules::standard(), mine());
    arena.enemy(dummy(5.0), ahead(500.0));
    let layer = fire_once(&mut arena, 0.2);
    arena.command(layer, Command::Destroy);
    assert!(arena.world.shot_count() == 1 && arena.world.outcome().is_some());
}

#[test]
fn a_pilot_or_a_turret_lays_mines_only_in_an_enemys_path() {
    let aft = MountDef { facing: DVec3::Z, ..MountDef::new("gun", DVec3::ZERO) };
    for def in [ShipDef { guns: vec![aft], ..dummy(5.0) }, fort(turret())] {
        for (aside, lays) in [(15.0, true), (100.0, false)] {
            let mut arena = Arena::with(Rules::standard(), mine());
            arena.put("red", def.clone(), DVec3::ZERO, |spawn| spawn.ordered(Order::Fight(None)));
            let enemy = arena.moving_enemy(dummy(5.0), [aside, 0.0, -600.0], DVec3::Z * 100.0);
            arena.run(3.0);
            assert_eq!(arena.fired(), 0);
            arena.run(6.0);
            assert_eq!((arena.fired() > 0, arena.damage(enemy) > 0.0), (lays, lays));
        }
    }
}

#[test]
fn a_shell_splits_at_the_end_of_its_life_into_a_cone_of_shots() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let pellet = arena.weapon("pellet", WeaponDef { speed: 100.0, ..gun() });
        arena.weapon("gun", WeaponDef { lifetime: 1.0, ..splitting("pellet", 50, 30.0) });
        fire_once(&mut arena, 2.0);
        let shots = arena.frame().shots;
        assert!(shots.len() == 50 && shots.iter().all(|shot| shot.weapon == pellet));
        let angles = shots.iter().map(|shot| degrees_between(shot.position - ahead(400.0), DVec3::NEG_Z));
        assert_near!(angles.fold(0.0, f64::max), 29.0, 1.0);
        shots.iter().for_each(|shot| assert_near!(shot.position.distance(ahead(400.0)), 100.0, 0.01));
    }
}

#[test]
fn submunitions_home_on_what_set_the_fuse_off_or_else_find_a_target() {
    for shell in [
        WeaponDef { proximity: 200.0, ..splitting("dart", 6, 40.0) },
        WeaponDef { lifetime: 0.5, ..splitting("dart", 6, 40.0) },
    ] {
        let mut arena = Arena::new(Rules::standard());
        arena.weapon("dart", WeaponDef { inherit_velocity: Some(0.0), ..missile() });
        arena.weapon("gun", shell);
        let target = arena.moving_enemy(dummy(5.0), [100.0, 0.0, -500.0], DVec3::Y * 30.0);
        let ship = fire_once(&mut arena, 10.0);
        assert_eq!(arena.damage(target), 600.0);
        assert!(arena.hits(target).iter().all(|hit| hit.contact.by.unwrap().ship == ship));
    }
}

#[test]
fn submunitions_are_bounded_by_the_catalog_and_by_the_worlds_room() {
    let mut arena = Arena::new(Rules { max_shots: 100, ..Rules::standard() });
    arena.weapon("third", WeaponDef { lifetime: 9.0, ..gun() });
    arena.weapon("second", splitting("third", 30, 20.0));
    arena.weapon("gun", splitting("second", 30, 20.0));
    for greedy in [
        splitting("second", 33, 0.0),
        WeaponDef { pellets: 2, ..splitting("second", 30, 0.0) },
        splitting("gun", u32::MAX, 0.0),
    ] {
        let error = arena.world.add_weapon("greedy", greedy).unwrap_err().to_string();
        assert!(error.ends_with("the most is 1000"), "{error}");
    }
    assert!(arena.world.add_weapon("itself", splitting("itself", 1, 0.0)).is_err());
    fire_once(&mut arena, 5.0);
    assert_eq!(arena.world.shot_count(), 100);
}

#[test]
fn a_shots_wave_pushes_enemies_outward_and_a_mending_wave_reaches_only_allies() {
    let wave = Some(WaveDef { radius: 100.0, duration: 0.5, fades: false });
    let pulse = WeaponDef { damage: 0.0, lifetime: 0.5, airburst: true, wave, ..gun() };
    for (def, pushed, mended) in
        [(WeaponDef { push: 30.0, ..pulse.clone() }, 30.0, 0.0), (WeaponDef { repair: 5.0, ..pulse }, 0.0, 5.0)]
    {
        let mut arena = Arena::with(Rules::standard(), def);
        let ships = [("blue", 50.0), ("red", -50.0)].map(|(team, x)| arena.still(team, dummy(5.0), [x, 0.0, -200.0]));
        ships.into_iter().for_each(|ship| arena.command(ship, Command::Armour(Quadrants::all(10.0))));
        fire_once(&mut arena, 1.5);
        let [enemy, ally] = ships.map(|ship| arena.ship(ship));
        assert!(enemy.velocity.distance(DVec3::X * pushed) < 0.01 && ally.velocity == DVec3::ZERO);
        assert_eq!((enemy.armour.fore, ally.armour.fore), (10.0, 10.0 + mended));
    }
}

#[test]
fn waves_are_bounded() {
    let wave = Some(WaveDef { radius: 1.0, duration: 1e6, fades: false });
    let def = WeaponDef { fire_rate: 100.0, pellets: 1000, lifetime: 0.02, airburst: true, wave, ..gun() };
    let mut arena = Arena::with(Rules::standard(), def);
    let ship = arena.shooter(gunship());
    arena.fire(ship, 0.2);
    assert_eq!(arena.frame().waves.len(), limits::WAVES);
}

#[test]
fn parts_that_cannot_work_together_are_refused_by_name() {
    let mut arena = Arena::with(Rules::standard(), beam());
    let nonsense = [
        (WeaponDef { proximity: 0.0, ..mine() }, "`mine` needs a `proximity`"),
        (WeaponDef { blast_radius: 0.0, ..flak() }, "`proximity` needs a `blast_radius`"),
        (WeaponDef { blast_radius: 20.0, ..flak() }, "`proximity` must be under `blast_radius`"),
        (WeaponDef { arm_time: 2.0, ..flak() }, "`arm_time` must be under `lifetime`"),
        (WeaponDef { pierce: 1, ..flak() }, "`pierce` cannot work with `proximity`"),
        (splitting("gun", 2, 0.0), "`split.weapon` must name a gun or a missile"),
        (WeaponDef { proximity: 5.0, ..beam() }, "`proximity` means nothing to a beam"),
        (WeaponDef { burst: 2, sustain: 0.5, ..beam() }, "`sustain` must be no longer than"),
        (WeaponDef { min_damage: Some(2.0), max_damage: Some(1.0), ..gun() }, "`min_damage` must be no more than"),
    ];
    for (def, message) in nonsense {
        let error = arena.world.add_weapon("odd", def).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
