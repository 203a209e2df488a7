//! What is lost when files are loaded together. Each case has a twin that must be silent.

use enfilade_content::{Options, Problems, Scenario};

use crate::assert_says;
use crate::warnings::{assert_silent, pack_warns};

/// Those of a scenario that loads `a.toml` and then `b.toml`.
fn warnings(main: &str, a: &str, b: &str) -> Problems {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.toml", a), ("b.toml", b), ("c.toml", "packs = ['a.toml']")] {
        std::fs::write(folder.path().join(name), format!("format = 1\n{text}")).unwrap();
    }
    let text = format!("format = 1\npacks = ['a.toml', 'b.toml']\nspawn = [{{ ship = 'rock' }}]\n{main}");
    Scenario::parse(&text, folder.path().join("main.toml"), &Options::default()).unwrap().content.warnings
}

#[test]
fn one_pack_replaces_a_type_of_another_that_it_does_not_know() {
    for (section, keys) in [
        ("weapons", "extends = 'laser_cannon'"),
        ("ships", "armour = 5"),
        ("models", "parts = []"),
        ("looks", "extends = 'laser_cannon'"),
        ("materials", "metal = 1"),
    ] {
        let table = format!("[{section}.x]\n{keys}");
        assert_says(&warnings("", &table, &table), &["b.toml:2:", "a.toml:2:", "extends = \"x\""]);
        assert_silent(&warnings("", &table, &format!("[{section}.x]\nextends = 'x'")));
        assert_silent(&warnings("", &table, &format!("packs = ['./a.toml']\n{table}")));
        assert_silent(&warnings("", &table, &format!("packs = ['c.toml']\n{table}")));
        assert_silent(&warnings(&table, &table, ""));
    }
}

#[test]
fn a_stock_type_is_replaced_by_a_few_keys() {
    let ship = "[ships.petrel]\narmour = 500\n?";
    pack_warns(ship, ["", "extends = 'petrel'"], &["pack.toml:2:", "`max_speed`", "extends = \"petrel\""]);
    pack_warns("[materials.hull]\nmetal = 1\n?", ["", "extends = 'trim'"], &["`colour`", "extends = \"hull\""]);
    pack_warns("[ships.nav_point]\n?", ["radius = 1", "marker = true"], &["loses `marker`"]);
    let broken = crate::try_pack("[weapons.laser_cannon]\ndamage = 5").unwrap_err().to_string();
    assert!(broken.contains("extends = \"laser_cannon\""), "{broken}");
}

#[test]
fn a_pack_says_what_only_a_scenario_can() {
    for line in [
        "duration = 5",
        "seed = 5",
        "original = true",
        "tick_rate = 30",
        "gravity = 9.8",
        "rules.friendly_fire = false",
        "allies = [['a', 'b']]",
        "terrain.height = 100",
        "backdrop = [{}]",
    ] {
        let key = line.split([' ', '.']).next().unwrap();
        assert_says(&warnings("", line, ""), &["a.toml:2:", &format!("`{key}`"), "main.toml"]);
        assert_silent(&warnings(line, line, ""));
    }
    assert_says(&warnings("", "", "spawn = [{ ship = 'boulder' }]"), &["b.toml:2:", "`spawn`"]);
    assert_says(&warnings("", "", "script = [{ ship = 'a', fire = 1 }]"), &["b.toml:2:", "`script`"]);
}

#[test]
fn a_rule_is_given_both_ways() {
    assert_says(&warnings("tick_rate = 30\nrules.tick_rate = 40", "", ""), &["main.toml:5:", "main.toml:4:"]);
}

#[test]
fn a_type_of_a_pack_that_is_loaded_is_replaced_by_a_few_keys() {
    let (pack, few) = ("[ships.mine]\nextends = 'petrel'", "[ships.mine]\narmour = 500");
    assert_says(&warnings(few, pack, ""), &["main.toml:4:", "a.toml:2:", "`max_speed`", "extends = \"mine\""]);
    assert_says(&warnings("", pack, &format!("packs = ['a.toml']\n{few}")), &["b.toml:3:", "`max_speed`"]);
    for parent in ["mine", "earwig"] {
        assert_silent(&warnings(&format!("{few}\nextends = '{parent}'"), pack, ""));
    }
}
