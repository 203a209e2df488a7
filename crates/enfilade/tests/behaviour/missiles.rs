//! Missiles: racks, launch, lock, guidance and damage.

use crate::support::*;

/// A ship that has just launched at a target.
fn launched(rules: Rules, weapon: WeaponDef, target: ShipDef, at: DVec3) -> (Arena, ShipId) {
    let mut arena = Arena::with(rules, weapon);
    let (ship, target) = (arena.shooter(bomber()), arena.enemy(target, at));
    arena.aim_at(ship, target);
    arena.command(ship, Command::Launch);
    (arena, target)
}

fn ending(arena: &mut Arena) -> (f64, DVec3, MissileEnd) {
    arena.run_until(|arena| !arena.missile_ends().is_empty());
    arena.missile_ends()[0]
}

fn press_launch(arena: &mut Arena, ship: ShipId) {
    for launch in [true, false] {
        arena.command(ship, Command::Controls(Controls { launch, ..Controls::default() }));
        arena.run(0.4);
    }
}

fn locking(lock_time: f64, at: DVec3) -> (Arena, ShipId, ShipId) {
    let mut arena = Arena::with(Rules::original(), WeaponDef { lock_time: Some(lock_time), ..missile() });
    let (ship, target) = (arena.player(bomber()), arena.enemy(dummy(5.0), at));
    arena.aim_at(ship, target);
    (arena, ship, target)
}

#[test]
fn one_press_launches_one_missile_from_the_first_armed_rack_with_any_left() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, WeaponDef { rack_size: 2, ..missile() });
        let other = arena.weapon("other", missile());
        let racks = ["missile", "other", "missile"].map(|weapon| MountDef::new(weapon, DVec3::ZERO)).to_vec();
        let ship = arena.player(ShipDef { racks, ..dummy(5.0) });
        (0..3).for_each(|_| press_launch(&mut arena, ship));
        arena.command(ship, Command::Arm(other));
        press_launch(&mut arena, ship);
        assert_eq!(arena.mounts_fired(), [0, 0, 2, 1]);
    }
}

#[test]
fn a_pod_launch_keeps_its_ships_velocity_and_thrusts_double_unsteered_for_half_a_second() {
    for rules in [at_rate(20), at_rate(240), Rules::original()] {
        let most_gained = if rules == Rules::original() { f64::MAX } else { 100.0 };
        let mut arena = Arena::with(rules, missile());
        let ship = arena.put("red", bomber(), DVec3::ZERO, |spawn| spawn.moving(DVec3::X * 30.0));
        let target = arena.enemy(dummy(5.0), bearing(0.0, 40.0, 1500.0));
        arena.aim_at(ship, target);
        arena.command(ship, Command::Launch);
        arena.run(0.4);
        // It gains 0.16 of twice its speed each 25th of a second, and under the standard rules stops at its speed.
        let MissileFrame { velocity, age, .. } = arena.frame().missiles[0];
        assert_near!(age, 0.4, 0.051);
        assert_near!(velocity.distance(DVec3::new(30.0, 0.0, -most_gained.min(800.0 * age))), 0);
        arena.run(4.0);
        assert_near!(arena.frame().missiles[0].velocity.length(), 100, 1);
    }
}

#[test]
fn a_rail_launch_drops_clear_before_it_thrusts_and_a_jettison_ends_after_a_second() {
    let (mut arena, _) =
        launched(Rules::original(), WeaponDef { launch: Launch::Rail, ..missile() }, dummy(5.0), ahead(900.0));
    arena.run(0.48);
    // It gains half a metre a second each tick for a quarter of a second, and loses it again.
    assert_near!(arena.frame().missiles[0].pose.position.distance(DVec3::Y * -3.125), 0, 0.5);

    let (mut arena, _) =
        launched(Rules::original(), WeaponDef { launch: Launch::Jettison, ..missile() }, dummy(5.0), ahead(900.0));
    let (time, at, _) = ending(&mut arena);
    assert_near!(time, 1, 0.05);
    assert_near!(at.distance(DVec3::Y * -12.5), 0, 0.6);
}

#[test]
fn each_guidance_hits_a_crossing_target_from_any_bearing_at_every_tick_rate() {
    for rules in TICK_RATES.map(at_rate).into_iter().chain([Rules::original()]) {
        for guidance in [Guidance::Pursuit, Guidance::Proportional] {
            for yaw in [0.0, 80.0, 180.0] {
                let mut arena = Arena::with(rules.clone(), WeaponDef { guidance, ..missile() });
                let ship = arena.shooter(bomber());
                let target = arena.moving_enemy(dummy(5.0), bearing(yaw, 15.0, 600.0), DVec3::X * 40.0);
                arena.aim_at(ship, target);
                arena.command(ship, Command::Launch);
                ending(&mut arena);
                assert_eq!(arena.damage(target), 100.0, "{guidance:?} from {yaw}° at {} Hz", rules.tick_rate);
            }
        }
    }
}

#[test]
fn a_missile_that_turns_too_wide_hits_or_gives_up_within_one_lap() {
    for tick_rate in TICK_RATES {
        for guidance in [Guidance::Pursuit, Guidance::Proportional] {
            for side in [90.0, -90.0] {
                let weapon = WeaponDef { guidance, speed: 300.0, turn_rate: 30.0, lifetime: 100.0, ..missile() };
                let (mut arena, _) = launched(at_rate(tick_rate), weapon, dummy(5.0), bearing(side, 0.0, 300.0));
                let (time, _, end) = ending(&mut arena);
                assert!(matches!(end, MissileEnd::Struck | MissileEnd::LostTarget));
                assert!(time < 0.5 + 12.0 + 0.5, "{guidance:?} took {time} s at {tick_rate} Hz");
            }
        }
    }
}

#[test]
fn a_missile_ends_with_its_flight_time_or_its_target_unless_it_sees_the_cloaked() {
    let (mut arena, _) =
        launched(Rules::original(), WeaponDef { lifetime: 3.0, ..missile() }, dummy(5.0), ahead(2000.0));
    let (time, _, end) = ending(&mut arena);
    assert_eq!(end, MissileEnd::Expired);
    assert_near!(time, 3, 0.05);
    for (sees_cloaked, end) in [(false, MissileEnd::LostTarget), (true, MissileEnd::Struck)] {
        let target = ShipDef { cloak: true, ..dummy(5.0) };
        let (mut arena, target) =
            launched(Rules::original(), WeaponDef { sees_cloaked, ..missile() }, target, bearing(30.0, 0.0, 600.0));
        arena.run(1.0);
        assert!(arena.ship(target).missile_warning);
        arena.command(target, Command::Device(Device::Cloak, true));
        assert_eq!(ending(&mut arena).2, end);
    }
}

#[test]
fn a_players_rocket_flies_straight_and_anyone_elses_homes() {
    for player in [true, false] {
        let mut arena = Arena::with(Rules::original(), WeaponDef { straight_for_players: true, ..missile() });
        let ship = if player { arena.player(bomber()) } else { arena.shooter(bomber()) };
        let target = arena.enemy(dummy(5.0), bearing(20.0, 0.0, 450.0));
        arena.aim_at(ship, target);
        press_launch(&mut arena, ship);
        assert_eq!(arena.ship(target).missile_warning, !player);
        ending(&mut arena);
        assert_eq!(arena.damage(target) > 0.0, !player);
    }
}

#[test]
fn a_missile_that_picks_for_itself_prefers_the_nearest_fighter_ahead() {
    let mut arena = Arena::with(Rules::original(), WeaponDef { picks_target: true, ..missile() });
    let ship = arena.player(bomber());
    arena.enemy(dummy(5.0), ahead(-100.0));
    arena.enemy(capital([]), bearing(-20.0, 0.0, 400.0));
    arena.enemy(dummy(5.0), ahead(900.0));
    let best = arena.enemy(dummy(5.0), bearing(20.0, 0.0, 600.0));
    press_launch(&mut arena, ship);
    ending(&mut arena);
    assert_eq!(arena.damage(best), 100.0);
}

#[test]
fn a_lock_takes_its_time_and_never_under_a_second_and_nothing_launches_without_it() {
    for (lock_time, expected) in [(3.0, 3.0), (0.2, 1.0)] {
        let (mut arena, ship, _) = locking(lock_time, ahead(400.0));
        press_launch(&mut arena, ship);
        assert_near!(0.8 + arena.run_until(|arena| arena.ship(ship).lock == Some(1.0)), expected, 0.05);
        assert_eq!(arena.fired(), 0);
        press_launch(&mut arena, ship);
        assert_eq!(arena.fired(), 1);
    }
}

#[test]
fn a_lock_needs_a_hostile_within_its_range_and_cone_and_is_lost_with_either() {
    for (yaw, distance, locks) in [(45.0, 490.0, true), (46.5, 400.0, false), (0.0, 510.0, false)] {
        let (mut arena, ship, target) = locking(1.0, ahead(400.0));
        arena.run(1.2);
        arena.teleport(target, bearing(yaw, 0.0, distance));
        arena.run(0.08);
        assert_eq!(arena.ship(ship).lock == Some(1.0), locks);
        arena.teleport(target, ahead(400.0));
        arena.run(0.8);
        assert_eq!(arena.ship(ship).lock == Some(1.0), locks);
    }
    let (mut arena, ship, target) = locking(1.0, ahead(400.0));
    arena.command(target, Command::Team(arena.ship(ship).team));
    arena.run(3.0);
    assert_eq!(arena.ship(ship).lock, None);
}

#[test]
fn a_missile_strikes_shield_armour_or_component_by_its_own_figures_through_spectral_shields() {
    let (shield_damage, hull_damage, component_damage) = (Some(290.0), Some(145.0), Some(180.0));
    let weapon = WeaponDef { shield_damage, hull_damage, component_damage, ..missile() };
    let cases = [(shielded(90.0), vec![90.0, 100.0]), (dummy(5.0), vec![145.0]), (capital([]), vec![180.0])];
    for (target, expected) in cases {
        let target = ShipDef { spectral_shields: true, ..target };
        let (mut arena, target) = launched(Rules::standard(), weapon.clone(), target, ahead(300.0));
        arena.command(target, Command::Device(Device::SpectralShields, true));
        ending(&mut arena);
        assert_eq!(arena.hits(target).iter().map(|hit| hit.damage).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_missile_strikes_a_friend_in_its_way() {
    let (mut arena, target) = launched(Rules::original(), missile(), dummy(5.0), ahead(400.0));
    let friend = arena.still("red", dummy(5.0), ahead(200.0));
    ending(&mut arena);
    assert_eq!((arena.damage(friend), arena.damage(target)), (100.0, 0.0));
}

#[test]
fn a_blast_falls_to_nothing_at_its_radius_and_does_not_strike_its_target_twice() {
    let (mut arena, target) =
        launched(Rules::standard(), WeaponDef { blast_radius: 100.0, ..missile() }, dummy(5.0), ahead(405.0));
    let bystanders = [25.0, 75.0, 101.0].map(|aside| arena.enemy(dummy(0.1), [aside, 0.0, -400.0]));
    ending(&mut arena);
    assert_eq!(arena.damage(target), 100.0);
    bystanders.into_iter().zip([75, 25, 0]).for_each(|(ship, damage)| assert_near!(arena.damage(ship), damage, 0.2));
}

#[test]
fn a_wave_starts_near_the_target_and_acts_once_as_its_front_passes_sparing_friends_and_capital_ships() {
    let wave = Some(WaveDef { radius: 500.0, duration: 5.0, fades: false });
    let weapon = WeaponDef { damage: 0.0, shield_drain: 500.0, proximity: 100.0, wave, ..missile() };
    let (mut arena, target) = launched(Rules::original(), weapon, shielded(60.0), ahead(600.0));
    let others = [("blue", 300.0), ("blue", 520.0), ("red", -200.0)]
        .map(|(team, x)| arena.still(team, shielded(60.0), [x, 0.0, -500.0]));
    let big = arena.enemy(ShipDef { shield: 60.0, ..capital([]) }, [0.0, 200.0, -500.0]);
    let (_, at, _) = ending(&mut arena);
    assert_near!(at.z, -500, 5);
    assert_near!(arena.run_until(|arena| arena.ship(others[0]).shields.sum() <= 0.0), 3, 0.1);
    arena.run(3.0);
    assert!(arena.ship(target).shields.sum() <= 0.0);
    assert_eq!((arena.ship(target).armour, arena.damage(big)), (Quadrants::all(THICK), 0.0));
    assert_eq!([others[1], others[2]].map(|ship| arena.ship(ship).shields), [Quadrants::all(60.0); 2]);
}

#[test]
fn a_fading_wave_pushes_and_cuts_power_by_what_is_left_of_it() {
    let status = Some(StatusDef { kind: Status::Unpowered, duration: 20.0, player_duration: Some(5.0) });
    let wave = Some(WaveDef { radius: 500.0, duration: 5.0, fades: true });
    let weapon = WeaponDef { damage: 0.0, push: 25.0, status, proximity: 100.0, wave, ..missile() };
    for (player, seconds) in [(false, 10.0), (true, 2.5)] {
        let (mut arena, _) = launched(Rules::original(), weapon.clone(), dummy(5.0), ahead(600.0));
        // Two thirds of the way out, it has half its strength.
        let ship = arena
            .put("blue", dummy(0.1), [333.3, 0.0, -500.0], |spawn| Spawn { player, ..spawn.ordered(Order::Manual) });
        arena.run_until(|arena| arena.ship(ship).velocity.x > 0.0);
        let pushed = arena.ship(ship).velocity.x;
        assert_near!(pushed, 12.5, 0.4);
        assert_near!(arena.run_until(|arena| arena.ship(ship).velocity.x < 0.99 * pushed), seconds, 0.3);
    }
}

#[test]
fn only_the_original_stops_at_two_hundred_missiles() {
    for (rules, expected) in both_rules().into_iter().zip([210, 200]) {
        let mut arena = Arena::with(rules, WeaponDef { guidance: Guidance::Straight, ..missile() });
        for index in 0..210 {
            let ship = arena.still("red", bomber(), DVec3::X * f64::from(index) * 20.0);
            arena.command(ship, Command::Launch);
        }
        arena.run(1.0);
        assert_eq!(arena.world.missile_count(), expected);
    }
}

#[test]
fn a_fuel_pod_adds_to_the_afterburner() {
    let mut arena = Arena::with(
        Rules::original(),
        WeaponDef { afterburner_fuel: 50.0, rack_size: 1, launch: Launch::Jettison, ..missile() },
    );
    let ship = arena.shooter(ShipDef { afterburner_fuel: 60.0, ..bomber() });
    assert_eq!(arena.ship(ship).afterburner_fuel, 110.0);
}

#[test]
fn a_pilot_with_only_missiles_locks_launches_and_hits() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, WeaponDef { lock_time: Some(2.0), lock_range: 1600.0, ..missile() });
        arena.put("red", ShipDef { max_speed: 40.0, ..bomber() }, DVec3::ZERO, |spawn| Spawn {
            skill: Skill::Ace,
            ..spawn.ordered(Order::Fight(None))
        });
        let target = arena.enemy(dummy(5.0), bearing(100.0, 0.0, 2500.0));
        arena.run_until(|arena| arena.hits(target).iter().any(|hit| hit.contact.weapon.is_some()));
        assert!(arena.firings()[0].muzzle.position.distance(arena.ship(target).pose.position) < 1600.0);
    }
}

#[test]
fn a_missile_that_overshoots_a_near_target_comes_round_and_hits_it() {
    for tick_rate in TICK_RATES {
        for guidance in [Guidance::Pursuit, Guidance::Proportional] {
            for (yaw, distance) in
                [0.0, 10.0, 25.0, 45.0, 90.0].into_iter().flat_map(|yaw| [(yaw, 120.0), (yaw, 200.0)])
            {
                let weapon = WeaponDef { guidance, ..missile() };
                let (mut arena, target) =
                    launched(at_rate(tick_rate), weapon, dummy(5.0), bearing(yaw, 20.0, distance));
                ending(&mut arena);
                assert_eq!(arena.damage(target), 100.0, "{guidance:?}, {distance} m at {yaw}°, {tick_rate} Hz");
            }
        }
    }
}

#[test]
fn a_fading_wave_does_the_same_damage_at_any_tick_rate() {
    let wave = Some(WaveDef { radius: 200.0, duration: 0.3, fades: true });
    for rules in TICK_RATES.map(at_rate) {
        let weapon = WeaponDef { proximity: 100.0, wave, ..missile() };
        let (mut arena, target) = launched(rules, weapon, dummy(5.0), ahead(600.0));
        arena.run(10.0);
        // Half way out, it has three quarters of its strength.
        assert_near!(arena.damage(target), 75, 0.01);
    }
}

#[test]
fn a_missile_that_would_end_short_of_its_target_and_harm_nothing_is_refused() {
    let error = Catalog::new().add_weapon("dud", WeaponDef { proximity: 30.0, ..missile() }).unwrap_err();
    assert_eq!(error.to_string(), "`proximity` needs a `blast_radius`, a `wave` or a `split` to reach the target");
}

#[test]
fn a_pilots_lock_on_one_ship_launches_nothing_at_another() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { lock_time: Some(1.0), ..missile() });
    let (locked, behind) = (arena.enemy(dummy(5.0), ahead(300.0)), arena.enemy(dummy(5.0), ahead(-300.0)));
    let ship = arena.put("red", bomber(), DVec3::ZERO, |spawn| spawn.ordered(Order::Fight(Some(locked.into()))));
    arena.run_until(|arena| arena.ship(ship).lock == Some(1.0));
    let fired = arena.fired();
    arena.commands(ship, [Command::Target(Some(behind.into())), Command::Launch]);
    arena.step();
    assert_eq!((arena.fired(), arena.hold(ship)), (fired, Some(Hold::NoLock)));
}
