//! `enfilade run`.

use std::path::{Path, PathBuf};

use enfilade_content::{Bundle, Scenario};
use enfilade_lab::recording::Recorder;
use enfilade_lab::{Chronicle, Fight, OutputFile, write_events};

use crate::failure::{self, Failure};
use crate::output;
use crate::setup::Setup;
use crate::telling::{Bar, Telling};

#[derive(clap::Args, Default)]
#[command(allow_negative_numbers = true)]
pub struct Run {
    #[command(flatten)]
    setup: Setup,
    /// Write a recording, for `enfilade-play` to show and `enfilade replay` to check
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    telling: Telling,
}

impl Run {
    pub fn of(scenario: &str) -> Self {
        Self { setup: Setup::of(scenario), ..Self::default() }
    }

    pub fn execute(self) -> Result<(), Failure> {
        let (name, options) = (&self.setup.scenario, &self.setup.options());
        let (scenario, bundle) = match self.record {
            Some(_) => Bundle::gather(name, options).map(|(scenario, bundle)| (scenario, Some(bundle)))?,
            None => (Scenario::load(name, options)?, None),
        };
        failure::show_all(&scenario.content.warnings);
        let report = self.telling.threads.install(|| {
            let [mut log, page] = self.telling.create_files(&scenario.content.files, self.record.as_deref())?;
            let mut fight = Fight::new(&scenario);
            let mut chronicle = self.telling.report.as_ref().map(|_| Chronicle::new(&scenario, fight.battle()));
            let start = |(path, bundle)| Record::start(path, bundle, &scenario, &fight);
            let mut record = self.record.as_deref().zip(bundle).map(start).transpose()?;
            let mut bar = Bar::new(fight.battle().last_tick(), scenario.duration);
            while fight.tick().is_some() {
                log.write(|file| write_events(fight.battle(), file))?;
                if log.is_unread() && record.is_none() && chronicle.is_none() {
                    return Err(Failure::ClosedPipe);
                }
                record.iter_mut().try_for_each(|record| record.after_tick(&fight))?;
                chronicle.iter_mut().for_each(|chronicle| chronicle.after_tick(&fight.battle().world));
                bar.after_tick(&fight);
            }
            let (logged, recorded) = (log.finish(String::new), record.map_or(Ok(()), |record| record.finish(&fight)));
            chronicle.iter_mut().for_each(|chronicle| chronicle.end(&fight.battle().world));
            let report = fight.finish();
            let told = page.finish(|| chronicle.map(|chronicle| chronicle.page(&report)).unwrap_or_default());
            Failure::of_all([logged, recorded, told]).map(|()| report)
        })?;
        if [&self.record, &self.telling.report].into_iter().any(|path| output::is_printed(path.as_deref())) {
            return Ok(());
        }
        self.telling.print(&scenario, &report, &report)
    }
}

/// The file that `--record` names.
struct Record<'a> {
    path: &'a Path,
    recorder: Recorder<OutputFile>,
}

impl<'a> Record<'a> {
    fn start(path: &'a Path, bundle: Bundle, scenario: &Scenario, fight: &Fight) -> Result<Self, Failure> {
        let file = OutputFile::create_in_view(path, &scenario.content.files);
        let recorder = file.and_then(|file| Recorder::new(file, bundle, &fight.battle().world));
        Ok(Self { path, recorder: recorder.map_err(Failure::writing(path))? })
    }

    fn after_tick(&mut self, fight: &Fight) -> Result<(), Failure> {
        self.recorder.after_tick(&fight.battle().world).map_err(Failure::writing(self.path))
    }

    fn finish(self, fight: &Fight) -> Result<(), Failure> {
        let written = self.recorder.finish(&fight.battle().world).and_then(OutputFile::finish);
        written.map_err(Failure::writing(self.path))
    }
}
