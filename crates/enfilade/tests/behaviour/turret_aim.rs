//! How an aimed turret turns and leads.

use crate::support::*;

const PIVOT: DVec3 = DVec3::new(0.0, 2.0, 0.0);

/// A turret, and a target 300 m from its pivot.
fn facing_target(rules: Rules, weapon: WeaponDef, turret: TurretDef, yaw: f64, pitch: f64) -> (Arena, ShipId, ShipId) {
    let mut arena = Arena::with(rules, weapon);
    let (ship, target) = (arena.shooter(fort(turret)), arena.enemy(dummy(5.0), PIVOT + bearing(yaw, pitch, 300.0)));
    (arena, ship, target)
}

fn limited(yaw: [f64; 2], pitch: [f64; 2]) -> TurretDef {
    TurretDef { yaw: Some(yaw), pitch, ..turret() }
}

fn engages(rules: Rules, turret: TurretDef, yaw: f64, pitch: f64) -> bool {
    let (mut arena, _, target) = facing_target(rules, gun(), turret, yaw, pitch);
    arena.run(6.0);
    assert_eq!(arena.fired() > 0, arena.damage(target) > 0.0);
    arena.fired() > 0
}

#[test]
fn each_axis_turns_at_the_turrets_rate_which_by_default_is_two_radians_a_second() {
    let rates = [(None, None, 2.0_f64.to_degrees()), (Some(30.0), None, 30.0), (None, Some(5), 5.0 * 21.094)];
    for rules in [at_rate(20), at_rate(240), Rules::original()] {
        for (turn_rate, rot, expected) in rates {
            let (mut arena, ship, _) =
                facing_target(rules.clone(), gun(), TurretDef { turn_rate, rot, ..turret() }, -120.0, 70.0);
            arena.run_until(|arena| arena.turret(ship).pitch > 0.0);
            let before = arena.turret(ship);
            arena.run(0.2);
            // A facing's turn takes whole frames: these 120° take 17, where the rate alone would need 17.07.
            let yaw_rate = if rot.is_some() { 120.0 * 15.0 / 17.0 } else { expected };
            assert_near!(arena.turret(ship).yaw - before.yaw, -0.2 * yaw_rate, 0.01);
            assert_near!(arena.turret(ship).pitch - before.pitch, 0.2 * expected, 0.01);
        }
    }
}

#[test]
fn a_turret_with_a_dead_zone_hits_what_is_straight_overhead_if_it_can_pitch_that_far() {
    for (rules, weapon) in both_rules().into_iter().flat_map(|rules| [(rules.clone(), gun()), (rules, beam())]) {
        for (astern, highest, hits) in [(0.0, 90.0, true), (1.0, 90.0, true), (0.0, 80.0, false), (50.0, 90.0, false)] {
            let mut arena = Arena::with(rules.clone(), weapon.clone());
            arena.shooter(fort(limited([-150.0, 150.0], [-10.0, highest])));
            let target = arena.enemy(dummy(5.0), [0.0, 300.0, astern]);
            arena.run(6.0);
            assert_eq!(arena.damage(target) > 0.0, hits, "{astern} m astern, pitching to {highest}°");
        }
    }
}

#[test]
fn a_turret_with_a_rot_of_zero_snaps() {
    let (mut arena, ship, _) =
        facing_target(Rules::standard(), gun(), TurretDef { rot: Some(0), ..turret() }, 170.0, 40.0);
    arena.run(2.0 / 60.0);
    assert_near!(arena.turret(ship).yaw, 170, 360.0 / 65536.0);
}

#[test]
fn a_turret_works_on_every_face_with_yaw_counted_from_the_nose_and_pitch_toward_up() {
    for rules in both_rules() {
        for up in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let zero = if up.z == 0.0 { DVec3::NEG_Z } else { DVec3::Y };
            let mut arena = Arena::with(rules.clone(), gun());
            let hull = ShipDef { turrets: vec![TurretDef { up, ..TurretDef::new("gun", up * 6.0) }], ..dummy(5.0) };
            let ship = arena.put("red", hull, DVec3::ZERO, |spawn| spawn.facing([1.0, 2.0, 3.0]));
            let local = up * 6.0 + (up.cross(zero) + up) * 200.0;
            let target = arena.enemy(dummy(5.0), arena.ship(ship).pose.to_outer(local));
            arena.run(5.0);
            assert_near!(arena.turret(ship).yaw, 90);
            assert_near!(arena.turret(ship).pitch, 45);
            assert!(arena.damage(target) > 0.0);
        }
    }
}

#[test]
fn a_tail_turret_aims_and_fires_backward() {
    for rules in both_rules() {
        let tail = TurretDef { facing: Some(DVec3::Z), ..limited([-40.0, 40.0], [-40.0, 40.0]) };
        assert!(engages(rules.clone(), tail.clone(), 160.0, 20.0));
        assert!(!engages(rules, tail, 20.0, 20.0));
    }
}

#[test]
fn a_turret_engages_only_within_its_limits_and_equal_yaw_limits_leave_it_free() {
    for rules in both_rules() {
        let places = [
            (59.9, 39.9, true),
            (-29.9, -9.9, true),
            (64.0, 0.0, false),
            (-34.0, 0.0, false),
            (0.0, 44.0, false),
            (0.0, -14.0, false),
        ];
        for (yaw, pitch, expected) in places {
            assert_eq!(
                engages(rules.clone(), limited([-30.0, 60.0], [-10.0, 40.0]), yaw, pitch),
                expected,
                "{yaw}°, {pitch}°"
            );
        }
        assert!(engages(rules, limited([10.0, 10.0], [-10.0, 40.0]), 170.0, 0.0));
    }
}

#[test]
fn a_turret_goes_the_shortest_way_that_its_limits_allow() {
    for rules in both_rules() {
        for (yaw, seconds) in [(None, 80.0 / 90.0), (Some([-150.0, 150.0]), 280.0 / 90.0)] {
            let turret = TurretDef { yaw, turn_rate: Some(90.0), ..turret() };
            let (mut arena, ship, target) = facing_target(rules.clone(), gun(), turret, 140.0, 0.0);
            arena.run(4.0);
            arena.teleport(target, PIVOT + bearing(-140.0, 0.0, 300.0));
            // Between shots it may take a fifteenth of a second to notice.
            assert_near!(arena.run_until(|arena| (arena.turret(ship).yaw + 140.0).abs() < 0.01), seconds, 0.1);
        }
    }
}

#[test]
fn a_turret_rests_at_one_stop_while_its_target_wobbles_in_the_dead_zone() {
    for tick_rate in TICK_RATES {
        for side in [1.0, -1.0] {
            let turret = limited([-150.0, 150.0], [-10.0, 90.0]);
            let (mut arena, ship, target) = facing_target(at_rate(tick_rate), gun(), turret, 140.0 * side, 0.0);
            arena.run(2.0);
            let fired = arena.fired();
            for swing in 0..40 {
                arena.teleport(target, PIVOT + bearing(180.0 - 3.0 * side * libm::cos(f64::from(swing)), 0.0, 300.0));
                arena.run(0.25);
                assert_near!(arena.turret(ship).yaw, 150.0 * side);
            }
            assert_eq!((arena.fired(), arena.turret(ship).hold), (fired, Some(Hold::OutOfArc)));
        }
    }
}

#[test]
fn yaw_follows_a_target_that_is_below_the_pitch_limit_so_fire_resumes_at_once() {
    for tick_rate in TICK_RATES {
        let turret = TurretDef { pitch: [-10.0, 90.0], turn_rate: Some(45.0), ..turret() };
        let (mut arena, ship, target) = facing_target(at_rate(tick_rate), gun(), turret, 0.0, 0.0);
        arena.run(1.0);
        let fired = arena.fired();
        for yaw in 0..=18 {
            arena.teleport(target, PIVOT + bearing(f64::from(yaw) * 5.0, -30.0, 300.0));
            arena.run(0.25);
        }
        assert_near!(arena.turret(ship).yaw, 90);
        assert_eq!(arena.fired(), fired);
        arena.teleport(target, PIVOT + bearing(90.0, -9.9, 300.0));
        assert!(arena.run_until(|arena| arena.fired() > fired) < 0.11);
    }
}

#[test]
fn a_huge_gun_aims_at_its_pitch_limit_for_a_target_less_than_twenty_degrees_past_it() {
    for (past, tracks) in [(19.0, true), (21.0, false)] {
        let huge = WeaponDef { pitch_slack: 20.0, ..gun() };
        let (mut arena, ship, _) =
            facing_target(Rules::original(), huge, limited([0.0; 2], [0.0, 30.0]), 50.0, 30.0 + past);
        arena.run(4.0);
        assert_near!(arena.turret(ship).pitch, if tracks { 30 } else { 0 });
    }
}

#[test]
fn an_arc_mask_opens_only_where_four_neighbouring_bits_are_set() {
    // Rows are 11.25° each, from the nose to the right. Columns are 5.625°, counted backward from straight down.
    let (mut rows, columns) = ([0; 32], [0x8001; 32]);
    rows[2..4].fill(0xffff);
    let cases = [
        (rows, -28.0, 8.0, true),
        (rows, -18.0, 8.0, false),
        (rows, -38.0, 8.0, false),
        (rows, 28.0, 8.0, false),
        (columns, 0.0, 8.0, true),
        (columns, 180.0, 8.0, true),
        (columns, 90.0, 3.0, false),
        (columns, 90.0, 14.0, false),
    ];
    for rules in both_rules() {
        for (arc, yaw, pitch, open) in cases {
            assert_eq!(
                engages(rules.clone(), TurretDef { arc: Some(arc), ..turret() }, yaw, pitch),
                open,
                "{yaw}°, {pitch}°"
            );
        }
    }
}

#[test]
fn a_switch_frees_turrets_from_their_arcs() {
    let (mut arena, ship, target) =
        facing_target(Rules::original(), gun(), TurretDef { arc: Some([0; 32]), ..turret() }, 30.0, 0.0);
    arena.run(3.0);
    assert_eq!(arena.fired(), 0);
    arena.command(ship, Command::FreeArcs(true));
    arena.run(4.0);
    assert!(arena.damage(target) > 0.0);
}

#[test]
fn a_strafing_turret_hits_a_still_target_whatever_share_of_its_velocity_its_shots_inherit() {
    for tick_rate in TICK_RATES {
        for inherit in [0.0, 0.5, 1.0] {
            let weapon = WeaponDef { speed: 1000.0, inherit_velocity: Some(inherit), ..gun() };
            let mut arena = Arena::with(at_rate(tick_rate), weapon);
            let ship = arena.put("red", fort(turret()), DVec3::X * -600.0, |spawn| spawn.moving(DVec3::X * 300.0));
            let target = arena.enemy(dummy(3.0), ahead(1000.0));
            arena.run(4.0);
            arena.command(ship, Command::DisableGuns(true));
            arena.run(2.0);
            assert!(arena.fired() >= 15);
            assert_eq!(arena.hits(target).len(), arena.fired(), "inheriting {inherit} at {tick_rate} Hz");
        }
    }
}

#[test]
fn a_beam_and_a_gun_on_one_ship_each_aim_for_themselves() {
    for tick_rate in TICK_RATES {
        let mut arena = Arena::with(at_rate(tick_rate), WeaponDef { speed: 500.0, ..gun() });
        let weapons = [WeaponId::of("gun"), arena.weapon("lance", beam())];
        let ship =
            arena.shooter(ShipDef { turrets: vec![turret(), TurretDef::new("lance", [0.0, -2.0, 0.0])], ..dummy(0.1) });
        let target = arena.moving_enemy(dummy(3.0), [-200.0, 0.0, -600.0], DVec3::X * 100.0);
        arena.run(4.0);
        arena.command(ship, Command::DisableGuns(true));
        arena.run(2.0);
        for weapon in weapons {
            let fired = arena.firings().iter().filter(|firing| firing.weapon == weapon).count();
            assert!(fired >= 4);
            assert_eq!(arena.hits(target).iter().filter(|hit| hit.contact.weapon == Some(weapon)).count(), fired);
        }
    }
}

#[test]
fn lead_is_the_true_intercept_but_under_original_one_pass_along_the_targets_nose() {
    // Crossing at 240 m/s, it meets a 400 m/s shot 300 m along. One pass takes 1 s of flight, and its nose is up.
    for (rules, expected) in both_rules().into_iter().zip([[300.0, 0.0, -400.0], [0.0, 240.0, -400.0]]) {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(gunship());
        let target =
            arena.put("blue", dummy(5.0), ahead(400.0), |spawn| spawn.moving(DVec3::X * 240.0).facing(DVec3::Y));
        assert_near!(degrees_between(arena.world.lead_point(ship, target).unwrap(), DVec3::from(expected)), 0, 0.01);
        arena.teleport(target, ahead(810.0));
        assert_eq!(arena.world.lead_point(ship, target), None);
    }
}

#[test]
fn ecm_cuts_a_turrets_lead_to_between_a_half_and_four_fifths() {
    let mut arena = Arena::with(Rules { fighters_start_with_ecm: true, ..Rules::original() }, gun());
    let ship = arena.shooter(fort(TurretDef { rot: Some(0), ..turret() }));
    let target = arena.moving_enemy(ShipDef { ecm: true, ..dummy(5.0) }, PIVOT + ahead(400.0), DVec3::X * 100.0);
    // Held in place with its velocity, it has a full lead of 100 m.
    arena.command(target, Command::Systems(Systems { flight: false, ..Systems::default() }));
    arena.run(2.2);
    let mut lead = |_| {
        arena.step();
        -libm::tan(arena.turret(ship).yaw.to_radians()) * 400.0
    };
    let leads: Vec<_> = (0..200).map(&mut lead).collect();
    assert_near!(leads.iter().copied().fold(f64::MAX, f64::min), 51, 1);
    assert_near!(leads.iter().copied().fold(f64::MIN, f64::max), 79, 1);
}

#[test]
fn a_turret_fires_as_often_at_a_target_with_ecm_at_any_tick_rate() {
    let counts = TICK_RATES.map(|rate| {
        let mut arena = Arena::with(at_rate(rate), WeaponDef { fire_rate: 10.0, ..gun() });
        arena.shooter(fort(turret()));
        let target = arena.moving_enemy(ShipDef { ecm: true, ..dummy(5.0) }, PIVOT + ahead(400.0), DVec3::X * 100.0);
        let held = Systems { flight: false, ..Systems::default() };
        arena.commands(target, [Command::Systems(held), Command::Device(Device::Ecm, true)]);
        arena.run(15.0);
        arena.fired()
    });
    // It has time for 150, and loses a little each time that its lead changes.
    assert!(counts.iter().all(|count| (125..=150).contains(count)), "{counts:?}");
}
