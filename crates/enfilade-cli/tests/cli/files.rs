//! `check`, `schema` and `import`.

use crate::{Folder, RANGE, assert_has};

pub const RULES: &str = "[VehicleTypes]\n1=TANK\n2=TRUCK\n\
    [TANK]\nStrength=300\nSpeed=6\nTurret=yes\nrot=5\nPrimary=Gun\n[TRUCK]\nStrength=100\nCost=1\n\
    [Gun]\nDamage=30\nROF=15\nRange=5\nProjectile=Unseen\nWarhead=Shell\n[Unseen]\nInviso=yes\n[Shell]\nSpread=1\n";

pub fn with_rules() -> Folder {
    let folder = Folder::with(RANGE);
    std::fs::write(folder.path("rules.ini"), RULES).unwrap();
    folder
}

#[test]
fn check_reports_every_file_and_fails_on_an_error_or_if_strict_a_warning() {
    let folder = with_rules();
    assert_eq!(
        folder.print("check range.toml siege"),
        "range.toml: 0 errors, 0 warnings\nsiege: 0 errors, 0 warnings\n"
    );
    std::fs::write(folder.path("bad.toml"), "format = 1\n[ships.a]\narmor = 1\nshield = -1").unwrap();
    let ran = folder.run("check bad.toml gone.toml rules.ini");
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.out, &["bad.toml: 2 errors", "gone.toml: 1 error,", "rules.ini: 0 errors, 1 warning"]);
    assert_has(&ran.err, &["bad.toml:3:", "did you mean `armour`?", "bad.toml:4:", "rules.ini:8:"]);
    assert_eq!([folder.run("check rules.ini").code, folder.run("check --strict rules.ini").code], [Some(0), Some(1)]);
}

#[test]
fn the_schema_describes_a_key_and_forbids_unknown_ones() {
    let schema: serde_json::Value = Folder::with("").print("schema").parse().unwrap();
    let weapon = &schema["definitions"]["Weapon"];
    assert_eq!(weapon["properties"]["pellets"]["default"], 1);
    assert_eq!([&weapon["additionalProperties"], &schema["additionalProperties"]], [false; 2]);
}

#[test]
fn two_commands_lead_from_rules_to_a_fight() {
    let folder = with_rules();
    let ran = folder.run("import rules.ini -o mod.toml --duel tank,truck");
    assert_eq!(ran.code, Some(0));
    assert_has(&ran.out, &["2 vehicles", "Cost", "enfilade run mod.toml"]);
    assert_has(&ran.err, &["rules.ini:8:", "rot=5"]);
    folder.print("check --strict mod.toml");
    let result = folder.json("mod.toml");
    assert_eq!((result["winner"].as_str(), result["ships"][0]["hits"].as_u64()), (Some("red"), Some(4)));
}

#[test]
fn a_failed_import_spoils_no_file() {
    let folder = with_rules();
    for (arguments, cause) in [
        ("import rules.ini -o rules.ini", "being read"),
        ("import rules.ini -o range.toml --duel TANK,JEEP", "JEEP"),
        ("import range.toml -o rules.ini", "no type lists"),
        ("run rules.ini", "enfilade import rules.ini"),
    ] {
        let ran = folder.run(arguments);
        assert_eq!(ran.code, Some(1), "{arguments}");
        assert_has(&ran.err, &[cause]);
    }
    assert_eq!((folder.read("rules.ini"), folder.read("range.toml")), (RULES.to_owned(), RANGE.to_owned()));
}

#[test]
fn rules_under_any_name_lead_to_the_import_command() {
    let folder = Folder::with(&format!("packs = ['rules.txt']\n{RANGE}"));
    std::fs::write(folder.path("rules.txt"), RULES).unwrap();
    for arguments in ["run rules.txt", "run rules.txt --record a.enfr", "sweep rules.txt", "run range.toml"] {
        let ran = folder.run(arguments);
        assert_eq!(ran.code, Some(1), "{arguments}");
        assert_has(&ran.err, &["another game's file", "enfilade import rules.txt"]);
    }
}
