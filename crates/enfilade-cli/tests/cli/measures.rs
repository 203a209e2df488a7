//! `tune`, `matchups` and `inspect`.

use serde_json::{Value, json};

use crate::sweep::{SHOT, assert_refused, chance};
use crate::{Folder, assert_has};

const TUNE: &str = "tune range.toml --team red --vary";

/// Turrets that cannot move or miss. The sniper outranges the brawler, which hits ten times as hard.
const PACK: &str = r#"
format = 1
weapons.long = { kind = "beam", range = 1000, fire_rate = 2, damage = 10 }
weapons.short = { kind = "beam", range = 400, fire_rate = 2, damage = 100 }
ships.sniper = { turrets = [{ weapon = "long", at = [0, 0, -6] }] }
ships.brawler = { turrets = [{ weapon = "short", at = [0, 0, -6] }], rot = 5 }
ships.buoy = {}
"#;

#[test]
fn tuning_finds_the_spread_that_the_geometry_gives() {
    let folder = Folder::with(SHOT);
    let tuned: Value = folder.print(&format!("{TUNE} weapons.slug.spread=2..30 --json")).parse().unwrap();
    let number = |pointer: &str| tuned.pointer(pointer).and_then(Value::as_f64).unwrap();
    assert!((chance(number("/value")) - 0.5).abs() < 0.08 && (number("/win_rate") - 0.5).abs() < 0.1, "{tuned}");
    assert!(chance(number("/bounds/0/value")) > 0.5 && chance(number("/bounds/1/value")) < 0.5, "{tuned}");
    // The scenario's seed is 5, and no seed is used twice.
    let searched = tuned["search"].as_array().unwrap().iter().map(|probe| probe["wins"]["of"].as_f64().unwrap());
    assert_eq!(number("/first_seed"), 5.0 + searched.sum::<f64>());
    let watch = format!("range.toml --set weapons.slug.spread={} --seed {}", tuned["value"], tuned["winning_seed"]);
    assert_eq!(folder.json(&watch)["winner"], "red");
}

#[test]
fn tuning_says_when_no_value_gives_the_rate() {
    let folder = Folder::with(SHOT);
    let ran = folder.run(&format!("{TUNE} weapons.slug.spread=20..40 --json --seeds 100"));
    assert_eq!((ran.code, &ran.out.parse::<Value>().unwrap()["value"]), (Some(1), &Value::Null));
    assert_has(&ran.err, &["no value of weapons.slug.spread"]);

    // The drone has 10 armour, so it takes 10 pellets of 1 damage.
    let sure = "--seeds 50 --set weapons.slug.spread=0 --set weapons.slug.damage=1";
    let printed = folder.print(&format!("{TUNE} weapons.slug.pellets=1..40 {sure}"));
    assert_has(&printed, &["No value gives 50%", "from 0% (0–8) at 9 to 100% (92–100) at 10"]);
    assert_refused(&folder, "tune range.toml --team pink --vary duration=1..2", "-", &["pink", "red, blue"]);
    assert_refused(&folder, &format!("{TUNE} duration=1..2 --win-rate 50"), "-", &["between 0 and 1"]);
}

#[test]
fn matchups_give_each_pair_from_each_range_and_both_sides() {
    let folder = Folder::with(PACK);
    let table: Value = folder.print("matchups range.toml --seeds 2 --duration 10 --json").parse().unwrap();
    assert_eq!((&table["ships"], &table["battles"]), (&json!(["sniper", "brawler", "buoy"]), &json!(3 * 3 * 2 * 2)));
    let counts = |score: &Value| ["wins", "draws", "losses"].map(|outcome| score[outcome]["count"].as_u64().unwrap());
    let (sniper, brawler) = (&table["matrix"][0][1], &table["matrix"][1][0]);
    assert_eq!(sniper["ranges"], json!([250.0, 750.0, 1500.0]));
    assert_eq!([0, 1, 2].map(|range| counts(&sniper["by_range"][range])), [[0, 0, 4], [4, 0, 0], [0, 4, 0]]);
    assert_eq!((counts(&brawler["by_range"][0]), counts(&table["overall"][2])), ([4, 0, 0], [0, 8, 16]));
    assert_refused(&folder, "matchups range.toml --ships sniper", "-", &["1 ship", "--ships"]);
    assert_refused(&folder, "matchups range.toml --seeds 999999999999", "-", &["limit"]);
}

#[test]
fn inspect_prints_the_sheets_of_a_pack_and_not_the_stock_ones() {
    let folder = Folder::with(PACK);
    let sheets: Value = folder.print("inspect range.toml --json").parse().unwrap();
    assert_eq!(["ships", "weapons"].map(|sort| sheets[sort].as_object().unwrap().len()), [3, 2]);
    assert_eq!(sheets["ships"]["brawler"]["about_face"], 25.0 / 15.0);
    assert_eq!((&sheets["weapons"]["long"]["range"], sheets["weapons"]["long"].get("speed")), (&json!(1000.0), None));
    assert_has(&folder.print("inspect range.toml --target buoy --only sniper"), &["Kill s", "4.5", "1 long"]);
    assert_refused(&folder, "inspect range.toml --target nobody", "-", &["nobody"]);
}
