//! `enfilade replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use enfilade_content::printable;
use enfilade_lab::figures::count;
use enfilade_lab::recording::{self, Completeness, Difference, Recording, RecordingError};
use enfilade_lab::{Chronicle, write_events};

use crate::failure::{self, Failure};
use crate::output;
use crate::telling::{Bar, Telling};

#[derive(clap::Args)]
pub struct Replay {
    /// A recording, from `enfilade run --record` or the sandbox
    recording: PathBuf,
    #[command(flatten)]
    telling: Telling,
}

impl Replay {
    pub fn execute(self) -> Result<(), Failure> {
        let name = self.recording.display();
        let unusable = |error: RecordingError| Failure::Other(format!("cannot replay {name}: {error}"));
        let recording = Recording::open(&self.recording).map_err(unusable)?;
        let replayed = self.telling.threads.install(|| {
            let [mut log, page] = self.telling.create_files(std::slice::from_ref(&self.recording), None)?;
            let told = self.telling.report.as_ref().map(|_| Chronicle::page_of(&recording)).transpose();
            let told = told.map_err(unusable)?;
            page.finish(|| told.unwrap_or_default())?;
            let mut replay = recording::Replay::new(&recording);
            let mut bar = Bar::new(recording.ticks(), recording.duration());
            while replay.tick().map_err(unusable)? {
                log.write(|file| write_events(replay.fight().battle(), file))?;
                bar.after_tick(replay.fight());
            }
            log.finish(String::new)?;
            replay.finish().map_err(unusable)
        })?;
        let is_page = output::is_printed(self.telling.report.as_deref());
        if !is_page && (self.telling.json || replayed.difference.is_none()) {
            self.telling.print(recording.scenario(), &replayed.report, &replayed)?;
        }

        let (ticks, seconds) = (recording.ticks(), recording.duration());
        if let Some(Difference { tick, time, .. }) = replayed.difference {
            return Err(Failure::Other(format!(
                "{name} first differs at tick {tick} ({time:.3} s). Enfilade {} recorded it, and this is {}. \
                 It can still be watched, and --report shows it as it was",
                recording.version(),
                env!("CARGO_PKG_VERSION"),
            )));
        }
        let short = |how| format!("{name} is {how} after tick {ticks} ({seconds:.1} s), and the same up to there");
        match recording.completeness() {
            Completeness::Whole if self.telling.json || is_page => Ok(()),
            Completeness::Whole => {
                failure::print(|out| writeln!(out, "All {} ticks are the same as those recorded.", count(ticks)))
            }
            Completeness::Cut => {
                writeln!(io::stderr(), "{}", printable(&short("cut short"))).ok();
                Ok(())
            }
            Completeness::Damaged => Err(Failure::Other(short("damaged"))),
        }
    }
}
