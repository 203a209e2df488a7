//! Enfilade's playable sandbox. It uses nothing but the public API of `bevy_enfilade`.

mod app;
mod args;
mod camera;
mod canvas;
mod clock;
mod editing;
mod files;
mod film;
mod hud;
mod input;
mod inspector;
mod machine;
mod menu;
mod notices;
mod pilot;
mod reel;
mod scene;
mod screenshot;
mod sky;
mod sortie;
mod stage;
mod tape;
mod timeline;
mod umpire;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match run(&args::Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            files::complain(&message);
            ExitCode::FAILURE
        }
    }
}

fn run(args: &args::Args) -> Result<(), String> {
    let mut sortie = sortie::Sortie::load(&args.scenario, args.options(), args.record.is_some())?;
    sortie.options.original |= sortie.film.as_ref().is_some_and(|film| film.recording.options().original);
    if let Some(name) = &args.follow {
        sortie.require_ship(name)?;
    }
    match &args.screenshot {
        Some(file) => screenshot::take(args, sortie, file),
        None => window::play(args, sortie),
    }
}
