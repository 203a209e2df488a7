//! ECM, the cloak, spectral shields and blind fire.

use crate::support::*;

fn equipped() -> ShipDef {
    ShipDef { ecm: true, cloak: true, spectral_shields: true, blind_fire: true, ..gunship() }
}

/// A player's first second of fire with a target set, and whether its first shot was aimed off the nose.
fn blind_fire(arena: &mut Arena, ship: ShipId, target: ShipId) -> bool {
    arena.aim_at(ship, target);
    arena.step();
    arena.fire(ship, 1.0);
    degrees_between(arena.firings()[0].velocity, ahead(1.0)) > 0.01
}

#[test]
fn each_device_runs_down_switches_off_and_recharges_in_its_own_time() {
    type Read = fn(ShipStatus) -> Option<DeviceStatus>;
    let devices: [(_, Read, _, _); 3] = [
        (Device::Ecm, |ship| ship.ecm, 20.0, 20.0),
        (Device::Cloak, |ship| ship.cloak, 100.0, 100.0),
        (Device::SpectralShields, |ship| ship.spectral_shields, 10.0, 60.0),
    ];
    for rules in both_rules() {
        for (device, read, lasts, recharges) in devices {
            let mut arena = Arena::with(rules.clone(), gun());
            let ship = arena.player(equipped());
            arena.command(ship, Command::Device(device, true));
            assert_near!(arena.run_until(|arena| !read(arena.ship(ship)).unwrap().on), lasts, 0.05);
            assert_near!(arena.run_until(|arena| read(arena.ship(ship)).unwrap().charge == 1.0), recharges, 0.05);
        }
    }
}

#[test]
fn ecm_starts_off_unless_a_rule_puts_it_on_for_unmanned_fighters() {
    let rules = both_rules().into_iter().chain([Rules { fighters_start_with_ecm: true, ..Rules::standard() }]);
    for (rules, expected) in rules.zip([[false; 3], [false; 3], [false, true, false]]) {
        let mut arena = Arena::with(rules, gun());
        let big = ShipDef { ecm: true, ..capital([]) };
        let ships = [arena.player(equipped()), arena.enemy(equipped(), ahead(90.0)), arena.enemy(big, ahead(900.0))];
        assert_eq!(ships.map(|ship| arena.ship(ship).ecm.unwrap().on), expected);
    }
}

#[test]
fn a_cloaked_ship_is_no_target_from_the_start_of_cloaking_to_the_end_of_uncloaking_but_can_be_hit() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(equipped());
        arena.command(ship, Command::Device(Device::Cloak, true));
        assert!(!arena.ship(ship).targetable);
        arena.run(2.4);
        assert!(arena.world.command(ship, Command::Device(Device::Cloak, false)).is_err());
        arena.shoot_from_ahead(DVec3::ZERO);
        assert_eq!(arena.damage(ship), 8.0);
        arena.command(ship, Command::Device(Device::Cloak, false));
        assert_near!(arena.run_until(|arena| arena.ship(ship).targetable), 2.5, 0.04);
    }
}

#[test]
fn the_fire_key_uncloaks_in_place_of_firing() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.player(equipped());
        arena.command(ship, Command::Device(Device::Cloak, true));
        arena.run(3.0);
        arena.command(ship, Command::Controls(Controls { fire: true, ..Controls::default() }));
        arena.run(4.0);
        assert_near!(arena.firings()[0].time, 5.5, 0.1);
    }
}

#[test]
fn spectral_shields_spend_a_shot_for_nothing_even_with_the_shield_down() {
    for rules in both_rules() {
        for shield in [50.0, 0.0] {
            let mut arena = Arena::with(rules.clone(), gun());
            let ship = arena.shooter(ShipDef { shield, ..equipped() });
            arena.command(ship, Command::Device(Device::SpectralShields, true));
            arena.shoot_from_ahead(DVec3::ZERO);
            assert_eq!(
                (arena.damage(ship), arena.world.shot_count(), arena.glances()),
                (0.0, 0, vec![Harmless::Spectral])
            );
        }
    }
}

#[test]
fn blind_fire_aims_within_six_and_a_half_degrees_across_and_four_point_seven_up_or_down() {
    let places = [
        (6.4, 0.0, true),
        (-6.4, 4.5, true),
        (0.0, -4.6, true),
        (6.6, 0.0, false),
        (0.0, 4.8, false),
        (178.0, 0.0, false),
    ];
    for rules in both_rules() {
        for (yaw, pitch, aimed) in places {
            let mut arena = Arena::with(rules.clone(), gun());
            let (ship, target) = (arena.player(equipped()), arena.enemy(dummy(2.0), bearing(yaw, pitch, 200.0)));
            assert_eq!(blind_fire(&mut arena, ship, target), aimed, "at {yaw}°, {pitch}°");
            assert_eq!(arena.damage(target) > 0.0, aimed);
        }
    }
}

#[test]
fn blind_fire_leads_its_target_and_refires_in_135_for_every_100() {
    // 27 ticks act as 28.
    for (rules, interval) in both_rules().into_iter().zip([0.27, 0.28]) {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.player(equipped());
        let target = arena.moving_enemy(dummy(2.0), [-20.0, 0.0, -300.0], DVec3::X * 20.0);
        blind_fire(&mut arena, ship, target);
        arena.run(1.0);
        assert_eq!(arena.hits(target).len(), 4);
        assert_near!(arena.firings()[1].time - arena.firings()[0].time, interval);
    }
}

#[test]
fn blind_fire_serves_every_player_and_nobody_else() {
    for player in [true, false] {
        let mut arena = Arena::with(Rules::original(), gun());
        arena.put("red", dummy(5.0), DVec3::Y * 900.0, |spawn| Spawn { player: true, ..spawn });
        let ship = arena.put("red", equipped(), DVec3::ZERO, |spawn| Spawn { player, ..spawn.ordered(Order::Manual) });
        let target = arena.enemy(dummy(2.0), bearing(3.0, 0.0, 200.0));
        assert_eq!(blind_fire(&mut arena, ship, target), player);
    }
}

#[test]
fn blind_fire_leaves_alone_friends_capital_ships_the_unreachable_and_full_guns() {
    let two_groups = ShipDef { blind_fire: true, ..armed(&[("gun", 0.0), ("other", 1.0)]) };
    let cases = [
        (equipped(), "red", dummy(2.0), 200.0),
        (equipped(), "blue", capital([]), 200.0),
        (equipped(), "blue", dummy(2.0), 900.0),
        (two_groups, "blue", dummy(2.0), 200.0),
        (gunship(), "blue", dummy(2.0), 200.0),
    ];
    for (index, (own, team, target, distance)) in cases.into_iter().enumerate() {
        let mut arena = Arena::with(Rules::original(), gun());
        arena.weapon("other", gun());
        let (ship, target) = (arena.player(own), arena.still(team, target, bearing(3.0, 0.0, distance)));
        assert!(!blind_fire(&mut arena, ship, target), "case {index}");
    }
}

#[test]
fn a_ship_aiming_blind_refires_slowly_even_with_a_gun_that_it_does_not_aim() {
    let mut arena = Arena::with(Rules::original(), WeaponDef { fire_rate: 7.0, blind_fire: false, ..gun() });
    let (ship, target) = (arena.player(equipped()), arena.enemy(dummy(2.0), bearing(3.0, 0.0, 200.0)));
    assert!(!blind_fire(&mut arena, ship, target));
    // 14 ticks become 18, which act as 20.
    assert_near!(arena.firings()[1].time - arena.firings()[0].time, 0.2);
}
