//! How bodies and turrets with a `rot` turn, and when they may fire.

use crate::support::*;

fn turning(rot: i32, from: u16, to: u16) -> Facing {
    let mut facing = Facing::new(from, rot);
    facing.turn_to(to, 0.0);
    facing
}

fn frames_taken(facing: &Facing) -> usize {
    (0..).take_while(|&frame| facing.is_turning(f64::from(frame) * FRAME)).count()
}

/// Seconds that a ship takes to carry out an order to face a point that is as far off as `bearing` says.
fn time_to_face(arena: &mut Arena, ship: ShipId, yaw: f64) -> f64 {
    let behind = arena.place(ship) + arena.ship(ship).pose.rotation * bearing(yaw, 0.0, 100.0);
    let mark = arena.still("neutral", ShipDef { marker: true, ..dummy(1.0) }, behind);
    let start = arena.world.time();
    arena.command(ship, Command::Order(Order::Face(mark)));
    arena.run_until(|arena| arena.ship(ship).order != Order::Face(mark));
    let seconds = arena.world.time() - start;
    // A hull that snaps shows it as it next moves.
    arena.step();
    assert!(degrees_between(arena.ship(ship).pose.forward(), behind - arena.place(ship)) < STEP);
    seconds
}

#[test]
fn a_turn_is_timed_by_its_arc_and_takes_its_remainder_at_once() {
    for (rot, goal, frames, first) in [
        (5, 16384, 12, [4, 1369, 2734]),
        (5, 32768, 25, [65518, 64208, 62898]),
        (64, 32768, 2, [0, 49152, 32768]),
        (65, 32768, 1, [0, 32768, 32768]),
        (127, 32768, 1, [0, 32768, 32768]),
        (1000, 32768, 1, [0, 32768, 32768]),
        (5, 1279, 0, [1279; 3]),
        (0, 32768, 0, [32768; 3]),
        (-1, 32768, 0, [32768; 3]),
        (-200, 32768, 0, [32768; 3]),
    ] {
        let facing = turning(rot, 0, goal);
        assert_eq!(
            (frames_taken(&facing), [0.0, 1.0, 2.0].map(|frame| facing.at(frame * FRAME))),
            (frames, first),
            "{rot}"
        );
    }
}

#[test]
fn half_a_circle_goes_counter_clockwise_from_any_start() {
    for start in [0u16, 5000, 32768, 60000] {
        assert_eq!(turning(64, start, start.wrapping_add(32768)).at(FRAME), start.wrapping_sub(16384));
    }
}

#[test]
fn a_new_goal_starts_afresh_from_where_it_points_and_the_same_goal_changes_nothing() {
    let mut facing = turning(5, 0, 16384);
    facing.turn_to(16384, 2.0 * FRAME);
    assert_eq!(facing, turning(5, 0, 16384));
    // From 2,734 back to 0 is two steps and a bit.
    facing.turn_to(0, 2.0 * FRAME);
    assert_eq!(
        ([2.0, 3.0, 4.0].map(|frame| facing.at(frame * FRAME)), facing.is_turning(4.0 * FRAME)),
        ([2734, 1367, 0], false)
    );
}

#[test]
fn a_new_rate_keeps_the_countdown() {
    let mut facing = turning(5, 0, 16384);
    facing.set_rot(16);
    assert_eq!((facing.at(10.0 * FRAME), frames_taken(&facing)), (16384 - 2 * 4096, 12));
}

#[test]
fn a_goal_that_keeps_changing_does_not_hurry_a_turn() {
    for rate in [15, 20, 60, 100, 240] {
        let mut facing = Facing::new(0, 5);
        let is_there = |&tick: &u16| {
            facing.turn_to(30000 + tick % 2, f64::from(tick) / f64::from(rate));
            !facing.is_turning(f64::from(tick) / f64::from(rate))
        };
        assert_near!(f64::from((0..).find(is_there).unwrap()) / f64::from(rate), 23.0 * FRAME, FRAME);
    }
}

#[test]
fn the_face_order_takes_an_about_face_at_any_tick_rate() {
    for rules in TICK_RATES.map(at_rate).into_iter().chain([Rules::original()]) {
        for (rot, frames) in [(5, 25.0), (1, 128.0), (50, 2.0), (300, 1.0), (0, 0.0), (-3, 0.0)] {
            let mut arena = Arena::new(rules.clone());
            let tank = arena.shooter(ShipDef { rot: Some(rot), ..dummy(4.0) });
            assert_near!(arena.kind(tank).about_face().unwrap(), frames * FRAME);
            assert_near!(time_to_face(&mut arena, tank, 180.0), frames * FRAME, FRAME);
            assert_eq!(arena.place(tank), DVec3::ZERO);
        }
    }
}

#[test]
fn a_turret_takes_its_ships_rot_and_holds_its_direction_while_the_body_turns() {
    let mut arena = Arena::of(instant());
    let tank = arena.shooter(turreted(vehicle()));
    arena.enemy(post(), [0.0, 0.0, 100.0]);
    arena.run(12.0 * FRAME);
    // 13 frames of 1,310 units are left, counter-clockwise.
    assert_near!(arena.turret(tank).yaw, 180.0 - 13.0 * 1310.0 / 256.0 * STEP, STEP);

    let mark = arena.still("neutral", post(), [100.0, 0.0, 0.0]);
    arena.run(1.0);
    arena.command(tank, Command::Order(Order::Face(mark)));
    for _ in 0..60 {
        arena.step();
        let barrel = arena.world.mounts(tank).unwrap().next().unwrap().muzzle.forward();
        assert!(degrees_between(barrel, DVec3::Z) < 0.01);
    }
    assert_near!(yaw_of(arena.ship(tank).pose.forward()), -90.0, 0.01);
}

#[test]
fn a_turret_with_stops_goes_the_long_way_round() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = arena.shooter(fort(TurretDef { rot: Some(5), yaw: Some([-150.0, 150.0]), ..turret() }));
    let target = arena.enemy(dummy(5.0), bearing(135.0, 0.0, 200.0));
    arena.run(2.0);
    arena.teleport(target, bearing(-135.0, 0.0, 200.0));
    // 270° is 192 steps.
    assert_near!(arena.run_until(|arena| arena.turret(ship).yaw < -134.99), 38.0 * FRAME, FRAME);
}

#[test]
fn only_a_projectile_with_a_rot_is_fired_while_its_facing_turns() {
    // Three frames of 1,310 units are within the 4,096 of the wider gate, and four are not.
    for (weapon, frames) in [
        (instant(), 25.0),
        (throwing(arcing()), 25.0),
        (gun(), 25.0),
        (seeker(seeking(8)), 22.0),
        (seeker(seeking(-1)), 22.0),
    ] {
        for ship in [
            turreted(unit(UnitKind::Vehicle, 5)),
            fixed(unit(UnitKind::Vehicle, 5)),
            fixed(unit(UnitKind::Building, 5)),
        ] {
            let mut arena = Arena::of(weapon.clone());
            let on_top = ship.turrets.iter().map(|turret| TurretDef { at: DVec3::Y * 4.5, ..turret.clone() }).collect();
            arena.fighter(ShipDef { turrets: on_top, ..ship }, DVec3::ZERO);
            arena.enemy(post(), [0.0, 0.0, 100.0]);
            arena.run(3.0);
            assert_near!(arena.firings()[0].time, frames * FRAME, FRAME);
        }
    }
}

#[test]
fn infantry_turn_at_127_until_they_are_healed_or_repaired() {
    for (rot, frames) in [(5, 25.0), (0, 0.0)] {
        for by_medic in [true, false] {
            let mut arena = Arena::of(WeaponDef { damage: -5.0, ..instant() });
            let soldier = arena.shooter(unit(UnitKind::Infantry, rot));
            assert_near!(time_to_face(&mut arena, soldier, 180.0), FRAME, 0.001);
            arena.command(soldier, Command::Armour(Quadrants::all(50.0)));
            if by_medic {
                arena.fighter(fixed(post()), [30.0, 0.0, 0.0]);
            } else {
                arena.command(soldier, Command::Repair(5.0));
            }
            arena.run(0.5);
            assert_eq!(arena.ship(soldier).armour, Quadrants::all(55.0));
            assert_near!(time_to_face(&mut arena, soldier, 180.0), frames * FRAME, 0.04);
        }
    }
}

#[test]
fn a_limpet_slows_a_vehicle_leaves_its_rot_alone_and_removes_its_firer() {
    let limpet = Some(LimpetDef { slow: 0.35, ..LimpetDef::default() });
    let mut arena = Arena::of(WeaponDef { limpet, ..throwing(arcing()) });
    let (drone, tank) = (arena.fighter(fixed(post()), DVec3::ZERO), arena.enemy(vehicle(), ahead(40.0)));
    arena.run(0.2);
    assert!(arena.world.ship(drone).is_err() && arena.missile_ends().is_empty());
    arena.command(tank, Command::Waypoints(vec![ahead(500.0)]));
    arena.run(1.0);
    assert_near!(arena.ship(tank).velocity.length(), 15.0 * 0.65);
    arena.command(tank, Command::Waypoints(vec![]));
    arena.run(0.2);
    assert_near!(time_to_face(&mut arena, tank, 180.0), 25.0 * FRAME, FRAME);
}
