//! The stock scenarios keep their promises. Any change to the engine changes each battle, so the bounds are wide.

use enfilade::{EventKind, PartClass, WeaponId};
use enfilade_content::{Options, Scenario};
use enfilade_lab::{Ending, Fight, Report};

fn load(name: &str, options: Options) -> Scenario {
    Scenario::load(name, &options).unwrap()
}

fn fights(name: &str, seeds: u64) -> Vec<Report> {
    (1..=seeds)
        .map(|seed| Fight::new(&load(name, Options { seed: Some(seed), ..Options::default() })).finish())
        .collect()
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

#[track_caller]
fn assert_decided_in(reports: &[Report], seconds: std::ops::Range<f64>) {
    assert!(reports.iter().all(|report| report.ending == Ending::Decided));
    let usual = median(reports.iter().map(|report| report.time));
    assert!(seconds.contains(&usual), "it usually takes {usual} s");
}

#[track_caller]
fn assert_struck_by(reports: &[Report], weapons: &[&str]) {
    for key in weapons {
        let mut scores = reports.iter().flat_map(|report| &report.weapons);
        assert!(scores.any(|score| score.weapon == *key && score.hits > 0), "no {key} ever hit");
    }
}

#[test]
fn the_skirmish_is_a_dogfight_of_a_minute_or_two_with_mixed_guns() {
    let reports = fights("skirmish", 20);
    assert_decided_in(&reports, 45.0..150.0);
    assert_struck_by(&reports, &["proton_cannon", "messon_blaster", "gattling_lasers", "tachyon_cannon"]);
    assert_struck_by(&reports, &["collapser_guns", "laser_cannon", "nova_cannon", "raptor"]);
    let losses = || reports.iter().flat_map(|report| &report.ships).filter_map(|ship| ship.lost_at);
    assert!(median(losses()) > 20.0, "most are lost in the first pass");
    for side in 0..2 {
        assert!(reports.iter().map(|report| report.teams[side].kills).sum::<u64>() >= 20, "it is one-sided");
    }
}

#[test]
fn the_siege_strips_capital_ships_part_by_part_and_ends_in_minutes() {
    let reports = fights("siege", 3);
    assert_decided_in(&reports, 150.0..540.0);
    assert_struck_by(&reports, &["allied_huge_gun", "coalition_huge_gun", "turret_lasers", "turret_flak"]);
    assert_struck_by(&reports, &["cutting_beam", "torpedo", "hawk"]);
    for (class, least) in [(PartClass::Turret, 36), (PartClass::Engine, 3), (PartClass::ShieldGenerator, 2)] {
        let lost = reports.iter().flat_map(|report| &report.ships).flat_map(|ship| &ship.components_lost);
        assert!(lost.filter(|part| part.class == class).count() >= least, "{class:?}");
    }
}

#[test]
fn the_sieges_player_is_in_action_within_15_seconds_and_lives_through_them() {
    for seed in 1..=5 {
        let scenario = load("siege", Options { seed: Some(seed), duration: Some(15.0), ..Options::default() });
        let player = scenario.ships().iter().position(|ship| ship.player).unwrap();
        let player = &Fight::new(&scenario).finish().ships[player];
        assert!(player.alive && player.shots_fired > 0, "seed {seed}");
    }
}

#[test]
fn beam_ships_open_fire_from_afar_and_fight_to_a_result() {
    let reports = fights("lasers", 3);
    assert_decided_in(&reports, 90.0..400.0);
    assert_struck_by(&reports, &["standard_laser", "focused_laser", "extended_range_laser"]);
    // The fleets start 300 km apart, and close at under 2 km a second.
    let opening = Fight::new(&load("lasers", Options { duration: Some(25.0), ..Options::default() })).finish();
    assert!(opening.teams.iter().map(|team| team.hits).sum::<u64>() > 0);
}

#[test]
fn every_arm_plays_its_part_on_the_surface() {
    let reports = fights("surface", 3);
    assert_decided_in(&reports, 25.0..150.0);
    assert_struck_by(&reports, &["tank_cannon", "howitzer", "hill_missile", "shoulder_missile", "rifle"]);
    assert_struck_by(&reports, &["machine_gun", "strafing_rocket", "bastion_cannon"]);
}

#[test]
fn the_gallery_fires_fifteen_guns_one_at_a_time_and_each_hits_under_both_rule_sets() {
    for original in [false, true] {
        let mut battle = load("gallery", Options { original, ..Options::default() }).start();
        let (mut turns, mut struck) = (Vec::new(), Vec::new());
        while !battle.is_over() {
            battle.world.tick();
            for event in battle.world.events() {
                match event.kind {
                    EventKind::Fired { by, weapon, .. } if weapon == WeaponId::of(battle.name(by.ship).unwrap()) => {
                        turns.push(by.ship);
                    }
                    EventKind::Hit { contact, .. } | EventKind::Glanced { contact, .. } => {
                        struck.extend(contact.by.map(|by| by.ship));
                    }
                    _ => {}
                }
            }
        }
        turns.dedup();
        assert_eq!(turns, battle.ships().take(15).map(|(_, ship)| ship).collect::<Vec<_>>());
        assert!(turns.iter().all(|ship| struck.contains(ship)));
    }
}

#[test]
fn the_armada_is_twenty_thousand_ships_with_capital_ships_among_them() {
    let scenario = load("armada", Options { duration: Some(0.5), ..Options::default() });
    let capitals = scenario.ships().iter().filter(|ship| scenario.content.catalog[ship.kind].has_components());
    assert_eq!(scenario.ships().len(), 20_000);
    assert!((100..1000).contains(&capitals.count()));
    let mut fight = Fight::new(&scenario);
    while let Some(events) = fight.tick() {
        assert!(!events.iter().any(|event| matches!(event.kind, EventKind::Collided { .. })), "formations overlap");
    }
    assert!(fight.finish().teams.iter().all(|team| team.shots_fired > 0));
}

#[test]
fn the_battles_are_fought_under_the_original_rules_too() {
    for name in ["skirmish", "siege", "lasers"] {
        let report = Fight::new(&load(name, Options { original: true, duration: Some(60.0), ..Options::default() }));
        assert!(report.finish().teams[..2].iter().all(|team| team.damage_dealt > 0.0), "{name}");
    }
}
