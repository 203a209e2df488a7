//! How aircraft launch projectiles, and which of them strafe.

use crate::support::*;

/// It makes 45 m/s, 60 m up.
pub fn aircraft() -> ShipDef {
    ShipDef { max_speed: 45.0, ..unit(UnitKind::Aircraft, 5) }
}

#[test]
fn the_launch_depends_on_whether_the_rot_is_zero_one_or_more() {
    let toward = DVec3::new(30.0, -58.0, -100.0).normalize();
    let down_the_nose = DVec3::new(0.0, toward.y, -toward.with_y(0.0).length());
    for (weapon, velocity) in [
        (throwing(arcing()), ahead(30.0)),
        (seeker(seeking(1)), toward * 50.0 * LEPTONS),
        (seeker(seeking(2)), down_the_nose * LEPTONS),
    ] {
        let mut arena = Arena::of(weapon);
        let primary = arena.weapon("primary", WeaponDef { speed: 50.0 * LEPTONS, ..seeker(seeking(8)) });
        let guns = ["primary", "gun"].map(|weapon| MountDef::new(weapon, DVec3::ZERO)).into();
        let plane = arena.put("red", ShipDef { guns, ..aircraft() }, DVec3::ZERO, |spawn| spawn.moving(ahead(30.0)));
        let target = arena.enemy(post(), [30.0, 0.0, -100.0]);
        arena.shoot(plane, target);
        arena.step();
        let firing = arena.firings().into_iter().find(|firing| firing.weapon != primary).unwrap();
        assert!(firing.velocity.distance(velocity) < 1e-3, "{} is not {velocity}", firing.velocity);
    }
}

#[test]
fn it_makes_pass_after_pass_only_with_a_rot_of_one_or_less_and_otherwise_hovers_in_range() {
    let bomb = throwing(ProjectileDef::default());
    for (weapon, strafes) in [
        (bomb, true),
        (instant(), true),
        (seeker(seeking(1)), true),
        (seeker(seeking(2)), false),
        (seeker(seeking(8)), false),
    ] {
        let mut arena = Arena::of(WeaponDef { fire_rate: 1.0, range: 150.0, ..weapon });
        let (plane, target) = (arena.fighter(fixed(aircraft()), [100.0, 0.0, 300.0]), arena.enemy(post(), DVec3::ZERO));
        let (mut passes, mut was_over) = (0, false);
        for _ in 0..400 {
            arena.run(0.1);
            let is_over = arena.place(plane).with_y(0.0).length() < 15.0;
            (passes, was_over) = (passes + u32::from(is_over && !was_over), is_over);
            assert_near!(arena.place(plane).y, 60.0, 0.1);
        }
        assert!(if strafes { passes >= 3 } else { passes == 0 }, "{passes} passes");
        assert_near!(arena.ship(plane).velocity.length(), if strafes { 45.0 } else { 0.0 });
        assert!(
            arena.hits(target).len() >= 3.max(arena.fired() - 5),
            "{} of {}",
            arena.hits(target).len(),
            arena.fired()
        );
    }
}

#[test]
fn it_keeps_its_altitude_over_hills_and_its_wreck_falls_to_the_ground() {
    let mut arena = Arena::over(ridge(50.0), instant());
    let plane = arena.shooter(aircraft());
    arena.command(plane, Command::Waypoints(vec![ahead(2000.0)]));
    arena.run_until(|arena| arena.place(plane).z < -200.0);
    assert!(arena.place(plane).y > 90.0);
    arena.run(6.0);
    assert_near!(arena.place(plane).y, 60.0, 1.0);
    arena.command(plane, Command::Destroy);
    arena.run(3.0);
    let end = arena
        .log
        .iter()
        .find_map(|event| if let EventKind::Removed { pose, .. } = event.kind { Some(pose) } else { None });
    assert_eq!(end.unwrap().position.y, 0.0);
}

#[test]
fn one_that_hovers_stops_in_range_and_throws_as_a_vehicle_does() {
    for weapon in [instant(), throwing(arcing()), throwing(ProjectileDef::default())] {
        let mut arena = Arena::of(weapon);
        let flyer = arena.fighter(ShipDef { hovers: true, ..fixed(aircraft()) }, DVec3::ZERO);
        let target = arena.enemy(post(), ahead(300.0));
        arena.run(15.0);
        let (place, hits) = (arena.place(flyer), arena.hits(target).len());
        arena.run(20.0);
        assert_eq!((arena.place(flyer), place.y, arena.hits(target).len()), (place, 60.0, hits + 2));
    }
}
