//! Sweeps: a grid of values, each fought with many seeds.
//!
//! ```
//! use enfilade_content::Options;
//! use enfilade_lab::sweep::{Shard, Summary, Sweep};
//!
//! let options = Options { duration: Some(1.0), ..Options::default() };
//! let sweep = Sweep::new("skirmish".as_ref(), &options, vec!["ships.earwig.armour=50,100".parse()?], 3)?;
//! let results = sweep.run(Shard::WHOLE, None, &|_, _| {})?;
//! assert_eq!(Summary::of(&results).points[1].draws.count, 3);
//! # Ok::<(), enfilade_lab::Error>(())
//! ```

pub(crate) mod axis;
pub(crate) mod grid;
mod journal;
mod merge;
mod page;
mod reading;
mod results;
mod shard;
mod summary;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use axis::Axis;
use enfilade_content::{Options, Problems, printable};
use grid::{Grid, HELD, Survey, Variants};
use journal::Journal;
pub use merge::{merge, merge_bytes};
pub use results::{Heading, Results, Row};
pub use shard::Shard;
pub use summary::{Point, Summary, TeamScore};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::batch::{self, Contest, Meter};
use crate::figures::{count, figure};
use crate::{Error, NotSimulated, OutputFile, Progress, limits};

/// A sweep that has been checked, and is ready to fight.
pub struct Sweep {
    grid: Grid,
    survey: Survey,
    heading: Heading,
    first_seed: u64,
    seeds: u64,
}

impl Sweep {
    /// Every point gets the same `seeds` seeds, which count up from the scenario's.
    pub fn new(scenario: &Path, options: &Options, axes: Vec<Axis>, seeds: u64) -> Result<Self, Error> {
        let battles: f64 = axes.iter().map(|axis| axis.values.len() as f64).product::<f64>() * seeds as f64;
        if axes.len() > limits::KEYS {
            return Err(Error::refused(format!("a sweep may vary at most {} keys", limits::KEYS)));
        } else if !(1.0..=limits::BATTLES as f64).contains(&battles) {
            let (battles, most) = (figure(battles), count(limits::BATTLES));
            return Err(Error::refused(format!("that is {battles} battles, and a sweep's limit is from 1 to {most}")));
        }
        let keys: Vec<_> = axes.iter().map(|axis| axis.key.clone()).collect();
        let grid = Grid::new(Variants::new(scenario, options, keys.iter().map(String::as_str))?, axes);
        let survey = grid.survey()?;
        let first = &survey.loaded[&0].scenario;
        batch::check_seeds(first.seed, seeds)?;
        let heading = Heading {
            scenario: printable(first.name.trim()),
            keys: keys.iter().map(|key| printable(key)).collect(),
            teams: survey.teams.iter().map(|team| printable(team)).collect(),
            has_marks: survey.has_marks,
            battles: battles as u64,
            id: xxh3_64_with_seed(&seeds.to_le_bytes(), survey.digest),
        };
        Ok(Self { first_seed: first.seed, grid, survey, heading, seeds })
    }

    /// What loaded but cannot work as it is written, at the first point.
    pub fn warnings(&self) -> &Problems {
        &self.survey.loaded[&0].scenario.content.warnings
    }

    /// The files that it reads.
    pub fn files(&self) -> Vec<PathBuf> {
        self.grid.variants.files()
    }

    /// Fights one shard's battles on the current `rayon` pool.
    ///
    /// With `out`, each row is saved as it finishes, and rows that are there already are not fought again. A file that
    /// holds anything else is refused, and left as it was.
    pub fn run(&self, shard: Shard, out: Option<&Path>, progress: Progress) -> Result<Results, Error> {
        let mut results = Results { heading: self.heading.clone(), shard, rows: Vec::new() };
        let file = out.filter(|path| !OutputFile::is_stream(path));
        let open = |path| OutputFile::create(path, &[]).map(|stream| (path, stream)).map_err(Error::writing(path));
        let stream = out.filter(|_| file.is_none()).map(open).transpose()?;
        let journal = file.map(|path| self.resume(path, &mut results)).transpose()?.map(Mutex::new);
        let battles = shard.battles(self.heading.battles);
        let meter = Meter::new(results.rows.len() as u64, Some(battles.end - battles.start), progress);
        let is_saved = |battle: &u64| results.rows.binary_search_by_key(battle, |row| row.battle).is_ok();
        let wanted: Vec<_> = battles.filter(|battle| !is_saved(battle)).collect();
        let by_point: Vec<_> = wanted.chunk_by(|a, b| a / self.seeds == b / self.seeds).collect();
        for points in by_point.chunks(HELD) {
            results.rows.extend(self.fight(points, |row| {
                meter.step();
                let Some(journal) = &journal else { return Ok(()) };
                let line = self.heading.line(row, shard);
                journal.lock().expect("no panic holds it").append(&line)
            })?);
        }
        results.rows.sort_by_key(|row| row.battle);
        if let Some(journal) = journal {
            journal.into_inner().expect("no panic holds it").finish(&results)?;
        } else if let Some((path, mut stream)) = stream {
            results.write(&mut stream).and_then(|()| stream.finish()).map_err(Error::writing(path))?;
        }
        Ok(results)
    }

    fn resume(&self, path: &Path, results: &mut Results) -> Result<Journal, Error> {
        let journal = Journal::open(path, &self.files(), results, |tail, saved| self.torn_row(tail, saved))?;
        // The id covers the content and the version. This catches a build of one version that fights differently.
        if let Some(saved) = results.rows.first()
            && self.fight(&[&[saved.battle]], |_| Ok(()))?[0] != *saved
        {
            return Err(Error::refused(format!(
                "{} was started by a build that fights differently: name another file, or delete it to start again",
                path.display()
            )));
        }
        journal.start(results)
    }

    /// The row that a file lacks and that starts with its tail. A row's values and seed say which battle to fight.
    fn torn_row(&self, tail: &[u8], saved: &Results) -> Result<Option<Row>, Error> {
        let is_missing = |battle: &u64| saved.rows.binary_search_by_key(battle, |row| row.battle).is_err();
        let may_be_it = |battle: &u64| {
            let lead = results::lead(&self.grid.labels(battle / self.seeds), self.first_seed + battle % self.seeds);
            lead.starts_with(tail) || tail.starts_with(&lead)
        };
        let Some(battle) = saved.shard.battles(self.heading.battles).filter(is_missing).find(may_be_it) else {
            return Ok(None);
        };
        let row = self.fight(&[&[battle]], |_| Ok(()))?.pop();
        Ok(row.filter(|row| self.heading.line(row, saved.shard).starts_with(tail)))
    }

    /// Fights the battles that are listed for each of some points.
    fn fight(&self, points: &[&[u64]], done: impl Fn(&Row) -> Result<(), Error> + Sync) -> Result<Vec<Row>, Error> {
        let point = |index: usize| points[index][0] / self.seeds;
        let fresh = batch::each(0..points.len() as u64, |index| {
            let point = point(index as usize);
            (!self.survey.loaded.contains_key(&point)).then(|| self.grid.load(point)).transpose()
        })?;
        let contest = |index: usize| fresh[index].as_ref().unwrap_or_else(|| &self.survey.loaded[&point(index)]);
        let jobs: Vec<_> =
            (0..points.len()).flat_map(|index| points[index].iter().map(move |&it| (index, it))).collect();
        batch::each(0..jobs.len() as u64, |job| {
            let (index, battle) = jobs[job as usize];
            let row = self.row(contest(index), battle);
            done(&row).map(|()| row)
        })
    }

    fn row(&self, contest: &Contest, battle: u64) -> Row {
        let report = contest.fight(self.first_seed + battle % self.seeds);
        let left = |team: &String| report.teams.iter().find(|it| it.name == *team).map_or(0, |it| it.survivors as u64);
        Row {
            battle,
            values: self.grid.labels(battle / self.seeds),
            won: self.survey.teams.iter().map(|team| contest.has_won(team, &report)).collect(),
            left: self.survey.teams.iter().map(left).collect(),
            seed: report.seed,
            time: report.time,
            ticks: report.ticks,
            hash: report.hash,
            winner: report.winner.as_deref().map(printable),
            not_simulated: if self.heading.has_marks { report.not_simulated } else { NotSimulated::default() },
        }
    }
}
