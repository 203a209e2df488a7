//! `enfilade tune`.

use std::io::{self, Write};

use enfilade_content::printable;
use enfilade_lab::figures::{count, figure};
use enfilade_lab::tune::{Goal, Span, Tuned, Tuning, Verdict};

use crate::failure::{self, Failure};
use crate::setup::{Setup, Threads};
use crate::{progress, table};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Tune {
    /// The key to tune, and the range to search
    #[arg(long = "vary", value_name = "KEY=LOW..HIGH")]
    span: Span,
    /// The team whose win rate it is
    #[arg(long, value_name = "NAME")]
    team: String,
    /// The share of battles that the team should win
    #[arg(long, value_name = "SHARE", default_value_t = 0.5)]
    win_rate: f64,
    /// Leave draws out of the rate, so that 0.5 means as many wins as losses
    #[arg(long)]
    ignore_draws: bool,
    /// The most battles for one value; four times as many halve the uncertainty
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    threads: Threads,
}

impl Tune {
    pub fn execute(self) -> Result<(), Failure> {
        let Self { span, team, win_rate, ignore_draws, seeds, json, setup, threads } = self;
        let tuning =
            Tuning::new(&setup.scenario, &setup.options(), span, Goal { team, win_rate, ignore_draws, seeds })?;
        failure::show_all(tuning.warnings());
        let tuned = threads.install(|| Ok(progress::shown("battles", |progress| tuning.run(progress))?))?;
        failure::print_as(json, &tuned, &tuned.not_simulated, write)?;
        if tuned.verdict != Verdict::OutOfRange {
            return Ok(());
        }
        let Tuned { key, team, check, .. } = &tuned;
        Err(Failure::Other(format!(
            "no value of {key} in the range gives {team} a win rate of {}; the nearest is {} at {}",
            target(&tuned),
            check.wins,
            check.value
        )))
    }
}

fn target(tuned: &Tuned) -> String {
    format!("{}%", figure(100.0 * tuned.target))
}

fn write(out: &mut dyn Write, tuned: &Tuned) -> io::Result<()> {
    let (key, team, target) = (printable(&tuned.key), printable(&tuned.team), target(tuned));
    writeln!(out, "{} battles. Rates have their 95% intervals.", count(tuned.battles))?;
    let rows = tuned.search.iter().map(|probe| [probe.value.to_string(), probe.wins.to_string(), count(probe.wins.of)]);
    table::write(out, [&format!(">{key}"), &format!(">{team} wins"), ">Battles"], rows)?;
    let Some(value) = tuned.value else { return Ok(()) };
    let (wins, seeds) = (tuned.check.wins, count(tuned.draws.of));
    writeln!(out, "\n{key} = {value}\n{team} wins {wins} with it, on {seeds} seeds that the search did not use.")?;
    match (tuned.verdict, tuned.bounds) {
        (Verdict::Jumps, [Some(low), Some(high)]) => writeln!(
            out,
            "No value gives {target}: the rate jumps from {} at {} to {} at {}.",
            low.wins, low.value, high.wins, high.value
        )?,
        (Verdict::Jumps, _) => writeln!(out, "No value gives {target}: the rate jumps past it here.")?,
        (_, [None, None]) => {}
        (_, bounds) => {
            let ends = bounds.iter().zip(["above", "below"]);
            let ends: Vec<_> = ends.filter_map(|(end, way)| Some(format!("{way} {}", end.as_ref()?.value))).collect();
            writeln!(out, "The value that gives just {target} is {}, with 95% confidence.", ends.join(" and "))?;
        }
    }
    tuned.notes.iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;
    for (seed, outcome) in [(tuned.winning_seed, "win"), (tuned.losing_seed, "loss")] {
        seed.iter()
            .try_for_each(|seed| writeln!(out, "To see a {outcome}, run it with --set {key}={value} --seed {seed}"))?;
    }
    Ok(())
}
