//! Imported units, fought.

use enfilade::EventKind;
use enfilade_content::{ImportOptions, Imported, Options, Problems, Scenario};

use crate::{RULES, assert_has, try_import};

pub fn import(files: &[(&str, &[u8])], units: [&str; 2]) -> Result<Imported, Problems> {
    try_import(files, &ImportOptions { duel: Some(units.map(str::to_owned)), ..ImportOptions::default() })
}

/// The team that is left, and how many hits there were.
pub fn fight(imported: &Imported) -> (String, usize) {
    let scenario = Scenario::parse(&imported.pack, "duel.toml", &Options::default()).unwrap();
    assert!(scenario.content.warnings.is_empty(), "{}", scenario.content.warnings);
    let (mut battle, mut hits) = (scenario.start(), 0);
    while !battle.is_over() {
        battle.world.tick();
        hits += battle.world.events().iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count();
    }
    let alive = battle.ships().filter(|&(_, id)| battle.world.ship(id).is_ok_and(|ship| ship.alive));
    (alive.map(|(name, _)| name).collect::<Vec<_>>().join(" and "), hits)
}

fn duel(units: [&str; 2]) -> (String, usize) {
    fight(&import(&[("rules.ini", RULES.as_bytes())], units).unwrap())
}

#[test]
fn every_armed_unit_destroys_an_unarmed_one_in_the_hits_that_its_warhead_needs() {
    // The nurse has 100 with no armour: 70 × 29% is 20, and 30 × 29% is 8.
    for (unit, hits) in [("OX", 5), ("WASP", 13), ("KITE", 13)] {
        assert_eq!(duel([unit, "nurse"]), ("red".to_owned(), hits), "{unit}");
    }
    assert_eq!(duel(["THROWER", "TOWER"]).0, "red");
    assert_eq!(duel(["NURSE", "TOWERGUN"]).0, "blue");
}

#[test]
fn a_unit_that_cannot_reach_the_air_is_warned_of_and_loses() {
    let imported = import(&[("rules.ini", RULES.as_bytes())], ["OX", "KITE"]).unwrap();
    assert_has(&imported.warnings, &["no weapon that can harm the other: OX"]);
    assert_eq!(fight(&imported).0, "blue");
}

#[test]
fn an_unknown_unit_gets_the_nearest() {
    assert_has(&import(&[("rules.ini", RULES.as_bytes())], ["OX", "WASPS"]).unwrap_err(), &["WASPS", "`WASP`?"]);
}
