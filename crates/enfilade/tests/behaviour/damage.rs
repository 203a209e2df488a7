//! Shields, reserves, armour, conditions and destruction, and effects other than damage.

use crate::support::*;

fn split(shield: f64, hull: f64) -> WeaponDef {
    WeaponDef { shield_damage: Some(shield), hull_damage: Some(hull), ..gun() }
}

/// A target at the origin that has taken one shot on its nose.
fn shot_once(rules: Rules, weapon: WeaponDef, target: ShipDef) -> (Arena, ShipId) {
    let mut arena = Arena::with(rules, weapon);
    let target = arena.shooter(target);
    arena.shoot_from_ahead(DVec3::ZERO);
    (arena, target)
}

/// A player with 59 a quadrant, which is a shield power of 10, who has moved shields forward for a time.
fn balanced(def: ShipDef, seconds: f64) -> (Arena, ShipId) {
    let mut arena = Arena::with(Rules::original(), WeaponDef { damage: 20.0, ..gun() });
    let ship = arena.player(ShipDef { shield: 59.0, ..def });
    arena.command(ship, Command::Controls(Controls { balance: 1.0, ..Controls::default() }));
    arena.run(seconds);
    arena.command(ship, Command::Controls(Controls::default()));
    (arena, ship)
}

#[test]
fn what_a_shield_cannot_hold_reaches_the_armour_by_the_ratio_of_the_two_damages() {
    for (shield, left, passed) in [(50.0, 30.0, 0.0), (20.0, 0.0, 0.0), (12.0, 0.0, 6.0), (0.0, 0.0, 15.0)] {
        let (arena, target) = shot_once(Rules::standard(), split(20.0, 15.0), shielded(shield));
        assert_near!(arena.ship(target).shields.fore, left);
        assert_near!(arena.ship(target).armour.fore, THICK - passed);
        let layers = [(Layer::Shield, shield - left), (Layer::Armour, passed)].into_iter().filter(|hit| hit.1 > 0.0);
        assert!(arena.hits(target).iter().map(|hit| (hit.layer, hit.damage)).eq(layers), "{:?}", arena.hits(target));
    }
}

#[test]
fn an_original_shield_goes_negative_and_then_the_hull_takes_plain_hull_damage() {
    let (mut arena, target) = shot_once(Rules::original(), split(20.0, 15.0), shielded(12.0));
    assert_eq!((arena.ship(target).shields.fore, arena.ship(target).armour.fore), (-8.0, THICK - 6.0));
    arena.shoot_from_ahead(DVec3::ZERO);
    assert_eq!((arena.ship(target).shields.fore, arena.ship(target).armour.fore), (-8.0, THICK - 21.0));
}

#[test]
fn a_huge_shot_on_a_negative_shield_adds_its_deficit() {
    let huge = WeaponDef { strikes_downed_shields: true, ..split(20.0, 10.0) };
    let (mut arena, target) = shot_once(Rules::original(), huge, shielded(12.0));
    arena.shoot_from_ahead(DVec3::ZERO);
    assert_eq!((arena.ship(target).shields.fore, arena.ship(target).armour.fore), (-8.0, THICK - 4.0 - 14.0));
}

#[test]
fn any_shield_stops_a_shot_that_does_no_shield_damage() {
    for (shield, damage) in [(0.5, 0.0), (0.0, 15.0)] {
        let (arena, target) = shot_once(Rules::standard(), split(0.0, 15.0), shielded(shield));
        assert_eq!((arena.damage(target), arena.world.shot_count()), (damage, 0));
    }
}

#[test]
fn armour_at_zero_destroys_but_under_original_only_below_it() {
    for (armour, standard, original) in [(8.5, true, true), (8.0, false, true), (7.5, false, false)] {
        for (rules, alive) in both_rules().into_iter().zip([standard, original]) {
            let (arena, _) = shot_once(rules, gun(), ShipDef { armour, ..dummy(5.0) });
            assert_eq!(arena.count(|kind| matches!(kind, EventKind::Destroyed { .. })), usize::from(!alive));
        }
    }
}

#[test]
fn a_ship_is_destroyed_once_to_its_killers_credit_and_takes_no_more() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { pellets: 4, ..gun() });
    let ship = arena.shooter(gunship());
    let target = arena.enemy(ShipDef { armour: 10.0, ..dummy(5.0) }, ahead(50.0));
    arena.fire(ship, 5.0);
    assert_eq!(arena.hits(target).iter().map(|hit| hit.damage).collect::<Vec<_>>(), [8.0, 2.0]);
    assert_eq!(arena.count(|kind| matches!(kind, EventKind::Destroyed { by: Some(by), .. } if by.ship == ship)), 1);
    assert_eq!(arena.world.ship(target), Err(Error::StaleShip(target)));
}

#[test]
fn fighters_end_in_three_ways_and_one_that_spins_out_takes_two_to_four_seconds() {
    let mut arena = Arena::new(Rules::original());
    for index in 0..90 {
        let ship = arena.enemy(dummy(5.0), DVec3::X * f64::from(index) * 100.0);
        arena.command(ship, Command::Destroy);
    }
    arena.run(5.0);
    for (way, span) in [(Demise::SpinsOut, 2.0..4.05), (Demise::Bursts, 0.0..0.1), (Demise::Halts, 0.0..5.0)] {
        let is_such = |event: &&Event| matches!(event.kind, EventKind::Removed { demise, .. } if demise == Some(way));
        assert_near!(arena.log.iter().filter(is_such).count(), 30, 15);
        assert!(arena.log.iter().filter(is_such).all(|event| span.contains(&event.time)), "{way:?}");
    }
}

#[test]
fn the_quadrant_goes_by_the_hulls_own_proportions_and_frame_and_not_by_height() {
    // On a hull 4 m wide and 40 m long, a point 1.5 m out is a side's until it is 15 m from the middle.
    let cases = [
        ([1.5, -14.0], Quadrant::Right),
        ([-1.5, 14.0], Quadrant::Left),
        ([1.5, -16.0], Quadrant::Fore),
        ([-1.5, 16.0], Quadrant::Aft),
    ];
    for ([x, z], quadrant) in cases {
        let mut arena = Arena::with(Rules::standard(), gun());
        let hull = built_of([block("hull", DVec3::ZERO, [4.0, 2.0, 40.0])]);
        let target = arena.put("blue", hull, DVec3::ZERO, |spawn| spawn.facing(DVec3::X));
        let pose = arena.ship(target).pose;
        arena.loose(pose.to_outer(DVec3::new(x, 50.0, z)), pose.to_outer(DVec3::new(x, 0.0, z)));
        arena.run(0.2);
        assert_eq!(arena.ship(target).armour[quadrant], THICK - 8.0, "{quadrant:?}");
    }
}

#[test]
fn armour_sets_the_three_conditions() {
    let mut arena = Arena::new(Rules::original());
    let ship = arena.shooter(ShipDef { armour: 100.0, ..dummy(5.0) });
    arena.command(ship, Command::Armour(Quadrants { left: 80.0, right: 60.0, fore: 50.0, aft: 20.0 }));
    let Condition { shields, guns, speed } = arena.ship(ship).condition;
    assert_near!(shields, 0.525);
    assert_near!(guns, 0.6);
    assert_near!(speed, 0.4);
}

#[test]
fn shields_recharge_by_power_and_condition_and_armour_never_does() {
    for rules in both_rules() {
        for (power, factor, armour) in [(Power::EVEN, 1.0, 1.0), (Power::SHIELDS, 1.483, 0.5)] {
            let mut arena = Arena::new(rules.clone());
            let ship = arena.shooter(ShipDef { shield_recharge: Some(16.0), ..shielded(160.0) });
            let armour = Quadrants::all(armour * THICK);
            arena.commands(
                ship,
                [Command::Shields(Quadrants::all(0.0)), Command::Armour(armour), Command::Power(power)],
            );
            arena.run(4.0);
            assert_near!(arena.ship(ship).shields.left, 40.0 * factor * armour.left / THICK, 0.02);
            arena.run(20.0);
            assert_eq!((arena.ship(ship).shields, arena.ship(ship).armour), (Quadrants::all(160.0), armour));
        }
    }
}

#[test]
fn a_negative_shield_recharges_from_where_it_is_with_no_delay() {
    let target = ShipDef { shield_recharge: Some(10.0), ..shielded(10.0) };
    let (mut arena, target) = shot_once(Rules::original(), split(30.0, 0.0), target);
    arena.run(4.0);
    assert_near!(arena.ship(target).shields.fore, -20.0 + 4.1, 0.05);
}

#[test]
fn balance_moves_shield_from_one_end_into_the_others_reserve_and_caps_the_givers_recharge() {
    let (arena, ship) = balanced(dummy(5.0), 0.08);
    assert_near!(arena.ship(ship).shields.aft, 59.0 - 8.0 * 2.5, 0.5);

    // The fore shield holds 5 times the shield power and its reserve as much again: 41 more than a full shield.
    let (arena, ship) = balanced(dummy(5.0), 2.0);
    assert_near!(arena.ship(ship).shields.fore, 50, 1);
    assert_near!(arena.ship(ship).reserves[0], 50, 1);
    assert_eq!(arena.ship(ship).shields.left, 59.0);

    let (mut arena, ship) = balanced(ShipDef { shield_recharge: Some(1.0), ..dummy(5.0) }, 2.0);
    arena.command(ship, Command::Shields(Quadrants { aft: 0.0, ..Quadrants::all(59.0) }));
    arena.run(2.0);
    let ShipStatus { shields, reserves, .. } = arena.ship(ship);
    assert_near!(shields.aft, 59.0 - (shields.fore + reserves[0] - 59.0));
}

#[test]
fn a_reserve_takes_hits_first_and_the_shield_takes_the_whole_of_the_one_that_empties_it() {
    let (mut arena, ship) = balanced(dummy(5.0), 2.0);
    let before = arena.ship(ship);
    for (reserve, shield) in [(before.reserves[0] - 20.0, 0.0), (before.reserves[0] - 40.0, 0.0), (0.0, 20.0)] {
        arena.shoot_from_ahead(DVec3::ZERO);
        assert_near!(arena.ship(ship).reserves[0], reserve);
        assert_near!(arena.ship(ship).shields.fore, before.shields.fore - shield);
    }
}

#[test]
fn repair_drain_and_push_work_alike_from_a_shot_a_beam_and_a_missile() {
    for delivery in [gun(), beam(), missile()] {
        let effects =
            WeaponDef { damage: 0.0, repair: 30.0, shield_drain: 25.0, charge_drain: 40.0, push: 7.0, ..delivery };
        let mut arena = Arena::new(Rules::standard());
        arena.weapon("gun", effects);
        let ship = arena.shooter(gunship());
        let target = arena.enemy(ShipDef { gun_energy: Some(100.0), ..shielded(20.0) }, ahead(60.0));
        arena.command(target, Command::Armour(Quadrants { aft: THICK - 100.0, ..Quadrants::all(THICK) }));
        arena.aim_at(ship, target);
        arena.fire(ship, 0.1);
        arena.run(2.0);
        let after = arena.ship(target);
        assert_eq!((after.shields, after.charge), (Quadrants::all(0.0), Some(60.0)));
        assert_near!(after.armour.sum(), 4.0 * THICK - 70.0);
        assert_near!(after.velocity.distance(ahead(7.0)), 0, 0.01);
    }
}

#[test]
fn a_status_lasts_its_stated_time() {
    let status = Some(StatusDef { kind: Status::GunsDisabled, duration: 2.0, player_duration: None });
    let (mut arena, target) = shot_once(Rules::standard(), WeaponDef { status, ..gun() }, gunship());
    arena.fire(target, 3.0);
    assert_near!(arena.firings()[0].time, arena.hits(target)[0].time + 2.0, 0.02);
}

#[test]
fn under_the_standard_rules_a_hit_that_empties_a_reserve_is_not_counted_twice() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { damage: 70.0, ..gun() });
    let ship = arena.player(shielded(60.0));
    arena.command(ship, Command::Controls(Controls { balance: 1.0, ..Controls::default() }));
    arena.run(2.0);
    arena.command(ship, Command::Controls(Controls::default()));
    arena.shoot_from_ahead(DVec3::ZERO);
    // The fore shield and its reserve held 50 each.
    assert_near!(arena.ship(ship).shields.fore, 30);
    assert_near!(arena.damage(ship), 70);
}
