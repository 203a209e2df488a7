//! Where arrivals end up, and ships that are held back for one.

use crate::support::*;

/// Twelve ships of mixed size warp in at a ship, all with the same place in the spread.
fn crowd(rules: Rules) -> (Arena, Vec<ShipId>) {
    let mut arena = Arena::new(rules);
    let occupant = arena.still("red", ShipDef { max_speed: 0.0, ..dummy(40.0) }, FAR);
    let mut ships = vec![occupant];
    for (n, size) in (0..12).zip([5.0, 60.0, 12.0, 150.0].into_iter().cycle()) {
        let def = if n % 3 == 1 { hulk([size, size, 4.0 * size]) } else { ShipDef { radius: Some(size), ..fighter() } };
        ships.push(arena.send(def, DVec3::X * 2000.0 * f64::from(n), warp_in(occupant)));
    }
    (arena, ships)
}

fn assert_apart(arena: &Arena, ships: &[ShipId]) {
    for (index, &one) in ships.iter().enumerate() {
        for &other in &ships[..index] {
            let room = arena.kind(one).radius + arena.kind(other).radius;
            assert!(arena.position(one).distance(arena.position(other)) >= room, "{one:?} overlaps {other:?}");
        }
    }
}

#[test]
fn a_crowd_warping_to_one_occupied_point_arrives_apart_unharmed_and_alike_each_time() {
    let [first, second] = [(); 2].map(|()| {
        let (mut arena, ships) = crowd(Rules::standard());
        for &ship in &ships[1..] {
            arena.await_arrival(ship);
        }
        assert_apart(&arena, &ships);
        arena.run(3.0);
        assert_eq!(arena.count(|event| matches!(event, EventKind::Collided { .. } | EventKind::Hit { .. })), 0);
        assert_eq!(arena.position(ships[0]), FAR);
        let places: Vec<_> = ships.iter().map(|&ship| arena.position(ship)).collect();
        assert!(places.iter().all(|place| place.distance(FAR) < 5000.0));
        places
    });
    assert_eq!(first, second);
}

#[test]
fn under_the_original_rules_an_arrival_keeps_its_place_whatever_is_there() {
    let (mut arena, ships) = crowd(Rules::original());
    arena.run(1.0);
    assert!(ships.iter().all(|&ship| arena.position(ship).x == 0.0));
    arena.run(10.0);
    assert!(arena.world.ships().all(|ship| ship.pose.position.is_finite() && ship.velocity.is_finite()));
}

#[test]
fn a_long_queue_comes_out_of_one_gate_apart_and_unharmed() {
    for team in ["red", "blue"] {
        let mut arena = Arena::new(Rules::standard());
        arena.shooter(fighter());
        let gate = arena.gate(FAR);
        let def = ShipDef { radius: Some(35.0), ..fighter() };
        let ships: Vec<_> = (1..=12).map(|n| arena.still(team, def.clone(), DVec3::X * 100.0 * f64::from(n))).collect();
        ships.iter().for_each(|&ship| arena.order(ship, Order::JumpIn(gate)));
        arena.await_arrival(ships[11]);
        assert_apart(&arena, &ships);
        assert_eq!(arena.count(|event| matches!(event, EventKind::Collided { .. } | EventKind::Hit { .. })), 0);
    }
}

#[test]
fn a_withdrawn_ship_is_out_of_the_world_until_it_arrives_and_then_takes_up_its_orders() {
    for (rules, by_gate) in both_rules().into_iter().flat_map(|rules| [(rules.clone(), false), (rules, true)]) {
        let mut arena = Arena::with(rules, gun());
        let (gate, enemy) = (arena.gate(FAR), arena.enemy(dummy(5.0), FAR + ahead(900.0)));
        let def = ShipDef { max_speed: 80.0, ..gunship() };
        let ship = arena.put("red", def, FAR + ahead(700.0), |spawn| spawn.ordered(Order::Fight(None)));
        arena.command(ship, Command::Withdraw(true));
        assert!(arena.drawn(ship).hidden);
        arena.shoot_from_ahead(FAR + ahead(700.0));
        arena.run(10.0);
        assert!(arena.ship(ship).hidden && !arena.ship(ship).targetable);
        assert_eq!((arena.damage(ship), arena.damage(enemy), arena.world.outcome()), (0.0, 0.0, None));

        arena.order(ship, if by_gate { Order::JumpIn(gate) } else { warp_in(gate) });
        assert!(arena.drawn(ship).hidden);
        arena.await_arrival(ship);
        assert_eq!(arena.ship(ship).order, Order::Fight(None));
        arena.run_until(|arena| arena.damage(enemy) > 0.0);
    }
}

#[test]
fn ships_spawned_to_come_through_a_gate_are_out_of_the_world_until_their_turn() {
    let mut arena = Arena::new(Rules::standard());
    let gate = arena.gate(FAR);
    let ships = [(); 3].map(|()| arena.put("red", fighter(), DVec3::ZERO, |spawn| spawn.ordered(Order::JumpIn(gate))));
    arena.run(1.0);
    assert_eq!(ships.map(|ship| arena.ship(ship).hidden), [false, true, true]);
}

#[test]
fn a_ship_of_any_size_or_speed_is_wholly_out_of_its_portal_before_its_warp_ends() {
    let sluggish = ShipDef { max_speed: 35.0, inertia: 0.98, radius: Some(30.0), ..fighter() };
    for def in [fighter(), dummy(5.0), sluggish, dummy(300.0), hulk([100.0, 100.0, 2000.0])] {
        let mut arena = Arena::new(Rules::standard());
        let mark = arena.marker(FAR);
        let ship = arena.send(def, DVec3::ZERO, warp_in(mark));
        arena.run(EMERGING + SETTLING - 0.05);
        let drawn = arena.drawn(ship);
        let tail = drawn.pose.to_outer(DVec3::Z * arena.kind(ship).bounds.max.z);
        assert!(drawn.portal.unwrap().height(tail) > 0.0, "{drawn:?}");
    }
}

#[test]
fn a_player_flies_straight_out_of_a_warp_whatever_the_controls_and_keeps_the_same_aim() {
    let mut arena = Arena::new(Rules::standard());
    let (mark, player, enemy) = (arena.marker(FAR), arena.player(fighter()), arena.enemy(fighter(), -FAR));
    arena.aim_at(player, enemy);
    arena.order(player, warp_in(mark));
    while arena.jumped_in(player).is_none() {
        arena.command(player, Command::Controls(Controls { yaw: 1.0, ..Controls::default() }));
        arena.step();
    }
    let status = arena.ship(player);
    assert_at(status.velocity, ahead(80.0), 0.1);
    assert_eq!(status.target, Some(enemy.into()));
}
