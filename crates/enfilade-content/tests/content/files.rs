use std::fs;

use enfilade_content::{Bundle, Content, Listing, Options, Scenario, limits};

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

/// A text as each of the usual editors saves it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let ansi = encoding_rs::WINDOWS_1252.encode(&crlf).0.into_owned();
    vec![text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), ansi, marked.into()]
}

#[test]
fn a_scenario_and_its_pack_read_the_same_in_every_usual_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let [main, pack] = ["main.toml", "pack.toml"].map(|name| folder.path().join(name));
    let scenario = "format = 1\npacks = ['pack.toml']\ndescription = '''Déjà vu\nà côté'''\n\
        spawn = [{ ship = 'frégate', team = 'Légion étrangère' }]\n";
    let types = "format = 1\n# Première série, déjà éprouvée\nships.'frégate' = { name = 'Épée', armour = 7 }\n";
    for (scenario, types) in encodings(scenario).into_iter().zip(encodings(types).into_iter().rev()) {
        fs::write(&main, scenario).and_then(|()| fs::write(&pack, types)).unwrap();
        let (plain, bundle) = Bundle::gather(&main, &Options::default()).unwrap();
        for loaded in [plain, bundle.load().unwrap(), Listing::scenario(&main, &Options::default()).loaded.unwrap()] {
            assert_eq!((&*loaded.description, &*loaded.teams()[0]), ("Déjà vu\nà côté", "Légion étrangère"));
            assert_eq!(ship(&loaded.content, "frégate").name(), "Épée");
        }
    }
    // The key `armour` starts at the 36th letter of its line.
    for faulty in encodings(&types.replace('7', "-7")) {
        fs::write(&pack, faulty).unwrap();
        assert_says(&Content::load(&pack).unwrap_err(), &["pack.toml:3:36:"]);
    }
}

#[test]
fn what_cannot_be_read_as_text_is_named_as_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pack.toml");
    fs::write(&file, "format = 1\nname = 'a'".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_says(&Content::load(&file).unwrap_err(), &["pack.toml:1:", "byte order mark"]);
    assert_says(&Content::load(folder.path()).unwrap_err(), &["is a directory"]);
    assert_says(&crate::try_pack(r#"packs = ["mods\new.toml"]"#).unwrap_err(), &["backslash", "single quotes"]);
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
