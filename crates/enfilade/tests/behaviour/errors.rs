//! Bad definitions, bad commands and stale ids get an error that names the cause, and change nothing.

use crate::support::*;

const NOT_NUMBERS: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

#[track_caller]
fn faulty_keys<T: std::fmt::Debug>(result: Result<T>) -> Vec<String> {
    match result {
        Err(Error::Invalid(faults)) => faults.into_iter().map(|fault| fault.path).collect(),
        other => panic!("{other:?} names no faults"),
    }
}

#[test]
fn a_weapons_bad_figures_are_all_named_at_once_and_it_is_not_added() {
    let mut catalog = Catalog::new();
    for bad in NOT_NUMBERS.into_iter().chain([-1.0]) {
        let weapon =
            WeaponDef { speed: bad, lifetime: bad, fire_rate: bad, repair: bad, energy: bad, spread: bad, ..gun() };
        let mut keys = faulty_keys(catalog.add_weapon("gun", weapon));
        keys.sort();
        assert_eq!(keys, ["energy", "fire_rate", "lifetime", "repair", "speed", "spread"]);
    }
    assert_eq!(faulty_keys(catalog.add_weapon("gun", WeaponDef { damage: f64::NAN, ..gun() })), ["damage"]);
    assert_eq!(faulty_keys(catalog.add_weapon("gun", WeaponDef { fire_rate: 0.0, ..gun() })), ["fire_rate"]);
    assert_eq!(
        faulty_keys(catalog.add_weapon("gun", WeaponDef { range: 0.0, falloff_start: None, ..beam() })),
        ["range"]
    );
    assert!(catalog.add_weapon("gun", gun()).is_ok());
    assert!(catalog.add_weapon("gun", gun()).is_err());
}

#[test]
fn a_ships_bad_figures_and_unknown_names_are_named_by_their_paths() {
    let orphan = PartDef { parent: Some("nobody".to_owned()), ..block("part", DVec3::ZERO, [1.0; 3]) };
    let cases = [
        (ShipDef { max_speed: -1.0, ..dummy(5.0) }, "max_speed"),
        (dummy(f64::NAN), "radius"),
        (dummy(0.0), "radius"),
        (ShipDef { shield_recharge: Some(0.0), ..dummy(5.0) }, "shield_recharge"),
        (armed(&[("gun", 0.0), ("gnu", 0.0)]), "guns.1.weapon"),
        (armed(&[("gun", f64::NAN)]), "guns.0.at"),
        (fort(TurretDef { up: DVec3::ZERO, ..turret() }), "turrets.0.up"),
        (fort(TurretDef { pitch: [40.0, 10.0], ..turret() }), "turrets.0.pitch"),
        (built_of([orphan]), "model.parts.0.parent"),
    ];
    for (def, key) in cases {
        let keys = faulty_keys(Arena::with(Rules::standard(), gun()).world.add_ship("ship", def));
        assert!(keys.len() == 1 && keys[0].starts_with(key), "{keys:?} should be {key}");
    }
}

#[test]
fn tick_rates_outside_twenty_to_two_hundred_and_forty_are_refused() {
    for tick_rate in [0, 19, 241] {
        assert_eq!(faulty_keys(World::new(Catalog::new(), at_rate(tick_rate), 0).map(drop)), ["tick_rate"]);
    }
}

#[test]
fn a_bad_spawn_or_shot_is_refused_and_changes_nothing() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let lance = arena.weapon("lance", beam());
    let ship = arena.shooter(gunship());
    let spawn = Spawn::new(arena.ship(ship).kind, arena.ship(ship).team, DVec3::ZERO);
    let shot = LooseShot {
        weapon: WeaponId::of("gun"),
        owner: None,
        position: DVec3::ZERO,
        velocity: DVec3::X,
        lifetime: None,
    };
    let hash = arena.world.hash();
    let mut spawns = vec![Spawn { kind: ShipTypeId::of("nothing"), ..spawn }, Spawn { team: TeamId(99), ..spawn }];
    let mut shots = vec![LooseShot { weapon: WeaponId::of("nothing"), ..shot }, LooseShot { weapon: lance, ..shot }];
    for bad in NOT_NUMBERS.into_iter().chain([-1e300]) {
        let vector = DVec3::splat(bad);
        let twisted = Pose { rotation: glam::DQuat::from_xyzw(bad, 0.0, 0.0, 1.0), ..Pose::IDENTITY };
        spawns.extend([
            Spawn { pose: Pose::at(vector), ..spawn },
            Spawn { pose: twisted, ..spawn },
            spawn.moving(vector),
        ]);
        shots.extend([LooseShot { position: vector, ..shot }, LooseShot { velocity: vector, ..shot }]);
        shots.push(LooseShot { lifetime: Some(bad), ..shot });
    }
    spawns.into_iter().for_each(|spawn| assert!(arena.world.spawn(spawn).is_err(), "{spawn:?}"));
    shots.into_iter().for_each(|shot| assert!(arena.world.spawn_shot(shot).is_err(), "{shot:?}"));
    assert_eq!(arena.world.hash(), hash);
}

#[test]
fn a_bad_command_is_refused_and_changes_nothing() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = arena.shooter(gunship());
    let [other, gone] = [100.0, 200.0].map(|distance| arena.enemy(dummy(5.0), ahead(distance)));
    arena.command(gone, Command::Remove);
    arena.step();
    let hash = arena.world.hash();
    let mut commands = vec![
        Command::SelectGroup(1),
        Command::Weapon { mount: 1, weapon: WeaponId::of("gun") },
        Command::Weapon { mount: 0, weapon: WeaponId::of("nothing") },
        Command::ScaleMount { mount: Some(1), scale: MountScale::default() },
        Command::TurretTarget { turret: Some(0), target: None },
        Command::ComponentArmour { part: 0, armour: 1.0 },
        Command::Device(Device::Cloak, true),
        Command::Team(TeamId(99)),
        Command::Dock(Some(ship)),
        Command::Dock(Some(gone)),
        Command::Target(Some(gone.into())),
        Command::Target(Some(Target { ship: other, part: Some(3) })),
        Command::Order(Order::Fight(Some(gone.into()))),
        Command::PlayTrack { name: "nothing".to_owned(), pace: 1.0 },
        Command::Fire(-1.0),
        Command::Controls(Controls { yaw: f32::NAN, ..Controls::default() }),
    ];
    for bad in NOT_NUMBERS {
        commands.extend([
            Command::Fire(bad),
            Command::Charge(bad),
            Command::Shields(Quadrants::all(bad)),
            Command::Armour(Quadrants::all(bad)),
            Command::Power(Power(glam::DVec2::splat(bad))),
            Command::Scale(ShipScale { speed: bad, ..ShipScale::default() }),
            Command::ScaleMount { mount: None, scale: MountScale { fire_rate: bad, ..MountScale::default() } },
            Command::Teleport { pose: Pose::at(DVec3::splat(bad)), velocity: DVec3::ZERO },
            Command::Move { pose: Pose::IDENTITY, velocity: DVec3::splat(bad) },
        ]);
        assert!(arena.world.schedule(bad, ship, Command::Destroy).is_err());
    }
    let accepted: Vec<_> =
        commands.into_iter().filter(|command| arena.world.command(ship, command.clone()).is_ok()).collect();
    assert_eq!((accepted, arena.world.hash()), (vec![], hash));
}

#[test]
fn every_call_with_a_stale_id_says_so() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let gone = arena.shooter(gunship());
    arena.world.schedule(1.0, gone, Command::Fire(1.0)).unwrap();
    arena.command(gone, Command::Remove);
    arena.step();
    let heir = arena.shooter(gunship());
    let world = &mut arena.world;
    let errors = [
        world.command(gone, Command::Destroy).err(),
        world.schedule(2.0, gone, Command::Destroy).err(),
        world.ship(gone).err(),
        world.mounts(gone).err(),
        world.turrets(gone).err(),
        world.parts(gone).err(),
    ];
    assert!(errors.iter().all(|error| *error == Some(Error::StaleShip(gone))), "{errors:?}");
    assert_eq!(world.lead_point(heir, gone), None);
    arena.run(3.0);
    assert_eq!((arena.fired(), arena.ship(heir).alive), (0, true));
}

#[test]
fn two_ships_cannot_be_docked_to_each_other() {
    let mut arena = Arena::new(Rules::standard());
    let [a, b] = [0.0, 50.0].map(|distance| arena.enemy(dummy(5.0), ahead(distance)));
    arena.command(a, Command::Dock(Some(b)));
    assert!(arena.world.command(b, Command::Dock(Some(a))).is_err());
}

#[test]
fn a_ray_that_is_not_made_of_numbers_strikes_nothing() {
    let mut arena = Arena::new(Rules::standard());
    arena.enemy(dummy(5.0), ahead(50.0));
    arena.step();
    let nan = DVec3::NAN;
    for (from, direction, range) in [
        (nan, ahead(1.0), 99.0),
        (DVec3::ZERO, nan, 99.0),
        (DVec3::ZERO, DVec3::ZERO, 99.0),
        (DVec3::ZERO, ahead(1.0), f64::NAN),
    ] {
        assert_eq!(arena.world.cast_ray(from, direction, range, None), None);
    }
}

#[test]
fn a_model_of_too_many_triangles_is_refused_before_they_are_made() {
    // Making these 268 million would take gigabytes.
    let ball = ShapeDef { sides: Some(256), ..ShapeDef::ellipsoid([1.0; 3]) };
    let model = ModelDef { parts: vec![PartDef { shapes: vec![ball; 4096], ..PartDef::default() }] };
    assert_eq!(faulty_keys(Catalog::new().add_model("model", model.clone())), ["parts"]);
    assert_eq!(faulty_keys(Catalog::new().add_ship("ship", built_of(model.parts))), ["model.parts"]);
}
