//! The bounds on what files may hold, beside the engine's own [`enfilade::limits`]. Input past one is refused.

/// Bytes in a pack or a scenario.
pub const FILE_SIZE: u64 = 16 << 20;
/// Bytes in a glTF model, with its buffers.
pub const MODEL_SIZE: u64 = 256 << 20;
/// Values in a glTF model's JSON, counted by its punctuation.
pub const MODEL_VALUES: usize = 10_000_000;
/// Values read for a glTF model's vertices: one for each index, attribute, weighted morph target and joint set.
pub const MODEL_READS: usize = 100_000_000;
/// Bytes in a PNG height map.
pub const HEIGHT_MAP_SIZE: u64 = 160 << 20;
/// Triangles from glTF in one load. A model counts once for each size that it is used at.
pub const TRIANGLES: usize = 20_000_000;
/// Packs that one file loads, theirs included.
pub const PACKS: usize = 256;
/// Steps in a chain of `extends`, of mounted models or of mixed guns, and in a dotted key.
pub const DEPTH: usize = 32;
/// Commands in a script, counting one for each ship of a formation.
pub const COMMANDS: usize = 1_000_000;
/// Values in one file, counted by its punctuation.
pub const VALUES: usize = 4_000_000;
/// Values in a load's types, with each `extends` and mounted model counted as a copy.
pub const EXPANSION: usize = 20_000_000;
/// Parts and weapon mounts over all of a scenario's ships.
pub const FITTINGS: usize = 5_000_000;
/// Beams and instant hits a second, if all of a scenario's ships fired at once.
pub const RAYS: usize = 5_000_000;
/// Hits a second from blasts, if all of a scenario's ships fired at once and each blast were packed with ships.
pub const BLAST_HITS: usize = 100_000_000;
/// Bytes in the name of a spawn, a team, a spawned type or a played track.
pub const NAME: usize = 256;
/// Errors that one load reports, and likewise warnings.
pub const PROBLEMS: usize = 100;
/// Files in one import. Together they may hold [`FILE_SIZE`] bytes, as may the pack that is made.
pub const IMPORTED_FILES: usize = 32;
/// Objects, weapons, projectiles and warheads in one import.
pub const IMPORTED_TYPES: usize = 20_000;
