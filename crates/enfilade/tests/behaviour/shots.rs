//! Shots in flight: their motion, pattern and life, and what they can strike.

use crate::support::*;

/// One firing from a ship at the origin, and time for it to run its course.
fn fire_once(arena: &mut Arena) {
    let ship = arena.shooter(gunship());
    arena.fire(ship, 0.04);
    arena.run(2.2);
}

#[test]
fn a_fast_shot_hits_a_thin_plate_once_on_its_near_face_at_every_tick_rate() {
    let plate = block("plate", DVec3::ZERO, [20.0, 20.0, 0.2]);
    let with_components = built_of([PartDef { armour: Some(THICK), ..plate.clone() }]);
    for target in [built_of([plate]), with_components] {
        for (tick_rate, closing) in TICK_RATES.into_iter().flat_map(|rate| [(rate, 0.0), (rate, 300.0)]) {
            let mut arena = Arena::with(at_rate(tick_rate), WeaponDef { speed: 20_000.0, fire_rate: 37.0, ..gun() });
            let ship = arena.shooter(gunship());
            let plate = arena.put("blue", target.clone(), ahead(5003.0), |spawn| spawn.moving(DVec3::Z * closing));
            arena.fire(ship, 1.0);
            arena.run(0.5);
            assert_eq!(arena.hits(plate).len(), 37, "at {tick_rate} Hz");
            for Strike { contact, .. } in arena.hits(plate) {
                assert_near!(contact.local.z, 0.1, 0.01);
                assert_near!(contact.normal.z, 1);
            }
        }
    }
}

#[test]
fn a_ship_that_crosses_a_shots_path_within_one_tick_is_hit_at_the_true_moment() {
    for tick_rate in TICK_RATES {
        let mut arena = Arena::with(at_rate(tick_rate), gun());
        // Both reach (0, 0, -204) at 0.51 s, and they close at 5,016 m/s.
        let target = arena.moving_enemy(dummy(2.0), [-2550.0, 0.0, -204.0], DVec3::X * 5000.0);
        fire_once(&mut arena);
        assert_eq!(arena.hits(target).len(), 1);
        assert_near!(arena.hits(target)[0].time, 0.51 - 2.0 / 5016.0);
    }
}

#[test]
fn a_shot_reaches_its_speed_times_its_life_and_no_farther() {
    for rules in TICK_RATES.map(at_rate) {
        for (surface, hits) in [(492.0, 1), (494.0, 0)] {
            let mut arena = Arena::with(rules.clone(), WeaponDef { lifetime: 1.2325, ..gun() });
            let target = arena.enemy(dummy(5.0), ahead(surface + 5.0));
            fire_once(&mut arena);
            assert_eq!((arena.hits(target).len(), arena.world.shot_count()), (hits, 0));
        }
    }
}

#[test]
fn an_original_shot_lives_whole_steps() {
    // 13 m a step for 150 ticks, which is 38 steps.
    for (surface, hits) in [(493.0, 1), (495.0, 0)] {
        let mut arena = Arena::with(Rules::original(), WeaponDef { speed: 325.0, lifetime: 1.5, ..gun() });
        let target = arena.enemy(dummy(5.0), ahead(surface + 5.0));
        fire_once(&mut arena);
        assert_eq!(arena.hits(target).len(), hits);
    }
}

#[test]
fn original_shots_and_ships_move_only_every_fourth_tick() {
    for (rules, moves) in both_rules().into_iter().zip([12, 3]) {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.moving_enemy(dummy(1.0), DVec3::Y * 50.0, DVec3::X * 100.0);
        let mut places = vec![arena.ship(ship).pose.position];
        for _ in 0..12 {
            arena.world.tick();
            places.push(arena.ship(ship).pose.position);
        }
        places.dedup();
        assert_eq!(places.len() - 1, moves);
        assert_near!(places[moves].x, 100.0 * arena.world.time());
    }
}

#[test]
fn a_shot_takes_only_the_stated_share_of_its_ships_velocity() {
    for (inherit_velocity, sideways) in [(None, 0.0), (Some(0.5), 150.0), (Some(1.0), 300.0)] {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { inherit_velocity, ..gun() });
        let ship = arena.put("red", gunship(), DVec3::ZERO, |spawn| spawn.moving(DVec3::X * 300.0));
        arena.fire(ship, 1.0);
        for firing in arena.firings() {
            assert_near!(firing.velocity.distance(DVec3::new(sideways, 0.0, -400.0)), 0);
            assert_near!(firing.muzzle.position.x, 300.0 * firing.time);
        }
    }
}

#[test]
fn pellets_fill_their_cone_evenly_for_one_firing_and_one_cost() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { pellets: 1000, spread: 10.0, rounds: 1, ..gun() });
    let ship = arena.shooter(ShipDef { rounds: Some(5), ..gunship() });
    arena.fire(ship, 0.1);
    assert_eq!((arena.fired(), arena.world.shot_count(), arena.ship(ship).rounds), (1, 1000, Some(4)));
    let shots = arena.frame().shots;
    let within = |angle| shots.iter().filter(|shot| degrees_between(shot.velocity.into(), ahead(1.0)) < angle).count();
    assert_eq!(within(10.001), 1000);
    assert_near!(within(5.0), 250, 45);
    assert_near!(shots.iter().filter(|shot| shot.velocity.x > 0.0).count(), 500, 55);
    shots.iter().for_each(|shot| assert_near!(shot.velocity.length(), 400, 0.01));
}

#[test]
fn a_piercing_shot_strikes_each_further_ship_once_nearest_first() {
    for (tick_rate, speed) in [(20, 20_000.0), (240, 100.0)] {
        let mut arena = Arena::with(at_rate(tick_rate), WeaponDef { pierce: 2, speed, ..gun() });
        let row = [120.0, 30.0, 90.0, 60.0].map(|distance| arena.enemy(dummy(10.0), ahead(distance)));
        fire_once(&mut arena);
        assert_eq!(row.map(|ship| arena.hits(ship).len()), [0, 1, 1, 1]);
    }
}

#[test]
fn flak_mixes_in_two_plain_shots_in_five_and_scatters_and_shortens_only_its_own() {
    let mut arena = Arena::new(Rules::original());
    let plain = arena.weapon("plain", gun());
    let mix = Some(MixDef { weapon: "plain".to_owned(), share: 0.4 });
    let (scatter, lifetime) = (0.06_f64.to_degrees(), 1.7);
    arena.weapon(
        "gun",
        WeaponDef { fire_rate: 25.0, mix, scatter, lifetime, shortest_life: 0.2, airburst: true, ..gun() },
    );
    let ship = arena.shooter(gunship());
    arena.fire(ship, 40.0);
    arena.run(2.0);

    let (plain, flak): (Vec<_>, Vec<_>) = arena.firings().into_iter().partition(|firing| firing.weapon == plain);
    assert_near!(plain.len(), 400, 50);
    assert!(plain.iter().all(|firing| firing.velocity.distance(ahead(400.0)) < 1e-3));
    assert_near!(flak.iter().map(|firing| firing.velocity.x.abs() / 400.0).fold(0.0, f64::max), 0.06, 0.004);
    let burst = |event: &Event| if let EventKind::ShotBurst { at, .. } = event.kind { Some(at.length()) } else { None };
    let shares: Vec<_> = arena.log.iter().filter_map(burst).map(|distance| distance / 680.0).collect();
    assert_eq!(shares.len(), flak.len());
    assert!(shares.iter().all(|share| (0.19..1.02).contains(share)));
    assert_near!(shares.iter().sum::<f64>() / shares.len() as f64, 0.6, 0.04);
}

#[test]
fn a_shell_that_strikes_something_does_not_burst() {
    let mut arena = Arena::with(Rules::original(), WeaponDef { airburst: true, ..gun() });
    let target = arena.enemy(dummy(5.0), ahead(100.0));
    fire_once(&mut arena);
    assert_eq!((arena.hits(target).len(), arena.count(|kind| matches!(kind, EventKind::ShotBurst { .. }))), (1, 0));
}

#[test]
fn a_huge_shot_strikes_from_its_own_radius_beyond_a_fighters_even_with_the_shield_down() {
    for rules in both_rules() {
        for (radius, aside, hits) in [(12.0, 16.9, 1), (12.0, 17.1, 0), (30.0, 34.9, 1), (30.0, 35.1, 0)] {
            let huge = WeaponDef { radius: Some(radius), strikes_downed_shields: true, ..gun() };
            let mut arena = Arena::with(rules.clone(), huge);
            let speck = ShipDef { radius: Some(5.0), ..built_of([block("speck", DVec3::ZERO, [1.0; 3])]) };
            let target = arena.enemy(speck, [aside, 0.0, -200.0]);
            fire_once(&mut arena);
            assert_near!(arena.ship(target).armour.sum(), 4.0 * THICK - 8.0 * f64::from(hits));
        }
    }
}

#[test]
fn a_ship_that_comes_into_the_path_after_firing_is_hit_except_under_original() {
    for (rules, hits) in both_rules().into_iter().zip([1, 0]) {
        let mut arena = Arena::with(rules, gun());
        let (ship, late) = (arena.shooter(gunship()), arena.enemy(dummy(5.0), DVec3::X * 900.0));
        arena.fire(ship, 0.12);
        arena.teleport(late, ahead(400.0));
        arena.run(2.0);
        assert_eq!(arena.hits(late).len(), hits);
    }
}

#[test]
fn a_shot_strikes_the_nearest_ship_but_under_original_knows_only_the_first_twenty() {
    for (rules, struck) in both_rules().into_iter().zip([20, 19]) {
        let mut arena = Arena::with(rules, gun());
        let row: Vec<_> = (0..21).map(|slot| arena.enemy(dummy(5.0), ahead(700.0 - 30.0 * f64::from(slot)))).collect();
        fire_once(&mut arena);
        assert_eq!(row.iter().position(|&ship| arena.damage(ship) > 0.0), Some(struck));
    }
}

#[test]
fn a_shot_strikes_the_first_face_that_it_crosses_but_under_original_the_last() {
    for (rules, part) in both_rules().into_iter().zip([0, 1]) {
        let mut arena = Arena::with(rules, gun());
        let plate = |z| PartDef { armour: Some(100.0), ..block("plate", [0.0, 0.0, z], [9.0, 9.0, 1.0]) };
        // Both are within the step from 96 m to 112 m.
        let target = arena.enemy(built_of([plate(2.0), plate(-2.0)]), ahead(104.0));
        fire_once(&mut arena);
        assert_eq!(arena.hits(target).iter().map(|hit| hit.contact.part).collect::<Vec<_>>(), [Some(part)]);
    }
}

#[test]
fn a_shot_that_starts_inside_a_shield_or_a_hull_hits_it_at_once() {
    let hull = block("hull", DVec3::ZERO, [200.0; 3]);
    let with_components = built_of([PartDef { armour: Some(THICK), ..hull.clone() }]);
    for target in [dummy(100.0), ShipDef { shield: 50.0, ..dummy(100.0) }, built_of([hull]), with_components] {
        let mut arena = Arena::with(Rules::standard(), gun());
        let target = arena.shooter(target);
        arena.loose([3.0, 2.0, 1.0], ahead(9.0));
        arena.step();
        assert_eq!(arena.hits(target).len(), 1);
        assert_near!(arena.hits(target)[0].time, 0);
    }
}

#[test]
fn friends_can_be_hit_unless_friendly_fire_is_off() {
    let no_friendly_fire = Rules { friendly_fire: false, ..Rules::standard() };
    for (rules, expected) in [(Rules::standard(), [1, 0]), (Rules::original(), [1, 0]), (no_friendly_fire, [0, 1])] {
        let mut arena = Arena::with(rules, gun());
        let row = [arena.still("red", dummy(5.0), ahead(100.0)), arena.enemy(dummy(5.0), ahead(200.0))];
        fire_once(&mut arena);
        assert_eq!(row.map(|ship| arena.hits(ship).len()), expected);
    }
}

#[test]
fn a_hit_carries_its_place_normal_mount_and_both_tags() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = arena.put("red", armed(&[("gun", 30.0), ("gun", 3.0)]), DVec3::ZERO, |spawn| Spawn { tag: 11, ..spawn });
    let target = arena.put("blue", dummy(5.0), ahead(100.0), |spawn| Spawn { tag: 22, ..spawn.facing(DVec3::Z) });
    arena.fire(ship, 0.1);
    arena.run(0.3);
    let Strike { contact, time, .. } = arena.hits(target)[0];
    let by = contact.by.unwrap();
    assert_eq!((by.ship, by.mount, by.tag, contact.tag, contact.quadrant), (ship, Some(1), 11, 22, Quadrant::Fore));
    assert_near!(time, 96.0 / 400.0);
    assert_near!(contact.at.distance(DVec3::new(3.0, 0.0, -96.0)), 0, 1e-3);
    assert_near!(contact.local.distance(DVec3::new(-3.0, 0.0, -4.0)), 0, 1e-3);
    assert_near!(contact.normal.distance(DVec3::new(0.6, 0.0, 0.8)), 0, 1e-3);
    assert!(arena.log.is_sorted_by(|a, b| a.time <= b.time && a.id < b.id));
}
