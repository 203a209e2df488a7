use crate::{Folder, RANGE, assert_has};

#[test]
fn a_fault_in_the_file_gives_its_file_line_and_cause_and_exit_1() {
    for (good, bad, line, cause) in [
        ("speed = 400", "speed = 400 m/s", 9, "not valid TOML"),
        ("lifetime = 2", "lifetme = 2", 10, "did you mean `lifetime`?"),
        ("weapon = \"lance\"", "weapon = \"lanse\"", 42, "did you mean `lance`?"),
        ("speed = 400", "speed = nan", 9, "NaN"),
        ("speed = 400", "speed = -400", 9, "must be above 0"),
        ("fire_rate = 5.5", "fire_rate = 0", 11, "above 0"),
        ("radius = 6", "extends = \"dart\"", 28, "cycle"),
        ("radius = 6", "model = { file = \"gone.glb\" }", 28, "gone.glb"),
    ] {
        let ran = Folder::with(&RANGE.replace(good, bad)).run("run range.toml");
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{bad}");
        assert_has(&ran.err, &[&format!("range.toml:{line}:"), bad, cause]);
    }
}

#[test]
fn a_value_that_the_scenario_cannot_take_is_exit_1() {
    for (arguments, cause) in [
        ("run nowhere.toml", "nowhere.toml"),
        ("run range", "`range.toml`?"),
        ("run .", "cannot read"),
        ("run range.toml --set weapons.needle.sped=1", "`speed`?"),
        ("run range.toml --tick-rate 1000", "240"),
        ("run range.toml --duration -1", "--duration"),
    ] {
        let ran = Folder::with(RANGE).run(arguments);
        assert_eq!(ran.code, Some(1), "{arguments}");
        assert_has(&ran.err, &[cause]);
    }
}

#[test]
fn wrong_usage_is_exit_2() {
    for arguments in ["fly", "run", "run a --fast", "run a --seed x", "run a --threads 0", "run a --set speed"] {
        let ran = Folder::with("").run(arguments);
        assert_eq!((ran.code, ran.out.as_str()), (Some(2), ""), "{arguments}");
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_the_battle_is_fought() {
    let ran = Folder::with(&RANGE.replace("format = 1", "")).run("run range.toml --json");
    assert_eq!(ran.code, Some(0));
    assert_has(&ran.err, &["format = 1"]);
    assert!(ran.out.parse::<serde_json::Value>().is_ok());
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let summary = Folder::with(&RANGE.replace("\"shooter\"", "\"\\u001b[2Jshooter\"")).print("run range.toml");
    assert!(summary.contains("shooter") && !summary.contains('\u{1b}'));
}
