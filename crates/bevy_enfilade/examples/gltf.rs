//! Shows a glTF file of yours as a ship under fire, drawn with its own materials.
//!
//! `cargo run --release -p bevy_enfilade --example gltf -- FILE.glb`

use bevy::prelude::*;
use bevy_enfilade::enfilade_content::{Options, Scenario};
use bevy_enfilade::prelude::*;

const SCENARIO: &str = r#"
format = 1
weapons.needle = { kind = "gun", speed = 200, lifetime = 2, fire_rate = 3, shield_damage = 8, hull_damage = 6 }
ships.yours = { model = { file = "", length = 40 }, armour = 3000 }
ships.sentry = { radius = 2, turrets = [{ weapon = "needle", at = [0, 3, 0], pitch = [-60, 90] }] }
spawn = [
    { name = "yours", ship = "yours", team = "blue", at = [0, 0, 0], order = "drift" },
    { name = "sentry", ship = "sentry", team = "red", at = [-120, 10, -60], order = "drift" },
]
"#;

fn main() -> Result {
    let file = std::env::args().nth(1).ok_or("name a .glb or .gltf file")?;
    let options = Options { sets: vec![format!("ships.yours.model.file={file}").parse()?], ..default() };
    let scenario = Scenario::parse(SCENARIO, "scenario.toml", &options)?;
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, EnfiladePlugins)).insert_resource(Battle::from_scenario(&scenario));
    app.world_mut().spawn((BattleCamera::default(), WorldPose::looking([45.0, 22.0, -35.0], [0.0; 3])));
    app.run();
    Ok(())
}
