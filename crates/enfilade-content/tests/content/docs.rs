use std::path::{Path, PathBuf};

use enfilade_content::{Content, Options, Scenario};

const FILES: &str = include_str!("../../../../docs/files.md");
const GATES: &str = include_str!("../../../../docs/gates.md");
const MODELS: &str = include_str!("../../../../docs/models.md");
const REFERENCE: &str = include_str!("../../../../docs/reference.md");

fn examples(page: &str) -> impl Iterator<Item = &str> {
    page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next())
}

#[test]
fn every_example_loads() {
    let beside_the_models = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models/example.toml");
    for example in examples(FILES).chain(examples(MODELS)) {
        Content::parse(&example.replace("hauler.glb", "craft_cargoA.glb"), beside_the_models).unwrap();
    }
    let practice = Scenario::parse(examples(FILES).next().unwrap(), "practice.toml", &Options::default()).unwrap();
    assert_eq!(practice.ships().len(), 4);
    let convoy = Scenario::parse(examples(GATES).next().unwrap(), "convoy.toml", &Options::default()).unwrap();
    assert_eq!(convoy.ships().len(), 10);
}

#[test]
fn the_schema_and_the_reference_are_current() {
    let schema: serde_json::Value = include_str!("../../../../docs/enfilade.schema.json").parse().unwrap();
    assert!(schema == enfilade_content::schema(), "run scripts/reference");
    assert!(REFERENCE == enfilade_content::reference(), "run scripts/reference");
}

#[test]
fn every_key_has_a_meaning() {
    let bare: Vec<_> = REFERENCE.lines().filter(|row| row.ends_with("|  |") || row.contains("|  Default")).collect();
    assert!(bare.is_empty(), "these need doc comments: {bare:#?}");
}

/// A constant's expression as the page gives it.
fn in_words(value: &str) -> String {
    match value.split_once(" << ") {
        Some((count, shift)) => format!("{count} {}", if shift == "30" { "GiB" } else { "MiB" }),
        None => value.replace('_', ",").replace("..=", " to "),
    }
}

fn limits_modules(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.ends_with("limits.rs") { vec![path] } else { limits_modules(&path) }).collect()
}

#[test]
fn every_limit_of_every_crate_is_stated_with_its_value() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").read_dir().unwrap();
    let modules: Vec<_> = crates.flat_map(|entry| limits_modules(&entry.unwrap().path().join("src"))).collect();
    assert!(modules.len() >= 3);
    let rows = include_str!("../../../../docs/limits.md");
    let source: String = modules.iter().map(|module| std::fs::read_to_string(module).unwrap()).collect();
    for constant in source.lines().filter_map(|line| line.strip_prefix("pub const ")?.strip_suffix(';')) {
        let (name, value) = (constant.split_once(':').unwrap().0, constant.split_once(" = ").unwrap().1);
        let ending = format!("| {} | `{name}` |", in_words(value));
        assert!(rows.contains(&ending), "docs/limits.md needs a row that ends {ending}");
    }
}
