//! The ground's shape, what it stops, and that a battle over it repeats.

use proptest::prelude::*;

use crate::aircraft::aircraft;
use crate::support::*;

fn hills(seed: u64) -> TerrainDef {
    TerrainDef { size: [600.0, 400.0], height: 50.0, hill_size: 150.0, seed, map: None }
}

fn made(def: TerrainDef) -> Catalog {
    let mut catalog = Catalog::new();
    catalog.set_terrain(def).unwrap();
    catalog
}

#[test]
fn generated_hills_reach_their_height_follow_from_their_seed_and_sink_to_a_plain() {
    let heights = |seed| {
        let catalog = made(hills(seed));
        let place = |index: i32| DVec3::new(f64::from(index % 301 * 2 - 300), 0.0, f64::from(index / 301 * 2 - 200));
        assert_eq!(catalog.terrain().unwrap().height_at(DVec3::X * 5000.0), 0.0);
        (0..301 * 201).map(|index| catalog.terrain().unwrap().height_at(place(index))).collect::<Vec<_>>()
    };
    assert_near!(heights(1).into_iter().fold(0.0, f64::max), 50.0, 0.5);
    assert!(heights(1) == heights(1) && heights(1) != heights(2));
}

#[test]
fn a_map_that_is_not_a_grid_within_the_limit_is_refused() {
    for (columns, samples) in [(0, 0), (1, 4), (2, 2), (2, 5), (4098, 8196)] {
        let map = Some(HeightMap { columns, samples: vec![0; samples] });
        assert!(Catalog::new().set_terrain(TerrainDef { map, ..TerrainDef::default() }).is_err());
    }
}

#[test]
fn a_line_meets_the_ground_where_walking_along_it_does() {
    let catalog = made(hills(3));
    let terrain = catalog.terrain().unwrap();
    let point = || (-400.0..400.0, -5.0..60.0, -300.0..300.0).prop_map(DVec3::from);
    proptest!(|(from in point(), to in point())| {
        let clearance = |share: f64| from.lerp(to, share).y - terrain.height_at(from.lerp(to, share));
        let crossing = terrain.crossing(from, to - from);
        let clear = crossing.unwrap_or(1.0);
        prop_assert!(clear == 0.0 || (0..2000).all(|step| clearance(clear * f64::from(step) / 2000.0) > -1e-3));
        prop_assert!(crossing.is_none_or(|share| clearance(share) < 1e-3));
    });
}

#[test]
fn a_ridge_stops_every_kind_of_fire() {
    let nova =
        WeaponDef { kind: WeaponKind::Nova, range: 1000.0, damage: 10.0, charge_time: 0.1, ..WeaponDef::default() };
    let straight = WeaponDef { guidance: Guidance::Straight, ..missile() };
    for weapon in [gun(), beam(), straight, nova, WeaponDef { range: 500.0, ..instant() }] {
        for (height, is_hit) in [(19.0, true), (21.0, false)] {
            let mut arena = Arena::over(ridge(height), weapon.clone());
            let (ship, target) =
                (arena.still("red", gunship(), [0.0, 20.0, 0.0]), arena.enemy(dummy(8.0), [0.0, 20.0, -400.0]));
            assert_eq!(arena.world.cast_ray(arena.place(ship), ahead(1.0), 500.0, Some(ship)).is_some(), is_hit);
            arena.aim_at(ship, target);
            arena.fire(ship, 0.15);
            arena.run(6.0);
            assert_eq!((arena.fired(), arena.damage(target) > 0.0), (1, is_hit), "{:?}", weapon.kind);
        }
    }
}

#[test]
fn a_warhead_that_meets_the_ground_blasts_there() {
    for weapon in [gun(), beam()] {
        let mut arena = Arena::over(ridge(40.0), WeaponDef { blast_radius: 20.0, damage: 10.0, ..weapon });
        // The ground is 20 m up at 175 m.
        let (ship, near) =
            (arena.still("red", gunship(), [0.0, 20.0, 0.0]), arena.enemy(dummy(1.0), [0.0, 31.0, -175.0]));
        arena.fire(ship, 0.1);
        arena.run(1.0);
        assert_near!(arena.damage(near), 5.0, 0.01);
    }
}

#[test]
fn a_turret_holds_fire_for_a_ridge_unless_its_shell_clears_it() {
    let far = |weapon| WeaponDef { range: 500.0, ..weapon };
    let lobbed = far(throwing(ProjectileDef { lobber: true, ..arcing() }));
    for (weapon, fires) in
        [(gun(), false), (beam(), false), (far(instant()), false), (far(throwing(arcing())), false), (lobbed, true)]
    {
        let mut arena = Arena::over(ridge(80.0), weapon);
        let ship = arena.shooter(ShipDef { turrets: vec![TurretDef::new("gun", DVec3::Y * 5.0)], ..post() });
        let target = arena.enemy(post(), ahead(400.0));
        arena.run(6.0);
        assert_eq!((arena.fired() > 0, arena.damage(target) > 0.0), (fires, fires));
        assert!(fires || arena.hold(ship) == Some(Hold::TerrainInTheWay));
    }
}

#[test]
fn a_unit_drives_on_until_it_can_see_its_target_and_a_spacecraft_cannot_sink() {
    let mut arena = Arena::over(ridge(20.0), WeaponDef { range: 500.0, ..instant() });
    let (tank, target) = (arena.fighter(fixed(vehicle()), DVec3::ZERO), arena.enemy(post(), ahead(400.0)));
    let ship = arena.put("neutral", dummy(5.0), [100.0, 50.0, 0.0], |spawn| spawn.moving(DVec3::NEG_Y * 30.0));
    arena.run(20.0);
    assert!((185.0..210.0).contains(&-arena.place(tank).z) && arena.damage(target) == 10.0, "{}", arena.place(tank));
    assert_eq!(arena.place(ship).y, 5.0);
}

#[test]
fn a_battle_over_hills_is_the_same_on_any_threads_and_after_a_save_and_allocates_nothing() {
    let mut arena = Arena::over(TerrainDef { size: [1500.0; 2], ..hills(5) }, instant());
    arena.weapon("shell", WeaponDef { fire_rate: 1.0, blast_radius: 9.0, ..throwing(arcing()) });
    arena.weapon("missile", WeaponDef { fire_rate: 1.0, ..seeker(ProjectileDef { anti_air: true, ..seeking(8) }) });
    let with = |weapon| ShipDef { turrets: vec![TurretDef::new(weapon, DVec3::ZERO)], ..vehicle() };
    let defs = [with("shell"), with("missile"), fixed(vehicle()), fixed(aircraft())];
    let kinds: Vec<_> =
        defs.into_iter().zip(["a", "b", "c", "d"]).map(|(def, key)| arena.world.add_ship(key, def).unwrap()).collect();
    for index in 0..600 {
        let team = arena.world.team(if index < 300 { "red" } else { "blue" }).unwrap();
        let at = [f64::from(index % 60) * 15.0 - 450.0, 0.0, f64::from(index / 60) * 30.0];
        arena.world.spawn(Spawn::new(kinds[index as usize % 4], team, at)).unwrap();
    }
    arena.run(4.0);
    assert!(arena.world.missile_count() > 200);
    let (mut world, snapshot) = (arena.world.clone(), arena.world.clone());
    let mut loaded = World::load(world.catalog().clone(), &world.save()).unwrap();
    world.set_execution(Execution { threads: false, vectors: false });
    let run = |world: &mut World| (0..60).for_each(|_| _ = world.tick());
    [&mut arena.world, &mut world, &mut loaded].into_iter().for_each(run);
    assert_eq!([world.hash(), loaded.hash()], [arena.world.hash(); 2]);
    world.clone_from(&snapshot);
    world.set_execution(Execution { threads: false, vectors: true });
    assert_eq!(allocation_counter::measure(|| run(&mut world)).count_total, 0);
    assert_eq!(world.hash(), arena.world.hash());
}
