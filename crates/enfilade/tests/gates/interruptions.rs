//! Journeys that are cut short, and worlds that are saved in the middle of one.

use crate::support::*;

#[test]
fn a_queue_moves_on_when_the_ship_at_its_head_is_lost_or_sent_another_way() {
    for rules in both_rules() {
        for end in [Some(Command::Destroy), Some(Command::Remove), None] {
            // In the pull, in the ride, and in the arrival.
            for (is_out, seconds) in [(true, 1.0), (true, 4.0), (false, 1.0)] {
                let mut arena = Arena::new(rules.clone());
                let (far, _near) = (arena.gate(FAR), arena.gate(DVec3::ZERO));
                let order = if is_out { Order::JumpOut(far) } else { Order::JumpIn(far) };
                let [first, second] = [0.0, 50.0].map(|x| arena.send(fighter(), [x, 0.0, -300.0], order));
                arena.run(seconds);
                arena.command(first, end.clone().unwrap_or(Command::ReplaceOrders(warp_in(far))));
                arena.run(0.2);
                assert_eq!(
                    arena.stage(second),
                    Some(if is_out { TransitStage::Pulled } else { TransitStage::Arriving })
                );
                arena.await_arrival(second);
                if arena.is_alive(first) {
                    arena.await_arrival(first);
                    arena.assert_free(first);
                }
            }
        }
    }
}

#[test]
fn a_ship_lost_in_a_warp_gives_its_tunnel_back() {
    for seconds in [1.0, 7.0, 10.0] {
        let mut arena = Arena::new(Rules { max_tunnels: 1, ..Rules::original() });
        let mark = arena.marker(FAR);
        let lost = arena.send(fighter(), DVec3::ZERO, warp_out(mark));
        arena.run(seconds);
        arena.command(lost, Command::Destroy);
        arena.step();
        assert_eq!(arena.frame().tunnels, []);
        let next = arena.send(fighter(), DVec3::X * 500.0, warp_in(mark));
        arena.await_arrival(next);
    }
}

#[test]
fn a_ship_whose_far_tunnel_is_gone_comes_back_out_of_the_gate_that_it_left_by() {
    for rules in both_rules() {
        for end in [Command::Order(Order::GateClose), Command::Remove, Command::Destroy] {
            let mut arena = Arena::new(rules.clone());
            let (far, near) = (arena.gate(FAR), arena.gate(DVec3::ZERO));
            let ship = arena.send(fighter(), ahead(300.0), Order::JumpOut(far));
            arena.await_cue(ship, Cue::RideBegins);
            arena.command(far, end);
            arena.await_arrival(ship);
            assert_eq!(arena.count(|event| *event == EventKind::JumpedIn { ship, gate: Some(near) }), 1);
            arena.assert_free(ship);
        }
    }
}

#[test]
fn a_ship_is_set_free_whenever_both_gates_or_its_target_are_taken_away() {
    for rules in both_rules() {
        for (by_gate, seconds) in [false, true].into_iter().flat_map(|by| [0, 1, 4, 7, 10].map(|time| (by, time))) {
            let mut arena = Arena::new(rules.clone());
            let gates = [arena.gate(FAR), arena.gate(DVec3::ZERO)];
            let order = if by_gate { Order::JumpOut(gates[0]) } else { warp_out(gates[0]) };
            let ships = [0.0, 50.0].map(|x| arena.send(fighter(), [x, 0.0, -300.0], order));
            arena.run(f64::from(seconds));
            gates.into_iter().for_each(|gate| arena.command(gate, Command::Remove));
            arena.run(20.0);
            assert_eq!(arena.frame().tunnels, []);
            for ship in ships {
                assert!(arena.position(ship).length() < 25_000.0);
                arena.assert_free(ship);
            }
        }
    }
}

#[test]
fn a_world_saved_at_any_second_of_its_journeys_goes_on_as_one_that_was_only_watched() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let (far, near, doomed) = (arena.gate(FAR), arena.gate(DVec3::ZERO), arena.gate(-FAR));
        for x in [-50.0, 50.0] {
            arena.send(fighter(), [x, 0.0, -300.0], Order::JumpOut(far));
            arena.send(fighter(), [x, 900.0, 4000.0], warp_out(near));
        }
        let caught = arena.send(slow(hulk([40.0, 40.0, 300.0])), FAR * 2.0, Order::JumpIn(doomed));
        arena.order(doomed, Order::GateCollapse);
        let mut restored = arena.world.clone();
        for _ in 0..30 {
            let bytes = postcard::to_allocvec(restored.state()).unwrap();
            restored = World::from_state(restored.catalog().clone(), postcard::from_bytes(&bytes).unwrap()).unwrap();
            for _ in 0..restored.rules().tick_rate + 1 {
                assert_eq!(restored.tick(), arena.world.tick());
                arena.frame();
            }
            assert_eq!(restored.hash(), arena.world.hash());
        }
        assert!(!arena.is_alive(caught));
    }
}
