//! Watches a battle from behind one of its ships. Space pauses, and the full stop steps.
//!
//! `cargo run --release -p bevy_enfilade --example battle [SCENARIO]`

use bevy::prelude::*;
use bevy_enfilade::enfilade::Pose;
use bevy_enfilade::prelude::*;

fn main() -> AppExit {
    let battle = match Battle::load(std::env::args_os().nth(1).unwrap_or("skirmish".into())) {
        Ok(battle) => battle,
        Err(problems) => {
            eprintln!("{problems}");
            return AppExit::error();
        }
    };
    App::new()
        .add_plugins((DefaultPlugins, EnfiladePlugins))
        .insert_resource(battle)
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, (follow, pause))
        .run()
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((BattleCamera::default(), WorldPose::default()));
}

fn follow(frame: Res<BattleFrame>, mut camera: Single<&mut WorldPose, With<BattleCamera>>) {
    if let Some(ship) = frame.ships.first() {
        let radius = frame.catalog()[ship.kind].radius;
        camera.0 = ship.pose.then(&Pose::at([0.0, radius, 3.5 * radius].into()));
    }
}

fn pause(keys: Res<ButtonInput<KeyCode>>, mut playback: Playback) {
    if keys.just_pressed(KeyCode::Space) {
        playback.set_paused(!playback.is_paused());
    }
    if keys.just_pressed(KeyCode::Period) {
        playback.step(1);
    }
}
