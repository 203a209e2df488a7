//! The order stack, and how a pilot fights.

use crate::support::*;

fn fighter(max_speed: f64) -> ShipDef {
    ShipDef { max_speed, shield: 40.0, armour: 60.0, ..armed(&[("gun", -2.0), ("gun", 2.0)]) }
}

fn pilot(arena: &mut Arena, team: &str, def: ShipDef, at: DVec3) -> ShipId {
    arena.put(team, def, at, |spawn| spawn.ordered(Order::Fight(None)))
}

fn distance(arena: &Arena, a: ShipId, b: ShipId) -> f64 {
    arena.ship(a).pose.position.distance(arena.ship(b).pose.position)
}

#[test]
fn an_order_that_ends_says_so_and_uncovers_the_one_below() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let (ship, other) = (arena.shooter(fighter(80.0)), arena.enemy(dummy(5.0), bearing(140.0, 30.0, 500.0)));
        arena.command(ship, Command::Order(Order::Face(other)));
        arena.run_until(|arena| arena.ship(ship).order == Order::Drift);
        assert!(degrees_between(arena.ship(ship).pose.forward(), bearing(140.0, 30.0, 1.0)) < 3.0);
        assert_eq!(arena.count(|kind| *kind == EventKind::OrderEnded { ship, order: Order::Face(other) }), 1);
    }
}

#[test]
fn the_stack_holds_twenty_orders_and_no_two_alike() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = arena.shooter(fighter(80.0));
    let targets: Vec<_> = (1..=20).map(|index| arena.enemy(dummy(5.0), ahead(f64::from(index) * 900.0))).collect();
    let fight = |index: usize| Command::Order(Order::Fight(Some(targets[index].into())));
    (0..19).chain([18, 3, 0]).for_each(|index| arena.command(ship, fight(index)));
    assert!(matches!(arena.world.command(ship, fight(19)), Err(Error::Refused(_))));
    arena.command(targets[0], Command::Destroy);
    arena.run(0.1);
    assert_eq!(Command::Order(arena.ship(ship).order), fight(3));
}

#[test]
fn a_ship_in_a_players_hands_refuses_to_be_ordered_to_fight() {
    let mut arena = Arena::with(Rules::original(), gun());
    let ship = arena.player(fighter(80.0));
    assert!(arena.world.command(ship, Command::Order(Order::Fight(None))).is_err());
    assert_eq!(arena.ship(ship).order, Order::Manual);
}

#[test]
fn a_pilot_runs_down_a_crossing_target_from_any_side_and_fires_in_bursts() {
    for rules in [at_rate(20), at_rate(60), at_rate(144), Rules::original()] {
        for yaw in [0.0, 100.0, 180.0] {
            let mut arena = Arena::with(rules.clone(), WeaponDef { fire_rate: 12.5, damage: 2.0, ..gun() });
            pilot(&mut arena, "red", fighter(100.0), DVec3::ZERO);
            let prey = ShipDef { armour: 300.0, max_speed: 50.0, ..dummy(6.0) };
            let prey = arena.moving_enemy(prey, bearing(yaw, 20.0, 1500.0), DVec3::X * 50.0);
            arena.run_until(|arena| !arena.is_alive(prey));
            let firings = arena.firings();
            assert!(firings.windows(2).any(|pair| pair[1].time - pair[0].time > 0.3), "it never paused");
            assert!(arena.hits(prey).len() * 5 > firings.len(), "{} of {} hit", arena.hits(prey).len(), firings.len());
        }
    }
}

#[test]
fn a_pilot_breaks_off_from_a_target_that_will_not_die_and_comes_back_without_ramming_it() {
    for target in
        [dummy(8.0), built_of([PartDef { armour: Some(THICK), ..block("hull", DVec3::ZERO, [90.0, 60.0, 400.0]) }])]
    {
        let mut arena = Arena::with(Rules::standard(), gun());
        pilot(&mut arena, "red", fighter(100.0), DVec3::ZERO);
        let target = arena.enemy(target, ahead(1200.0));
        arena.run(90.0);
        assert_eq!(arena.count(|kind| matches!(kind, EventKind::Collided { .. })), 0);
        assert!(arena.hits(target).iter().any(|hit| hit.time > 60.0));
    }
}

#[test]
fn a_pilot_flies_round_a_rock_to_get_at_its_target() {
    let mut arena = Arena::with(Rules::standard(), gun());
    pilot(&mut arena, "red", fighter(100.0), DVec3::ZERO);
    arena.still("neutral", rock(200.0), ahead(1000.0));
    let target = arena.enemy(fighter(0.0), ahead(2000.0));
    arena.run_until(|arena| !arena.is_alive(target));
    assert_eq!(arena.count(|kind| matches!(kind, EventKind::Collided { .. })), 0);
}

#[test]
fn two_squadrons_fight_to_a_result_with_their_guns_and_not_by_ramming() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        for (team, z) in [("red", 0.0), ("blue", -1500.0)] {
            (0..4).for_each(|index| {
                _ = pilot(&mut arena, team, fighter(80.0), DVec3::new(f64::from(index) * 40.0, 0.0, z))
            });
        }
        arena.run(120.0);
        arena.run_until(|arena| arena.world.outcome().is_some());
        let collisions = arena.count(|kind| matches!(kind, EventKind::Collided { .. }));
        assert!(collisions * 25 < arena.count(|kind| matches!(kind, EventKind::Hit { .. })), "{collisions}");
    }
}

#[test]
fn a_fast_sniper_keeps_its_distance_from_a_slow_brawler() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { lifetime: 1.0, ..gun() });
    arena.weapon("rifle", WeaponDef { speed: 3000.0, lifetime: 1.0, fire_rate: 1.0, ..gun() });
    let sniper = pilot(&mut arena, "red", ShipDef { max_speed: 160.0, ..armed(&[("rifle", 0.0)]) }, DVec3::ZERO);
    let brawler = pilot(&mut arena, "blue", ShipDef { armour: THICK, ..fighter(60.0) }, ahead(3500.0));
    let second = |_| {
        arena.run(1.0);
        distance(&arena, sniper, brawler)
    };
    let mut gaps: Vec<_> = (0..120).map(second).collect();
    gaps.sort_by(f64::total_cmp);
    assert!(gaps[0] > 400.0, "it came within the brawler's reach");
    assert!(gaps[60] > 1500.0, "it mostly kept within {} m, of its own 3 km", gaps[60]);
    assert_eq!(arena.damage(sniper), 0.0);
    assert!(arena.hits(brawler).len() > 20, "only {} hits", arena.hits(brawler).len());
}

#[test]
fn a_pilot_opens_fire_only_within_the_reach_of_its_own_guns() {
    for (lifetime, reach) in [(0.5, 200.0), (5.0, 2000.0)] {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { lifetime, ..gun() });
        let (ship, target) =
            (pilot(&mut arena, "red", fighter(80.0), DVec3::ZERO), arena.enemy(dummy(8.0), ahead(3000.0)));
        arena.run_until(|arena| arena.fired() > 0);
        assert!((0.4 * reach..reach + 10.0).contains(&distance(&arena, ship, target)));
    }
}

#[test]
fn a_fight_only_produces_controls_for_a_host_that_does_the_flying() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = pilot(&mut arena, "red", fighter(80.0), DVec3::ZERO);
    arena.command(ship, Command::Systems(Systems { flight: false, ..Systems::default() }));
    arena.enemy(dummy(5.0), bearing(-10.0, 0.0, 3000.0));
    arena.run(1.0);
    let ShipStatus { pose, controls, .. } = arena.ship(ship);
    assert_eq!(pose, Pose::IDENTITY);
    assert!(controls.yaw > 0.0 && controls.throttle > 0.0, "{controls:?}");
}

#[test]
fn a_pilot_leaves_alone_allies_neutrals_scenery_and_the_cloaked() {
    let mut arena = Arena::with(Rules::standard(), gun());
    pilot(&mut arena, "red", fighter(80.0), DVec3::ZERO);
    let marker = ShipDef { marker: true, ..dummy(5.0) };
    let others = [("red", dummy(5.0)), ("neutral", dummy(5.0)), ("blue", rock(5.0)), ("blue", marker)];
    others
        .into_iter()
        .zip(1..)
        .for_each(|((team, def), rank)| _ = arena.still(team, def, ahead(f64::from(rank) * 150.0)));
    let hidden = arena.enemy(ShipDef { cloak: true, ..dummy(5.0) }, bearing(30.0, 0.0, 400.0));
    arena.command(hidden, Command::Device(Device::Cloak, true));
    arena.run(20.0);
    assert_eq!(arena.fired(), 0);
}

#[test]
fn a_ship_rolls_to_bring_turrets_that_are_all_on_one_side_to_bear() {
    for up in [DVec3::Y, DVec3::NEG_Y, DVec3::X] {
        for (hull, pitch) in [(dummy(5.0), -40.0), (dummy(5.0), 30.0), (capital([]), -40.0), (capital([]), 0.0)] {
            let mut arena = Arena::with(Rules::standard(), WeaponDef { speed: 1000.0, lifetime: 1.0, ..gun() });
            let turrets = vec![TurretDef { up, pitch: [0.0, 90.0], ..TurretDef::new("gun", up * 6.0) }];
            pilot(&mut arena, "red", ShipDef { max_speed: 80.0, turrets, ..hull }, DVec3::ZERO);
            let target = arena.enemy(dummy(5.0), bearing(70.0, pitch, 1500.0));
            arena.run(30.0);
            arena.log.clear();
            arena.run(30.0);
            assert!(arena.hits(target).len() > 100, "{} of 150, up {up}, from {pitch}°", arena.hits(target).len());
        }
    }
}
