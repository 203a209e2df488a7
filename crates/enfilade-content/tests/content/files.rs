use std::fs;

use enfilade_content::{Content, Options, Scenario, limits};

use crate::{DUEL, assert_says, ship};

#[test]
fn packs_load_once_from_beside_the_file_that_names_them_and_later_types_win() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), format!("format = 1\n{text}")).unwrap();
    fs::create_dir(folder.path().join("mods")).unwrap();
    write("main.toml", "packs = ['mods\\a.toml', 'mods/b.toml']\n[ships.y]\nextends = 'x'");
    write("mods/a.toml", "packs = ['b.toml', '../main.toml']\n[ships.x]\nextends = 'x'\nshield = 2");
    write("mods/b.toml", "[ships.x]\narmour = 3\nshield = 1");
    let content = Content::load(folder.path().join("main.toml")).unwrap();
    let def = &ship(&content, "y").def;
    assert_eq!((def.armour, def.shield, content.files.len()), (3.0, 2.0, 3));

    write("mods/b.toml", "[ships.x]\narmour = -3");
    assert_says(&Content::load(folder.path().join("main.toml")).unwrap_err(), &["b.toml:3:"]);
}

#[test]
fn a_missing_pack_is_named_with_the_line_that_asks_for_it() {
    assert_says(&crate::try_pack("packs = ['nowhere.toml']").unwrap_err(), &["pack.toml:2:", "nowhere.toml"]);
}

#[test]
fn a_bom_and_crlf_change_neither_the_result_nor_a_faults_line() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let load = |text: &str| Scenario::parse(text, "duel.toml", &Options::default());
    assert_eq!(load(&windows(DUEL)).unwrap().start().world.hash(), load(DUEL).unwrap().start().world.hash());
    assert_says(&load(&windows(&DUEL.replace("= 6", "= -6"))).unwrap_err(), &["duel.toml:3:1:"]);
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let utf16: Vec<_> = "format = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line) in [(&b"format = 1\nname = 'caf\xe9'"[..], "line 2"), (&utf16, "line 1")] {
        fs::write(&file, bytes).unwrap();
        assert_says(&Content::load(&file).unwrap_err(), &[line, "UTF-8"]);
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::FILE_SIZE + 1).unwrap();
    assert_says(&Content::load(&file).unwrap_err(), &["16 MiB"]);
}

#[test]
fn deep_nesting_is_refused_and_does_not_overflow_the_stack() {
    for text in [format!("a = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))] {
        assert_says(&crate::try_pack(&text).unwrap_err(), &["pack.toml:"]);
    }
}

#[test]
fn a_misspelt_stock_scenario_gets_the_nearest() {
    assert_says(&Scenario::load("skirmsh", &Options::default()).unwrap_err(), &["`skirmish`?"]);
}
