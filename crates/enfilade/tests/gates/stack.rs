//! How gate and warp orders take their turn on a ship's stack.

use crate::support::*;

fn journeys(gate: ShipId) -> [Order; 4] {
    [Order::JumpOut(gate), Order::JumpIn(gate), warp_out(gate), warp_in(gate)]
}

#[test]
fn a_journey_under_way_gives_way_to_no_order_and_then_the_one_below_resumes() {
    for index in 0..4 {
        let mut arena = Arena::new(Rules::standard());
        let (gate, other) = (arena.gate(FAR), arena.gate(DVec3::Z * 500.0));
        let (player, order) = (arena.player(fighter()), journeys(gate)[index]);
        arena.order(player, order);
        arena.run(1.0);
        for intruder in journeys(other).into_iter().chain([Order::Drift, Order::GateOpen]) {
            assert!(matches!(arena.world.command(player, Command::Order(intruder)), Err(Error::Refused(_))));
        }
        let mut undisturbed = arena.world.clone();
        arena.order(player, order);
        arena.await_arrival(player);
        while undisturbed.ticks() < arena.world.ticks() {
            undisturbed.tick();
        }
        assert_eq!(arena.world.hash(), undisturbed.hash());
        assert_eq!(arena.ship(player).order, Order::Manual);
    }
}

#[test]
fn a_journey_that_has_not_started_gives_way() {
    let mut arena = Arena::new(Rules::standard());
    let gate = arena.gate(FAR);
    let ship = arena.send(fighter(), DVec3::ZERO, Order::JumpIn(gate));
    arena.order(ship, Order::Drift);
    arena.run(6.0);
    assert_eq!((arena.position(ship), arena.jumped_in(ship)), (DVec3::ZERO, None));
}

#[test]
fn a_ship_in_a_players_hands_refuses_a_gates_own_orders() {
    let mut arena = Arena::new(Rules::standard());
    let player = arena.player(fighter());
    for order in [Order::GateOpen, Order::GateClose, Order::GateCollapse, Order::Project] {
        assert!(matches!(arena.world.command(player, Command::Order(order)), Err(Error::Refused(_))));
    }
}

#[test]
fn a_gates_order_gives_way_and_starts_again_when_its_turn_comes_back() {
    let mut arena = Arena::new(Rules::standard());
    let mark = arena.send(marker(), FAR, Order::GateOpen);
    arena.run(0.5);
    arena.order(mark, Order::GateClose);
    arena.run(3.0);
    assert_near!(arena.ended(mark, Order::GateClose).unwrap(), 0.5 + OPENING, arena.slack());
    assert_near!(arena.ended(mark, Order::GateOpen).unwrap(), 0.5 + 2.0 * OPENING, 2.0 * arena.slack());
    assert_eq!(arena.tunnel(mark).unwrap().stage, TunnelStage::Open);
}

#[test]
fn a_ship_can_make_the_same_journey_twice() {
    for index in 0..4 {
        let mut arena = Arena::new(Rules::standard());
        let gate = arena.gate(FAR);
        let ship = arena.shooter(fighter());
        for _ in 0..2 {
            arena.log.clear();
            arena.order(ship, journeys(gate)[index]);
            arena.await_arrival(ship);
        }
        arena.assert_free(ship);
    }
}

#[test]
fn a_player_who_takes_the_controls_before_or_during_a_journey_has_them_when_it_ends() {
    for (index, seconds) in (0..4).flat_map(|index| [(index, 0.0), (index, 3.5)]) {
        let mut arena = Arena::new(Rules::standard());
        let (gate, _near) = (arena.gate(FAR), arena.gate(DVec3::Z * 500.0));
        let order = journeys(gate)[index];
        let ship = arena.put("red", fighter(), DVec3::ZERO, |spawn| Spawn { player: true, ..spawn.ordered(order) });
        arena.run(seconds);
        arena.command(ship, Command::ReplaceOrders(Order::Manual));
        arena.await_arrival(ship);
        assert_eq!(arena.ship(ship).order, Order::Manual);
        assert_at(arena.position(ship), FAR, 600.0);
        arena.assert_free(ship);
    }
}

#[test]
fn no_order_buries_the_arrival_of_a_ship_that_is_not_yet_in_the_world() {
    let mut arena = Arena::new(Rules::standard());
    let mark = arena.marker(FAR);
    let ship = arena.put("red", fighter(), DVec3::ZERO, |spawn| spawn.ordered(warp_in(mark)));
    assert!(matches!(arena.world.command(ship, Command::Order(Order::Drift)), Err(Error::Refused(_))));
    arena.await_arrival(ship);
}
