//! Enfilade's playable sandbox. It uses nothing but the public API of `bevy_enfilade`.

mod app;
mod args;
mod camera;
mod canvas;
mod clock;
mod files;
mod hud;
mod input;
mod inspector;
mod machine;
mod menu;
mod notices;
mod pilot;
mod scene;
mod screenshot;
mod sky;
mod sortie;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match run(&args::Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("enfilade-play: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &args::Args) -> Result<(), String> {
    let sortie = sortie::Sortie::load(&args.scenario, args.options()).map_err(|problems| problems.to_string())?;
    if let Some(name) = &args.follow {
        sortie.require_ship(name)?;
    }
    match &args.screenshot {
        Some(file) => screenshot::take(args, sortie, file),
        None => window::play(args, sortie),
    }
}
