//! The `enfilade` command.

mod failure;
mod list;
mod run;
mod setup;
mod summary;
mod table;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Fights space battles from text files. With no command, it runs the stock scenario `skirmish`.
#[derive(Parser)]
#[command(name = "enfilade", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Fight a scenario and print a summary
    Run(run::Run),
    /// List the stock scenarios, ships and weapons
    List,
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Some(Command::Run(run)) => run.execute(),
        Some(Command::List) => list::print(),
        None => run::Run::of("skirmish").execute(),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
