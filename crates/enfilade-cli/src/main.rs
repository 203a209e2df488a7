//! The `enfilade` command.

mod check;
mod failure;
mod list;
mod run;
mod schema;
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
    /// Report every error and warning in files, with its line, cause and cure
    Check(check::Check),
    /// Print the JSON Schema of packs and scenarios
    Schema(schema::Schema),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Some(Command::Run(run)) => run.execute(),
        Some(Command::List) => list::print(),
        Some(Command::Check(check)) => check.execute(),
        Some(Command::Schema(schema)) => schema.execute(),
        None => run::Run::of("skirmish").execute(),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
