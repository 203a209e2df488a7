//! Fixed guns: the trigger, rates, charge, rounds, misfires and sounds.

use crate::support::*;

fn costing(energy: f64) -> WeaponDef {
    WeaponDef { energy, ..gun() }
}

fn pair_with_charge(gun_energy: f64) -> ShipDef {
    ShipDef { gun_energy: Some(gun_energy), ..armed(&[("gun", -3.0), ("gun", 3.0)]) }
}

fn damaged(fore: f64, sides: f64) -> Command {
    Command::Armour(Quadrants { fore, left: sides, right: sides, aft: 1.0 }.map(|share| share * THICK))
}

#[test]
fn the_stated_rate_is_the_real_rate_at_every_tick_rate_and_shots_fly_evenly_spaced() {
    for tick_rate in [20, 30, 60, 64, 144, 240] {
        for (reload, expected) in [(0.12, 500), (0.01, 6000)] {
            let mut arena = Arena::with(at_rate(tick_rate), WeaponDef { fire_rate: 1.0 / reload, ..gun() });
            let ship = arena.shooter(gunship());
            arena.fire(ship, 60.0);
            assert_near!(arena.fired(), expected, 1);
            let mut depths: Vec<_> = arena.frame().shots.iter().map(|shot| shot.position.z).collect();
            depths.sort_by(f64::total_cmp);
            assert_near!(depths.len(), 2.0 / reload, 1);
            depths.windows(2).for_each(|pair| assert_near!(pair[1] - pair[0], 400.0 * reload, 0.01));
        }
    }
}

#[test]
fn original_refire_is_whole_ticks_rounded_up_to_whole_steps() {
    for (fire_rate, interval) in
        [(5.5, 0.2), (8.0, 0.12), (6.0, 0.16), (10.0, 0.12), (2.0, 0.52), (7.0, 0.16), (1.0, 1.0)]
    {
        let mut arena = Arena::with(Rules::original(), WeaponDef { fire_rate, ..gun() });
        let ship = arena.shooter(gunship());
        arena.fire(ship, 4.0);
        assert_eq!(arena.fired(), (4.0_f64 / interval).ceil() as usize, "{fire_rate} a second");
        arena.firings().windows(2).for_each(|pair| assert_near!(pair[1].time - pair[0].time, interval));
    }
}

#[test]
fn a_scripted_trigger_fires_at_its_start_and_not_at_its_end() {
    for tick_rate in TICK_RATES {
        for start in [0.0, 0.5, 1.013] {
            let mut arena = Arena::with(at_rate(tick_rate), gun());
            let ship = arena.shooter(gunship());
            arena.world.schedule(start, ship, Command::Fire(2.0)).unwrap();
            arena.run(4.0);
            assert_eq!(arena.fired(), 10, "from {start} s at {tick_rate} Hz");
            assert_near!(arena.firings()[0].time, start);
        }
    }
}

#[test]
fn tapping_the_trigger_fires_no_faster_than_holding_it_and_resting_saves_up_no_shots() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.player(gunship());
        arena.run(2.0);
        for step in 0..100 {
            arena.command(ship, Command::Controls(Controls { fire: step % 2 == 0, ..Controls::default() }));
            arena.step();
        }
        assert!(arena.fired() > 5);
        assert!(arena.firings().windows(2).all(|pair| pair[1].time - pair[0].time > 0.2 - 1e-6));
    }
}

#[test]
fn a_volley_is_all_or_none_and_only_the_original_needs_more_than_its_cost() {
    for (charge, standard, original) in [(19.0, 0, 0), (20.0, 2, 0), (21.0, 2, 2), (39.0, 2, 2), (40.0, 4, 2)] {
        for (rules, expected) in both_rules().into_iter().zip([standard, original]) {
            let mut arena = Arena::with(rules, costing(10.0));
            let ship = arena.shooter(pair_with_charge(charge));
            arena.fire(ship, 2.0);
            assert_eq!(arena.fired(), expected, "with a charge of {charge}");
            assert_near!(arena.ship(ship).charge.unwrap(), charge - 10.0 * expected as f64);
        }
    }
}

#[test]
fn a_failed_volley_fires_once_it_is_covered_but_under_original_waits_out_its_refire() {
    for (rules, expected) in both_rules().into_iter().zip([0.4, 1.0]) {
        let mut arena = Arena::with(rules, WeaponDef { fire_rate: 1.0, ..costing(10.0) });
        let ship = arena.shooter(ShipDef { gun_recharge: Some(2.0), ..pair_with_charge(100.0) });
        arena.command(ship, Command::Charge(0.0));
        arena.fire(ship, 1.2);
        assert_near!(arena.firings()[0].time, expected, 0.02);
    }
}

#[test]
fn a_gun_that_is_short_of_charge_fires_at_the_rate_of_recharge_whatever_the_tick_rate() {
    for tick_rate in TICK_RATES {
        let mut arena = Arena::with(at_rate(tick_rate), WeaponDef { fire_rate: 100.0, ..costing(1.0) });
        let ship = arena.shooter(ShipDef { gun_recharge: Some(2.0), ..pair_with_charge(100.0) });
        arena.command(ship, Command::Charge(0.0));
        arena.fire(ship, 10.0);
        assert_near!(arena.fired(), 500, 4);
    }
}

#[test]
fn free_guns_and_guns_that_fire_rounds_ignore_a_lack_of_charge() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, costing(10.0));
        arena.weapon("free", gun());
        arena.weapon("cannon", WeaponDef { rounds: 1, ..gun() });
        let guns = armed(&[("gun", 0.0), ("free", 1.0), ("cannon", 2.0)]);
        let ship = arena.shooter(ShipDef { gun_energy: Some(5.0), rounds: Some(3), ..guns });
        arena.fire(ship, 1.0);
        assert_eq!(arena.mounts_fired(), [1, 2, 1, 2, 1, 2, 1, 1]);
        assert_eq!(arena.ship(ship).rounds, Some(0));
    }
}

#[test]
fn a_ship_that_states_no_charge_or_rounds_never_runs_out() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, WeaponDef { rounds: 1000, ..costing(1e9) });
        let ship = arena.shooter(gunship());
        arena.fire(ship, 4.0);
        assert_eq!((arena.fired(), arena.ship(ship).charge, arena.ship(ship).rounds), (20, None, None));
    }
}

#[test]
fn guns_recharge_by_power_and_condition_up_to_their_full_charge() {
    for rules in both_rules() {
        for (power, factor, fore, sides) in [(Power::EVEN, 1.0, 1.0, 1.0), (Power::GUNS, 1.484, 0.5, 0.8)] {
            let mut arena = Arena::with(rules.clone(), gun());
            let ship = arena.shooter(ShipDef { gun_recharge: Some(5.0), ..pair_with_charge(100.0) });
            arena.commands(ship, [Command::Charge(0.0), Command::Power(power), damaged(fore, sides)]);
            arena.run(2.0);
            assert_near!(arena.ship(ship).charge.unwrap(), 40.0 * factor * (fore + sides) / 2.0, 0.02);
            arena.run(10.0);
            assert_eq!(arena.ship(ship).charge, Some(100.0));
        }
    }
}

#[test]
fn damaged_guns_fire_as_often_as_their_condition_plus_a_tenth_and_misfires_are_free() {
    for rules in both_rules() {
        for (condition, share, tolerance) in [(0.91, 1.0, 0.0), (0.5, 0.6, 0.05), (0.1, 0.2, 0.05)] {
            let mut arena = Arena::with(rules.clone(), WeaponDef { fire_rate: 25.0, ..costing(1.0) });
            let ship = arena.shooter(ShipDef { gun_energy: Some(5000.0), ..gunship() });
            arena.command(ship, damaged(condition, condition));
            arena.fire(ship, 40.0);
            assert_near!(arena.fired() as f64 / 1000.0, share, tolerance);
            assert_near!(arena.ship(ship).charge.unwrap(), 5000 - arena.fired());
        }
    }
}

#[test]
fn a_players_shots_are_all_heard_and_others_once_in_each_sound_period_of_steps() {
    // A shot each 5 steps meets a count of 3 steps at every third shot.
    for (player, expected) in [(true, 30), (false, 10)] {
        let mut arena = Arena::with(Rules::original(), WeaponDef { sound_period: 3, ..gun() });
        let ship = if player { arena.player(gunship()) } else { arena.shooter(gunship()) };
        arena.fire(ship, 6.0);
        assert_eq!(arena.firings().iter().filter(|firing| firing.heard).count(), expected);
    }
}

#[test]
fn how_many_shots_are_heard_does_not_depend_on_the_tick_rate() {
    for tick_rate in TICK_RATES {
        let mut arena = Arena::with(at_rate(tick_rate), WeaponDef { sound_period: 3, ..gun() });
        let ship = arena.shooter(gunship());
        arena.fire(ship, 6.0);
        assert_near!(arena.firings().iter().filter(|firing| firing.heard).count(), 10, 1);
    }
}

#[test]
fn only_the_original_stops_at_two_hundred_shots_and_its_guns_still_pay() {
    for (rules, in_flight) in both_rules().into_iter().zip([250, 200]) {
        let mut arena = Arena::with(rules, WeaponDef { fire_rate: 25.0, lifetime: 20.0, rounds: 1, ..gun() });
        let ship = arena.shooter(ShipDef { rounds: Some(1000), ..gunship() });
        arena.fire(ship, 10.0);
        assert_eq!((arena.world.shot_count(), arena.ship(ship).rounds), (in_flight, Some(750)));
    }
}

#[test]
fn a_gun_that_is_not_firing_says_why() {
    let trigger = Command::Fire(9.0);
    let cases = [
        (vec![], Hold::TriggerUp),
        (vec![trigger.clone()], Hold::Refiring),
        (vec![trigger.clone(), Command::Charge(0.0)], Hold::NoCharge),
        (vec![trigger.clone(), Command::Rounds(Some(0))], Hold::NoRounds),
        (vec![Command::SelectGroup(1), trigger.clone()], Hold::NotSelected),
        (vec![trigger.clone(), Command::DisableGuns(true)], Hold::Disabled),
    ];
    for (commands, why) in cases {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { rounds: 1, ..costing(1.0) });
        arena.weapon("other", gun());
        let ship = arena.shooter(ShipDef { gun_energy: Some(9.0), ..armed(&[("gun", 0.0), ("other", 1.0)]) });
        arena.commands(ship, commands);
        arena.run(0.1);
        assert_eq!(arena.hold(ship), Some(why));
        assert_eq!(arena.mounts_fired().contains(&0), why == Hold::Refiring);
    }
}

#[test]
fn disabled_guns_fire_nothing_but_go_on_recharging() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, costing(1.0));
        let ship = arena.shooter(ShipDef { gun_recharge: Some(2.0), ..pair_with_charge(100.0) });
        arena.commands(ship, [Command::Charge(0.0), Command::DisableGuns(true)]);
        arena.fire(ship, 1.0);
        assert_eq!(arena.fired(), 0);
        assert_near!(arena.ship(ship).charge.unwrap(), 50);
    }
}

#[test]
fn a_short_hold_of_the_trigger_does_not_cut_off_a_longer_one() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { fire_rate: 10.0, ..gun() });
    let ship = arena.shooter(gunship());
    arena.command(ship, Command::Fire(5.0));
    arena.run(1.0);
    arena.command(ship, Command::Fire(1.0));
    arena.run(6.0);
    assert_eq!(arena.fired(), 50);
}
