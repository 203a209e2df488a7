//! Where ground units go, which weapon they use, and how their hulls wear.

use crate::aircraft::aircraft;
use crate::support::*;

#[test]
fn a_unit_turns_drives_straight_into_range_and_stops_to_fire() {
    for def in [turreted(vehicle()), fixed(vehicle())] {
        let mut arena = Arena::of(instant());
        let (tank, target) = (arena.fighter(def, DVec3::ZERO), arena.enemy(post(), [400.0, 0.0, 0.0]));
        arena.run(5.0);
        assert_near!(arena.ship(tank).velocity.x, 15.0, 0.01);
        arena.run(20.0);
        let place = arena.place(tank);
        assert!((150.0..172.8).contains(&(400.0 - place.x)) && place.z.abs() < 1.0 && place.y == 2.0, "{place}");
        assert_eq!((arena.ship(tank).velocity, arena.damage(target)), (DVec3::ZERO, 10.0));
    }
}

#[test]
fn a_vehicle_with_no_turret_never_fires_on_the_move() {
    let mut arena = Arena::of(WeaponDef { fire_rate: 10.0, ..instant() });
    let tank = arena.fighter(fixed(vehicle()), DVec3::ZERO);
    arena.moving_enemy(vehicle(), ahead(160.0), ahead(6.0));
    let mut restarts = 0;
    for _ in 0..1200 {
        let (shots, was_still) = (arena.fired(), arena.ship(tank).velocity == DVec3::ZERO);
        arena.step();
        let is_still = arena.ship(tank).velocity == DVec3::ZERO;
        assert!(is_still || arena.fired() == shots);
        restarts += u32::from(was_still && !is_still);
    }
    assert!(restarts >= 2 && arena.fired() > 50);
}

#[test]
fn it_backs_out_to_its_minimum_range_and_closes_until_a_level_shot_carries() {
    let least = throwing(ProjectileDef { minimum_range: 60.0, ..arcing() });
    for (weapon, start) in [(least, 20.0), (throwing(ProjectileDef::default()), 160.0)] {
        let mut arena = Arena::of(weapon);
        arena.fighter(fixed(vehicle()), DVec3::ZERO);
        let target = arena.enemy(post(), ahead(start));
        arena.run(14.0);
        assert_eq!(arena.hits(target).len(), arena.fired());
        assert!(arena.fired() > 0);
    }
}

#[test]
fn it_follows_waypoints_over_the_ground_and_leans_with_it() {
    let mut arena = Arena::over(ridge(25.0), instant());
    let tank = arena.shooter(vehicle());
    let (corner, end) = (ahead(300.0), DVec3::new(60.0, 0.0, -300.0));
    arena.command(tank, Command::Waypoints(vec![corner, end]));
    // Halfway up a slope of 1 in 2.
    assert_near!(arena.run_until(|arena| arena.place(tank).z <= -175.0), 175.0 / 15.0, 0.1);
    assert_near!(pitch_of(arena.ship(tank).pose.forward()), 26.565, 0.01);
    assert_near!(arena.place(tank).y, 12.5 + 2.0 * 1.25f64.sqrt(), 0.15);
    assert_eq!(arena.world.waypoints(tank).unwrap().collect::<Vec<_>>(), [corner, end]);
    arena.run(20.0);
    assert!(arena.place(tank).distance(end.with_y(2.0)) <= 0.25, "{}", arena.place(tank));
    assert_eq!((arena.ship(tank).velocity, arena.world.waypoints(tank).unwrap().count()), (DVec3::ZERO, 0));

    let ship = arena.shooter(dummy(5.0));
    assert!(arena.world.command(ship, Command::Waypoints(vec![end])).is_err());
    assert!(arena.world.command(tank, Command::Waypoints(vec![DVec3::NAN])).is_err());
}

#[test]
fn units_that_overlap_edge_apart_unharmed() {
    let mut arena = Arena::of(instant());
    let tanks = [(); 3].map(|()| arena.fighter(vehicle(), DVec3::ZERO));
    arena.run(8.0);
    for (a, b) in [(0, 1), (1, 2), (0, 2)] {
        assert!(arena.place(tanks[a]).distance(arena.place(tanks[b])) > 7.9);
        assert_eq!(arena.damage(tanks[a]), 0.0);
    }
}

#[test]
fn one_of_two_weapons_is_picked_for_each_target() {
    let armoured = |kind: &str| ShipDef { armour_kind: Some(kind.to_owned()), ..post() };
    let two_guns = ShipDef { guns: ["gun", "other"].map(|weapon| MountDef::new(weapon, DVec3::ZERO)).into(), ..post() };
    let one_turret = TurretDef { secondary: Some("other".to_owned()), ..TurretDef::new("gun", DVec3::ZERO) };
    for ship in [two_guns, ShipDef { turrets: vec![one_turret], ..post() }] {
        for (target, mount) in [(post(), 0), (armoured("heavy"), 0), (armoured("none"), 1), (aircraft(), 1)] {
            let mut arena = Arena::of(WeaponDef { versus: [("none".to_owned(), 0.25)].into(), ..instant() });
            arena
                .weapon("other", throwing(ProjectileDef { instant: true, anti_air: true, ..ProjectileDef::default() }));
            arena.fighter(ship.clone(), DVec3::ZERO);
            // An aircraft's height does not count against the range.
            arena.enemy(target, ahead(170.0));
            arena.run(2.0);
            assert_eq!(arena.mounts_fired(), [mount]);
        }
    }
}

#[test]
fn a_weapon_is_only_for_the_ground_or_the_air_as_it_says() {
    for (anti_air, anti_ground) in [(false, true), (true, false)] {
        let mut arena =
            Arena::of(throwing(ProjectileDef { instant: true, anti_air, anti_ground, ..ProjectileDef::default() }));
        arena.fighter(turreted(post()), DVec3::ZERO);
        let targets = [arena.enemy(aircraft(), ahead(60.0)), arena.enemy(post(), ahead(60.0))];
        arena.run(25.0);
        assert_eq!(targets.map(|target| arena.damage(target) > 0.0), [anti_air, anti_ground]);
    }
}

#[test]
fn a_pool_takes_hits_from_every_side_and_works_in_full_until_it_is_gone() {
    let mut arena = Arena::of(WeaponDef { damage: 30.0, ..instant() });
    let tank = arena.enemy(ShipDef { armour: 100.0, ..vehicle() }, DVec3::ZERO);
    for (yaw, left) in [(0.0, 70.0), (90.0, 40.0), (180.0, 10.0)] {
        arena.fighter(turreted(post()), bearing(yaw, 0.0, 50.0));
        arena.run(0.5);
        assert_eq!(arena.ship(tank).armour, Quadrants::all(left));
        assert_eq!(arena.ship(tank).condition, Condition { shields: 1.0, guns: 1.0, speed: 1.0 });
    }
    arena.fighter(turreted(post()), bearing(270.0, 0.0, 50.0));
    arena.run(0.5);
    assert!(!arena.is_alive(tank));
}

#[test]
fn a_player_drives_one_with_yaw_and_throttle() {
    let mut arena = Arena::of(instant());
    let tank = arena.player(vehicle());
    arena.step();
    arena.command(tank, Command::Controls(Controls { yaw: 1.0, throttle: 0.5, ..Controls::default() }));
    arena.run(6.0 * FRAME);
    assert_near!(yaw_of(arena.ship(tank).pose.forward()), -30.0 * STEP, 0.01);
    assert_near!(arena.ship(tank).velocity.length(), 7.5);
}

#[test]
fn a_teleported_unit_takes_up_its_new_heading_on_the_ground() {
    let mut arena = Arena::over(ridge(25.0), instant());
    let soldier = arena.shooter(unit(UnitKind::Infantry, 5));
    let pose = Pose { position: DVec3::new(0.0, 500.0, -200.0), rotation: math::facing(DVec3::X, DVec3::Y) };
    arena.command(soldier, Command::Teleport { pose, velocity: DVec3::ZERO });
    arena.run(1.0);
    assert_near!(arena.place(soldier).y, 25.0 + 4.0);
    assert_near!(yaw_of(arena.ship(soldier).pose.forward()), -90.0, 0.01);
}

#[test]
fn a_ground_unit_stops_when_it_is_not_driven() {
    let status = Some(StatusDef { kind: Status::Unpowered, duration: 5.0, player_duration: None });
    for weapon in [WeaponDef { status, ..instant() }, WeaponDef { push: 5.0, ..instant() }] {
        let mut arena = Arena::of(weapon.clone());
        let tank = arena.enemy(vehicle(), DVec3::ZERO);
        arena.command(tank, Command::Waypoints(weapon.status.map(|_| ahead(500.0)).into_iter().collect()));
        arena.run(1.0);
        arena.shooter(turreted(post()));
        arena.run(1.0);
        assert_eq!((arena.damage(tank), arena.ship(tank).velocity), (10.0, DVec3::ZERO));
    }
}

#[test]
fn without_friendly_fire_a_projectile_does_not_harm_the_ally_that_it_is_aimed_at() {
    for weapon in [instant(), seeker(seeking(8))] {
        let mut arena = Arena::new(Rules { friendly_fire: false, ..Rules::standard() });
        arena.weapon("gun", weapon);
        let (ship, ally) = (arena.shooter(fixed(post())), arena.still("red", post(), ahead(70.0)));
        arena.shoot(ship, ally);
        arena.run(2.0);
        assert_eq!((arena.fired(), arena.damage(ally)), (1, 0.0));
    }
}

#[test]
fn it_closes_until_a_missile_that_turns_slowly_comes_down_on_its_target() {
    for (rot, arm) in [(1, fixed as fn(_) -> _), (2, turreted), (3, turreted), (3, fixed), (4, fixed)] {
        let flight = ProjectileDef { acceleration: 2250.0, ..seeking(rot) };
        let mut arena = Arena::of(WeaponDef { range: 153.6, fire_rate: 0.5, damage: 1.0, ..seeker(flight) });
        arena.fighter(arm(vehicle()), DVec3::ZERO);
        let target = arena.enemy(post(), ahead(180.0));
        arena.run(30.0);
        let settled = arena.hits(target).len();
        arena.run(20.0);
        assert!(arena.hits(target).len() - settled >= 9, "a rot of {rot} misses");
    }
}

#[test]
fn it_stays_at_full_range_if_its_missile_hits_from_there() {
    let mut arena = Arena::of(seeker(seeking(8)));
    let (tank, target) = (arena.fighter(turreted(vehicle()), DVec3::ZERO), arena.enemy(post(), ahead(200.0)));
    arena.run(9.0);
    assert_eq!((arena.place(tank).z, arena.hits(target).len()), (0.0, 1));
}

#[test]
fn a_unit_that_halts_to_fire_holds_its_turret_until_it_has() {
    for halts_to_fire in [false, true] {
        let mut arena = Arena::of(instant());
        let tank = arena.fighter(ShipDef { halts_to_fire, ..turreted(vehicle()) }, DVec3::ZERO);
        arena.enemy(post(), ahead(200.0));
        arena.run_until(|arena| arena.fired() > 0);
        assert_eq!(arena.ship(tank).velocity == DVec3::ZERO, halts_to_fire);
    }
}
