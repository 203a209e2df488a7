use enfilade::Rules;
use enfilade_content::{Options, Scenario};

use crate::{DUEL, assert_says, ship, try_duel, weapon};

#[test]
fn a_setting_reaches_stock_types_their_heirs_and_keys_that_the_file_lacks() {
    let sets =
        ["weapons.laser_cannon.speed=123", "ships.dart.shield = 4.5", "rules.friendly_fire=false", "name=Two words"];
    let scenario = try_duel("[weapons.heir]\nextends = 'laser_cannon'", &sets).unwrap();
    assert_eq!(weapon(&scenario.content, "heir").speed, 123.0);
    assert_eq!(ship(&scenario.content, "dart").def.shield, 4.5);
    assert_eq!((scenario.rules.friendly_fire, scenario.name.as_str()), (false, "Two words"));
}

#[test]
fn a_setting_finds_a_spawn_by_name_and_an_inherited_item_by_index() {
    let sets = ["spawn.shooter.ship=heir", "spawn.shooter.at=[1, 2, 3]", "ships.heir.guns.1.weapon=pulse_cannon"];
    let scenario = try_duel("[ships.heir]\nextends = 'dart'", &sets).unwrap();
    let (placed, battle) = (&scenario.ships()[0], scenario.start());
    assert_eq!(battle.world.ship(placed.id).unwrap().pose.position.to_array(), [1.0, 2.0, 3.0]);
    assert_eq!(scenario.content.catalog[placed.kind].def.guns[1].weapon, "pulse_cannon");
    assert_eq!(ship(&scenario.content, "dart").def.guns[1].weapon, "laser_cannon");
}

#[test]
fn a_setting_makes_a_new_type_only_by_extends_or_as_a_whole() {
    let scenario = try_duel("", &["ships.a.armour=7", "ships.a.extends=dart", "ships.b={ radius = 2 }"]).unwrap();
    let (a, b) = (ship(&scenario.content, "a"), ship(&scenario.content, "b"));
    assert_eq!((a.radius, a.def.armour, b.radius), (6.0, 7.0, 2.0));
    assert_says(&try_duel("", &["ships.drat.armour=7"]).unwrap_err(), &["--set ships.drat.armour=7", "`dart`?"]);
}

#[test]
fn a_bad_setting_is_blamed_and_not_the_file() {
    for (set, cause) in [
        ("ships.dart.radius=-1", "above 0"),
        ("weapons.laser_cannon.sped=1", "`speed`?"),
        ("weapons.laser_cannon.speed=fast", "must be a number"),
        ("spawn.shoter.team=blue", "`shooter`?"),
        ("ships.dart.guns.2.weapon=havoc", "has no item `2`"),
        ("ships.dart.radius.x=1", "has no `x`"),
        ("ships..radius=1", "a dot between each"),
        ("spawn.shooter.at=[1, 2", "not valid TOML"),
    ] {
        assert_says(&try_duel("", &[set]).unwrap_err(), &[&format!("--set {set}:"), cause]);
    }
}

#[test]
fn rules_are_set_singly_over_either_set_and_options_beat_the_file() {
    let text = format!("seed = 3\nduration = 9\ntick_rate = 30\nrules.true_lead = true\n{DUEL}");
    let load = |options| Scenario::parse(&text, "duel.toml", &options);
    let plain = load(Options::default()).unwrap();
    assert_eq!((plain.seed, plain.duration, plain.rules), (3, 9.0, Rules { tick_rate: 30, ..Rules::standard() }));
    let options =
        Options { original: true, seed: Some(u64::MAX), duration: Some(0.5), tick_rate: Some(50), sets: vec![] };
    let changed = load(options).unwrap();
    assert_eq!((changed.seed, changed.duration), (u64::MAX, 0.5));
    assert_eq!(changed.rules, Rules { tick_rate: 50, true_lead: true, ..Rules::original() });
    let set = load(Options { sets: vec!["rules.tick_rate=40".parse().unwrap()], ..Options::default() }).unwrap();
    assert_eq!(set.rules.tick_rate, 40);
    assert_says(&load(Options { tick_rate: Some(5), ..Options::default() }).unwrap_err(), &["--tick-rate", "20"]);
    assert_says(&load(Options { duration: Some(f64::NAN), ..Options::default() }).unwrap_err(), &["--duration", "NaN"]);
}
