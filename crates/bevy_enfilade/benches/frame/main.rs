//! The CPU's side of a frame full of shots, beside the usual Bevy way of one entity for each.
//!
//! `cargo bench -p bevy_enfilade --bench frame [-- SHOTS|SCENARIO|warps|tunnels...]`
//!
//! A frame is one whole `App::update` at 1280 by 720: the battle's frame, the looks, extraction, upload, and recording
//! every pass. Submitting them and waiting for the device are off the clock, and no tick runs.
//! Every shot is
//! in view and moves in every frame. The entities get the easier job: one shared mesh and material, no lights, and
//! none spawned or despawned.

mod calls;
mod device;
mod gates;
#[allow(dead_code, reason = "no picture is taken")]
#[path = "../../examples/screenshot/offscreen.rs"]
mod offscreen;
mod stages;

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

/// Prints a row, and returns its median frame in milliseconds.
fn measure(offscreen: &mut Offscreen, name: &str) -> f64 {
    let device = offscreen.app.world().resource::<RenderDevice>().clone();
    offscreen.settle();
    let mut frame = || {
        device.poll(PollType::wait_indefinitely()).expect("the device is well");
        offscreen.app.world_mut().resource_mut::<Time<Fixed>>().accumulate_overstep(FRAME);
        let start = Instant::now();
        offscreen.app.update();
        let whole = start.elapsed() - device::handover(&offscreen.app);
        let [frame, looks] = offscreen.app.world().resource::<stages::Stages>().took;
        [whole, frame, looks]
    };
    frame();
    let calls = calls::count(|| _ = frame());
    let times = [(); FRAMES].map(|()| frame());
    let median = |column: usize| times.map(|row| row[column]).select_nth_unstable(FRAMES / 2).1.as_secs_f64() * 1e3;
    println!("{name:36}{:8.2}{:8.2}{:8.2}{calls:12}", median(0), median(1), median(2));
    median(0)
}

fn compare(offscreen: &mut Offscreen, count: usize, empty: f64) {
    load_battle(offscreen.app.world_mut(), count);
    let ours = measure(offscreen, &format!("{count} shots, Enfilade"));
    assert!(offscreen.app.world().resource::<BattleScene>().shots.len() >= count, "every shot is drawn");
    offscreen.app.world_mut().remove_resource::<Battle>();

    for (way, alpha_mode) in [("additive", AlphaMode::Add), ("opaque", AlphaMode::Opaque)] {
        spawn_entities(offscreen.app.world_mut(), count, alpha_mode);
        let theirs = measure(offscreen, &format!("{count} shots, {way} entities"));
        print!("    {:.1} times Enfilade's", theirs / ours);
        // A smaller difference is lost in the empty frame's own jitter.
        if ours > empty * 1.25 {
            print!(", or {:.1} beyond the empty frame", (theirs - empty) / (ours - empty));
        }
        println!();
        let world = offscreen.app.world_mut();
        let shots: Vec<_> = world.query_filtered::<Entity, With<Velocity>>().iter(world).collect();
        shots.into_iter().for_each(|shot| _ = world.despawn(shot));
    }
}

/// A scenario's fifth second, from behind its first ship.
fn watch(offscreen: &mut Offscreen, scenario: &str) -> Result {
    let mut battle = Battle::load(scenario)?;
    while battle.time() < 4.5 {
        battle.tick();
    }
    let ship = battle.ships().next().ok_or("no ship is left")?;
    let pose = WorldPose(ship.pose.then(&WorldPose::looking([0.0, 30.0, 100.0], DVec3::ZERO)));
    offscreen.app.insert_resource(battle).world_mut().entity_mut(offscreen.camera).insert(pose);
    offscreen.advance(30);
    measure(offscreen, scenario);
    let world = offscreen.app.world_mut();
    let hulls = world.query::<&Hull>().iter(world).count();
    let frame = world.resource::<BattleFrame>();
    println!("    {} ships, {hulls} with hulls, and {} shots", frame.ships.len(), frame.shots.len());
    world.remove_resource::<Battle>();
    world.entity_mut(offscreen.camera).insert(WorldPose::default());
    Ok(())
}

fn main() -> Result {
    let mut cases: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if cases.is_empty() {
        cases = ["1000", "100000", "armada", "warps", "tunnels"].map(String::from).into();
    }
    let mut app = App::new();
    let plugins = EnfiladePlugins.build().disable::<SkyPlugin>();
    app.add_plugins((offscreen::windowless().disable::<LogPlugin>(), plugins, device::plugin, stages::plugin));
    app.add_systems(Update, move_entities);
    let mut offscreen = Offscreen::new(app, 1280, 720);
    offscreen.app.world_mut().entity_mut(offscreen.camera).insert(Msaa::Off);

    println!("{:36}{:>8}{:>8}{:>8}{:>12}", "median milliseconds", "whole", "Frame", "looks", "draw calls");
    let empty = measure(&mut offscreen, "empty");
    for case in cases {
        match case.parse() {
            Ok(count) => compare(&mut offscreen, count, empty),
            Err(_) if case == "warps" => gates::warps(&mut offscreen)?,
            Err(_) if case == "tunnels" => gates::tunnels(&mut offscreen)?,
            Err(_) => watch(&mut offscreen, &case)?,
        }
    }
    Ok(())
}
