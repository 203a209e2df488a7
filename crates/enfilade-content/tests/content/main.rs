//! Packs, scenarios and models, as users write them.

mod armoury;
mod backdrops;
mod broken_models;
mod bundles;
mod cookbook;
mod docs;
mod extends;
mod faults;
mod files;
mod gates;
mod gltf;
mod gltf_files;
mod gltf_shapes;
mod limits;
mod losses;
mod markers;
mod samples;
mod schema;
mod script;
mod settings;
mod spawns;
mod stock;
mod terrain;
mod timeline;
mod warnings;

use enfilade::{ShipType, ShipTypeId, WeaponDef, WeaponId};
use enfilade_content::{Content, Options, Problems, Scenario};

/// It takes lines 1 to 9, and leaves its spawn open for more keys.
const DUEL: &str = r#"format = 1
[ships.dart]
radius = 6
guns = [{ weapon = "laser_cannon", at = [-3, 0, 0] }, { weapon = "laser_cannon", at = [3, 0, 0] }]
[[spawn]]
name = "shooter"
ship = "dart"
team = "red"
order = "drift"
"#;

/// The text starts on line 2.
fn try_pack(text: &str) -> Result<Content, Problems> {
    Content::parse(&format!("format = 1\n{text}"), "pack.toml")
}

fn pack(text: &str) -> Content {
    try_pack(text).unwrap()
}

fn try_duel(more: &str, sets: &[&str]) -> Result<Scenario, Problems> {
    let options = Options { sets: sets.iter().map(|set| set.parse().unwrap()).collect(), ..Options::default() };
    Scenario::parse(&format!("{DUEL}{more}"), "duel.toml", &options)
}

fn duel(more: &str) -> Scenario {
    try_duel(more, &[]).unwrap()
}

fn weapon<'a>(content: &'a Content, key: &str) -> &'a WeaponDef {
    &content.catalog[WeaponId::of(key)].def
}

fn ship<'a>(content: &'a Content, key: &str) -> &'a ShipType {
    &content.catalog[ShipTypeId::of(key)]
}

/// There is exactly one problem, and it says all of these.
#[track_caller]
fn assert_says(problems: &Problems, phrases: &[&str]) {
    let text = problems.to_string();
    assert_eq!(problems.iter().len(), 1, "{text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in: {text}");
    }
}
