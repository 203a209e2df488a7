//! Times Enfilade beside the libraries that a game would use instead.
//!
//! Each contender has a run of the same ticks to itself, on one thread. The engine's time is its real shot phase, with
//! hits, damage and expiry. A peer's is only the upkeep of its tree and one ray cast for each shot.

mod agreement;
mod battle;
mod contest;
mod fuses;
mod live;
mod peers;
mod random;
mod recording;
mod report;
mod rollback;
mod scenes;
mod soak;
mod surface;
mod timing;
mod traffic;
mod turrets;
mod warps;
mod width;

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use crate::scenes::SceneName;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times Enfilade beside the libraries that a game would use instead, on one thread.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// What to time. Default: every scene, or with --json every scene that has peers
    #[arg(value_name = "SCENE")]
    scenes: Vec<SceneName>,
    /// Print JSON, with times in nanoseconds a tick
    #[arg(long)]
    json: bool,
    /// Leave out the peers, for profiling
    #[arg(long)]
    engine_only: bool,
    /// Time this many ticks of the engine alone, in place of each scene's own number
    #[arg(long, requires = "engine_only", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    ticks: Option<u32>,
    /// The thousands of ships in `battle`, at equal density
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=i64::from(live::SECTORS)))]
    sectors: u32,
    /// Time awkward scenes in place of the usual ones, or only the one named
    #[arg(long, value_name = "NAME", num_args = 0..=1, conflicts_with_all = ["scenes", "json"])]
    width: Option<Option<String>>,
    /// Write the awkward scenes' files into this folder too
    #[arg(long, value_name = "FOLDER", requires = "width")]
    keep: Option<PathBuf>,
    /// Fight `siege` with respawns for a simulated day, and print the memory in use each hour
    #[arg(long, exclusive = true)]
    soak: bool,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { mut scenes, json, engine_only, ticks, sectors, width, keep, soak }: Arguments) -> Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build, so its times mean little; build with --release");
    }
    if scenes.is_empty() {
        let has_peers = |name: SceneName| name.scene().is_some() || name == SceneName::Battle;
        scenes.extend(SceneName::value_variants().iter().filter(|&&name| !json || has_peers(name)));
    }
    let mut out = std::io::stdout();
    if soak {
        return soak::run(&mut out);
    }
    let mut reports = Vec::new();
    if !json {
        writeln!(out, "{}", report::heading())?;
    }
    if let Some(only) = width {
        return width::run(only.as_deref(), keep.as_deref(), &mut out);
    }
    for name in scenes {
        let report = match name.scene() {
            Some(scene) if engine_only => contest::engine_alone(&scene, ticks.unwrap_or(scene.ticks))?,
            Some(scene) => contest::against_peers(&scene)?,
            None if name == SceneName::Battle => live::battle(sectors, ticks, engine_only)?,
            None if name == SceneName::Surface => surface::battle(ticks)?,
            None if name == SceneName::Fused => fuses::flak(ticks)?,
            None if name == SceneName::Mines => fuses::mines(ticks)?,
            None if name == SceneName::Rollback => rollback::beside_a_tick(ticks)?,
            None if name == SceneName::Warps => warps::beside_flying(warps::Way::Warp, ticks)?,
            None if name == SceneName::Gates => warps::beside_flying(warps::Way::Gate, ticks)?,
            None => turrets::scaling(ticks)?,
        };
        if !json {
            writeln!(out, "{report}")?;
        }
        reports.push(report);
    }
    if json {
        writeln!(out, "{}", serde_json::to_string_pretty(&reports)?)?;
    }
    Ok(())
}
