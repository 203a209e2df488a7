//! Standing tunnels: a gate's own, opening, closing and projecting.

use crate::support::*;

#[test]
fn a_gate_has_a_tunnel_of_its_kind_open_from_the_start() {
    for (kind, radius) in [(GateKind::Prototype, 240.79), (GateKind::Advanced, 137.59)] {
        let mut arena = Arena::new(Rules::standard());
        let gate = arena.put("neutral", gate(kind), FAR, |spawn| spawn.facing(DVec3::X));
        let tunnel = arena.tunnel(gate).unwrap();
        assert_eq!((tunnel.kind, tunnel.stage), (TunnelKind::Fixed(kind), TunnelStage::Open));
        assert_near!(tunnel.radius, radius, 0.01);
        assert_at(tunnel.pose.position, FAR, 1e-6);
        assert_at(tunnel.pose.forward(), DVec3::NEG_X, 1e-6);
    }
}

#[test]
fn a_gates_tunnel_stands_midway_between_its_first_two_door_points() {
    let mut def = gate(GateKind::Prototype);
    let door = [[-50.0, -380.0, 10.0], [70.0, -400.0, 30.0], [900.0; 3]].map(DVec3::from);
    def.model.as_mut().unwrap().parts[0].points.insert("door".to_owned(), door.into());
    let mut arena = Arena::new(Rules::standard());
    let gate = arena.still("neutral", def, FAR);
    assert_at(arena.tunnel(gate).unwrap().pose.position, FAR + DVec3::new(10.0, 10.0, 20.0), 1e-4);
}

#[test]
fn a_tunnel_opens_at_a_marker_and_closes_in_ten_ninths_of_a_second_each() {
    for rules in every_clock() {
        let mut arena = Arena::new(rules);
        let mark = arena.marker(FAR);
        for (order, cue, stage) in
            [(Order::GateOpen, Cue::Opens, TunnelStage::Opening), (Order::GateClose, Cue::Closes, TunnelStage::Closing)]
        {
            let start = arena.world.time();
            arena.order(mark, order);
            arena.run(0.6);
            let tunnel = arena.tunnel(mark).unwrap();
            assert_eq!(tunnel.stage, stage);
            assert_near!(tunnel.progress * OPENING, 0.6, arena.slack());
            assert_at(tunnel.pose.position, FAR, 1e-6);
            arena.run(1.4);
            assert_near!(arena.cued(mark, cue).unwrap(), start, arena.slack());
            assert_near!(arena.ended(mark, order).unwrap() - start, OPENING, arena.slack());
            assert_eq!(arena.tunnel(mark).is_some(), order == Order::GateOpen);
        }
    }
}

#[test]
fn an_opened_tunnel_is_an_advanced_one_if_any_advanced_gate_stands() {
    for kind in [GateKind::Prototype, GateKind::Advanced] {
        let mut arena = Arena::new(Rules::standard());
        arena.gate(-FAR);
        arena.still("neutral", gate(kind), FAR);
        let mark = arena.send(marker(), DVec3::ZERO, Order::GateOpen);
        arena.run(2.0);
        assert_eq!(arena.tunnel(mark).unwrap().kind, TunnelKind::Fixed(kind));
    }
}

#[test]
fn opening_an_open_gate_makes_no_second_tunnel() {
    let mut arena = Arena::new(Rules::original());
    let gate = arena.send(gate(GateKind::Prototype), FAR, Order::GateOpen);
    arena.run(2.0);
    assert!(arena.ended(gate, Order::GateOpen).is_some());
    assert_eq!(arena.frame().tunnels.len(), 1);
    arena.order(gate, Order::GateClose);
    arena.run(2.0);
    assert_eq!(arena.frame().tunnels, []);
}

#[test]
fn an_order_about_a_tunnel_that_is_not_there_just_ends() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let mark = arena.marker(FAR);
        for order in [Order::GateClose, Order::GateCollapse, Order::JumpIn(mark), Order::JumpOut(mark)] {
            let ship = arena.send(fighter(), DVec3::ZERO, order);
            arena.run(0.2);
            assert!(arena.ended(ship, order).is_some(), "{order:?}");
            assert_eq!((arena.position(ship), arena.jumped_in(ship)), (DVec3::ZERO, None));
            arena.assert_free(ship);
        }
    }
}

#[test]
fn a_tunnel_goes_with_the_object_that_it_was_opened_at() {
    let mut arena = Arena::new(Rules::standard());
    let ship = arena.send(fighter(), DVec3::ZERO, Order::GateOpen);
    arena.run(2.0);
    arena.teleport(ship, FAR);
    arena.step();
    assert_at(arena.tunnel(ship).unwrap().pose.position, FAR, 1e-6);
    arena.command(ship, Command::Remove);
    arena.step();
    assert_eq!(arena.frame().tunnels, []);
}

#[test]
fn only_the_original_rules_stop_at_32_tunnels_and_a_warp_without_one_ends() {
    for (rules, tunnels) in both_rules().into_iter().zip([40, 32]) {
        let mut arena = Arena::new(rules);
        let marks: Vec<_> = (1..=40).map(|n| arena.send(marker(), FAR * f64::from(n), Order::GateOpen)).collect();
        arena.run(2.0);
        assert_eq!(arena.frame().tunnels.len(), tunnels);
        assert!(marks.iter().all(|&mark| arena.ended(mark, Order::GateOpen).is_some()));
        for order in [warp_out(marks[0]), warp_in(marks[1])] {
            let ship = arena.send(fighter(), DVec3::ZERO, order);
            arena.run(16.0);
            assert_eq!(arena.jumped_in(ship).is_some(), tunnels == 40);
            arena.assert_free(ship);
        }
    }
}

#[test]
fn a_projection_stands_at_the_projector_until_another_order_comes_and_leads_nowhere() {
    let mut def = hulk([20.0, 20.0, 100.0]);
    let projector = AttachmentDef { kind: AttachmentKind::Projector, at: ahead(60.0), ..AttachmentDef::default() };
    def.model.as_mut().unwrap().parts[0].attachments.push(projector);
    let mut arena = Arena::new(Rules::standard());
    let ship = arena.send(def, FAR, Order::Project);
    arena.run(100.0);
    let tunnel = arena.tunnel(ship).unwrap();
    assert_eq!((tunnel.kind, arena.ship(ship).order), (TunnelKind::Projection, Order::Project));
    assert_at(tunnel.pose.position, FAR + ahead(60.0), 1e-4);
    assert_at(tunnel.pose.forward(), DVec3::NEG_Z, 1e-6);

    let traveller = arena.send(fighter(), DVec3::ZERO, Order::JumpIn(ship));
    arena.order(ship, Order::Drift);
    arena.run(6.0);
    assert_eq!((arena.tunnel(ship), arena.jumped_in(traveller)), (None, None));
}
