//! `enfilade run`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use enfilade_content::Scenario;
use enfilade_lab::{Fight, OutputFile, Report, write_events};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::{self, Failure};
use crate::setup::{Setup, Threads};
use crate::summary;

#[derive(clap::Args, Default)]
#[command(allow_negative_numbers = true)]
pub struct Run {
    #[command(flatten)]
    setup: Setup,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every shot, hit and kill to a file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Run {
    pub fn of(scenario: &str) -> Self {
        Self { setup: Setup::of(scenario), ..Self::default() }
    }

    pub fn execute(self) -> Result<(), Failure> {
        let scenario = Scenario::load(&self.setup.scenario, &self.setup.options())?;
        failure::show_all(&scenario.content.warnings);
        let report = self.threads.install(|| match &self.events {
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
    let mut log = OutputFile::create(path, &scenario.content.files).map_err(failed)?;
    let report = fight(scenario, |fight| write_events(fight.battle(), &mut log).map_err(failed))?;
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
