//! When aimed and spinning turrets fire, and what it costs.

use crate::support::*;

fn ejector() -> AttachmentDef {
    AttachmentDef { kind: AttachmentKind::Ejector, ..AttachmentDef::default() }
}

/// A turret whose `fire` track lasts 0.4 s, and fires both of its barrels part of the way through.
fn tracked() -> ShipDef {
    let track = TrackDef { length: 0.4, fire: vec![0.1], ..TrackDef::default() };
    built_of([PartDef {
        turret: Some(TurretDef::default()),
        attachments: vec![muzzle("gun", [-0.5, 0.0, -2.0]), muzzle("gun", [0.5, 0.0, -2.0])],
        tracks: [("fire".to_owned(), track)].into(),
        ..block("turret", DVec3::ZERO, [1.0; 3])
    }])
}

/// How many firings there are in 8 s, once the turret has had time to find a target ahead.
fn steady_fire(arena: &mut Arena) -> usize {
    arena.enemy(dummy(5.0), ahead(300.0));
    arena.run(3.0);
    arena.log.clear();
    arena.run(8.0);
    arena.fired()
}

#[test]
fn a_turret_fires_at_its_weapons_rate_whatever_its_track_and_the_tick_rate() {
    for tick_rate in TICK_RATES {
        for fire_rate in [0.5, 7.0, 100.0] {
            for (def, barrels) in [(fort(turret()), 1.0), (tracked(), 2.0)] {
                let mut arena = Arena::with(at_rate(tick_rate), WeaponDef { fire_rate, ..gun() });
                arena.shooter(def);
                assert_near!(steady_fire(&mut arena), 8.0 * fire_rate * barrels, barrels);
            }
        }
    }
}

#[test]
fn an_original_turret_fires_by_its_track_for_nothing_and_never_misfires() {
    for fire_rate in [0.5, 20.0] {
        let mut arena = Arena::with(Rules::original(), WeaponDef { fire_rate, energy: 5.0, rounds: 1, ..gun() });
        let ship = arena.shooter(ShipDef { gun_energy: Some(1.0), rounds: Some(0), ..tracked() });
        arena.command(ship, Command::Armour(Quadrants::all(1.0)));
        assert_near!(steady_fire(&mut arena), 40, 2);
        assert_eq!(arena.ship(ship).charge, Some(1.0));
    }
}

#[test]
fn a_standard_turret_pays_its_weapons_cost_and_says_when_it_cannot() {
    for (gun_energy, rounds, why) in [(Some(15.0), None, Hold::NoCharge), (None, Some(3), Hold::NoRounds)] {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { energy: 5.0, rounds: 1, ..gun() });
        let ship = arena.shooter(ShipDef { gun_energy, rounds, ..fort(turret()) });
        arena.enemy(dummy(5.0), ahead(300.0));
        arena.run(3.0);
        assert_eq!((arena.fired(), arena.turret(ship).hold), (3, Some(why)));
    }
}

#[test]
fn an_original_turret_fires_when_its_line_passes_within_twice_the_targets_radius() {
    for (aside, fires) in [(9.8, true), (10.2, false)] {
        let mut arena = Arena::with(Rules::original(), gun());
        arena.shooter(fort(TurretDef { turn_rate: Some(0.0), ..turret() }));
        arena.enemy(dummy(5.0), [aside, 2.0, -300.0]);
        arena.run(3.0);
        assert_eq!(arena.fired() > 0, fires);
    }
}

#[test]
fn a_turret_does_no_work_while_its_ship_is_docked_disabled_or_exploding_or_once_its_base_is_lost() {
    for rules in both_rules() {
        for why in [Hold::Docked, Hold::Disabled, Hold::Destroyed, Hold::NoTarget] {
            let mut arena = Arena::with(rules.clone(), gun());
            let turret = TurretDef { armour: Some(50.0), ..TurretDef::new("gun", DVec3::Y * 9.0) };
            let ship = arena.shooter(ShipDef { turrets: vec![turret], ..capital([]) });
            let berth = arena.still("red", dummy(5.0), DVec3::Y * -50.0);
            assert!(steady_fire(&mut arena) > 0);
            let stop = match why {
                Hold::Docked => Command::Dock(Some(berth)),
                Hold::Disabled => Command::DisableGuns(true),
                Hold::Destroyed => Command::ComponentArmour { part: arena.kind(ship).turrets[0].base, armour: 0.0 },
                _ => Command::Destroy,
            };
            arena.command(ship, stop);
            arena.log.clear();
            arena.run(3.0);
            assert_eq!(arena.fired(), 0, "{why:?}");
            assert!(why == Hold::NoTarget || arena.turret(ship).hold == Some(why));
        }
    }
}

/// Barrels with an ejector, and a flap that slides 1 m in a fifth of a second.
fn spinner() -> ShipDef {
    let open = vec![Keyframe { time: 0.2, offset: DVec3::Y, ..Keyframe::default() }];
    let tracks = [("fire".to_owned(), TrackDef { length: 0.2, keys: open, ..TrackDef::default() })].into();
    let turret = Some(TurretDef { kind: TurretKind::Spinning, ..TurretDef::default() });
    let attachments = vec![muzzle("gun", ahead(1.0)), ejector()];
    built_of([
        PartDef { turret, link: 1, attachments, ..block("barrels", DVec3::ZERO, [1.0; 3]) },
        PartDef { slot: Some(2), link: 1, tracks, ..block("flap", DVec3::ZERO, [1.0; 3]) },
    ])
}

#[test]
fn barrels_spin_up_in_two_fifths_of_a_second_and_down_in_two_and_the_flaps_follow_the_trigger() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(spinner());
        arena.command(ship, Command::Fire(1.0));
        for (seconds, spin, flap) in [(0.2, 0.5, 1.0), (0.6, 1.0, 1.0), (1.2, 0.5, 0.0), (1.2, 0.0, 0.0)] {
            arena.run(seconds);
            assert_near!(arena.turret(ship).spin, spin, 0.03);
            assert_near!(arena.part(ship, 1).pose.position.y, flap, 0.21);
        }
    }
}

#[test]
fn a_spinning_gun_fires_from_rest_never_misfires_and_throws_a_case_for_each_round() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, WeaponDef { rounds: 1, ..gun() });
        let ship = arena.shooter(ShipDef { rounds: Some(12), ..spinner() });
        arena.command(ship, Command::Armour(Quadrants::all(1.0)));
        arena.fire(ship, 4.0);
        assert_eq!((arena.fired(), arena.count(|kind| matches!(kind, EventKind::CaseEjected { .. }))), (12, 12));
        assert_near!(arena.firings()[11].time, 2.2);
    }
}

#[test]
fn an_original_spinning_gun_of_any_type_spends_rounds_and_not_charge() {
    let mut arena = Arena::with(Rules::original(), WeaponDef { energy: 5.0, ..gun() });
    let ship = arena.shooter(ShipDef { rounds: Some(4), gun_energy: Some(1.0), ..spinner() });
    arena.fire(ship, 2.0);
    assert_eq!((arena.fired(), arena.ship(ship).charge), (4, Some(1.0)));
}

#[test]
fn a_turrets_beam_needs_power_under_any_rules() {
    for rules in both_rules() {
        for def in [fort(turret()), tracked()] {
            let mut arena = Arena::with(rules.clone(), WeaponDef { energy: 10.0, ..beam() });
            let ship = arena.shooter(ShipDef { gun_energy: Some(45.0), ..def });
            arena.enemy(dummy(5.0), ahead(300.0));
            arena.run(10.0);
            assert_eq!((arena.fired(), arena.ship(ship).charge), (4, Some(5.0)));
            assert!(arena.run_until(|arena| arena.hold(ship) == Some(Hold::NoCharge)) <= 1.0);
        }
    }
}

#[test]
fn an_original_ship_with_components_recharges_for_its_turrets_beams() {
    let mut arena = Arena::with(Rules::original(), WeaponDef { energy: 10.0, ..beam() });
    let turrets = vec![TurretDef::new("gun", DVec3::Y * 9.0)];
    arena.shooter(ShipDef { turrets, gun_energy: Some(20.0), gun_recharge: Some(1.0), ..capital([]) });
    assert_eq!(steady_fire(&mut arena), 8);
}

#[test]
fn only_an_original_turret_fires_on_in_a_jump_a_warp_or_a_cloak_and_none_from_out_of_the_world() {
    for (rules, fires) in both_rules().into_iter().zip([false, true]) {
        for case in 0..4 {
            let mut arena = Arena::with(rules.clone(), gun());
            let ship = arena.shooter(ShipDef { cloak: true, ..fort(turret()) });
            let target = arena.still("red", dummy(5.0), ahead(1e5));
            assert_eq!(steady_fire(&mut arena), 40);
            let warp = Command::Order(Order::WarpOut { target, sequence: 0 });
            let commands =
                [warp, Command::Jumping(true), Command::Device(Device::Cloak, true), Command::Withdraw(true)];
            arena.command(ship, commands[case].clone());
            arena.run(1.0);
            arena.log.clear();
            arena.run(4.0);
            assert_eq!(arena.fired(), if fires && case < 3 { 20 } else { 0 }, "{:?}", commands[case]);
        }
    }
}

#[test]
fn an_original_turret_measures_range_and_lead_from_its_base() {
    let long_barrel = || fort(TurretDef { muzzles: vec![ahead(100.0)], ..TurretDef::new("gun", DVec3::ZERO) });
    // The gun reaches 800 m.
    for (rules, fires) in both_rules().into_iter().zip([true, false]) {
        let mut arena = Arena::with(rules, gun());
        arena.shooter(long_barrel());
        arena.enemy(dummy(5.0), ahead(850.0));
        arena.run(3.0);
        assert_eq!(arena.fired() > 0, fires);
    }
    let mut arena = Arena::with(Rules::original(), gun());
    let ship = arena.shooter(long_barrel());
    let target = arena.moving_enemy(dummy(5.0), [-120.0, 0.0, -400.0], DVec3::X * 40.0);
    arena.command(ship, Command::TurretTarget { turret: None, target: Some(target.into()) });
    arena.run(3.0);
    // The target is dead ahead, 1 s from the base, so the lead is 40 m. From the muzzle it would be 30 m.
    let muzzle = arena.part(ship, usize::from(arena.kind(ship).turrets[0].base)).pose.forward();
    assert_near!(degrees_between(muzzle, ahead(1.0)), libm::atan2(40.0, 400.0).to_degrees(), 0.05);
}
