//! What a result must say to whoever reads it, and what it must not.

use std::fs;

use serde_json::{Value, json};

use crate::sweep::SHOT;
use crate::{Folder, assert_has};

#[test]
fn no_control_or_bidi_character_of_a_name_reaches_a_terminal_a_sheet_or_a_page() {
    let names = include_str!("names.toml");
    let folder = Folder::with(names);
    fs::write(folder.path("bad.toml"), names.replace("damage=40", "damage=\"\u{202e}\"")).unwrap();
    fs::write(
        folder.path("a.ini"),
        "[VehicleTypes]\n1=A\u{202e}\n[A\u{202e}]\nName=\u{9b}\nB\u{1b}\u{202e}=1\nStrength=1",
    )
    .unwrap();
    for arguments in [
        "run range.toml --duration 9 --events - --record a.enfr",
        "run range.toml --duration 1 --json",
        "run range.toml --duration 1 --report -",
        "replay a.enfr",
        "inspect range.toml",
        "inspect range.toml --json",
        "sweep range.toml --duration 1 --seeds 1 --vary spawn.2.team=a\u{202e},b\u{1b} --out -",
        "sweep range.toml --duration 1 --seeds 1 --report -",
        "sweep range.toml --vary a=\u{202e},\u{202e}",
        "matchups range.toml --seeds 1 --duration 1 --report -",
        "tune range.toml --vary duration=1..2 --team nobody",
        "check bad.toml",
        "import a.ini -o -",
    ] {
        let ran = folder.run(arguments);
        let said = ran.out + &ran.err;
        assert!(!said.contains(['\u{202e}', '\u{2028}', '\u{9b}', '\u{1b}', '\u{7}', '\r']), "{arguments}: {said:?}");
        assert!(said.contains("\\u{202e}") || said.contains("\\u202e"), "{arguments}: {said}");
    }
    // JSON gives the name itself, and a sweep reads back what it spelt out.
    fs::write(folder.path("range.toml"), names.replace("armour_kind=", "# ")).unwrap();
    assert!(folder.json("range.toml --duration 1")["scenario"].as_str().unwrap().contains('\u{202e}'));
    let sweep = "sweep range.toml --duration 20 --seeds 2 --json --out a.csv";
    assert_eq!([folder.print(sweep), folder.print(sweep)], [0; 2].map(|_| folder.print("merge a.csv --json")));
}

#[test]
fn a_page_or_a_sheet_names_no_folder_and_no_type_that_took_no_part() {
    let folder = Folder::with(SHOT);
    let packs = ["old", "new"].map(|version| {
        let pack = folder.path("private").join(version).join("mod.toml");
        fs::create_dir_all(pack.parent().unwrap()).unwrap();
        fs::write(&pack, "format = 1\nweapons.secret_gun.extends = 'laser_cannon'\nships.secret.name = 'Secret'")
            .unwrap();
        format!("private/{version}/mod.toml")
    });
    let scenario =
        format!("packs = ['{}']\n{}", folder.path(&packs[0]).display(), SHOT.replace("name = \"One shot\"", ""));
    fs::write(folder.path("private/battle.toml"), &scenario).unwrap();
    fs::write(folder.path("range.toml"), scenario).unwrap();
    let sweep = format!("sweep range.toml --seeds 1 --vary packs.0={}", packs.join(","));
    for arguments in [
        "run private/battle.toml --report -",
        "run private/battle.toml --events -",
        "matchups private/battle.toml --ships gunner,drone --seeds 1 --duration 1 --report -",
        "sweep private/battle.toml --seeds 1 --out -",
        &format!("{sweep} --report -"),
        &format!("{sweep} --out -"),
    ] {
        let ran = folder.run(arguments);
        let written = ran.out.to_lowercase();
        assert!(ran.code == Some(0) && !written.contains("secret") && !written.contains("private"), "{arguments}");
    }
    assert_has(&folder.run(&format!("{sweep} --out -")).out, &["\nmod.toml (1),", "\nmod.toml (2),"]);
    for vary in
        [r"packs.0=private\old\mod.toml", r"packs=['private\old\mod.toml']", r#"packs=["private\\old\\mod.toml"]"#]
    {
        let csv = folder.run(&format!("sweep range.toml --seeds 1 --out - --vary {vary}")).out;
        assert!(csv.contains("mod.toml") && !csv.contains("private"), "{csv}");
    }
}

#[test]
fn every_result_names_what_is_not_simulated_of_the_ships_in_it() {
    let marked = "[ships.idle]\nnot_simulated = ['spawns']\n[ships.drone]\nnot_simulated = ['jump jets', 'a, \"b\"']";
    let folder = Folder::with(&SHOT.replace("[ships.drone]", marked));
    folder.print("run range.toml --record a.enfr");
    folder.print("sweep range.toml --seeds 2 --out a.csv");
    for (command, has_page) in [
        ("run range.toml", true),
        ("replay a.enfr", true),
        ("sweep range.toml --seeds 2 --out a.csv", true),
        ("merge a.csv", true),
        ("matchups range.toml --ships gunner,drone --seeds 1 --duration 1", true),
        ("tune range.toml --vary weapons.slug.spread=1..30 --team red --seeds 20", false),
        ("inspect range.toml --only drone", false),
        ("inspect range.toml --only gunner --target drone", false),
    ] {
        assert_has(&folder.print(command), &["Not simulated", "  drone: jump jets; a, \"b\"\n"]);
        let result: Value = folder.print(&format!("{command} --json")).parse().unwrap();
        assert_eq!(result["not_simulated"], json!({ "drone": ["jump jets", "a, \"b\""] }), "{command}");
        if has_page {
            folder.print(&format!("{command} --report a.html"));
            assert_has(&folder.read("a.html"), &["Not simulated", "<b>drone</b>: jump jets"]);
        }
    }
    let csv = folder.print("sweep range.toml --seeds 1 --vary spawn.drone.ship=gunner,drone --out -");
    let marks: Vec<_> = csv.lines().map(|line| line.contains("not_simulated") || line.contains("jump jets")).collect();
    assert_eq!(marks, [true, false, true]);
    assert!(!folder.print("run range.toml --set spawn.drone.ship=gunner --report -").contains("simulated"));
}

#[test]
fn a_weapons_mark_shows_on_its_sheet_and_on_any_ship_that_mounts_it() {
    let folder = Folder::with(SHOT);
    let pack = "format = 1\n[weapons.zap]\nextends = 'laser_cannon'\nnot_simulated = ['its wave']\n\
                [ships.own]\nguns = [{ weapon = 'zap' }]";
    std::fs::write(folder.path("marked.toml"), pack).unwrap();
    for key in ["zap", "own"] {
        let sheets: serde_json::Value =
            serde_json::from_str(&folder.print(&format!("inspect marked.toml --only {key} --json"))).unwrap();
        assert_eq!(sheets["not_simulated"][key], json!(["its wave"]));
    }
}
