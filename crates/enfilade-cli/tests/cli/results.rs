use serde_json::json;

use crate::{Folder, RANGE, assert_has};

/// Enough ships and shots that the engine shares its work among threads.
const BRAWL: &str = r#"
[[spawn]]
ship = "dart"
team = "red"
at = [0, 0, 500]
count = 600
formation = "wall"

[[spawn]]
ship = "dart"
team = "blue"
at = [0, 0, -200]
facing = [0, 0, 1]
count = 600
formation = "wall"
"#;

#[test]
fn with_no_command_it_fights_the_skirmish_to_a_result() {
    let folder = Folder::with("");
    let summary = folder.print("");
    assert_eq!(summary, folder.print("run skirmish"));
    assert_has(&summary, &[" wins after ", "destroyed at", "Accuracy"]);
}

#[test]
fn two_guns_at_five_and_a_half_a_second_fire_110_shots_in_ten_seconds_at_any_tick_rate() {
    for options in ["", "--tick-rate 20", "--tick-rate 144"] {
        let result = Folder::with(RANGE).json(&format!("range.toml {options}"));
        assert_eq!((&result["time"], &result["winner"]), (&json!(30.0), &json!(null)));
        assert_eq!(result["hash"].as_str().unwrap().len(), 16);
        let all = |value: f64| json!({ "left": value, "right": value, "fore": value, "aft": value });
        let expected = json!({
            "name": "shooter", "team": "red", "alive": true, "position": [0.0, 0.0, 0.0],
            "shields": all(60.0), "armour": all(80.0), "shots_fired": 110, "hits": 0,
        });
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&result["ships"][0][key], value, "{key} with {options}");
        }
    }
}

#[test]
fn each_option_changes_the_run() {
    let folder = Folder::with(RANGE);
    let shots = |options: &str| folder.json(&format!("range.toml {options}"))["ships"][0]["shots_fired"].clone();
    assert_eq!(shots("--duration 1.9"), 2 * 11);
    assert_eq!(shots("--set weapons.needle.fire_rate=2"), 2 * 20);
    let unarmed = folder.run("run range.toml --json --set spawn.shooter.ship=fort");
    crate::assert_has(&unarmed.out, &["\"shots_fired\":0"]);
    crate::assert_has(&unarmed.err, &["has no fixed guns"]);
    // An interval of 18 hundredths acts as 20.
    assert_eq!(shots("--original"), 2 * 50);
    let hash = |seed| folder.json(&format!("skirmish --duration 20 --seed {seed}"))["hash"].clone();
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

#[test]
fn the_result_is_the_same_on_1_2_and_8_threads() {
    let folder = Folder::with(&format!("{RANGE}{BRAWL}"));
    let [one, two, eight] =
        [1, 2, 8].map(|threads| folder.json(&format!("range.toml --duration 4 --threads {threads}")));
    assert!(one["weapons"][0]["hits"].as_u64().unwrap() > 0);
    assert!(one == two && one == eight);
}

#[test]
fn a_big_battle_is_summed_by_type() {
    let summary = Folder::with(&format!("{RANGE}{BRAWL}")).print("run range.toml --duration 0.1");
    assert_has(&summary, &["1,201 ships", "601 of 601"]);
    assert!(summary.lines().count() < 20, "{summary}");
}

#[test]
fn the_summary_tells_who_won_and_what_was_shot_off() {
    let more = "[[spawn]]\nname = 'keep'\nship = 'fort'\nteam = 'blue'\nat = [0, -21, -300]\norder = 'drift'";
    let summary = Folder::with(&format!("{RANGE}{more}"))
        .run("run range.toml --set ships.fort.turrets.0.armour=10 --set ships.fort.turrets.0.radius=5")
        .out;
    assert_has(&summary, &["No winner: time ran out at 30 s.", "Components lost", "keep  1 turret"]);
}

#[test]
fn a_gltf_ship_beside_the_scenario_is_shot_down() {
    let hauler = "[ships.hauler]\nmodel = { file = 'hauler.glb', length = 40 }\narmour = 300\n\
                  [[spawn]]\nship = 'hauler'\nteam = 'blue'\nat = [0, 0, -200]\norder = 'drift'";
    let folder = Folder::with(&format!("{RANGE}{hauler}"));
    let model = include_bytes!("../../../enfilade-content/tests/models/craft_cargoA.glb");
    std::fs::write(folder.path("hauler.glb"), model).unwrap();
    let result = folder.json("range.toml");
    // 300 armour at 6 a hit.
    assert_eq!((&result["winner"], &result["ships"][0]["hits"]), (&json!("red"), &json!(50)));
}

#[test]
fn list_names_the_stock_scenarios_ships_and_weapons() {
    assert_has(&Folder::with("").print("list"), &["skirmish", "siege", "nav_point", "laser_cannon", "torpedo"]);
}

#[test]
fn the_summary_tells_of_arrivals_departures_and_ships_in_transit() {
    let folder = Folder::with("");
    assert_has(&folder.print("run gates --duration 12"), &["1 arrival by gate; 1 ship still in transit."]);
    assert_has(
        &folder.print("run warp --duration 30"),
        &["arrivals by warp; 2 ships left the battle", "warped away at"],
    );
}
