use enfilade::{Rules, WeaponId};
use enfilade_content::{Bundle, Options, Scenario};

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

const PACK: &str = "format = 1
    weapons.needle = { extends = 'laser_cannon', name = 'Needle', look = 'pulse_cannon' }
    looks.needle.extends = 'vulcan_battery'
    models.rod.parts = [{ name = 'keel', shapes = [{ box = [2, 2, 9] }] }]
    ships.base = { name = 'Base', model = 'rod', warp.size = 30, guns = [{ weapon = 'needle' }] }
    ships.heir.extends = 'base'
    ships.'mk.2'.extends = 'base'";

#[test]
fn a_setting_gives_what_writing_it_in_the_scenario_gives() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pack.toml"), PACK).unwrap();
    let load = |text: &str, sets: &[&str]| {
        let text = format!("format = 1\npacks = ['pack.toml']\nspawn = [{{ ship = 'rock' }}]\n{text}");
        let options = Options { sets: sets.iter().map(|set| set.parse().unwrap()).collect(), ..Options::default() };
        let content = Scenario::parse(&text, folder.path().join("main.toml"), &options).unwrap().content;
        let weapons = content.catalog.weapons().map(|it| format!("{:?} {:?}", it.def, content.looks.look_of(it)));
        weapons.chain(content.catalog.ships().map(|kind| format!("{:?}", kind.def))).collect::<Vec<_>>()
    };
    let scaled = "ships.own = { extends = 'base', warp.carried = true }";
    for (before, sets, after) in [
        ("", &["ships.petrel.max_speed=10"][..], "ships.petrel = { extends = 'petrel', max_speed = 10 }"),
        ("", &["ships.petrel.extends=earwig"], "ships.petrel.extends = 'earwig'"),
        (
            "",
            &["weapons.allied_huge_gun.speed=99"],
            "weapons.allied_huge_gun = { extends = 'allied_huge_gun', speed = 99 }",
        ),
        ("", &["weapons.needle.speed=99"], "weapons.needle = { extends = 'needle', speed = 99 }"),
        ("", &["ships.base.warp={ carried = true }"], "ships.base = { extends = 'base', warp.carried = true }"),
        (
            "",
            &["ships.base.guns.0.at=[1, 0, 0]"],
            "ships.base = { extends = 'base', guns = [{ weapon = 'needle', at = [1, 0, 0] }] }",
        ),
        ("", &[r#"ships."mk.2".armour=5"#], "ships.'mk.2' = { extends = 'mk.2', armour = 5 }"),
        (scaled, &["ships.own.warp={ extra_depth = 4 }"], "ships.own = { extends = 'base', warp.extra_depth = 4 }"),
        (
            "ships.base = { extends = 'base', armour = 1 }",
            &["ships.base={ extends = 'base', shield = 2 }"],
            "ships.base = { extends = 'base', shield = 2 }",
        ),
        (
            "ships.own.model = 'rod'",
            &["ships.own.model.parts.keel.armour=9"],
            "ships.own.model = { extends = 'rod', parts = [{ name = 'keel', shapes = [{ box = [2, 2, 9] }], armour = 9 }] }",
        ),
    ] {
        let set = load(before, sets);
        assert!(set == load(after, &[]) && set != load(before, &[]), "{sets:?}");
    }
}

#[test]
fn a_setting_changes_nothing_but_its_key() {
    let text = "[weapons.w]\nextends = 'laser_cannon'\nlook = 'pulse_cannon'\n[looks.w]\nextends = 'vulcan_battery'";
    let content = try_duel(text, &["ships.petrel.max_speed=10", "weapons.w.speed=5"]).unwrap().content;
    let stock = enfilade_content::Content::stock();
    assert_eq!(
        ship(&content, "petrel").def,
        enfilade::ShipDef { max_speed: 10.0, ..ship(&stock, "petrel").def.clone() }
    );
    assert_eq!(ship(&content, "storm_petrel").def, ship(&stock, "storm_petrel").def);
    assert_eq!(content.looks.look_of(&content.catalog[WeaponId::of("w")]), content.looks.look("pulse_cannon"));
}

#[test]
fn a_setting_that_only_a_stock_heir_could_feel_is_named() {
    let warnings = |sets| try_duel("", sets).unwrap().content.warnings;
    let said = warnings(&["spawn.shooter.ship=storm_petrel", "ships.petrel.max_speed=10"]);
    assert_says(&said, &["--set ships.petrel.max_speed=10", "`ships.storm_petrel`"]);
    assert!(warnings(&["spawn.shooter.ship=petrel", "ships.petrel.max_speed=10"]).is_empty());
}

#[test]
fn a_spawn_with_no_name_goes_by_the_one_that_results_give_it() {
    let scenario = try_duel("[[spawn]]\nship = 'rock'\nat = [900, 0, 0]", &["spawn.rock_2.count=3"]).unwrap();
    assert_eq!(scenario.ships()[3].name, "rock_2.3");
}

#[test]
fn a_number_or_a_switch_may_be_typed_any_usual_way_and_a_name_stays_a_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("duel.toml"), DUEL).unwrap();
    let sets = [
        "ships.dart.inertia=.5",
        "ships.dart.armour=5.",
        "ships.dart.countermeasures=07",
        "ships.dart.ecm=False",
        "ships.dart.cloak=TRUE",
        "ships.dart.guns.0={ weapon = 'laser_cannon', at = [-.5, 2., +.25e1] }",
        "ships.dart.name=.5",
        "spawn.shooter.team=True",
    ];
    let options = Options { sets: sets.map(|set| set.parse().unwrap()).into(), ..Options::default() };
    let (scenario, bundle) = Bundle::gather(folder.path().join("duel.toml"), &options).unwrap();
    for scenario in [scenario, bundle.load().unwrap()] {
        let def = &ship(&scenario.content, "dart").def;
        assert_eq!((def.inertia, def.armour, def.countermeasures, def.ecm, def.cloak), (0.5, 5.0, 7, false, true));
        assert_eq!(def.guns[0].at.to_array(), [-0.5, 2.0, 2.5]);
        assert_eq!((def.name.as_deref(), &*scenario.teams()[0]), (Some(".5"), "True"));
    }
    for (set, cause) in
        [("ships.dart.armour=0,5", "must be a number"), ("ships.dart.rounds=.5", "whole number, not .5")]
    {
        assert_says(&try_duel("", &[set]).unwrap_err(), &[cause]);
    }
    assert_says(&try_duel("[ships.a]\narmour = '.5'", &[]).unwrap_err(), &["not the text"]);
}
