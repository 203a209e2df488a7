use enfilade_content::limits;

use crate::{assert_says, pack, try_pack};

/// It takes lines 2 to 5.
const GUN: &str = "[weapons.needle]\nspeed = 400\nlifetime = 2\nfire_rate = 5\n";

#[track_caller]
fn refuses(text: &str, phrases: &[&str]) {
    assert_says(&try_pack(text).unwrap_err(), phrases);
}

#[test]
fn bad_syntax_names_its_line() {
    refuses("[weapons.needle]\nspeed = = 4", &["pack.toml:3:", "not valid TOML"]);
}

#[test]
fn what_pasting_leaves_in_a_line_is_named() {
    for (line, cure) in
        [("name\u{a0}= 'a'", "no-break"), ("name = “a”", "curly"), ("seed = −1", "minus"), ("```", "Markdown")]
    {
        refuses(line, &["pack.toml:2:", cure]);
    }
}

#[test]
fn a_form_that_toml_forbids_gets_a_cure() {
    for (line, cure) in [
        ("a = .5", "0.5"),
        ("a = 1,5", "no unit, comma"),
        ("a = 400 m/s", "no unit"),
        ("a = Yes", "true or false"),
        ("a: 4", "key = value"),
        ("a = 4 // fast", "starts with #"),
        ("[ships.épée]", "in quotes"),
        ("a = \"mods\\a.toml\"", "single quotes"),
        ("a = 1\rb = 2", "CR alone"),
    ] {
        refuses(line, &["pack.toml:2:", cure]);
    }
}

#[test]
fn an_open_bracket_is_one_fault_and_not_one_for_each_later_line() {
    refuses("[ships.a]\nguns = [{ weapon = 'havoc'\n[ships.b]\nradius = 1\nshield = 2", &["pack.toml:4:", "left open"]);
}

#[test]
fn a_choice_may_be_in_any_case() {
    let content =
        pack("[weapons.a]\nkind = 'Beam'\nrange = 5\nfire_rate = 1\nstatus = { kind = 'Guns Disabled', duration = 1 }");
    let def = crate::weapon(&content, "a");
    assert_eq!((def.kind, def.status.unwrap().kind), (enfilade::WeaponKind::Beam, enfilade::Status::GunsDisabled));
}

#[test]
fn a_misspelt_key_gets_the_nearest_and_no_message_about_the_key_that_it_left_out() {
    refuses(&GUN.replace("speed", "sped"), &["pack.toml:3:1", "`weapons.needle.sped` is an unknown key", "`speed`?"]);
    refuses("[ships.a]\narmor = 5", &["`armour`?"]);
    refuses("[ships.a]\nextend = 'b'", &["`extends`?"]);
    refuses("[ship.a]", &["pack.toml:2:", "`ships`?"]);
    refuses("[ships.a]\nturrets = [{ weapon = 'turret_flak', turnrate = 3 }]", &["turrets.0.turnrate", "`turn_rate`?"]);
}

#[test]
fn a_scenarios_key_under_a_heading_is_told_to_move() {
    refuses("[ships.a]\nduration = 30", &["pack.toml:3:", "above the first [heading]"]);
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    refuses("[ships.a]\nguns = [\n{ weapon = 'lazer_cannon' }]", &["pack.toml:4:", "lazer_cannon", "`laser_cannon`?"]);
    refuses(&format!("{GUN}kind = 'baem'\nrange = 5"), &["pack.toml:6:", "`beam`?"]);
    refuses(&format!("{GUN}look = 'laser_canon'"), &["unknown look", "`laser_cannon`?"]);
    refuses("[ships.a]\nmodel.parts = [{ name = 'wing' }]\nguns = [{ weapon = 'havoc', on = 'wign' }]", &["`wing`?"]);
}

#[test]
fn a_bad_figure_names_its_line_and_cause() {
    for (good, bad, line, cause) in [
        ("speed = 400", "speed = nan", ":3:", "NaN"),
        ("speed = 400", "speed = inf", ":3:", "at most"),
        ("speed = 400", "speed = -400", ":3:", "above 0"),
        ("speed = 400", "speed = '400'", ":3:", "must be a number, not the text \"400\""),
        ("fire_rate = 5", "fire_rate = 0", ":5:", "above 0"),
        ("fire_rate = 5", "fire_rate = 1e12", ":5:", "at most"),
        ("fire_rate = 5", "", ":2:", "must be given"),
        ("fire_rate = 5", "fire_rate = 5\npellets = 2.5", ":6:", "whole number"),
        ("fire_rate = 5", "fire_rate = 5\npellets = -1", ":6:", "at least"),
    ] {
        refuses(&GUN.replace(good, bad), &[line, cause]);
    }
}

#[test]
fn a_vector_has_exactly_three_figures() {
    for at in ["[1, 2]", "[1, 2, 3, 4]", "7"] {
        refuses(&format!("[ships.a]\nguns = [{{ weapon = 'havoc', at = {at} }}]"), &["guns.0.at", "a list of 3"]);
    }
}

#[test]
fn whole_numbers_and_decimals_stand_for_each_other() {
    let content = pack(&format!("{GUN}pellets = 3.0\nenergy = 1_000"));
    let needle = crate::weapon(&content, "needle");
    assert_eq!((needle.pellets, needle.energy, needle.speed), (3, 1000.0, 400.0));
}

#[test]
fn every_fault_is_found_in_one_pass_and_none_is_blamed_on_what_names_a_bad_type() {
    let text = "[weapons.a]\nspeed = -1\nlifetime = 1\nfire_rate = 1\ncolour = 3\n\
                [ships.b]\narmour = -2\nshield = 'x'\nguns = [{ weapon = 'a' }]";
    let problems = try_pack(text).unwrap_err();
    let mut lines: Vec<_> = problems.iter().map(|problem| problem.line().unwrap()).collect();
    lines.sort();
    assert_eq!(lines, [3, 6, 8, 9], "{problems}");
}

#[test]
fn a_file_full_of_faults_gets_a_bounded_list() {
    let text: String = (0..5000).map(|index| format!("[ships.s{index}]\nwrong = 1\n")).collect();
    assert_eq!(try_pack(&text).unwrap_err().iter().len(), limits::PROBLEMS);
}

#[test]
fn a_later_format_is_refused_before_its_keys_are_judged() {
    let problems = enfilade_content::Content::parse("format = 2\nnew_key = 1", "next.toml").unwrap_err();
    assert_says(&problems, &["next.toml:1:", "only format 1"]);
}

#[test]
fn a_section_of_the_wrong_shape_says_how_to_head_it() {
    refuses("[[weapons]]\nspeed = 1", &["[weapons.NAME]"]);
    refuses("[ships]\nradius = 1", &["[ships.NAME]"]);
}

#[test]
fn what_loads_but_cannot_work_is_a_warning() {
    let warnings = |text| pack(text).warnings;
    assert_says(
        &warnings("[ships.a]\nmodel.parts = [{ attachments = [{}] }]"),
        &["warning: pack.toml:3:", "Laser Cannon"],
    );
    assert_says(&warnings("[weapons.a]\nextends = 'proton_cannon'\ndamage = 50"), &["pack.toml:4:", "has no effect"]);
    assert_says(&warnings("[models.a]\nparts = [{ shapes = [{ box = [1, 1, 1], material = 'trin' }] }]"), &["`trim`?"]);
}

#[test]
fn control_characters_in_a_name_are_spelt_out() {
    refuses("[ships.a]\nguns = [{ weapon = \"\\u001b[2J\" }]", &["\\u{1b}[2J"]);
}
