//! Recordings: battles that can be watched again under any rules, and fought again to check that nothing has changed.
//!
//! A recording holds what happened, as [`Sample`]s, and what was ordered: its content, options and commands, with a
//! fingerprint of each tick. A [`Recorder`] writes one, a [`Player`] shows it, and a [`Replay`] checks it.
//!
//! ```
//! use enfilade_content::{Bundle, Options};
//! use enfilade_lab::recording::{Player, Recorder, Recording, Replay};
//!
//! let (scenario, bundle) = Bundle::gather("skirmish", &Options { duration: Some(5.0), ..Options::default() })?;
//! let mut battle = scenario.start();
//! let mut recorder = Recorder::new(Vec::new(), bundle, &battle.world)?;
//! while !battle.is_over() {
//!     battle.world.tick();
//!     recorder.after_tick(&battle.world)?;
//! }
//! let recording = Recording::from_bytes(recorder.finish(&battle.world)?)?;
//!
//! let (mut player, mut frame) = (Player::new(&recording), enfilade::Frame::default());
//! player.seek(2.5);
//! player.write_frame(&mut frame);
//! assert_eq!(frame.ships.len(), scenario.ships().len());
//! assert_eq!(Replay::new(&recording).finish()?.difference, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blend;
mod blocks;
mod codec;
mod column;
mod figures;
#[cfg(test)]
mod forgeries;
pub mod limits;
mod newcomers;
mod player;
mod recorder;
mod replay;
mod sample;
mod samples;
#[cfg(test)]
mod secrets;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

pub(crate) use blend::touch;
pub use blocks::FORMAT;
use blocks::{Block, SIGNATURE, kind};
use column::{Malformed, decode, take_record};
use enfilade::{Command, ShipId, World};
use enfilade_content::{Bundle, Options, Problems, Scenario};
pub use player::Player;
pub use recorder::Recorder;
pub use replay::{Difference, Replay, Replayed};
pub(crate) use sample::Sampler;
pub use sample::{Held, Sample};
pub use samples::Samples;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A recording that has been opened. Clones are cheap.
#[derive(Clone)]
pub struct Recording(Arc<Opened>);

struct Opened {
    file: Vec<u8>,
    /// Those that hold samples, in order of time.
    blocks: Vec<Block>,
    completeness: Completeness,
    version: String,
    tick_rate: u32,
    options: Options,
    scenario: Scenario,
    end: Option<End>,
}

/// How much of a battle a recording holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completeness {
    /// All of it.
    Whole,
    /// What was written before a crash, or before the file was cut.
    Cut,
    /// What comes before the first bytes that have been changed.
    Damaged,
}

/// Why a recording cannot be used. It displays as a sentence about the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other file.
    #[error("it is not a recording; `enfilade run SCENARIO --record FILE` writes one")]
    NotARecording,
    /// A later version wrote it, in this format.
    #[error("it is in format {0}, and this version reads only format {FORMAT}")]
    Format(u32),
    /// It is past the [`limits`].
    #[error(
        "unpacked, it is past the limit of {} GiB, or of {} MiB for one block",
        limits::RECORDING_SIZE >> 30,
        limits::BLOCK_SIZE >> 20
    )]
    TooLarge,
    /// Nothing of the battle is left.
    #[error("it is cut short or damaged before its battle begins")]
    NoBattle,
    /// Its hashes are right, but what they cover makes no sense.
    #[error("it is damaged, or holds commands that only a later version knows")]
    Malformed,
    /// Its content is refused.
    #[error("its content does not load:\n{0}")]
    Content(#[from] Problems),
}

impl From<Malformed> for RecordingError {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

#[derive(Serialize, Deserialize)]
struct Heading {
    /// Of the engine that wrote it.
    version: String,
    tick_rate: u32,
    bundle: Bundle,
}

/// What was ordered in a block's ticks, and what came of each.
#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    orders: Vec<Ordered>,
    fingerprints: Vec<u32>,
}

/// A command that was given after `tick` ticks.
#[derive(Clone, Serialize, Deserialize)]
struct Ordered {
    tick: u64,
    ship: ShipId,
    command: Command,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct End {
    pub hash: u64,
    pub is_decided: bool,
    pub winner: Option<String>,
    /// Those given after the last tick, as a record of their own so that a later version's cannot hide the result.
    orders: Vec<u8>,
}

impl End {
    fn of(world: &World, orders: Vec<Ordered>) -> Self {
        let mut end = Self {
            hash: world.hash(),
            is_decided: world.outcome().is_some(),
            winner: crate::tally::winner(world),
            orders: Vec::new(),
        };
        column::put_record(&mut end.orders, &orders);
        end
    }
}

/// The record that a block starts with.
fn first_record<T: DeserializeOwned>(block: &Block, file: &[u8]) -> Result<T, Malformed> {
    decode(take_record(&mut &block.unpack(file)?[..])?)
}

impl Recording {
    /// Whether this is a plain file that starts as a recording does.
    pub fn is_at(path: impl AsRef<Path>) -> bool {
        let mut start = [0; SIGNATURE.len()];
        let is_read =
            path.as_ref().is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        is_read && start == *SIGNATURE
    }

    /// Reads a file. One that is cut short or damaged opens as far as it is sound.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(SIGNATURE.len() as u64).read_to_end(&mut bytes)?;
        if bytes == SIGNATURE {
            if file.metadata()?.len() > limits::RECORDING_SIZE {
                return Err(RecordingError::TooLarge);
            }
            bytes.try_reserve_exact(file.metadata()?.len() as usize).map_err(io::Error::from)?;
            file.take(limits::RECORDING_SIZE).read_to_end(&mut bytes)?;
        }
        Self::from_bytes(bytes)
    }

    /// As [`open`](Self::open), from a file's bytes.
    pub fn from_bytes(file: Vec<u8>) -> Result<Self, RecordingError> {
        let (mut blocks, completeness) = blocks::list(&file)?;
        let of_kind = |kind| blocks.iter().find(|block| block.label.kind == kind);
        let Heading { version, tick_rate, mut bundle } =
            first_record(of_kind(kind::HEADING).ok_or(RecordingError::NoBattle)?, &file)?;
        let end = of_kind(kind::END).map(|block| first_record(block, &file)).transpose()?;
        for block in blocks.iter().filter(|block| block.label.kind == kind::ADDENDUM) {
            bundle.add(first_record(block, &file)?);
        }
        blocks.retain(|block| matches!(block.label.kind, kind::FRESH | kind::ONWARD));
        let last = blocks.last().ok_or(RecordingError::NoBattle)?.label.ticks[1];
        let is_sound = enfilade::limits::TICK_RATES.contains(&tick_rate)
            && last as f64 <= enfilade::limits::DURATION * f64::from(tick_rate)
            && blocks.iter().flat_map(|block| block.label.ticks).is_sorted();
        if !is_sound {
            return Err(RecordingError::Malformed);
        }
        let (options, scenario) = (bundle.options().clone(), bundle.load()?);
        Ok(Self(Arc::new(Opened { file, blocks, completeness, version, tick_rate, options, scenario, end })))
    }

    /// The scenario that was fought, from the content that the recording holds.
    pub fn scenario(&self) -> &Scenario {
        &self.0.scenario
    }

    /// The options that it was loaded with. Its settings are part of the scenario.
    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// The version of Enfilade that wrote it.
    pub fn version(&self) -> &str {
        &self.0.version
    }

    /// How much of its battle it holds.
    pub fn completeness(&self) -> Completeness {
        self.0.completeness
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.0.tick_rate
    }

    /// The ticks that it holds.
    pub fn ticks(&self) -> u64 {
        self.0.blocks.last().map_or(0, |block| block.label.ticks[1])
    }

    /// The seconds that it holds.
    pub fn duration(&self) -> f64 {
        self.ticks() as f64 / f64::from(self.tick_rate())
    }

    /// The team that won, if it holds the battle's end and one did.
    pub fn winner(&self) -> Option<&str> {
        self.end()?.winner.as_deref()
    }

    /// Whether it ends with no enemies left.
    pub fn is_decided(&self) -> bool {
        self.end().is_some_and(|end| end.is_decided)
    }

    /// Its samples, from the start.
    pub fn samples(&self) -> Samples {
        Samples::from_tick(self, 0)
    }

    pub(crate) fn end(&self) -> Option<&End> {
        self.0.end.as_ref()
    }
}
