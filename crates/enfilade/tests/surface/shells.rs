//! Projectiles that do not home.

use crate::support::*;

/// A turret on a building at the origin, and a building for it to fire at.
fn range(weapon: WeaponDef, at: impl Into<DVec3>) -> (Arena, ShipId, ShipId) {
    let mut arena = Arena::of(weapon);
    let (ship, target) = (arena.shooter(turreted(post())), arena.enemy(post(), at));
    (arena, ship, target)
}

#[test]
fn speed_is_worked_out_from_range_and_gravity_only_at_a_rot_of_zero() {
    let speed = |def: WeaponDef, gravity| {
        let mut catalog = Catalog::new();
        let id = catalog.add_weapon("gun", def).unwrap();
        catalog[id].speed_under(&Rules { gravity, ..Rules::standard() }).unwrap() / LEPTONS
    };
    assert_near!(speed(instant(), None), 111.0);
    assert_near!(
        speed(WeaponDef { range: 115.2, ..throwing(ProjectileDef { floater: true, ..arcing() }) }, None),
        64.0
    );
    // The root of 1.2 × 3 × 1,728 is 78.9.
    assert_near!(speed(throwing(arcing()), Some(GRAVITY / 2.0)), 78.0);
    assert_near!(speed(seeker(seeking(-1)), None), 76.0);
    let refusal = Catalog::new().add_weapon("gun", seeker(seeking(0))).unwrap_err().to_string();
    assert!(refusal.starts_with("`speed` is worked out from `range`"), "{refusal}");
}

#[test]
fn an_arc_is_flat_or_lobbed_and_comes_down_on_its_target() {
    // The flat one is 79 leptons short after 17 frames, and the high one 78 short and 44 up after 31.
    for (lobber, pitch, frames) in [(false, 28.65, 17.0), (true, 61.35, 31.0)] {
        let mut arena = Arena::of(throwing(ProjectileDef { lobber, ..arcing() }));
        let (ship, target) = (arena.shooter(fixed(post())), arena.enemy(post(), ahead(172.8)));
        arena.shoot(ship, target);
        let flight = arena.flight(40);
        let velocity = arena.firings()[0].velocity;
        assert_near!(pitch_of(velocity), pitch, 0.01);
        assert_near!(velocity.length(), 111.0 * LEPTONS);
        assert_near!(arena.hits(target)[0].time - arena.firings()[0].time, frames * FRAME);
        // It gains its fall before each move, so after 10 frames it has dropped 55 times 6 leptons.
        let tenth = DVec3::Y * 2.0 + velocity * 10.0 * FRAME - DVec3::Y * 33.0;
        assert!(flight[9].pose.position.distance(tenth) < 1e-3, "{}", flight[9].pose.position);
    }
}

#[test]
fn its_speed_is_at_most_half_the_distance_and_it_leads_a_moving_target() {
    let (mut arena, ..) = range(throwing(arcing()), ahead(16.0));
    arena.run(0.2);
    assert_near!(arena.firings()[0].velocity.length(), 80.0 * LEPTONS);

    let mut arena = Arena::of(throwing(ProjectileDef { lobber: true, ..arcing() }));
    arena.shooter(turreted(post()));
    let target = arena.moving_enemy(vehicle(), ahead(150.0), DVec3::X * 15.0);
    arena.run(4.0);
    assert_eq!(arena.damage(target), 10.0);
}

#[test]
fn a_target_that_no_arc_reaches_is_out_of_range_as_is_one_that_is_too_near() {
    // 111⁴ is less than 2 × 111² × 600 × 6 + 6² × 1,600².
    let mut arena = Arena::of(throwing(ProjectileDef { anti_air: true, minimum_range: 50.0, ..arcing() }));
    let (ship, target) = (arena.shooter(turreted(post())), arena.enemy(dummy(4.0), [0.0, 62.0, -160.0]));
    for (place, shots) in
        [([0.0, 62.0, -160.0], 0), ([0.0, 2.0, -49.0], 0), ([0.0, 2.0, -174.0], 0), ([0.0, 2.0, -51.0], 1)]
    {
        arena.command(ship, Command::TurretTarget { turret: None, target: Some(target.into()) });
        arena.teleport(target, place);
        arena.run(1.0);
        assert_eq!(arena.fired(), shots, "{place:?}");
        assert!(shots == 1 || arena.hold(ship) == Some(Hold::OutOfRange));
    }
}

#[test]
fn one_that_is_not_arcing_leaves_level_and_falls() {
    let (mut arena, _, target) = range(throwing(ProjectileDef::default()), ahead(150.0));
    arena.run(1.0);
    assert_near!(pitch_of(arena.firings()[0].velocity), 0.0);
    // It drops 6, 18 and 36 of its 20 leptons.
    let (time, at, _) = arena.missile_ends()[0];
    assert_near!(time - arena.firings()[0].time, 3.0 * FRAME);
    assert!(at.y.abs() < 1e-6 && (22.2..33.3).contains(&-at.z) && arena.damage(target) == 0.0, "{at}");
}

#[test]
fn a_bouncy_one_ends_at_its_third_touch_of_the_ground() {
    let mut arena = Arena::of(throwing(ProjectileDef { bouncy: true, ..arcing() }));
    let ship = arena.shooter(fixed(post()));
    arena.command(ship, Command::Fire(0.001));
    let flight = arena.flight(100);
    let bounces = flight.windows(2).filter(|pair| pair[0].velocity.y < 0.0 && pair[1].velocity.y > 0.0).count();
    assert_eq!((bounces, arena.missile_ends().len()), (2, 1));
}

#[test]
fn a_shell_passes_allies_and_ends_within_half_a_cell_of_anything_else() {
    for (team, aside, is_struck) in [("red", 5.0, false), ("neutral", 12.0, true), ("neutral", 13.5, false)] {
        let (mut arena, _, target) = range(throwing(arcing()), ahead(172.8));
        let other = arena.still(team, post(), [aside, 0.0, 0.0]);
        arena.run(2.0);
        assert_eq!([other, target].map(|ship| arena.damage(ship) > 0.0), [is_struck, !is_struck], "{team} {aside}");
    }
}

#[test]
fn a_shell_strikes_a_large_ship_on_its_hull_and_blasts_what_is_near() {
    let mut arena = Arena::of(WeaponDef { blast_radius: 20.0, ..throwing(arcing()) });
    arena.shooter(turreted(post()));
    let (fort, near) = (arena.enemy(dummy(30.0), ahead(150.0)), arena.still("red", post(), [14.0, 0.0, -121.0]));
    arena.run(2.0);
    assert_near!(arena.hits(fort)[0].contact.at.distance(ahead(150.0)), 30.0, 0.01);
    assert!(arena.damage(fort) == 10.0 && (0.1..10.0).contains(&arena.damage(near)));
}

#[test]
fn an_instant_one_is_placed_on_its_target_whatever_is_between() {
    let (mut arena, _, target) = range(instant(), ahead(150.0));
    arena.still("neutral", post(), ahead(70.0));
    arena.run(0.2);
    assert_eq!((arena.hits(target)[0].time, arena.damage(target)), (arena.firings()[0].time, 10.0));
    assert_eq!(arena.world.missile_count(), 0);
}

#[test]
fn a_battle_waits_for_the_shells_of_the_dead() {
    let (mut arena, ship, _) = range(WeaponDef { damage: THICK, ..throwing(arcing()) }, ahead(170.0));
    arena.run(0.3);
    arena.command(ship, Command::Destroy);
    assert!(arena.run_until(|arena| arena.world.outcome().is_some()) > 0.5);
    assert_eq!(arena.world.outcome(), Some(Outcome { winner: None }));
}
