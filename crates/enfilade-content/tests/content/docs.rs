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
