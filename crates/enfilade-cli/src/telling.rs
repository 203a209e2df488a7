//! How `run` and `replay` tell of one battle.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use enfilade_content::Scenario;
use enfilade_lab::{Fight, OutputFile, Report, write_events};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::failure::{self, Failure};
use crate::page_file::PageFile;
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
    /// `inputs` are the files that the command reads, and `other` is one more that it writes.
    pub fn create_files(&self, inputs: &[PathBuf], other: Option<&Path>) -> Result<(Log<'_>, PageFile), Failure> {
        let outputs = [self.events.as_deref(), self.report.as_deref(), other].into_iter().flatten();
        let outputs: Vec<_> = outputs.filter(|path| !OutputFile::is_stream(path)).map(resolved).collect();
        if let Some(twice) = outputs.iter().find(|&path| outputs.iter().filter(|&other| other == path).count() > 1) {
            return Err(Failure::Other(format!("two options would both write {}", twice.display())));
        }
        let open =
            |path: &Path| OutputFile::create(path, inputs).map_err(|error| Failure::writing(path.display(), error));
        let log = Log(self.events.as_deref().zip(self.events.as_deref().map(open).transpose()?));
        Ok((log, PageFile::create(self.report.as_deref(), inputs)?))
    }

    /// Prints the summary of a report, or else `whole` as JSON.
    pub fn print(&self, scenario: &Scenario, report: &Report, whole: &impl Serialize) -> Result<(), Failure> {
        failure::print_as(self.json, whole, |out, _| summary::write(out, scenario, report))
    }
}

/// The one name of a file that may not be there yet.
fn resolved(path: &Path) -> PathBuf {
    let beside = || Some(path.with_file_name(".").canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(beside).unwrap_or_else(|| path.to_owned())
}

/// The file that `--events` names.
pub struct Log<'a>(Option<(&'a Path, OutputFile)>);

impl Log<'_> {
    pub fn after_tick(&mut self, fight: &Fight) -> Result<(), Failure> {
        let Some((path, file)) = &mut self.0 else { return Ok(()) };
        write_events(fight.battle(), file).map_err(|error| Failure::writing(path.display(), error))
    }

    pub fn finish(self) -> Result<(), Failure> {
        let Some((path, file)) = self.0 else { return Ok(()) };
        file.finish().map_err(|error| Failure::writing(path.display(), error))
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
