//! The bounds on a recording. One that is past them is refused, and none is written.

/// Bytes in a recording, unpacked.
pub const RECORDING_SIZE: u64 = 4 << 30;
/// Bytes in one block of a recording, unpacked: its content, or a stretch of its battle.
pub const BLOCK_SIZE: u64 = 512 << 20;
/// Bytes in the description of one thing.
pub(super) const RECORD_SIZE: usize = 32 << 20;
/// Bytes of memory that any one list of a sample may take.
pub(super) const MEMORY: usize = 256 << 20;
