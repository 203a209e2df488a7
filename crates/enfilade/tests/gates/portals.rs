//! What can touch a ship in transit, and what it can do.

use crate::support::*;

/// A 2 km ship is half out of a gate at the origin, so its stern lies toward +Z.
fn half_through() -> (Arena, ShipId) {
    let mut arena = Arena::with(Rules::standard(), gun());
    let gate = arena.gate(DVec3::ZERO);
    let ship = arena.send(slow(hulk([100.0, 100.0, 2000.0])), FAR, Order::JumpIn(gate));
    arena.await_cue(ship, Cue::Arrives);
    arena.run_until(|arena| arena.position(ship).z < 105.0);
    (arena, ship)
}

#[test]
fn only_the_half_of_a_ship_that_has_come_through_can_be_hit_or_bumped_into() {
    for (z, is_there) in [(600.0, false), (-400.0, true)] {
        let (mut arena, ship) = half_through();
        let ray = arena.world.cast_ray(DVec3::new(200.0, 0.0, z), DVec3::NEG_X, 400.0, None);
        assert_eq!(ray.map(|hit| hit.ship), is_there.then_some(ship));
        arena.loose([200.0, 20.0, z], [0.0, 20.0, z]);
        let crosser = arena.moving_enemy(fighter(), [100.0, -20.0, z], DVec3::NEG_X * 100.0);
        arena.run(2.0);
        assert_eq!(arena.hits(ship).len(), usize::from(is_there));
        assert_eq!(arena.count(|event| matches!(event, EventKind::Collided { .. })) > 0, is_there);
        assert_eq!(arena.position(crosser).x < -50.0, !is_there);
    }
}

#[test]
fn a_ray_through_the_missing_half_goes_on_to_strike_the_half_that_is_there() {
    let (arena, ship) = half_through();
    let hit = arena.world.cast_ray(DVec3::Z * 1500.0, DVec3::NEG_Z, 3000.0, None).unwrap();
    assert_eq!(hit.ship, ship);
    assert!(hit.at.z < 108.0, "{hit:?}");
}

#[test]
fn a_fighter_behind_its_portal_cannot_be_hit() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let gate = arena.gate(DVec3::ZERO);
        let ship = arena.send(slow(ShipDef { shield: 100.0, ..fighter() }), FAR, Order::JumpIn(gate));
        // At 10 m a second, it comes to the portal after 15 s.
        for (seconds, hits) in [(5.0, 0), (20.0, 1)] {
            arena.run(seconds);
            arena.shoot_from_ahead(arena.position(ship));
            assert_eq!(arena.hits(ship).len(), hits);
        }
    }
}

#[test]
fn a_ship_between_gates_is_out_of_the_world_but_keeps_its_side_in_the_battle() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let (far, _near) = (arena.gate(FAR), arena.gate(DVec3::ZERO));
        let ship = arena.send(fighter(), ahead(300.0), Order::JumpOut(far));
        arena.await_cue(ship, Cue::RideBegins);
        let place = arena.position(ship);
        arena.enemy(fort(turret()), place + DVec3::NEG_Y * 100.0);
        arena.moving_enemy(fighter(), place + DVec3::X * 50.0, DVec3::NEG_X * 50.0);
        arena.shoot_from_ahead(place);
        assert!(arena.world.cast_ray(place + ahead(50.0), DVec3::Z, 100.0, None).is_none());
        arena.run(3.0);
        assert_eq!((arena.fired(), arena.damage(ship), arena.world.outcome()), (0, 0.0, None));
        assert_eq!(arena.count(|event| matches!(event, EventKind::Collided { .. })), 0);
    }
}

#[test]
fn a_jumping_or_warping_ship_fires_nothing_but_an_original_turret_until_it_has_arrived() {
    for (rules, by_gate) in both_rules().into_iter().flat_map(|rules| [(rules.clone(), false), (rules, true)]) {
        let mut arena = Arena::with(rules, gun());
        arena.weapon("missile", missile());
        let (far, _near) = (arena.gate(FAR), arena.gate(DVec3::Z * 300.0));
        let def = ShipDef { max_speed: 80.0, turrets: vec![turret()], racks: bomber().racks, ..gunship() };
        let ship = arena.send(def, DVec3::ZERO, if by_gate { Order::JumpOut(far) } else { warp_out(far) });
        arena.run(0.4);
        for place in [DVec3::ZERO, FAR] {
            arena.enemy(dummy(5.0), place + DVec3::Y * 200.0);
        }
        arena.command(ship, Command::Fire(60.0));
        arena.world.schedule(1.0, ship, Command::Launch).unwrap();
        let arrived = arena.await_arrival(ship);
        arena.run(1.0);
        let mounts = &arena.kind(ship).mounts;
        let early = arena.firings().into_iter().filter(|firing| firing.time < arrived - arena.slack());
        let mut stations: Vec<_> = early.map(|firing| mounts[usize::from(firing.by.mount.unwrap())].station).collect();
        stations.dedup();
        assert_eq!(stations, Vec::from_iter(arena.world.rules().turrets_fire_in_transit.then_some(Station::Aimed(0))));
        assert!(arena.firings().last().unwrap().time >= arrived);
    }
}

#[test]
fn a_docked_ship_goes_out_of_the_world_with_its_carrier_and_arrives_in_its_berth() {
    for by_gate in [false, true] {
        let mut arena = Arena::new(Rules::standard());
        let (far, _near) = (arena.gate(FAR), arena.gate(DVec3::Z * 500.0));
        let carrier = arena.shooter(hulk([20.0, 20.0, 80.0]));
        let passenger = arena.still("red", fighter(), DVec3::Y * 20.0);
        arena.command(passenger, Command::Dock(Some(carrier)));
        arena.order(carrier, if by_gate { Order::JumpOut(far) } else { warp_out(far) });
        arena.run_until(|arena| arena.ship(carrier).hidden);
        assert!(arena.ship(passenger).hidden);
        arena.await_arrival(carrier);
        assert_at(arena.position(passenger), arena.ship(carrier).pose.to_outer(DVec3::Y * 20.0), 1e-6);
        arena.assert_free(passenger);
    }
}
