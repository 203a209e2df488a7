//! Saves a picture of a battle, with no window or display.
//!
//! `cargo run --release -p bevy_enfilade --example screenshot -- siege --at 20 --out siege.png`

mod offscreen;

use std::path::PathBuf;

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_enfilade::prelude::*;
use clap::Parser;
use offscreen::Offscreen;

#[derive(Parser)]
struct Arguments {
    /// A stock scenario, or a file.
    #[arg(default_value = "skirmish")]
    scenario: PathBuf,
    #[arg(long, default_value = "battle.png")]
    out: PathBuf,
    /// Seconds into the battle.
    #[arg(long, default_value_t = 10)]
    at: u16,
    /// Which ship to look at, counted from 0 among those left.
    #[arg(long, default_value_t = 0)]
    ship: usize,
    /// Where to look from, in the ship's frame and in units of its radius.
    #[arg(long, num_args = 3, allow_negative_numbers = true, default_values_t = [1.0, 0.6, 1.4])]
    from: Vec<f64>,
    /// Pixels. The picture is 16 by 9.
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(16..=8192))]
    width: u32,
}

fn main() -> Result {
    let arguments = Arguments::parse();
    let mut battle = Battle::load(&arguments.scenario)?;
    // Only the last few seconds leave anything to see, so the rest are run without the app.
    let tick_rate = battle.rules().tick_rate;
    let watched = arguments.at.min(3);
    for _ in 0..u32::from(arguments.at - watched) * tick_rate {
        battle.tick();
    }

    let mut app = App::new();
    let aim = move |frame: Res<BattleFrame>, mut camera: Single<&mut WorldPose, With<BattleCamera>>| {
        if let Some(ship) = frame.ships.get(arguments.ship) {
            let from = DVec3::from_slice(&arguments.from) * frame.catalog()[ship.kind].radius;
            camera.0 = ship.pose.then(&WorldPose::looking(from, DVec3::ZERO));
        }
    };
    app.add_plugins((offscreen::windowless(), EnfiladePlugins)).insert_resource(battle).add_systems(Update, aim);
    let mut offscreen = Offscreen::new(app, arguments.width, arguments.width * 9 / 16);
    offscreen.advance(u32::from(watched) * tick_rate);
    offscreen.photograph().try_into_dynamic()?.to_rgb8().save(arguments.out)?;
    Ok(())
}
