//! Holding fire for one's own hull, and for friends.

use crate::support::*;

const BRIDGE: Bounds = Bounds { min: DVec3::new(-6.0, 2.0, -26.0), max: DVec3::new(6.0, 22.0, -14.0) };

/// Whether a shot's first 60 m cross the bridge of a ship at the origin, which is turned as `rotation_at` says.
fn crosses_bridge(firing: &Firing, rotation_at: impl Fn(f64) -> Pose) -> bool {
    (0..600).map(|step| f64::from(step) * 0.1 / 400.0).any(|flight| {
        let point = rotation_at(firing.time + flight).to_inner(firing.muzzle.position + firing.velocity * flight);
        point.cmpgt(BRIDGE.min).all() && point.cmplt(BRIDGE.max).all()
    })
}

/// A target passes behind the bridge of a rolling ship. It gives the firings, and how many of them crossed the bridge.
fn pass_behind_bridge(rules: Rules, has_components: bool) -> (Vec<Firing>, usize) {
    let mut arena = Arena::with(rules, WeaponDef { spread: 2.0, fire_rate: 25.0, ..gun() });
    let deck = PartDef { armour: has_components.then_some(THICK), ..block("deck", DVec3::ZERO, [20.0, 4.0, 80.0]) };
    let bridge = block("bridge", (BRIDGE.min + BRIDGE.max) / 2.0, (BRIDGE.max - BRIDGE.min).into());
    let muzzles = vec![DVec3::new(-1.0, 0.0, -3.0), DVec3::new(1.0, 0.0, -3.0)];
    let turrets = vec![TurretDef { muzzles, ..TurretDef::new("gun", [0.0, 6.0, 20.0]) }];
    let ship = arena.shooter(ShipDef { turrets, ..built_of([deck, bridge]) });
    arena.command(ship, Command::Systems(Systems { flight: false, ..Systems::default() }));
    arena.moving_enemy(dummy(5.0), [-200.0, 50.0, -300.0], DVec3::X * 50.0);
    let rolled =
        |time: f64| Pose { position: DVec3::ZERO, rotation: math::turn_from_degrees(DVec3::Z * 10.0 * (4.0 - time)) };
    arena.command(ship, Command::Teleport { pose: rolled(0.0), velocity: DVec3::ZERO });
    let mut seconds = arena.step();
    while arena.world.time() < 8.0 {
        arena.command(ship, Command::Move { pose: rolled(arena.world.time() + seconds), velocity: DVec3::ZERO });
        seconds = arena.step();
    }
    assert_eq!(arena.damage(ship), 0.0);
    let firings = arena.firings();
    let crossed = firings.iter().filter(|firing| crosses_bridge(firing, rolled)).count();
    (firings, crossed)
}

#[test]
fn no_shot_of_a_spreading_twin_turret_crosses_its_rolling_hull_and_fire_resumes_when_clear() {
    for tick_rate in TICK_RATES {
        for has_components in [true, false] {
            let (firings, crossed) = pass_behind_bridge(at_rate(tick_rate), has_components);
            assert_eq!(crossed, 0, "at {tick_rate} Hz");
            assert!(firings.iter().any(|firing| firing.time < 1.0));
            assert!(firings.iter().filter(|firing| firing.time > 6.0).count() > 90);
        }
    }
}

#[test]
fn an_original_turret_fires_straight_through_its_own_hull() {
    assert!(pass_behind_bridge(Rules::original(), true).1 > 20);
}

#[test]
fn a_turret_on_a_sphere_does_not_fire_through_it_and_says_why() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = arena.shooter(ShipDef { turrets: vec![TurretDef::new("gun", DVec3::Y * 21.0)], ..dummy(20.0) });
    let target = arena.enemy(dummy(5.0), ahead(300.0) + DVec3::Y * 21.0);
    arena.run(1.0);
    let fired = arena.fired();
    arena.teleport(target, bearing(0.0, -60.0, 300.0));
    arena.run(3.0);
    assert_eq!((fired > 0, arena.fired(), arena.turret(ship).hold), (true, fired, Some(Hold::OwnHull)));
}

#[test]
fn a_turret_holds_fire_for_a_parked_friend_says_why_and_fires_once_it_leaves() {
    for tick_rate in TICK_RATES {
        for (weapon, friend) in [(gun(), dummy(5.0)), (beam(), dummy(5.0)), (gun(), capital([]))] {
            let mut arena = Arena::with(at_rate(tick_rate), weapon);
            let ship = arena.shooter(fort(turret()));
            let friend = arena.still("gold", friend, ahead(200.0));
            arena.world.set_relation(arena.ship(ship).team, arena.ship(friend).team, Relation::Ally).unwrap();
            arena.enemy(dummy(5.0), ahead(400.0));
            arena.run(30.0);
            assert_eq!((arena.fired(), arena.turret(ship).hold), (0, Some(Hold::AllyInTheWay)));
            arena.teleport(friend, DVec3::X * 200.0);
            assert!(arena.run_until(|arena| arena.fired() > 0) < 0.11);
        }
    }
}

#[test]
fn a_turret_holds_fire_for_a_friend_who_is_about_to_cross_its_line() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { fire_rate: 30.0, ..gun() });
    arena.shooter(fort(turret()));
    let friend = arena.put("red", dummy(6.0), [-300.0, 0.0, -400.0], |spawn| spawn.moving(DVec3::X * 100.0));
    arena.enemy(dummy(5.0), ahead(600.0));
    arena.run(6.0);
    assert_eq!(arena.damage(friend), 0.0);
    assert!(arena.fired() > 120);
}

#[test]
fn an_original_turret_fires_into_a_friend() {
    let mut arena = Arena::with(Rules::original(), gun());
    arena.shooter(fort(turret()));
    let friend = arena.still("red", dummy(5.0), ahead(200.0));
    arena.enemy(dummy(5.0), ahead(400.0));
    arena.run(4.0);
    assert!(arena.damage(friend) > 0.0);
}

#[test]
fn a_pilot_holds_fire_for_an_ally_except_under_original() {
    for (rules, holds) in both_rules().into_iter().zip([true, false]) {
        let mut arena = Arena::with(rules, gun());
        let systems = Systems { flight: false, ..Systems::default() };
        arena.put("red", gunship(), DVec3::ZERO, |spawn| Spawn { systems, ..spawn.ordered(Order::Fight(None)) });
        let friend = arena.still("red", dummy(5.0), ahead(200.0));
        arena.enemy(dummy(5.0), ahead(400.0));
        arena.run(4.0);
        assert_eq!(arena.fired() == 0, holds);
        arena.teleport(friend, DVec3::X * 200.0);
        arena.log.clear();
        arena.run(4.0);
        assert!(arena.fired() > 0);
    }
}
