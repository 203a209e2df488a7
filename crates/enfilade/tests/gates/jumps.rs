//! Jumping out and in through gates. A gate here faces -Z, so its tunnel runs along +Z.

use crate::support::*;

/// Where a ship that starts from a gate at `FAR` ends, at a step of the spread.
fn exit(step: i32, distance: f64) -> DVec3 {
    FAR + bearing(-(0.3 * f64::from(step)).to_degrees(), 0.0, distance)
}

#[test]
fn a_ship_comes_from_260_m_deep_in_a_straight_line_in_five_seconds() {
    for rules in every_clock() {
        let mut arena = Arena::new(rules);
        let gate = arena.gate(FAR);
        let ship = arena.send(fighter(), DVec3::ZERO, Order::JumpIn(gate));
        let (from, to) = (FAR + DVec3::Z * 260.0, exit(-2, 530.0));
        let start = arena.await_cue(ship, Cue::Arrives);
        arena.run(2.0);
        let (status, stray) = (arena.ship(ship), 160.0 * arena.slack());
        assert_at(status.pose.position, from.lerp(to, (arena.world.time() - start) / ARRIVAL), stray);
        assert_at(status.pose.forward(), (to - from).normalize(), 1e-4);
        assert_near!(status.pose.to_outer(DVec3::X).y, status.pose.position.y);
        assert!(!status.targetable && !status.hidden);
        assert_near!(arena.await_arrival(ship) - start, ARRIVAL, arena.slack());
        assert_at(arena.position(ship), to, stray);
        assert_eq!(arena.count(|event| *event == EventKind::JumpedIn { ship, gate: Some(gate) }), 1);
        assert!(arena.ended(ship, Order::JumpIn(gate)).is_some());
        arena.assert_free(ship);
    }
}

#[test]
fn the_spread_passes_over_the_middle_except_after_a_player_and_enemies_stop_short() {
    let mut arena = Arena::new(Rules::standard());
    let gate = arena.gate(FAR);
    let player = arena.player(fighter());
    let turns = [("red", -2), ("red", -1), ("blue", 1), ("blue", 2), ("red", -2), ("you", -1), ("red", 0), ("red", 1)];
    for (team, step) in turns {
        let ship = if team == "you" { player } else { arena.still(team, fighter(), -FAR) };
        arena.order(ship, Order::JumpIn(gate));
        arena.await_cue(ship, Cue::Arrives);
        let start = if ship == player { [0.0, -20.0, 180.0] } else { [0.0, 0.0, 260.0] };
        assert_at(arena.position(ship), FAR + DVec3::from(start), 3.0);
        arena.await_arrival(ship);
        assert_at(arena.position(ship), exit(step, if team == "blue" { 250.0 } else { 530.0 }), 3.0);
        arena.teleport(ship, DVec3::Y * 100.0 * ship.slot() as f64);
    }
}

#[test]
fn each_ship_waits_until_the_one_before_is_half_way_but_a_player_does_not() {
    for rules in every_clock() {
        let mut arena = Arena::new(rules);
        let (gate, other) = (arena.gate(FAR), arena.gate(-FAR));
        let player = arena.player(fighter());
        let ships = [1.0, 2.0, 3.0].map(|x| arena.send(fighter(), DVec3::X * 100.0 * x, Order::JumpIn(gate)));
        let elsewhere = arena.send(fighter(), DVec3::Y * 100.0, Order::JumpIn(other));
        arena.run(1.0);
        assert_eq!(arena.stage(ships[2]), Some(TransitStage::Queueing));
        arena.run(5.0);
        let starts = ships.map(|ship| arena.cued(ship, Cue::Arrives).unwrap());
        assert_near!(starts[1] - starts[0], ARRIVAL / 2.0, arena.slack());
        assert_near!(starts[2] - starts[1], ARRIVAL / 2.0, arena.slack());
        assert_near!(arena.cued(elsewhere, Cue::Arrives).unwrap(), 0, arena.slack());
        arena.order(player, Order::JumpIn(gate));
        assert_near!(arena.await_cue(player, Cue::Arrives), 6, arena.slack());
    }
}

#[test]
fn a_slow_ship_comes_straight_ahead_in_77_seconds_and_leaves_the_spread_alone() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let gate = arena.gate(FAR);
        let ship = arena.send(slow(fighter()), DVec3::ZERO, Order::JumpIn(gate));
        assert_near!(arena.await_arrival(ship), SLOW_ARRIVAL, arena.slack());
        assert_at(arena.position(ship), exit(0, 530.0), 3.0);
        let next = arena.send(fighter(), DVec3::ZERO, Order::JumpIn(gate));
        arena.await_arrival(next);
        assert_at(arena.position(next), exit(-2, 530.0), 160.0 * arena.slack());
    }
}

#[test]
fn a_jump_is_a_pull_down_the_nearest_tunnel_a_ride_of_four_seconds_and_an_arrival() {
    for rules in every_clock() {
        let mut arena = Arena::new(rules);
        let (far, _near) = (arena.gate(FAR), arena.gate(DVec3::ZERO));
        let ship = arena.put("red", fighter(), ahead(300.0), |spawn| spawn.facing(DVec3::X).moving(DVec3::X * 50.0));
        arena.order(ship, Order::JumpOut(far));
        arena.run(1.0);
        let drawn = arena.drawn(ship);
        assert_eq!(drawn.transit.unwrap().stage, TransitStage::Pulled);
        assert_at(drawn.pose.forward(), DVec3::X, 1e-6);
        assert_near!(drawn.pose.position.x, 0, 2.1);
        // The tunnel that it goes down cuts it, at the eighth ring of 15 m each, which sways by 3 m.
        let portal = drawn.portal.unwrap();
        assert_at(portal.point, DVec3::Z * 105.0, 3.0);
        assert_at(portal.normal, DVec3::NEG_Z, 1e-6);

        // From 560 m, at 25 updates a second.
        let gone = arena.await_cue(ship, Cue::RideBegins);
        assert_near!(gone, 2.36, 0.04);
        assert!(arena.ship(ship).hidden && arena.ship(ship).alive);
        assert_near!(arena.await_cue(ship, Cue::RideEnds) - gone, RIDE, arena.slack());
        assert!(!arena.ship(ship).targetable);
        assert_near!(arena.await_arrival(ship) - gone, RIDE + ARRIVAL, 1.5 * arena.slack());
        assert_at(arena.position(ship), exit(-2, 530.0), 160.0 * arena.slack());
        assert_eq!(arena.ship(ship).order, Order::Drift);
        arena.assert_free(ship);
    }
}

#[test]
fn a_player_is_pulled_120_m_deep_and_any_other_ship_260() {
    for (player, depth) in [(true, 120.0), (false, 260.0)] {
        let mut arena = Arena::new(Rules::original());
        let (far, _near) = (arena.gate(FAR), arena.gate(DVec3::ZERO));
        let ship = arena.put("red", fighter(), [40.0, 0.0, -400.0], |spawn| Spawn { player, ..spawn });
        arena.order(ship, Order::JumpOut(far));
        arena.await_cue(ship, Cue::RideBegins);
        assert_at(arena.position(ship), DVec3::Z * depth, 4.001);
    }
}

#[test]
fn ships_go_out_one_at_a_time_at_each_gate_or_under_the_original_rules_at_all_gates() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules.clone());
        let (there, here) = (arena.gate(FAR), arena.gate(DVec3::ZERO));
        let first = arena.send(fighter(), ahead(300.0), Order::JumpOut(there));
        let opposite = arena.send(fighter(), FAR + ahead(300.0), Order::JumpOut(here));
        let player = arena.put("red", fighter(), [50.0, 0.0, -300.0], |spawn| Spawn { player: true, ..spawn });
        arena.order(player, Order::JumpOut(there));
        arena.run(5.0);
        assert_eq!(arena.stage(player), Some(TransitStage::Queueing));
        assert_at(arena.position(player), [50.0, 0.0, -300.0], 1e-6);
        assert_eq!(arena.ship(opposite).hidden, rules.queue_at_each_gate);
        arena.await_cue(first, Cue::RideEnds);
        arena.run(0.2);
        assert_eq!(arena.stage(if rules.queue_at_each_gate { player } else { opposite }), Some(TransitStage::Pulled));
        for ship in [player, opposite] {
            arena.await_arrival(ship);
        }
    }
}

#[test]
fn a_warp_tunnel_is_not_the_nearest_gate() {
    let mut arena = Arena::new(Rules::original());
    let (far, _near) = (arena.gate(FAR), arena.gate(DVec3::Z * 2000.0));
    let warper = arena.send(fighter(), DVec3::X * 30.0, warp_out(far));
    arena.run_until(|arena| arena.tunnel(warper).is_some());
    let ship = arena.send(fighter(), DVec3::ZERO, Order::JumpOut(far));
    arena.await_cue(ship, Cue::RideBegins);
    assert_at(arena.position(ship), DVec3::Z * 2260.0, 4.001);
}

#[test]
fn a_long_ship_starts_wholly_behind_the_portal_and_ends_wholly_out_of_it() {
    let mut arena = Arena::new(Rules::standard());
    let gate = arena.gate(FAR);
    let ship = arena.send(slow(hulk([60.0, 60.0, 2000.0])), DVec3::ZERO, Order::JumpIn(gate));
    arena.await_cue(ship, Cue::Arrives);
    let portal = arena.drawn(ship).portal.unwrap();
    assert!(portal.height(arena.ship(ship).pose.to_outer(ahead(1000.0))) < 1.0);
    arena.await_arrival(ship);
    assert!(portal.height(arena.ship(ship).pose.to_outer(ahead(-1000.0))) > 0.0);
}
