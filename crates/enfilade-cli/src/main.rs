//! The `enfilade` command.

mod check;
mod failure;
mod import;
mod inspect;
mod list;
mod matchups;
mod output;
mod progress;
mod replay;
mod run;
mod schema;
mod setup;
mod summary;
mod sweep;
mod table;
mod telling;
mod tune;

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
    /// Fight a recording's battle again, and name the first tick that differs
    Replay(replay::Replay),
    /// List the stock scenarios, ships and weapons
    List,
    /// Report every error and warning in files, with its line, cause and cure
    Check(check::Check),
    /// Measure what ships and weapons really do, by firing them
    Inspect(inspect::Inspect),
    /// Fight a scenario over a grid of values and many seeds, and give win rates
    Sweep(sweep::Sweep),
    /// Join a sweep's shards into what one run would have written
    Merge(sweep::Merge),
    /// Find the value of a key that gives a team a chosen win rate
    Tune(tune::Tune),
    /// Fight every pair of a pack's ships, and give a win and draw matrix
    Matchups(matchups::Matchups),
    /// Make a pack from rules.ini files or StarLancer's stat tables
    Import(import::Import),
    /// Print the JSON Schema of packs and scenarios
    Schema(schema::Schema),
}

fn parse() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        // The message quotes the arguments, so it is made again from ones that are fit for a terminal.
        let spelt = std::env::args_os().map(|argument| enfilade_content::printable(&argument.to_string_lossy()));
        Arguments::try_parse_from(spelt).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    let result = match parse().command {
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Replay(replay)) => replay.execute(),
        Some(Command::List) => list::print(),
        Some(Command::Check(check)) => check.execute(),
        Some(Command::Inspect(inspect)) => inspect.execute(),
        Some(Command::Sweep(sweep)) => sweep.execute(),
        Some(Command::Merge(merge)) => merge.execute(),
        Some(Command::Tune(tune)) => tune.execute(),
        Some(Command::Matchups(matchups)) => matchups.execute(),
        Some(Command::Import(import)) => import.execute(),
        Some(Command::Schema(schema)) => schema.execute(),
        None => run::Run::of("skirmish").execute(),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
