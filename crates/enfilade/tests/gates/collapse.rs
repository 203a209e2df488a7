//! Bringing a gate down.

use crate::support::*;

fn collapsing(rules: Rules, kind: GateKind) -> (Arena, ShipId) {
    let mut arena = Arena::new(rules);
    let gate = arena.still("neutral", gate(kind), DVec3::ZERO);
    arena.order(gate, Order::GateCollapse);
    (arena, gate)
}

#[test]
fn a_collapse_explodes_for_10_seconds_burns_for_20_or_40_and_fades() {
    use TunnelStage::*;
    for rules in every_clock() {
        for (kind, burn) in [(GateKind::Prototype, 20.0), (GateKind::Advanced, 40.0)] {
            let (mut arena, gate) = collapsing(rules.clone(), kind);
            arena.await_cue(gate, Cue::Collapses);
            for (stage, seconds) in [(Exploding, 10.0), (Burning, burn), (Fading, FADE)] {
                let is_on = |arena: &Arena| arena.tunnel(gate).is_some_and(|tunnel| tunnel.stage == stage);
                assert_near!(arena.run_until(|arena| !is_on(arena)), seconds, arena.slack());
            }
            assert_near!(arena.cued(gate, Cue::Burns).unwrap(), 10, arena.slack());
            assert_near!(arena.await_cue(gate, Cue::Collapsed), 10.0 + burn + FADE, arena.slack());
            assert!(arena.ended(gate, Order::GateCollapse).is_some());
            let stands = kind == GateKind::Prototype;
            assert_eq!(arena.tunnel(gate).map(|tunnel| tunnel.stage), stands.then_some(Dead));
            assert_eq!(arena.is_alive(gate), stands);
        }
    }
}

#[test]
fn the_rings_slow_evenly_to_a_stop_over_the_first_fifth_of_the_burn() {
    for rules in every_clock() {
        let (mut arena, gate) = collapsing(rules, GateKind::Prototype);
        let ring = |arena: &Arena| arena.frame().parts_of(&arena.drawn(gate))[1].pose.rotation * DVec3::X;
        arena.await_cue(gate, Cue::Burns);
        let before = ring(&arena);
        arena.run(4.2);
        let after = ring(&arena);
        // From 36° a second to nothing in 4 s.
        assert_near!(degrees_between(before, after), 72, 3);
        arena.run(30.0);
        assert_at(ring(&arena), after, 1e-9);
    }
}

#[test]
fn a_burning_gate_shakes_but_stays_near_its_place() {
    let (mut arena, gate) = collapsing(Rules::original(), GateKind::Prototype);
    arena.await_cue(gate, Cue::Burns);
    arena.run(1.0);
    let before = arena.position(gate);
    arena.step();
    assert_at((arena.position(gate) - before).abs(), [0.15; 3], 1e-6);
    arena.await_cue(gate, Cue::Collapsed);
    assert_at(arena.position(gate), DVec3::ZERO, 20.0);
}

#[test]
fn a_fallen_prototype_loses_its_force_field() {
    let (mut arena, gate) = collapsing(Rules::standard(), GateKind::Prototype);
    let is_solid = |arena: &Arena, y| {
        arena.world.cast_ray(arena.position(gate) + DVec3::new(0.0, y, -99.0), DVec3::Z, 200.0, None).is_some()
    };
    arena.step();
    assert!(is_solid(&arena, 450.0));
    arena.await_cue(gate, Cue::Collapsed);
    arena.step();
    assert!(is_solid(&arena, 400.0) && !is_solid(&arena, 450.0));
}

#[test]
fn a_fallen_prototype_takes_ships_until_its_tunnel_is_closed() {
    for rules in both_rules() {
        let (mut arena, gate) = collapsing(rules, GateKind::Prototype);
        arena.await_cue(gate, Cue::Collapsed);
        let (ship, start) = (arena.send(fighter(), ahead(500.0), Order::JumpIn(gate)), arena.world.time());
        assert_near!(arena.await_arrival(ship) - start, ARRIVAL, arena.slack());
        let ship = arena.send(fighter(), ahead(500.0), Order::JumpOut(gate));
        arena.await_arrival(ship);

        arena.order(gate, Order::GateClose);
        arena.run(2.0);
        for order in [Order::JumpIn(gate), Order::JumpOut(gate)] {
            let ship = arena.send(fighter(), ahead(900.0), order);
            arena.run(0.2);
            assert!(arena.ended(ship, order).is_some());
            arena.assert_free(ship);
        }
    }
}

#[test]
fn a_collapse_catches_a_slow_ship_and_cuts_it_in_two_a_third_of_the_way_in() {
    for rules in every_clock() {
        for kind in [GateKind::Prototype, GateKind::Advanced] {
            let (mut arena, gate) = collapsing(rules.clone(), kind);
            let ship = arena.send(slow(hulk([40.0, 40.0, 300.0])), FAR, Order::JumpIn(gate));
            let (split, slack) = (arena.await_cue(ship, Cue::Splits), arena.slack());
            assert_near!(split, SLOW_ARRIVAL / 3.0, slack);
            assert_near!(arena.jumped_in(ship).unwrap(), split, slack);
            let cut = arena.drawn(ship);
            assert_eq!((arena.is_alive(ship), cut.wreck), (false, Some(Demise::Split)));
            assert_near!(arena.await_cue(gate, Cue::Collapsed) - split, FADE, slack);

            // The half that came through drifts on at 0.4 m a 25th of a second, and takes its cut with it.
            arena.run(10.0 - FADE);
            let later = arena.drawn(ship);
            assert_near!(later.pose.position.distance(cut.pose.position), 100, 3);
            let [before, after] = [cut, later].map(|ship| ship.portal.unwrap().height(ship.pose.position));
            assert_near!(after, before, 0.01);
            assert!(before.abs() < 150.0, "the cut misses the hull");
            assert_near!(arena.run_until(|arena| arena.world.ship(ship).is_err()), 40, 0.3);
        }
    }
}

#[test]
fn a_collapse_spares_a_ship_that_is_quick_or_more_than_a_third_of_the_way_in() {
    for (def, lead) in [(fighter(), 0.4), (slow(fighter()), 26.0)] {
        let mut arena = Arena::new(Rules::standard());
        let gate = arena.still("neutral", gate(GateKind::Advanced), DVec3::ZERO);
        let ship = arena.send(def, FAR, Order::JumpIn(gate));
        arena.run(lead);
        arena.order(gate, Order::GateCollapse);
        arena.await_arrival(ship);
        arena.assert_free(ship);
    }
}

#[test]
fn a_collapse_runs_its_course_when_the_ship_that_it_caught_is_lost_first() {
    let (mut arena, gate) = collapsing(Rules::standard(), GateKind::Prototype);
    let ship = arena.send(slow(fighter()), FAR, Order::JumpIn(gate));
    arena.run(15.0);
    arena.command(ship, Command::Destroy);
    assert_near!(arena.await_cue(gate, Cue::Collapsed), 30.0 + FADE, arena.slack());
}

#[test]
fn a_collapse_that_is_called_off_lets_the_ship_that_it_caught_come_through() {
    let (mut arena, gate) = collapsing(Rules::standard(), GateKind::Prototype);
    let ship = arena.send(slow(fighter()), FAR, Order::JumpIn(gate));
    arena.run(5.0);
    arena.command(gate, Command::ReplaceOrders(Order::Drift));
    assert_near!(arena.await_arrival(ship), SLOW_ARRIVAL, arena.slack());
    arena.assert_free(ship);
}

#[test]
fn a_slow_ship_that_starts_into_a_burning_gate_holds_the_burn_until_it_is_cut() {
    let (mut arena, gate) = collapsing(Rules::standard(), GateKind::Prototype);
    arena.run(20.0);
    let ship = arena.send(slow(fighter()), FAR, Order::JumpIn(gate));
    assert_near!(arena.await_cue(gate, Cue::Collapsed), 20.0 + SLOW_ARRIVAL / 3.0 + FADE, arena.slack());
    assert_eq!(arena.drawn(ship).wreck, Some(Demise::Split));
}
