//! `enfilade sweep` and `enfilade merge`.

use std::io::{self, Write};
use std::path::PathBuf;

use enfilade_content::printable;
use enfilade_lab::FileKind;
use enfilade_lab::figures::counted;
use enfilade_lab::sweep::{self, Axis, Results, Shard, Summary};

use crate::failure::{self, Failure};
use crate::output::{self, Output};
use crate::setup::{Setup, Threads};
use crate::{progress, table};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Sweep {
    /// A key and its values, as KEY=A,B,C or KEY=FROM..TO:STEP; repeat it for a grid
    #[arg(long = "vary", value_name = "KEY=VALUES")]
    axes: Vec<Axis>,
    /// Battles at each point
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// Fight only part I of N, for `enfilade merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
pub struct Merge {
    /// Every shard's file, in any order
    #[arg(required = true, value_name = "FILE.csv")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(clap::Args)]
struct Outputs {
    /// Save a row for each battle; a sweep resumes from the rows that are there
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Write the win rates as a page, with curves or a heat map
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Print the win rates as one JSON object
    #[arg(long)]
    json: bool,
}

impl Sweep {
    pub fn execute(self) -> Result<(), Failure> {
        self.threads.install(|| {
            let sweep = sweep::Sweep::new(&self.setup.scenario, &self.setup.options(), self.axes, self.seeds)?;
            failure::show_all(sweep.warnings());
            let (shard, out) = (self.shard.unwrap_or(Shard::WHOLE), self.outputs.out.as_deref());
            self.outputs.give(&sweep.files(), || progress::shown("battles", |progress| sweep.run(shard, out, progress)))
        })
    }
}

impl Merge {
    pub fn execute(self) -> Result<(), Failure> {
        self.outputs.give(&self.files, || {
            let results = sweep::merge(&self.files)?;
            self.outputs.out.iter().try_for_each(|out| results.save_beside(out, &self.files)).map(|()| results)
        })
    }
}

impl Outputs {
    fn give(
        &self,
        inputs: &[PathBuf],
        work: impl FnOnce() -> Result<Results, enfilade_lab::Error>,
    ) -> Result<(), Failure> {
        let paths = [self.out.as_deref(), self.report.as_deref()];
        output::require_distinct(paths)?;
        let page = Output::create(FileKind::page(), self.report.as_deref(), inputs)?;
        let summary = Summary::of(&work()?);
        page.finish(|| summary.page())?;
        if paths.into_iter().any(output::is_printed) {
            return Ok(());
        }
        failure::print_as(self.json, &summary, &summary.not_simulated, write)
    }
}

fn write(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let shard = summary.shard.as_ref().map_or(String::new(), |shard| format!(", shard {shard}"));
    let (name, battles) = (printable(&summary.scenario), counted(summary.battles as usize, "battle"));
    writeln!(out, "{name}{shard}: {battles}. Rates have their 95% intervals.")?;
    let keys = summary.keys.iter().map(|key| format!(">{key}"));
    let teams = summary.teams.iter().map(|team| format!(">{team} wins"));
    let headings: Vec<_> = keys.chain(teams).chain([">Draws", ">Mean time", ">Battles"].map(String::from)).collect();
    let rows = summary.points.iter().map(|point| {
        let rates = point.teams.iter().map(|team| team.wins).chain([point.draws]).map(|rate| rate.to_string());
        let rest = [format!("{:.0} s", point.time), point.draws.of.to_string()];
        point.values.iter().cloned().chain(rates).chain(rest).collect()
    });
    table::write_any(out, &headings, rows)?;
    summary.notes.iter().try_for_each(|note| writeln!(out, "\n{}", printable(note)))
}
