//! Missile turrets.

use crate::support::*;

/// A missile turret with a lock range of 500 m.
fn launcher(rules: Rules, launch_chance: f64) -> (Arena, ShipId) {
    let mut arena = Arena::with(rules, WeaponDef { fire_rate: 1.0, ..missile() });
    let turret = TurretDef { kind: TurretKind::Missile, launch_chance, ..TurretDef::new("missile", DVec3::Y * 6.0) };
    let ship = arena.shooter(ShipDef { turrets: vec![turret], ..dummy(5.0) });
    (arena, ship)
}

fn until(arena: &mut Arena, ship: ShipId, state: LauncherState) -> f64 {
    arena.run_until(|arena| arena.turret(ship).launcher == Some(state))
}

fn stock(arena: &Arena, ship: ShipId) -> Option<u32> {
    arena.world.mounts(ship).unwrap().next().unwrap().stock
}

#[test]
fn it_starts_empty_and_waits_one_second_loads_for_eight_and_closes_for_three() {
    let (mut arena, ship) = launcher(Rules::original(), 0.2);
    assert_eq!(stock(&arena, ship), Some(0));
    until(&mut arena, ship, LauncherState::Empty);
    for (state, seconds) in [(LauncherState::Loading, 1), (LauncherState::Closing, 8), (LauncherState::Searching, 3)] {
        assert_near!(until(&mut arena, ship, state), seconds, 0.05);
    }
    assert_eq!(stock(&arena, ship), Some(6));
}

#[test]
fn it_launches_its_six_at_its_weapons_rate_and_they_home_and_then_it_reloads() {
    let (mut arena, ship) = launcher(Rules::standard(), 0.2);
    let target = arena.enemy(dummy(5.0), bearing(120.0, 20.0, 200.0));
    arena.run_until(|arena| arena.fired() == 7);
    let times: Vec<_> = arena.firings().iter().map(|firing| firing.time).collect();
    assert_near!(times[5] - times[0], 5, 0.02);
    assert!(times[6] - times[5] >= 12.0);
    assert_eq!((arena.hits(target).len(), arena.damage(ship)), (6, 0.0), "{:?}", arena.missile_ends());
}

#[test]
fn under_original_it_tries_every_twenty_seconds_and_launches_one_time_in_five_without_a_sound() {
    let (mut arena, _) = launcher(Rules::original(), 1.0);
    arena.enemy(dummy(5.0), ahead(200.0));
    arena.run(60.0);
    assert_eq!(arena.fired(), 3);
    assert_near!(arena.firings()[1].time - arena.firings()[0].time, 20, 0.05);
    assert!(arena.firings().iter().all(|firing| !firing.heard));

    let mut arena = Arena::with(Rules::original(), missile());
    let turret = TurretDef { kind: TurretKind::Missile, ..TurretDef::new("missile", DVec3::Y * 6.0) };
    arena.shooter(ShipDef { turrets: vec![turret; 400], ..dummy(5.0) });
    arena.enemy(dummy(5.0), ahead(200.0));
    arena.run(14.0);
    assert_near!(arena.fired(), 80, 25);
}

#[test]
fn it_holds_a_target_to_its_lock_range_but_under_original_finds_and_drops_one_beyond_half() {
    for (distance, standard, original) in [(240.0, true, true), (400.0, true, false), (520.0, false, false)] {
        for (rules, launches) in both_rules().into_iter().zip([standard, original]) {
            let (mut arena, ship) = launcher(rules, 1.0);
            arena.enemy(dummy(5.0), ahead(distance));
            arena.run(13.0);
            let mut ever_tracked = false;
            for _ in 0..100 {
                arena.world.tick();
                ever_tracked |= arena.turret(ship).launcher == Some(LauncherState::Tracking);
            }
            assert_eq!(arena.fired() > 0, launches, "at {distance} m");
            assert!(launches || ever_tracked == (distance < 500.0));
        }
    }
}

#[test]
fn it_takes_the_level_fighter_that_is_nearest_its_nose() {
    let (mut arena, ship) = launcher(Rules::original(), 0.0);
    arena.enemy(dummy(5.0), bearing(80.0, 0.0, 50.0));
    arena.enemy(dummy(5.0), bearing(0.0, 50.0, 200.0));
    arena.enemy(capital([]), ahead(100.0));
    arena.still("red", dummy(5.0), ahead(150.0));
    let best = arena.enemy(dummy(5.0), bearing(-60.0, 0.0, 240.0));
    until(&mut arena, ship, LauncherState::Tracking);
    assert_eq!(arena.turret(ship).quarry, Some(Quarry::Ship(best.into())));
    // It turns a tenth of a radian a tick, until the target is within about that of its nose.
    arena.run(0.16);
    assert_near!(arena.turret(ship).yaw, -60, 5.8);
}
