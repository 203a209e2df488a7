//! Ships that wait out of the world, and what becomes of their target meanwhile.

use crate::support::*;

/// A ship that is withdrawn, and given an order at a time.
fn due(arena: &mut Arena, team: &str, seconds: f64, order: Order) -> ShipId {
    let ship = arena.still(team, fighter(), -FAR);
    arena.command(ship, Command::Withdraw(true));
    arena.world.schedule(seconds, ship, Command::Order(order)).unwrap();
    ship
}

#[test]
fn a_ship_whose_target_is_lost_arrives_where_that_was_last_even_if_another_has_its_slot() {
    // As a wreck, and long after that has gone.
    for (rules, arrival) in both_rules().into_iter().flat_map(|rules| [(rules.clone(), 2.1), (rules, 9.0)]) {
        for end in [Command::Destroy, Command::Remove] {
            let mut arena = Arena::new(rules.clone());
            let convoy = arena.put("red", fighter(), FAR, |spawn| spawn.moving(DVec3::Y * 50.0).facing(DVec3::X));
            let ship = due(&mut arena, "red", arrival, warp_in(convoy));
            arena.run(2.0);
            arena.command(convoy, end);
            arena.run(arrival - 2.1);
            arena.marker(DVec3::ZERO);
            arena.await_cue(ship, Cue::WarpsIn);
            // It starts 200 m behind the place, facing as the target did.
            assert_at(arena.position(ship), FAR + DVec3::new(-200.0, 100.0, 0.0), 3.0);
            arena.await_arrival(ship);
            arena.assert_free(ship);
        }
    }
}

#[test]
fn ships_whose_gate_is_lost_before_or_as_they_queue_warp_in_side_by_side_where_it_stood() {
    for (rules, lost) in both_rules().into_iter().flat_map(|rules| [(rules.clone(), 1.0), (rules, 11.0)]) {
        let mut arena = Arena::new(rules);
        let gate = arena.gate(FAR);
        let [_, ships @ ..] = [(); 3].map(|()| due(&mut arena, "red", 10.0, Order::JumpIn(gate)));
        arena.run(lost);
        arena.command(gate, Command::Destroy);
        for ship in ships {
            arena.await_arrival(ship);
            assert_eq!(arena.count(|event| *event == EventKind::JumpedIn { ship, gate: None }), 1);
            assert_at(arena.position(ship), FAR, 500.0);
        }
        assert!((arena.position(ships[0]).x - arena.position(ships[1]).x).abs() > 29.0);
    }
}

#[test]
fn a_ship_that_cannot_take_its_arrival_or_whose_journey_fails_appears_where_it_stands() {
    let mut arena = Arena::new(Rules::standard());
    let mark = arena.marker(FAR);
    let [overloaded, misled] = [(); 2].map(|()| due(&mut arena, "red", 1.0, warp_in(mark)));
    for _ in 1..limits::ORDERS {
        let other = arena.marker(FAR);
        arena.order(overloaded, Order::Fight(Some(other.into())));
    }
    // There is no gate to leave by.
    arena.order(misled, Order::JumpOut(mark));
    arena.run(0.5);
    assert_eq!([overloaded, misled].map(|ship| arena.ship(ship).hidden), [true, false]);
    arena.run(0.6);
    assert!(!arena.ship(overloaded).hidden);
    assert_at(arena.position(overloaded), -FAR, 20.0);
}

#[test]
fn a_side_with_only_ships_yet_to_arrive_would_lose_if_time_ran_out_but_not_once_they_are_on_their_way() {
    let mut arena = Arena::new(Rules::standard());
    let red = arena.shooter(fighter());
    let blue = due(&mut arena, "blue", 2.0, warp_in(red));
    arena.world.schedule(50.0, blue, Command::Order(warp_in(red))).unwrap();
    arena.run(1.0);
    assert_eq!((arena.world.outcome(), arena.world.leading_team()), (None, Some(arena.ship(red).team)));
    arena.run(1.1);
    assert!(arena.ship(blue).hidden);
    assert_eq!(arena.world.leading_team(), None);
}

#[test]
fn a_ship_that_is_docked_to_one_yet_to_arrive_does_not_count_either() {
    let mut arena = Arena::new(Rules::standard());
    let red = arena.shooter(fighter());
    let carrier = due(&mut arena, "blue", 50.0, warp_in(red));
    let passenger = arena.enemy(fighter(), -FAR + DVec3::Y * 60.0);
    arena.command(passenger, Command::Team(arena.ship(carrier).team));
    assert_eq!(arena.world.leading_team(), None);
    arena.command(passenger, Command::Dock(Some(carrier)));
    arena.run(1.0);
    assert_eq!(arena.world.leading_team(), Some(arena.ship(red).team));
}

#[test]
fn a_scheduled_spawn_arrives_where_its_lost_target_was() {
    let mut arena = Arena::new(Rules::standard());
    let (red, mark) = (arena.shooter(fighter()), arena.marker(FAR));
    let spawn = Spawn::new(arena.ship(red).kind, arena.ship(red).team, -FAR).ordered(warp_in(mark));
    arena.world.schedule_any(1.0, WorldCommand::Spawn(spawn)).unwrap();
    arena.command(mark, Command::Remove);
    arena.run(5.0);
    let arrival = arena.world.ships().find(|ship| ship.id != red).unwrap();
    assert!(!arrival.hidden && arrival.pose.position.distance(FAR) < 500.0);
}
