//! How `run` and `replay` tell of one battle.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use enfilade_content::Scenario;
use enfilade_lab::{Fight, FileKind, Report};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::failure::{self, Failure};
use crate::output::{self, Output};
use crate::setup::Threads;
use crate::summary;

#[derive(clap::Args, Default)]
pub struct Telling {
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Write every shot, hit and kill to a file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write a web page, with an animated map of the battle and its figures
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

impl Telling {
    /// `inputs` are the files that the command reads, and `other` is one more that it writes. It gives the events' file
    /// and the page's.
    pub fn create_files(&self, inputs: &[PathBuf], other: Option<&Path>) -> Result<[Output<'_>; 2], Failure> {
        let (events, report) = (self.events.as_deref(), self.report.as_deref());
        output::require_distinct([events, report, other])?;
        Ok([Output::create(FileKind::events(), events, inputs)?, Output::create(FileKind::page(), report, inputs)?])
    }

    /// Prints the summary of a report, or else `whole` as JSON.
    pub fn print(&self, scenario: &Scenario, report: &Report, whole: &impl Serialize) -> Result<(), Failure> {
        failure::print_as(self.json, whole, &report.not_simulated, |out, _| summary::write(out, scenario, report))
    }
}

/// A battle's progress, on a terminal.
pub struct Bar {
    bar: ProgressBar,
    duration: f64,
    /// When it was last drawn, unless it is hidden.
    drawn: Option<Instant>,
}

impl Bar {
    pub fn new(ticks: u64, duration: f64) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {msg}").expect("the template is fixed");
        let bar = ProgressBar::new(ticks).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { drawn: (!bar.is_hidden()).then(Instant::now), bar, duration }
    }

    pub fn after_tick(&mut self, fight: &Fight) {
        /// A short battle ends before its bar would first be drawn.
        const REDRAW: Duration = Duration::from_millis(250);
        if self.drawn.is_some_and(|drawn| drawn.elapsed() > REDRAW) {
            let world = &fight.battle().world;
            let (time, ships, shots) = (world.time(), fight.survivors(), world.shot_count());
            self.bar.set_position(world.ticks());
            self.bar
                .set_message(format!("{time:.0} of {:.0} s, {ships} ships, {shots} shots in flight", self.duration));
            self.drawn = Some(Instant::now());
        }
    }
}
