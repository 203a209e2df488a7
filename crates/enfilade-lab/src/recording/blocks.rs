//! The file: a signature, a format version, and then blocks that are each compressed and checked by themselves.
//!
//! Blocks are only ever appended, so a file that is cut anywhere is sound up to its last whole block.

use std::io::{self, Write};
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64;

use super::column::Malformed;
use super::limits::{BLOCK_SIZE, RECORDING_SIZE};
use super::{Completeness, RecordingError};

/// The line ends in it show up a file that has been through a text conversion.
pub(super) const SIGNATURE: &[u8; 12] = b"\x89ENFILADE\r\n\x1a";
/// The version of the format that is written, and the latest that is read.
pub const FORMAT: u32 = 1;
/// LZ4 cannot pack more bytes than this into one.
const GREATEST_RATIO: u64 = 256;

/// What a block holds. A reader passes over any kind that it does not know.
pub(super) mod kind {
    /// The content and options, first.
    pub const HEADING: u64 = 1;
    /// A ledger, and samples that need nothing before them.
    pub const FRESH: u64 = 2;
    /// A ledger, and samples that follow on from the last block's.
    pub const ONWARD: u64 = 3;
    /// How the battle ended, last.
    pub const END: u64 = 4;
    /// Types that the host brought into the battle, before the first samples or commands that have them.
    pub const ADDENDUM: u64 = 5;
}

/// What stands before a block's bytes, in little-endian order, followed by its own hash.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Label {
    pub kind: u64,
    /// Those of its first and last samples.
    pub ticks: [u64; 2],
    packed: u64,
    unpacked: u64,
    hash: u64,
}

type Words = [u64; size_of::<Label>() / 8];
const LABEL_SIZE: usize = size_of::<Label>() + 8;

pub(super) struct BlockWriter<W> {
    pub out: W,
    unpacked: u64,
}

impl<W: Write> BlockWriter<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(SIGNATURE)?;
        out.write_all(&FORMAT.to_le_bytes())?;
        Ok(Self { out, unpacked: 0 })
    }

    /// Once it returns, the block outlives a crash of the program.
    pub fn write(&mut self, kind: u64, ticks: [u64; 2], bytes: &[u8]) -> io::Result<()> {
        let packed = lz4_flex::block::compress(bytes);
        let label =
            Label { kind, ticks, packed: packed.len() as u64, unpacked: bytes.len() as u64, hash: xxh3_64(&packed) };
        label.count_in(&mut self.unpacked).map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))?;
        let label = bytemuck::cast::<_, Words>(label).map(u64::to_le_bytes);
        self.out.write_all(label.as_flattened())?;
        self.out.write_all(&xxh3_64(label.as_flattened()).to_le_bytes())?;
        self.out.write_all(&packed)?;
        self.out.flush()
    }
}

impl Label {
    fn count_in(&self, total: &mut u64) -> Result<(), RecordingError> {
        *total = total.saturating_add(self.unpacked.max(self.packed)).saturating_add(2 * LABEL_SIZE as u64);
        if self.unpacked > BLOCK_SIZE || *total > RECORDING_SIZE { Err(RecordingError::TooLarge) } else { Ok(()) }
    }

    fn read(bytes: &[u8; LABEL_SIZE]) -> Option<Self> {
        let (hash, words) = bytes.as_chunks().0.split_last()?;
        let is_sound = xxh3_64(words.as_flattened()) == u64::from_le_bytes(*hash);
        is_sound.then(|| bytemuck::cast::<Words, _>(std::array::from_fn(|word| u64::from_le_bytes(words[word]))))
    }
}

/// A block whose hashes are right.
pub(super) struct Block {
    pub label: Label,
    place: Range<usize>,
}

impl Block {
    pub fn unpack(&self, file: &[u8]) -> Result<Vec<u8>, Malformed> {
        let mut bytes = vec![0; self.label.unpacked as usize];
        let length = lz4_flex::block::decompress_into(&file[self.place.clone()], &mut bytes);
        if length.is_ok_and(|length| length == bytes.len()) { Ok(bytes) } else { Err(Malformed) }
    }
}

/// The blocks up to the end, a cut or the first damage.
pub(super) fn list(file: &[u8]) -> Result<(Vec<Block>, Completeness), RecordingError> {
    let rest = file.strip_prefix(SIGNATURE).ok_or(RecordingError::NotARecording)?;
    let (format, mut rest) = rest.split_first_chunk().ok_or(RecordingError::NoBattle)?;
    if u32::from_le_bytes(*format) != FORMAT {
        return Err(RecordingError::Format(u32::from_le_bytes(*format)));
    }
    let (mut blocks, mut unpacked) = (Vec::new(), 0);
    while let Some((label, after)) = rest.split_first_chunk() {
        let Some(label) = Label::read(label) else { return Ok((blocks, Completeness::Damaged)) };
        label.count_in(&mut unpacked)?;
        let Some((packed, next)) = after.split_at_checked(label.packed as usize) else { break };
        if xxh3_64(packed) != label.hash || label.unpacked > label.packed * GREATEST_RATIO {
            return Ok((blocks, Completeness::Damaged));
        }
        blocks.push(Block { label, place: file.len() - after.len()..file.len() - next.len() });
        if label.kind == kind::END {
            return Ok((blocks, Completeness::Whole));
        }
        rest = next;
    }
    Ok((blocks, Completeness::Cut))
}
