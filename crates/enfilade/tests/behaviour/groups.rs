//! Gun groups, and the modes that choose which of them fire.

use crate::support::*;

/// A pair of "gun" as mounts 0 and 1, and a pair of the slower "other" as 2 and 3.
fn two_pairs(rules: Rules) -> (Arena, ShipId) {
    let mut arena = Arena::with(rules, gun());
    arena.weapon("other", WeaponDef { fire_rate: 1.0, ..gun() });
    let ship = arena.shooter(armed(&[("gun", -1.0), ("gun", 1.0), ("other", -2.0), ("other", 2.0)]));
    (arena, ship)
}

/// The mounts that one pull of the trigger fires, once all are ready.
fn pull(arena: &mut Arena, ship: ShipId) -> Vec<u16> {
    arena.run(1.0);
    arena.log.clear();
    arena.fire(ship, 0.12);
    arena.mounts_fired()
}

#[test]
fn guns_pair_with_the_nearest_mirror_image_of_their_type_and_the_left_one_leads() {
    let mut arena = Arena::with(Rules::original(), gun());
    arena.weapon("other", gun());
    let guns = [("gun", 4.0), ("gun", 1.0), ("other", -4.0), ("gun", -3.5), ("gun", -1.0), ("gun", 0.2)];
    let ship = arena.shooter(armed(&guns));
    let groups: Vec<_> = arena.kind(ship).groups.iter().map(|group| (group.leader, group.partner)).collect();
    assert_eq!(groups, [(4, Some(1)), (3, Some(0)), (2, None), (5, None)]);
}

#[test]
fn a_new_ship_is_synchronised_on_its_first_group_with_full_guns_unless_it_has_only_one() {
    let (mut arena, many) = two_pairs(Rules::original());
    let one = arena.enemy(armed(&[("gun", -1.0), ("gun", 1.0)]), ahead(900.0));
    let modes = |ship: ShipStatus| (ship.group, ship.synchronised, ship.full_guns);
    assert_eq!([many, one].map(|ship| modes(arena.ship(ship))), [(0, true, true), (0, true, false)]);
    let _ = arena.world.command(one, Command::FullGuns(true));
    assert!(!arena.ship(one).full_guns);
}

#[test]
fn the_next_group_key_first_leaves_full_guns_and_then_goes_round() {
    for rules in both_rules() {
        let (mut arena, ship) = two_pairs(rules);
        assert_eq!(pull(&mut arena, ship), [0, 1, 2, 3]);
        for expected in [[0, 1], [2, 3], [0, 1]] {
            arena.command(ship, Command::NextGroup);
            assert_eq!(pull(&mut arena, ship), expected);
        }
    }
}

#[test]
fn a_pair_that_fires_in_turn_starts_with_its_leader_and_fires_one_shot_an_interval() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(armed(&[("gun", 3.0), ("gun", -3.0)]));
        arena.command(ship, Command::Synchronise(false));
        arena.fire(ship, 1.0);
        assert_eq!(arena.mounts_fired(), [1, 0, 1, 0, 1]);
    }
}

#[test]
fn a_lone_gun_and_full_guns_take_no_turns() {
    for rules in both_rules() {
        let (mut arena, ship) = two_pairs(rules.clone());
        arena.command(ship, Command::Synchronise(false));
        assert_eq!(pull(&mut arena, ship), [0, 1, 2, 3]);

        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(gunship());
        arena.command(ship, Command::Synchronise(false));
        arena.fire(ship, 1.0);
        assert_eq!(arena.fired(), 5);
    }
}

#[test]
fn the_original_counts_both_guns_of_an_alternating_pair_against_the_charge() {
    let mut arena = Arena::with(Rules::original(), WeaponDef { energy: 10.0, ..gun() });
    let ship = arena.shooter(ShipDef { gun_energy: Some(35.0), ..armed(&[("gun", -3.0), ("gun", 3.0)]) });
    arena.command(ship, Command::Synchronise(false));
    arena.fire(ship, 2.0);
    assert_eq!((arena.fired(), arena.ship(ship).charge), (2, Some(15.0)));
}

#[test]
fn turning_full_guns_on_with_two_groups_makes_both_wait_for_the_later() {
    let (mut arena, ship) = two_pairs(Rules::original());
    arena.command(ship, Command::SelectGroup(1));
    arena.fire(ship, 0.04);
    arena.command(ship, Command::FullGuns(true));
    arena.fire(ship, 1.0);
    assert_eq!(arena.mounts_fired(), [2, 3, 0, 1, 2, 3]);
    assert_near!(arena.firings()[2].time, 1.0);
}

#[test]
fn only_the_original_stops_at_twenty_groups() {
    for (rules, last) in both_rules().into_iter().zip([20, 0]) {
        let mut arena = Arena::with(rules, gun());
        let guns: Vec<_> = (1..=21).flat_map(|x| [("gun", f64::from(x)), ("gun", f64::from(-x))]).collect();
        let ship = arena.shooter(armed(&guns));
        (0..21).for_each(|_| arena.command(ship, Command::NextGroup));
        assert_eq!(arena.ship(ship).group, last);
    }
}

#[test]
fn full_guns_fires_spinning_guns_but_not_aimed_turrets_and_only_the_former_are_grouped() {
    let mut arena = Arena::with(Rules::original(), gun());
    arena.weapon("other", gun());
    let turrets = vec![turret(), TurretDef { kind: TurretKind::Spinning, ..turret() }];
    let ship = arena.shooter(ShipDef { turrets, ..armed(&[("other", 0.0)]) });
    assert_eq!(arena.kind(ship).groups.len(), 2);
    assert_eq!(pull(&mut arena, ship), [0, 2]);
}
