//! Puts a ship of your own into a stock battle. The arrows steer, Space fires and R starts again.
//!
//! `cargo run --release -p bevy_enfilade --example fly`

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_enfilade::enfilade::Controls;
use bevy_enfilade::enfilade_content::Scenario;
use bevy_enfilade::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EnfiladePlugins))
        .add_systems(Startup, (spawn_camera, start))
        .add_systems(Update, (steer, chase, start.run_if(input_just_pressed(KeyCode::KeyR))))
        .run();
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((BattleCamera::default(), WorldPose::default()));
}

fn start(mut commands: Commands) -> Result {
    let scenario = Scenario::load("skirmish", &default())?;
    let battle = Battle::from_scenario(&scenario);
    // The same type and team as the scenario's first ship, a little above it.
    let leader = battle.ships().next().ok_or("the scenario has no ships")?;
    commands.spawn((
        Enlist::new(&battle.catalog()[leader.kind].key, &scenario.ships()[0].team).player(),
        WorldPose(leader.pose.then(&WorldPose::looking([0.0, 40.0, 0.0], [0.0, 40.0, -1.0]))),
        Pilot::default(),
        DespawnWithShip,
    ));
    commands.insert_resource(battle);
    Ok(())
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut pilot: Single<&mut Pilot>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    pilot.0 = Controls {
        pitch: axis(KeyCode::ArrowUp, KeyCode::ArrowDown),
        yaw: axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        throttle: 0.8,
        fire: keys.pressed(KeyCode::Space),
        ..default()
    };
}

fn chase(
    player: Single<(&Ship, &WorldPose), With<Pilot>>,
    mut camera: Single<(&mut BattleCamera, &mut WorldPose), Without<Pilot>>,
) {
    let (ship, pose) = *player;
    camera.0.pilot = Some(ship.0);
    camera.1.0 = pose.then(&WorldPose::looking([0.0, 5.0, 20.0], [0.0, 0.0, -100.0]));
}
