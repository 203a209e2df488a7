//! Scores, checked against arithmetic on scenes that hold still.

mod browser;
mod chronicle;
mod format_1;
mod gates;
mod inspect;
mod pages;
mod rates;
mod recordings;
mod stock;

use enfilade::Quadrants;
use enfilade_content::{Options, Scenario};
use enfilade_lab::{Ending, Fate, Fight, Report, write_events};
use serde_json::{Value, json};

/// Two firings a second of 10 damage, at two drones in line.
const RANGE: &str = r#"
format = 1
duration = 10
weapons.slug = { speed = 1000, lifetime = 1, fire_rate = 2, damage = 10 }
ships.gunner = { guns = [{ weapon = "slug" }] }
ships.drone = { radius = 5, shield = 15, armour = 100 }
spawn = [
    { name = "gunner", ship = "gunner", team = "red", order = "drift" },
    { name = "near", ship = "drone", team = "blue", order = "drift", at = [0, 0, -100] },
    { name = "far", ship = "drone", team = "blue", order = "drift", at = [0, 0, -300] },
]
[[script]]
ship = "gunner"
fire = 2
"#;

fn range(more: &str, sets: &[&str]) -> Fight {
    let options = Options { sets: sets.iter().map(|set| set.parse().unwrap()).collect(), ..Options::default() };
    Fight::new(&Scenario::parse(&format!("{RANGE}{more}"), "range.toml", &options).unwrap())
}

fn score(report: &Report) -> (u64, u64, f64) {
    let gunner = &report.ships[0];
    (gunner.shots_fired, gunner.hits, (gunner.damage_dealt * 1e6).round() / 1e6)
}

#[test]
fn a_shot_through_shield_and_armour_is_one_hit() {
    let report = range("", &[]).finish();
    assert_eq!(score(&report), (4, 4, 40.0));
    let near = &report.ships[1];
    assert_eq!((near.shields.aft, near.armour.aft, near.damage_taken), (0.0, 75.0, 40.0));
    assert_eq!((report.time, report.ticks, report.ending, report.winner), (10.0, 600, Ending::Duration, None));
}

#[test]
fn a_shot_through_two_ships_is_one_hit() {
    assert_eq!(score(&range("", &["weapons.slug.pierce=1"]).finish()), (4, 4, 80.0));
}

#[test]
fn pellets_are_one_firing_and_a_hit_each() {
    let report = range("", &["weapons.slug.pellets=2"]).finish();
    assert_eq!(score(&report), (4, 8, 80.0));
    assert_eq!(report.weapons[0].accuracy(), 1.0);
}

#[test]
fn a_sustained_beam_is_one_hit_a_firing() {
    let beam = "weapons.slug={ kind = 'beam', range = 500, fire_rate = 2, damage = 10, sustain = 0.25 }";
    assert_eq!(score(&range("", &[beam]).finish()), (4, 4, 40.0));
}

#[test]
fn a_shot_that_a_rock_stops_is_no_hit() {
    assert_eq!(score(&range("", &["ships.drone.obstacle=true"]).finish()), (4, 0, 0.0));
}

#[test]
fn the_battle_ends_with_the_last_enemy_and_the_dead_keep_their_last_state() {
    let report = range("", &["weapons.slug.damage=200"]).finish();
    assert_eq!((report.ending, report.winner.as_deref()), (Ending::Decided, Some("red")));
    assert!(report.time < 3.0);
    assert_eq!((report.ships[0].kills, report.weapons[0].kills, report.teams[1].survivors), (2, 2, 0));
    let near = &report.ships[1];
    assert_eq!((near.alive, near.fate, near.destroyed_by.as_deref()), (false, Fate::Destroyed, Some("gunner")));
    assert_eq!(near.armour, Quadrants { aft: 0.0, ..Quadrants::all(100.0) });
    assert!((near.lost_at.unwrap() - 0.095).abs() < 1e-3);
}

#[test]
fn a_pending_script_line_keeps_a_won_battle_going() {
    let report = range("[[script]]\ntime = 8\nship = 'gunner'\necm = true", &["weapons.slug.damage=200"]).finish();
    assert!((8.0..8.1).contains(&report.time), "{}", report.time);
}

#[test]
fn a_removed_ship_keeps_its_last_state_and_is_nobodys_kill() {
    let report = range("[[script]]\ntime = 5\nship = 'near'\nremove = true", &[]).finish();
    let near = &report.ships[1];
    assert_eq!(
        (near.fate, near.armour.aft, near.position, report.ships[0].kills),
        (Fate::Removed, 75.0, [0.0, 0.0, -100.0], 0)
    );
}

#[test]
fn the_log_has_a_line_for_each_layer_damaged_in_order_of_time() {
    let mut fight = range("[[script]]\ntime = 5\nship = 'far'\ndestroy = true", &[]);
    let mut log = Vec::new();
    while fight.tick().is_some() {
        write_events(fight.battle(), &mut log).unwrap();
    }
    let lines: Vec<Value> = String::from_utf8(log).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    assert!(lines.is_sorted_by_key(|line| line["time"].as_f64().unwrap()));
    let of = |kind: &'static str| lines.iter().filter(move |line| line["type"] == kind);
    let fired: Vec<_> = of("shot_fired").map(|line| json!([line["time"], line["ship"], line["weapon"]])).collect();
    assert_eq!(fired, [0.0, 0.5, 1.0, 1.5].map(|time| json!([time, "gunner", "slug"])));
    let hits: Vec<_> = of("hit").map(|line| json!([line["ship"], line["by"], line["layer"], line["damage"]])).collect();
    let layers = [("shield", 10.0), ("shield", 5.0), ("armour", 5.0), ("armour", 10.0), ("armour", 10.0)];
    assert_eq!(hits, layers.map(|(layer, damage)| json!(["near", "gunner", layer, damage])));
    assert_eq!(
        of("destroyed").collect::<Vec<_>>(),
        [&json!({ "time": 5.0, "type": "destroyed", "ship": "far", "by": null })]
    );
}
