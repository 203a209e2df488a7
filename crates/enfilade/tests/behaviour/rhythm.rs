//! Bursts, heat, and what a gun does when it cannot fire.

use crate::support::*;

fn times(arena: &Arena) -> Vec<f64> {
    arena.firings().iter().map(|firing| firing.time).collect()
}

#[track_caller]
fn assert_times(arena: &Arena, expected: &[f64]) {
    let times = times(arena);
    assert_eq!(times.len(), expected.len(), "{times:?}");
    times.iter().zip(expected).for_each(|(&time, &expected)| assert_near!(time, expected));
}

/// Three firings 0.2 s apart, and then a wait of 1 s.
fn triple() -> WeaponDef {
    WeaponDef { fire_rate: 1.0, burst: 3, burst_gap: 0.2, ..gun() }
}

/// Ten firings a second, of which the fifth overheats it, and 2 s to cool.
fn hot() -> WeaponDef {
    WeaponDef { fire_rate: 10.0, heat: 0.2, cooling: 2.0, ..gun() }
}

#[test]
fn bursts_keep_their_gaps_and_their_wait_at_any_tick_rate() {
    for rules in TICK_RATES.map(at_rate).into_iter().chain([Rules::original()]) {
        let mut arena = Arena::with(rules, triple());
        let ship = arena.shooter(gunship());
        arena.fire(ship, 2.5);
        assert_times(&arena, &[0.0, 0.2, 0.4, 1.4, 1.6, 1.8]);
    }
}

#[test]
fn exact_gaps_take_the_place_of_the_usual_one() {
    let weapon = WeaponDef { burst: 5, burst_gaps: vec![0.5, 0.0, 0.1], ..triple() };
    let mut arena = Arena::with(Rules::standard(), weapon.clone());
    let ship = arena.shooter(gunship());
    arena.fire(ship, 2.6);
    assert_times(&arena, &[0.0, 0.5, 0.7, 0.8, 1.0, 2.0, 2.5]);
    let jittered = arena.weapon("jittered", WeaponDef { burst_jitter: 0.5, ..weapon });
    assert_near!(arena.world.catalog()[jittered].sustained_rate(), 5.0 / (2.0 + 2.0 * 0.25));
}

#[test]
fn one_tap_fires_a_whole_burst_from_a_gun_or_a_rack() {
    for rules in both_rules() {
        for (def, tap) in [(gunship(), Command::Fire(0.01)), (bomber(), Command::Launch)] {
            let mut arena = Arena::with(rules.clone(), triple());
            arena.weapon("missile", WeaponDef { burst: 3, burst_gap: 0.2, ..missile() });
            let ship = arena.shooter(def);
            arena.command(ship, tap);
            arena.run(3.0);
            assert_times(&arena, &[0.0, 0.2, 0.4]);
            assert_eq!(arena.hold(ship), Some(Hold::TriggerUp));
        }
    }
}

#[test]
fn a_burst_pays_for_each_firing_and_stops_when_it_cannot() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { rounds: 1, ..triple() });
    let ship = arena.shooter(ShipDef { rounds: Some(2), ..gunship() });
    arena.command(ship, Command::Fire(0.01));
    arena.run(2.0);
    arena.command(ship, Command::Rounds(Some(10)));
    arena.run(1.0);
    assert_eq!(arena.fired(), 2);
    arena.command(ship, Command::Fire(0.01));
    arena.run(1.0);
    assert_eq!(arena.ship(ship).rounds, Some(7), "the next burst is a whole one");
}

/// Gaps of 3 to 5 frames, and a reload of 15 frames and up to 2 more, at 15 frames a second.
#[test]
fn random_gaps_and_reloads_fill_their_bounds() {
    let def = WeaponDef { burst: 2, burst_jitter: 2.0 / 15.0, reload_jitter: 2.0 / 15.0, ..triple() };
    let mut arena = Arena::with(Rules::standard(), def);
    let ship = arena.shooter(fort(turret()));
    arena.enemy(dummy(10.0), ahead(100.0));
    arena.run(200.0);
    let waits: Vec<_> = times(&arena).windows(2).map(|pair| (pair[1] - pair[0]) * 15.0).collect();
    for (first, least) in [(0, 3.0), (1, 15.0)] {
        let frames = || waits.iter().copied().skip(first).step_by(2);
        assert_near!(frames().fold(f64::MAX, f64::min), least + 0.05, 0.05);
        assert_near!(frames().fold(0.0, f64::max), least + 1.95, 0.05);
    }
    let rate = arena.world.catalog()[arena.kind(ship).mounts[0].weapon].sustained_rate();
    assert_near!(rate, 2.0 * 15.0 / 20.0);
    assert_near!(arena.fired(), 200.0 * rate, 4);
}

#[test]
fn a_pair_in_turn_swaps_after_each_burst() {
    let mut arena = Arena::with(Rules::standard(), triple());
    let ship = arena.shooter(armed(&[("gun", -2.0), ("gun", 2.0)]));
    arena.command(ship, Command::Synchronise(false));
    arena.fire(ship, 2.5);
    assert_eq!(arena.mounts_fired(), [0, 0, 0, 1, 1, 1]);
    assert_times(&arena, &[0.0, 0.2, 0.4, 1.4, 1.6, 1.8]);
}

#[test]
fn a_gun_overheats_cools_and_fires_again_at_any_tick_rate() {
    for tick_rate in TICK_RATES {
        let mut arena = Arena::with(at_rate(tick_rate), WeaponDef { resume_heat: 0.5, ..hot() });
        let ship = arena.shooter(gunship());
        arena.command(ship, Command::Fire(3.0));
        arena.run(1.0);
        let mount = arena.world.mounts(ship).unwrap().next().unwrap();
        assert_eq!((mount.hold, mount.overheated), (Some(Hold::Overheated), true));
        assert_near!(mount.heat.unwrap(), 1.0 - 0.6 / 2.0);
        arena.run(2.0);
        assert_times(&arena, &[0.0, 0.1, 0.2, 0.3, 0.4, 1.4, 1.5, 1.6, 2.6, 2.7, 2.8]);
        assert_near!(arena.world.catalog()[mount.weapon].sustained_rate(), 3.0 / 1.2);
    }
}

#[test]
fn short_pulls_never_overheat_a_gun() {
    let mut arena = Arena::with(Rules::standard(), hot());
    let ship = arena.shooter(gunship());
    for _ in 0..5 {
        arena.fire(ship, 0.4);
        arena.run(1.6);
    }
    assert_eq!(arena.fired(), 20);
}

#[test]
fn a_swap_is_no_way_round_the_heat() {
    let mut arena = Arena::with(Rules::standard(), hot());
    let ship = arena.shooter(gunship());
    arena.fire(ship, 0.5);
    arena.command(ship, Command::Weapon { mount: 0, weapon: WeaponId::of("gun") });
    arena.fire(ship, 1.5);
    assert_eq!(arena.fired(), 5);
}

#[test]
fn a_gun_that_cannot_take_its_turn_leaves_it_to_its_partner() {
    let (dry, greedy) = (WeaponDef { rounds: 1, ..gun() }, WeaponDef { energy: 500.0, ..gun() });
    let [standard, original] = [Rules::standard as fn() -> Rules, Rules::original];
    for (rules, def, mount) in [(standard, &dry, 0), (standard, &dry, 1), (standard, &greedy, 0), (original, &dry, 0)] {
        let mut arena = Arena::with(rules(), gun());
        let weapon = arena.weapon("hindered", def.clone());
        let pair = armed(&[("gun", -2.0), ("gun", 2.0)]);
        let ship = arena.shooter(ShipDef { rounds: Some(0), gun_energy: Some(100.0), ..pair });
        arena.commands(ship, [Command::Synchronise(false), Command::Weapon { mount, weapon }]);
        arena.fire(ship, 1.0);
        assert_eq!(arena.mounts_fired(), [1 - mount; 5]);
    }
}

#[test]
fn at_the_shot_limit_any_mount_holds_fire_says_why_and_pays_nothing() {
    let spinning = TurretDef { kind: TurretKind::Spinning, ..turret() };
    for def in [gunship(), fort(turret()), fort(spinning)] {
        let costly = WeaponDef { energy: 1.0, rounds: 1, heat: 0.01, pellets: 2, lifetime: 60.0, burst: 2, ..gun() };
        let mut arena = Arena::with(Rules { max_shots: 7, ..Rules::standard() }, WeaponDef { pierce: 1, ..costly });
        let ship = arena.shooter(ShipDef { rounds: Some(50), gun_energy: Some(50.0), ..def });
        arena.enemy(dummy(10.0), ahead(100.0));
        arena.fire(ship, 6.0);
        assert_eq!((arena.fired(), arena.world.shot_count(), arena.hold(ship)), (3, 6, Some(Hold::NoRoom)));
        assert_eq!((arena.ship(ship).rounds, arena.ship(ship).charge), (Some(47), Some(47.0)));
        assert_eq!(arena.world.mounts(ship).unwrap().next().unwrap().heat, Some(0.0));
    }
}
