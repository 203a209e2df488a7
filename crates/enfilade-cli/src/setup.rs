//! The options that several commands share.

use std::path::PathBuf;

use enfilade_content::{Options, Setting};
use enfilade_lab::Subject;

use crate::failure::{self, Failure};

/// A scenario, and changes to it.
#[derive(clap::Args, Default)]
pub struct Setup {
    /// A scenario file, or the name of a stock scenario (see `enfilade list`)
    pub scenario: PathBuf,
    /// Use this seed in place of the scenario's; several battles count up from it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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

impl Setup {
    pub fn of(scenario: &str) -> Self {
        Self { scenario: scenario.into(), ..Self::default() }
    }

    pub fn options(&self) -> Options {
        let Self { original, seed, tick_rate, duration, .. } = *self;
        Options { original, seed, tick_rate, duration, sets: self.sets.clone() }
    }
}

/// A file of ships and weapons to measure.
#[derive(clap::Args)]
pub struct Pack {
    /// A pack, a scenario or an importable file; or a stock scenario's name, or `stock` for the stock pack
    file: PathBuf,
    /// Use the `original` rules in place of the `standard` ones
    #[arg(long)]
    original: bool,
}

impl Pack {
    /// Opens it, shows its warnings, and narrows it to these keys if there are any.
    pub fn open(&self, keys: &[String]) -> Result<Subject, Failure> {
        let mut subject = Subject::open(&self.file, self.original)?;
        failure::show_all(&subject.warnings);
        subject.narrow(keys)?;
        Ok(subject)
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Threads {
    /// Use this many threads; the result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Does some work on a pool of that size.
    pub fn install<T: Send>(self, work: impl FnOnce() -> Result<T, Failure> + Send) -> Result<T, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        pool.map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?.install(work)
    }
}
