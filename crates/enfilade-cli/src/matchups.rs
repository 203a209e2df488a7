//! `enfilade matchups`.

use std::io::{self, Write};
use std::path::PathBuf;

use enfilade_lab::FileKind;
use enfilade_lab::figures::count;
use enfilade_lab::matchups::{self, Score, Terms};

use crate::failure::{self, Failure};
use crate::output::{self, Output};
use crate::setup::{Pack, Threads};
use crate::{progress, table};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Matchups {
    /// Only these ships, which may be stock ones
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    ships: Vec<String>,
    /// Duels for each pair, side and range
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// Starting ranges in metres [default: 0.25, 0.75 and 1.5 times the longer reach of each pair]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    ranges: Vec<f64>,
    /// Seconds after which a duel is a draw
    #[arg(long, value_name = "S", default_value_t = 300.0)]
    duration: f64,
    /// Print the matrix as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the matrix as a page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    pack: Pack,
    #[command(flatten)]
    threads: Threads,
}

impl Matchups {
    pub fn execute(self) -> Result<(), Failure> {
        let subject = self.pack.open(&self.ships)?;
        self.ships.iter().try_for_each(|key| subject.ship(key).map(drop))?;
        let page = Output::create(FileKind::page(), self.report.as_deref(), &subject.files)?;
        let terms = Terms { seeds: self.seeds, ranges: self.ranges, duration: self.duration };
        let fight = || Ok(progress::shown("duels", |progress| matchups::Matchups::fight(&subject, &terms, progress))?);
        let table = self.threads.install(fight)?;
        page.finish(|| table.page())?;
        if output::is_printed(self.report.as_deref()) {
            return Ok(());
        }
        failure::print_as(self.json, &table, &table.not_simulated, write)
    }
}

fn write(out: &mut dyn Write, table: &matchups::Matchups) -> io::Result<()> {
    let (duels, ranges) = (count(table.battles), table.ranges.join(", "));
    writeln!(out, "{duels} duels, with sides swapped, from {ranges}.")?;
    writeln!(out, "Each cell is for the row's ship against the column's, with its 95% interval.")?;
    let ranking = table.ranking();
    let mut matrix = |title: &str, rate: fn(&Score) -> String| {
        let opponents = ranking.iter().map(|&ship| format!(">{}", table.ships[ship]));
        let headings: Vec<_> = [title.to_owned()].into_iter().chain(opponents).chain([">All".to_owned()]).collect();
        let rows = ranking.iter().map(|&ship| {
            let cell = |&other: &usize| table.matrix[ship][other].as_ref().map_or("-".into(), |cell| rate(&cell.score));
            let cells = ranking.iter().map(cell).chain([rate(&table.overall[ship])]);
            [table.ships[ship].clone()].into_iter().chain(cells).collect()
        });
        table::write_any(out, &headings, rows)
    };
    matrix("Wins", |score| score.wins.to_string())?;
    matrix("Draws", |score| score.draws.to_string())
}
