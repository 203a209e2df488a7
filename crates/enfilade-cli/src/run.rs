//! `enfilade run`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use enfilade_content::{Options, Scenario, Setting};
use enfilade_lab::{Fight, Report, write_events};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::{self, Failure};
use crate::output_file::OutputFile;
use crate::summary;

#[derive(clap::Args, Default)]
#[command(allow_negative_numbers = true)]
pub struct Run {
    /// A scenario file, or the name of a stock scenario (see `enfilade list`)
    scenario: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every shot, hit and kill to a file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use this many threads; the result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Ticks a second, from 20 to 240
    #[arg(long, value_name = "HZ")]
    tick_rate: Option<u32>,
    /// Stop after this many seconds of battle
    #[arg(long, value_name = "S")]
    duration: Option<f64>,
    /// Use the `original` rules in place of the `standard` ones
    #[arg(long)]
    original: bool,
    /// Change a key, such as weapons.laser_cannon.damage=12 or spawn.shooter.ship=dart; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<Setting>,
}

impl Run {
    pub fn of(scenario: &str) -> Self {
        Self { scenario: scenario.into(), ..Self::default() }
    }

    pub fn execute(self) -> Result<(), Failure> {
        let Self { original, seed, tick_rate, duration, sets, .. } = self;
        let scenario = Scenario::load(&self.scenario, &Options { original, seed, tick_rate, duration, sets })?;
        failure::show_all(&scenario.content.warnings);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;
        let report = pool.install(|| match &self.events {
            Some(path) => fight_with_log(&scenario, path),
            None => fight(&scenario, |_| Ok(())),
        })?;
        failure::print(|out| {
            if self.json {
                serde_json::to_writer(&mut *out, &report)?;
                writeln!(out)
            } else {
                summary::write(out, &scenario, &report)
            }
        })
    }
}

fn fight_with_log(scenario: &Scenario, path: &Path) -> Result<Report, Failure> {
    let failed = |error| Failure::writing(path.display(), error);
    let is_same =
        |input: &PathBuf| input.canonicalize().is_ok_and(|input| path.canonicalize().is_ok_and(|path| path == input));
    if scenario.content.files.iter().any(is_same) {
        return Err(Failure::Other(format!("--events would overwrite {}, which the scenario reads", path.display())));
    }
    let mut log = OutputFile::create(path).map_err(failed)?;
    let report = fight(scenario, |fight| write_events(fight.battle(), &mut log.writer).map_err(failed))?;
    log.finish().map_err(failed)?;
    Ok(report)
}

fn fight(scenario: &Scenario, mut after_tick: impl FnMut(&Fight) -> Result<(), Failure>) -> Result<Report, Failure> {
    /// A short battle ends before its bar would first be drawn.
    const REDRAW: Duration = Duration::from_millis(250);
    let mut fight = Fight::new(scenario);
    let style = ProgressStyle::with_template("{bar:30} {msg}").expect("the template is fixed");
    let bar = ProgressBar::new(fight.battle().last_tick()).with_style(style).with_finish(ProgressFinish::AndClear);
    let (is_shown, mut drawn) = (!bar.is_hidden(), Instant::now());
    while fight.tick().is_some() {
        after_tick(&fight)?;
        if is_shown && drawn.elapsed() > REDRAW {
            let world = &fight.battle().world;
            let (time, ships, shots) = (world.time(), fight.survivors(), world.shot_count());
            bar.set_position(world.ticks());
            bar.set_message(format!("{time:.0} of {} s, {ships} ships, {shots} shots in flight", scenario.duration));
            drawn = Instant::now();
        }
    }
    Ok(fight.finish())
}
