//! The CPU's side of a frame full of shots, beside the usual Bevy way of one entity for each.
//!
//! `cargo bench -p bevy_enfilade --bench frame [-- SHOTS...]`
//!
//! A frame is one whole `App::update` at 1280 by 720: the battle's frame, the looks, extraction, upload, and recording
//! every pass. Submitting them and waiting for the device are off the clock, and no tick runs.
//! Every shot is
//! in view and moves in every frame. The entities get the easier job: one shared mesh and material, no lights, and
//! none spawned or despawned.

mod calls;
mod device;
#[allow(dead_code, reason = "no picture is taken")]
#[path = "../../examples/screenshot/offscreen.rs"]
mod offscreen;

use std::time::{Duration, Instant};

use bevy::light::NotShadowCaster;
use bevy::log::LogPlugin;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use bevy_enfilade::enfilade::{LooseShot, WeaponId};
use bevy_enfilade::enfilade_content::Content;
use bevy_enfilade::prelude::*;
use offscreen::Offscreen;

const FRAMES: usize = 11;

/// The stock pack's plainest bolt.
const GUN: WeaponId = WeaponId::of("laser_cannon");

#[derive(Component)]
struct Velocity(Vec3);

/// Places and velocities, spread evenly through a box that reaches from 0.6 to 2.6 km ahead of the camera.
fn shots(count: usize) -> impl Iterator<Item = (DVec3, DVec3)> {
    (0..count).map(|index| {
        let spread = |steps: [f64; 3]| (DVec3::from(steps) * index as f64 + 0.5).fract() * 2.0 - 1.0;
        let place = spread([0.819_172_5, 0.671_043_6, 0.549_700_5]) * DVec3::new(550.0, 300.0, 1000.0);
        (place - DVec3::Z * 1600.0, spread([0.414_213_6, 0.732_050_8, 0.236_068]).normalize_or(DVec3::X) * 400.0)
    })
}

fn load_battle(world: &mut World, count: usize) {
    let mut battle = Battle::empty(Content::stock(), 1);
    for (position, velocity) in shots(count) {
        let shot = LooseShot { weapon: GUN, owner: None, position, velocity, lifetime: None };
        battle.spawn_shot(shot).expect("there is room");
    }
    for _ in 0..3 {
        battle.tick();
    }
    world.insert_resource(battle);
}

fn spawn_entities(world: &mut World, count: usize, alpha_mode: AlphaMode) {
    let mesh = world.add_asset(Plane3d::new(Vec3::X, Vec2::new(0.3, 3.0)));
    let glow = StandardMaterial { unlit: true, cull_mode: None, alpha_mode, ..Color::linear_rgb(1.0, 2.0, 4.0).into() };
    let look = (Mesh3d(mesh), MeshMaterial3d(world.add_asset::<StandardMaterial>(glow)), NotShadowCaster);
    world.spawn_batch(shots(count).map(|(position, velocity)| {
        let transform = Transform::from_translation(position.as_vec3()).looking_to(velocity.as_vec3(), Vec3::Y);
        (look.clone(), transform, Velocity(velocity.as_vec3()))
    }));
}

/// A frame moves the shots by this much, so that all the frames fall within one tick.
const FRAME: Duration = Duration::from_micros(100);

fn move_entities(mut shots: Query<(&mut Transform, &Velocity)>) {
    shots.par_iter_mut().for_each(|(mut transform, shot)| transform.translation += shot.0 * FRAME.as_secs_f32());
}

/// The median frame in milliseconds, and its draw calls.
fn measure(offscreen: &mut Offscreen) -> (f64, usize) {
    let device = offscreen.app.world().resource::<RenderDevice>().clone();
    offscreen.settle();
    let mut frame = || {
        device.poll(PollType::wait_indefinitely()).expect("the device is well");
        offscreen.app.world_mut().resource_mut::<Time<Fixed>>().accumulate_overstep(FRAME);
        let start = Instant::now();
        offscreen.app.update();
        start.elapsed() - device::handover(&offscreen.app)
    };
    frame();
    let calls = calls::count(|| _ = frame());
    let mut times = [(); FRAMES].map(|()| frame());
    (times.select_nth_unstable(FRAMES / 2).1.as_secs_f64() * 1e3, calls)
}

fn main() {
    let mut counts: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    if counts.is_empty() {
        counts = vec![1000, 100_000];
    }
    let mut app = App::new();
    let plugins = EnfiladePlugins.build().disable::<SkyPlugin>();
    app.add_plugins((offscreen::windowless().disable::<LogPlugin>(), plugins, device::plugin))
        .add_systems(Update, move_entities);
    let mut offscreen = Offscreen::new(app, 1280, 720);
    offscreen.app.world_mut().entity_mut(offscreen.camera).insert(Msaa::Off);

    let (empty, calls) = measure(&mut offscreen);
    println!("an empty frame: {empty:.2} ms, {calls} draw calls");
    println!("  shots  way                       ms  draw calls  times Enfilade's");
    for count in counts {
        load_battle(offscreen.app.world_mut(), count);
        let (ours, calls) = measure(&mut offscreen);
        assert!(offscreen.app.world().resource::<BattleScene>().shots.len() >= count, "every shot is drawn");
        offscreen.app.world_mut().remove_resource::<Battle>();
        println!("{count:7}  {:18}  {ours:8.2}  {calls:10}", "Enfilade");

        for (way, alpha_mode) in [("entities, additive", AlphaMode::Add), ("entities, opaque", AlphaMode::Opaque)] {
            spawn_entities(offscreen.app.world_mut(), count, alpha_mode);
            let (theirs, calls) = measure(&mut offscreen);
            println!("{count:7}  {way:18}  {theirs:8.2}  {calls:10}  {:16.1}", theirs / ours);
            let world = offscreen.app.world_mut();
            let shots: Vec<_> = world.query_filtered::<Entity, With<Velocity>>().iter(world).collect();
            shots.into_iter().for_each(|shot| _ = world.despawn(shot));
        }
    }
}
