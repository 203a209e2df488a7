//! A game with its own meshes and its own way of moving gains turrets, shields and damage.
//!
//! `cargo run --release -p bevy_enfilade --example own_ships`

use bevy::prelude::*;
use bevy_enfilade::enfilade_content::Content;
use bevy_enfilade::prelude::*;

const PACK: &str = r#"
format = 1

[weapons.needle]
kind = "gun"
speed = 200
lifetime = 2
fire_rate = 4
shield_damage = 8
hull_damage = 6

[ships.buoy]
shield = 60
shield_recharge = 10
armour = 150
turrets = [{ weapon = "needle", at = [0, 4, 0], turn_rate = 180, pitch = [-30, 90] }]
"#;

#[derive(Component)]
struct Orbit {
    radius: f32,
    rate: f32,
}

fn main() -> Result {
    App::new()
        .add_plugins((DefaultPlugins, EnfiladePlugins))
        .insert_resource(Battle::empty(Content::parse(PACK, "pack.toml")?, 1))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, orbit)
        .run();
    Ok(())
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    commands.spawn((BattleCamera::default(), Transform::from_xyz(0.0, 45.0, 110.0).looking_at(Vec3::ZERO, Vec3::Y)));
    for (team, colour, orbit) in [
        ("blue", Color::srgb(0.2, 0.4, 0.9), Orbit { radius: 25.0, rate: 0.3 }),
        ("red", Color::srgb(0.9, 0.2, 0.1), Orbit { radius: -60.0, rate: -0.2 }),
    ] {
        commands.spawn((
            (Mesh3d(meshes.add(Cuboid::new(6.0, 4.0, 14.0))), MeshMaterial3d(materials.add(colour)), orbit),
            (Enlist::new("buoy", team), HostDriven::default(), HullFromMeshes, DespawnWithShip),
        ));
    }
}

fn orbit(time: Res<Time>, mut ships: Query<(&Orbit, &mut Transform)>) {
    for (orbit, mut transform) in &mut ships {
        transform.rotation = Quat::from_rotation_y(time.elapsed_secs() * orbit.rate);
        transform.translation = transform.right() * orbit.radius;
    }
}
