//! The bounds on what the bench takes on. Work past one is refused before it starts.

/// Battles in a sweep, over all its shards, or in a table of matchups.
pub const BATTLES: u64 = 10_000_000;
/// Values of one varied key.
pub const VALUES: usize = 10_000;
/// Keys that one sweep varies.
pub const KEYS: usize = 16;
/// Shards of one sweep.
pub const SHARDS: u64 = 100_000;
/// Bytes in a line of a sweep's results.
pub const LINE_SIZE: u64 = 1 << 20;
/// Seeds that tuning spends on one value.
pub const TUNING_SEEDS: u64 = 100_000;
/// Ships in a table of matchups.
pub const CONTENDERS: usize = 64;
