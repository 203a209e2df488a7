//! Reads a recording's samples in order.

use super::blocks::kind;
use super::codec::Decoder;
use super::column::{Malformed, take_record};
use super::{Recording, RecordingError, Sample};

/// A place in a recording, from which [`Sample`]s are read one after another.
pub struct Samples {
    recording: Recording,
    decoder: Decoder,
    next_block: usize,
    /// The block under way, and how much of it is left.
    bytes: Vec<u8>,
    left: usize,
    last_tick: Option<u64>,
}

impl Samples {
    /// From the last sample, no later than a tick, that needs nothing before it.
    pub(super) fn from_tick(recording: &Recording, tick: u64) -> Self {
        let blocks = &recording.0.blocks;
        let begun = &blocks[..blocks.partition_point(|block| block.label.ticks[0] <= tick)];
        Self {
            recording: recording.clone(),
            decoder: Decoder::default(),
            next_block: begun.iter().rposition(|block| block.label.kind == kind::FRESH).unwrap_or(0),
            bytes: Vec::new(),
            left: 0,
            last_tick: None,
        }
    }

    /// Reads the next one, reusing a sample's memory, and says whether there was one. There are none after a failure.
    pub fn read(&mut self, sample: &mut Sample) -> Result<bool, RecordingError> {
        let read = self.read_next(sample);
        if read.is_err() {
            (*sample, self.next_block, self.left) = (Sample::default(), usize::MAX, 0);
        }
        Ok(read?)
    }

    fn read_next(&mut self, sample: &mut Sample) -> Result<bool, Malformed> {
        let recording = &*self.recording.0;
        if self.left == 0 {
            let Some(block) = recording.blocks.get(self.next_block) else { return Ok(false) };
            if block.label.kind == kind::FRESH {
                self.decoder = Decoder::default();
            }
            self.bytes = block.unpack(&recording.file)?;
            let mut input = &self.bytes[..];
            take_record(&mut input)?;
            (self.left, self.next_block) = (input.len(), self.next_block + 1);
        }
        let mut input = &self.bytes[self.bytes.len() - self.left..];
        self.decoder.read(&mut input, &recording.scenario, recording.tick_rate, sample)?;
        self.left = input.len();
        let [first, last] = recording.blocks[self.next_block - 1].label.ticks;
        let is_in_order = self.last_tick.replace(sample.tick) < Some(sample.tick);
        if is_in_order && (first..=last).contains(&sample.tick) { Ok(true) } else { Err(Malformed) }
    }
}
