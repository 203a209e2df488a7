//! Warping out and in.

use crate::support::*;

#[test]
fn a_warp_projects_extends_enters_emerges_and_settles_on_time() {
    use TransitStage::*;
    for rules in every_clock() {
        let mut arena = Arena::new(rules);
        let mark = arena.marker(FAR);
        let ship = arena.send(fighter(), DVec3::ZERO, warp_out(mark));
        let start = arena.await_cue(ship, Cue::Projects);
        assert_near!(start, 0, arena.slack());
        arena.run_until(|arena| arena.stage(ship) == Some(Projecting));
        let stages = [
            (Projecting, PROJECTING),
            (Extending, EXTENDING),
            (Entering, ENTERING),
            (Emerging, EMERGING),
            (Settling, SETTLING),
        ];
        for (stage, seconds) in stages {
            assert_eq!(arena.stage(ship), Some(stage));
            assert_eq!(arena.tunnel(ship).is_some(), stage != Settling);
            assert_near!(arena.run_until(|arena| arena.stage(ship) != Some(stage)), seconds, arena.slack());
        }
        let (entry, slack) = (arena.cued(ship, Cue::WarpsOut).unwrap(), arena.slack());
        let arrival = arena.cued(ship, Cue::WarpsIn).unwrap();
        assert_near!(entry - start, PROJECTING + EXTENDING, slack);
        assert_near!(arrival - entry, ENTERING, slack);
        assert_near!(arena.jumped_in(ship).unwrap() - arrival, EMERGING + SETTLING, slack);
        assert_eq!(arena.count(|event| *event == EventKind::JumpedIn { ship, gate: None }), 1);
        assert_eq!((arena.frame().tunnels.len(), arena.ship(ship).order), (0, Order::Drift));
        arena.assert_free(ship);
    }
}

#[test]
fn a_whole_journey_takes_the_same_time_within_two_ticks_at_30_and_120_hz() {
    for by_gate in [false, true] {
        let [coarse, fine] = [30, 120].map(|rate| {
            let mut arena = Arena::new(at_rate(rate));
            let (far, _near) = (arena.gate(FAR), arena.gate(DVec3::Z * 900.0));
            let order = if by_gate { Order::JumpOut(far) } else { warp_out(far) };
            let ships = [0.0, 30.0, 60.0].map(|x| arena.send(fighter(), DVec3::X * x, order));
            ships.map(|ship| arena.await_arrival(ship))
        });
        for (coarse, fine) in coarse.into_iter().zip(fine) {
            assert_near!(coarse, fine, 2.0 / 30.0);
        }
    }
}

#[test]
fn a_ship_steers_to_its_target_before_it_projects_and_a_player_faces_it_at_once() {
    // The original goes once the stick is let go. From 34.7° a second, inertia would carry it 7.9° more on each axis.
    for (rules, short) in both_rules().into_iter().zip([3.0, 11.2]) {
        let mut arena = Arena::new(rules);
        let mark = arena.marker([50_000.0, 20_000.0, 30_000.0]);
        let player = arena.player(fighter());
        let ship = arena.send(fighter(), DVec3::Y * 500.0, warp_out(mark));
        arena.order(player, warp_out(mark));
        for (ship, seconds, degrees) in [(player, 0.0..arena.slack(), 0.01), (ship, 0.5..15.0, short)] {
            assert!(seconds.contains(&arena.await_cue(ship, Cue::Projects)));
            let pose = arena.ship(ship).pose;
            assert!(degrees_between(pose.forward(), arena.position(mark) - pose.position) < degrees);
        }
    }
}

#[test]
fn a_cloaked_player_uncloaks_before_projecting() {
    let mut arena = Arena::new(Rules::standard());
    let (mark, player) = (arena.marker(FAR), arena.player(ShipDef { cloak: true, ..fighter() }));
    arena.command(player, Command::Device(Device::Cloak, true));
    arena.run_until(|arena| arena.drawn(player).cloak == 1.0);
    arena.order(player, warp_out(mark));
    arena.await_cue(player, Cue::Projects);
    assert_near!(arena.drawn(player).cloak, 0, 0.02);
}

#[test]
fn a_ship_holds_still_while_its_tunnel_opens_ahead_and_then_enters_at_100_m_a_second() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let mark = arena.marker(FAR);
        let ship = arena.put("red", fighter(), DVec3::ZERO, |spawn| spawn.moving(ahead(80.0)));
        arena.order(ship, warp_out(mark));
        arena.run(1.0);
        let (held, tunnel) = (arena.position(ship), arena.tunnel(ship).unwrap());
        assert_eq!((tunnel.kind, tunnel.radius, tunnel.extra_depth), (TunnelKind::Warp { spacing: 9.0 }, 20.0, 0.0));
        assert_at(tunnel.pose.position, held, 1e-6);
        assert_at(tunnel.pose.forward(), DVec3::NEG_Z, 1e-6);
        assert_eq!(arena.drawn(ship).portal, None);
        arena.await_cue(ship, Cue::WarpsOut);
        assert_at(arena.position(ship), held, 4.0);
        arena.run(2.0);
        assert_at(arena.position(ship), held + ahead(200.0), 100.0 * arena.slack());
        assert_at(arena.drawn(ship).portal.unwrap().normal, DVec3::Z, 1e-6);
        assert_eq!(arena.tunnel(ship).unwrap().pose, tunnel.pose);
    }
}

#[test]
fn a_very_large_ship_has_its_own_tunnel_and_is_carried_out_of_it() {
    let warp = WarpDef { size: Some(500.0), extra_depth: 1000.0, carried: true, slow_arrival: false };
    let mut arena = Arena::new(Rules::original());
    let mark = arena.marker(FAR);
    let ship =
        arena.send(ShipDef { warp, max_speed: 0.0, ..hulk([200.0, 200.0, 1200.0]) }, DVec3::ZERO, warp_out(mark));
    arena.await_cue(ship, Cue::WarpsOut);
    let (tunnel, start) = (arena.tunnel(ship).unwrap(), arena.position(ship));
    assert_eq!((tunnel.kind, tunnel.radius, tunnel.extra_depth), (TunnelKind::Warp { spacing: 40.0 }, 500.0, 1000.0));
    arena.run(2.0);
    let speed = (5.5 * 1000.0 + 1200.0) / 10.0;
    assert_at(arena.position(ship), start + ahead(2.0 * speed), speed * 0.05);

    arena.await_cue(ship, Cue::WarpsIn);
    arena.run(0.2);
    assert_at(arena.tunnel(ship).unwrap().pose.position, FAR + ahead(2100.0), 1e-6);
    assert_at(arena.position(ship), FAR - ahead(200.0), 1e-6);
    // It slows evenly to nothing over the last 0.6 of the emergence.
    arena.await_arrival(ship);
    let speed = (20.5 * 1000.0 + 1200.0) / 10.0;
    assert_at(arena.position(ship), FAR + ahead(speed * 0.3 * EMERGING - 200.0), speed * 0.04);
}

#[test]
fn an_arrival_starts_hidden_200_m_short_and_flies_out_facing_as_its_target_does() {
    for rules in every_clock() {
        let mut arena = Arena::new(rules);
        let mark = arena.put("neutral", marker(), FAR, |spawn| spawn.facing(DVec3::X));
        let ship = arena.put("red", fighter(), DVec3::ZERO, |spawn| spawn.moving(DVec3::Y * 500.0));
        arena.order(ship, warp_in(mark));
        arena.await_cue(ship, Cue::WarpsIn);
        let (status, tunnel) = (arena.ship(ship), arena.tunnel(ship).unwrap());
        assert!(status.hidden);
        assert_at(status.pose.position, FAR - DVec3::X * 200.0, 1.0);
        assert_at(status.pose.forward(), DVec3::X, 1e-6);
        assert_at(tunnel.pose.position, FAR, 1e-6);
        assert_at(tunnel.pose.forward(), DVec3::NEG_X, 1e-6);
        assert_near!(arena.run_until(|arena| !arena.ship(ship).hidden), 0.4 * EMERGING, arena.slack());
        arena.await_arrival(ship);
        let travelled = arena.position(ship) - FAR;
        assert!(travelled.x > 0.0 && travelled.y.abs() < 1e-3, "{travelled}");
    }
}

#[test]
fn ships_ordered_together_arrive_30_m_apart_to_the_left_and_right_in_turn() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let mark = arena.marker(FAR);
        let ships = [0, 1, 2, 3, 4].map(|sequence| {
            arena.send(fighter(), DVec3::Y * 20.0 * f64::from(sequence), Order::WarpOut { target: mark, sequence })
        });
        for (ship, x) in ships.into_iter().zip([0.0, -30.0, 30.0, -60.0, 60.0]) {
            arena.await_arrival(ship);
            assert_near!(arena.position(ship).x, x, 1e-3);
        }
    }
}

#[test]
fn a_ship_that_warps_to_itself_leaves_alive_and_out_of_the_count() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let (winner, ship) = (arena.shooter(fighter()), arena.enemy(fighter(), FAR));
        arena.order(ship, warp_out(ship));
        arena.run(9.0);
        assert_eq!(arena.world.outcome(), None);
        assert_near!(arena.await_cue(ship, Cue::Departs), PROJECTING + EXTENDING + ENTERING, 2.0 * arena.slack());
        arena.step();
        assert!(arena.world.ship(ship).is_err() && arena.frame().tunnels.is_empty());
        assert_eq!(arena.count(|event| matches!(event, EventKind::Destroyed { .. } | EventKind::JumpedIn { .. })), 0);
        assert_eq!(arena.count(|event| matches!(event, EventKind::Removed { demise: None, .. })), 1);
        assert_eq!(arena.world.outcome().unwrap().winner, Some(arena.ship(winner).team));
    }
}

#[test]
fn a_player_goes_untouched_through_whatever_lies_in_the_corridor_ahead() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let (mark, player) = (arena.marker(FAR), arena.player(fighter()));
        let bystander = arena.enemy(fighter(), ahead(40.0));
        arena.order(player, warp_out(mark));
        arena.await_arrival(player);
        assert_eq!(arena.count(|event| matches!(event, EventKind::Collided { .. })), 0);
        assert_at(arena.position(bystander), ahead(40.0), 1e-6);
        arena.assert_free(bystander);
    }
}

#[test]
fn a_ship_that_can_neither_turn_nor_fly_still_completes_its_warp() {
    let hulk = ShipDef { max_speed: 0.0, pitch_rate: 0.0, yaw_rate: 0.0, roll_rate: 0.0, ..fighter() };
    let mut arena = Arena::new(Rules::standard());
    let mark = arena.marker(-FAR);
    let ship = arena.send(hulk, DVec3::ZERO, warp_out(mark));
    arena.await_arrival(ship);
    assert_at(arena.position(ship), -FAR, 200.0);
}

#[test]
fn an_original_ship_leaves_its_warp_at_throttle_2_once_it_is_seen() {
    for (rules, throttle) in both_rules().into_iter().zip([1.0, 2.0]) {
        let mut arena = Arena::new(rules);
        let mark = arena.marker(FAR);
        let ship = arena.send(fighter(), DVec3::ZERO, warp_in(mark));
        arena.run(0.3 * EMERGING);
        assert_eq!(arena.drawn(ship).throttle, 1.0);
        arena.run(0.3 * EMERGING);
        assert_eq!(arena.drawn(ship).throttle, throttle);
        arena.await_arrival(ship);
        assert_near!(arena.ship(ship).velocity.length(), 80.0 * throttle, 0.5);
    }
}

#[test]
fn an_original_ship_steers_at_up_to_four_fifths_stick_and_projects_as_soon_as_its_inputs_settle() {
    let mut arena = Arena::new(Rules::original());
    let mark = arena.marker(bearing(100.0, 20.0, 20_000.0));
    let ship = arena.send(fighter(), DVec3::ZERO, warp_out(mark));
    let mut sticks = Vec::new();
    arena.step();
    while arena.cued(ship, Cue::Projects).is_none() {
        let Controls { pitch, yaw, roll, .. } = arena.ship(ship).controls;
        sticks.push(pitch.abs().max(yaw.abs()).max(roll.abs()));
        arena.step();
    }
    assert!(sticks.pop().unwrap() <= 0.05);
    assert!(sticks.contains(&0.8) && sticks.iter().all(|&stick| stick > 0.05 && stick <= 0.8), "{sticks:?}");
}
