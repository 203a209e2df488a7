//! INI as the game reads it.

use enfilade_content::{Content, ImportOptions};

use crate::{RULES, assert_has, load, rules, try_import, vehicle};

fn rot(lines: &str) -> i32 {
    vehicle(lines).ship("A").rot.unwrap()
}

#[test]
fn an_integer_is_its_leading_digits() {
    let cases = [("5.5", 5), (".8", 0), ("50%", 50), ("12abc", 12), ("abc", 0), ("$1F", 31), ("1Fh", 31), ("+7", 7)];
    for (text, value) in cases.into_iter().chain([("-3", -3), ("007", 7), ("1e2", 1), ("5;3", 5), ("5 // 3", 5)]) {
        assert_eq!(rot(&format!("ROT=9\nROT={text}")), value, "{text}");
    }
    vehicle("ROT=5.5").assert_warns(&["rules.ini:4:", "[A] ROT=5.5 is 5"]);
}

#[test]
fn a_decimal_is_its_leading_number_and_may_be_a_percentage() {
    let range = |text| vehicle(&format!("Primary=W\n[W]\nRange={text}")).weapon("W").range();
    for (text, metres) in [(".25", 6.4), ("2.", 51.2), ("50%", 12.8), ("1e1", 256.0), ("2e", 51.2), ("6,75", 153.6)] {
        assert_eq!(range(text), metres, "{text}");
    }
    // With no number it has no range, for which a pack has one lepton.
    assert_eq!([range("far"), range("inf"), range("nan"), range(".")], [0.1; 4]);
}

#[test]
fn a_switch_is_its_first_letter() {
    for (text, on) in [("yes", true), ("True", true), ("1", true), ("Yep", true), ("no", false), ("on", false)] {
        assert_eq!(vehicle(&format!("Primary=W\nTurret={text}")).ship("A").turrets.len(), usize::from(on), "{text}");
    }
}

#[test]
fn lines_that_the_game_ignores_change_nothing() {
    for ignored in ["ROT=", "ROT= ;7", "=7", "ROT:7", "ROT", ";ROT=7", "#ROT=7", "//ROT=7", "[broken", "rot=7"] {
        assert_eq!(rot(&format!("ROT=5\n{ignored}\nStrength=1")), 5, "{ignored}");
        assert_eq!(rot(&format!("{ignored}\n  ROT\t= 5 ")), 5, "{ignored}");
    }
    assert_eq!(rules("ROT=1\n[VehicleTypes]\n1=A\n[A]\nName=No. #1").ship("A").name.as_deref(), Some("No. #1"));
}

#[test]
fn a_header_ends_at_its_first_bracket_and_is_not_trimmed() {
    for (lines, value) in [
        ("[B]\nROT=1\n  [A] // b [c]\nROT=2", 2),
        ("ROT=1\n[A];note\nROT=2", 2),
        ("ROT=1\n[ A ]\nROT=2", 1),
        ("ROT=1\n[a]\nROT=2", 1),
        ("ROT=1\n[B;x]\nROT=2", 1),
        ("ROT=1\n[]\nROT=2", 1),
        ("ROT=1\n;[B]\nROT=2", 2),
    ] {
        assert_eq!(rot(lines), value, "{lines}");
    }
}

#[test]
fn a_repeated_key_in_a_list_loses_its_id_and_moves_to_the_end() {
    let mod_ = rules("[VehicleTypes]\n1=A\n2=B\n[Other]\nx=y\n[VehicleTypes]\n1=C");
    assert_eq!(mod_.ship_keys(), ["B", "C"]);
    mod_.assert_warns(&["rules.ini:2:", "loses these ids: A"]);
}

#[test]
fn a_key_in_the_wrong_case_is_ignored_with_a_warning() {
    vehicle("Strength=1\nrot=5").assert_warns(&["rules.ini:5:", "case-sensitive", "[A] rot=5 (write ROT)"]);
}

#[test]
fn the_way_that_a_file_is_saved_changes_nothing() {
    let clean = rules(RULES).imported.pack;
    let utf16 = [0xfeff].into_iter().chain(RULES.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 7] = [
        RULES.replace('\n', "\r").into(),
        format!("\u{feff}{}", RULES.replace('\n', "\r\n")).into(),
        RULES.replace('\n', "\r\r\n").into(),
        RULES.replace('=', "\t= ").replace('\n', " \n\t").into(),
        [b"; caf\xe9 \xff\n", RULES.as_bytes()].concat(),
        format!("{}\u{1a}", RULES.trim_end()).into(),
        utf16,
    ];
    for bytes in saved {
        assert_eq!(load(&[("rules.ini", &bytes)]).imported.pack, clean);
    }
}

#[test]
fn a_name_reads_the_same_in_any_usual_encoding() {
    let text = "[VehicleTypes]\n1=A\n[A]\nStrength=1\nName=Char léger";
    let utf16 = |order: fn(u16) -> [u8; 2]| [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(order).collect();
    let ansi = text.chars().map(|letter| letter as u8).collect();
    let saved: [Vec<u8>; 4] = [text.into(), ansi, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for bytes in saved {
        let mod_ = load(&[("rules.ini", &bytes)]);
        assert_eq!((mod_.ship("A").name.as_deref(), mod_.imported.warnings.iter().len()), (Some("Char léger"), 0));
    }
}

#[test]
fn rules_are_known_under_any_file_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["rules.ini.txt", "RULES.INI", "rules.bak", "rules", "rules.bin"] {
        let path = folder.path().join(name);
        std::fs::write(&path, RULES).unwrap();
        assert_eq!(Content::open(&path).unwrap().own_ships().count(), 8, "{name}");
        crate::assert_has(&enfilade_content::check(&path), &["discards Speed="]);
    }
    let pack = folder.path().join("pack.txt");
    std::fs::write(&pack, "format = 1\n[ships.own]\nradius = 3").unwrap();
    assert_eq!(Content::open(&pack).unwrap().own_ships().count(), 1);
}

#[test]
fn a_file_that_gives_no_types_is_refused_with_the_cause() {
    let bare_utf16: Vec<_> = RULES.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&[u8], _); 4] = [
        (b"", "no type lists"),
        (b"[1TNK]\nStrength=300", "first Red Alert"),
        (b"[vehicletypes]\n1=A", "write [vehicletypes] as [VehicleTypes]"),
        (&bare_utf16, "not text"),
    ];
    for (bytes, cause) in cases {
        assert_has(&try_import(&[("mod.ini", bytes)], &ImportOptions::default()).unwrap_err(), &["mod.ini", cause]);
    }
}
