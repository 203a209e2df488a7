//! Two speeders circle a rock and chase each other, by their own physics. After a while one of them runs for a gate.

use avian3d::prelude::*;
use bevy::prelude::*;

/// Seconds after which the red speeder flees.
pub const FLEES_AT: f32 = 20.0;
pub const FAR_GATE: Vec3 = Vec3::new(0.0, 0.0, -9000.0);

/// What a body is, and whose.
#[derive(Component)]
pub struct Class(pub &'static str, pub &'static str);

#[derive(Component, Default)]
pub struct Speeder {
    pub has_shot: bool,
}

/// This speeder wants to come out of that gate.
#[derive(Component)]
pub struct FleesTo(pub Entity);

pub fn assets() -> AssetPlugin {
    AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/examples/avian/assets").into(), ..default() }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(PhysicsPlugins::default()).insert_resource(Gravity::ZERO);
    app.add_systems(Startup, spawn).add_systems(FixedUpdate, (chase, flee));
}

fn spawn(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 60.0, 130.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let speeder = assets.load(GltfAssetLabel::Scene(0).from_asset("craft_speederA.glb"));
    for (team, x) in [("blue", -60.0), ("red", 60.0)] {
        // The file has its model off the origin, 2 units long and facing away.
        let model = Transform::from_xyz(10.0, -2.0, 7.5).with_rotation(Quat::from_rotation_y(std::f32::consts::PI));
        commands.spawn((
            (Class("speeder", team), Speeder::default(), Transform::from_xyz(x, 0.0, 0.0), Visibility::default()),
            (RigidBody::Dynamic, Collider::cuboid(10.0, 4.0, 10.5), LinearDamping(0.4)),
            children![(WorldAssetRoot(speeder.clone()), model.with_scale(Vec3::splat(5.0)))],
        ));
    }
    commands.spawn((
        (Class("boulder", "neutral"), Transform::from_xyz(0.0, -4.0, 20.0), RigidBody::Static, Collider::sphere(10.0)),
        (Mesh3d(meshes.add(Sphere::new(10.0))), MeshMaterial3d(materials.add(Color::srgb(0.35, 0.3, 0.27)))),
    ));
    for at in [Vec3::new(-500.0, -150.0, -900.0), FAR_GATE] {
        commands.spawn((Class("proto_gate", "neutral"), Transform::from_translation(at).looking_to(Vec3::Z, Vec3::Y)));
    }
}

type Flown<'a> = (&'a mut Speeder, &'a Transform, &'a mut LinearVelocity, &'a mut AngularVelocity);

/// Each turns its nose to the other, and slides sideways at about 100 m from it.
fn chase(time: Res<Time>, mut speeders: Query<Flown>) {
    let both: Vec3 = speeders.iter().map(|(_, transform, ..)| transform.translation).sum();
    for (mut speeder, transform, mut velocity, mut spin) in &mut speeders {
        let (toward, distance) = (both - 2.0 * transform.translation).normalize_and_length();
        spin.0 = transform.forward().cross(toward) * 6.0 + transform.up().cross(Vec3::Y);
        velocity.0 += (toward * (distance - 100.0).clamp(-20.0, 20.0) + transform.right() * 5.0) * time.delta_secs();
        speeder.has_shot = transform.forward().dot(toward) > 0.99 && distance < 300.0;
    }
}

fn flee(mut commands: Commands, time: Res<Time>, bodies: Query<(Entity, &Class, &Transform), Without<FleesTo>>) {
    let red = bodies.iter().find(|(_, class, _)| class.1 == "red" && time.elapsed_secs() >= FLEES_AT);
    let gate = bodies.iter().find(|(.., transform)| transform.translation.distance(FAR_GATE) < 1.0);
    if let Some(((red, ..), (gate, ..))) = red.zip(gate) {
        commands.entity(red).insert(FleesTo(gate));
    }
}
