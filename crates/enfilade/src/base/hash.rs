//! Hashes of plain data.

use serde::Serialize;

/// A hash that is the same on every processor.
pub(crate) fn hash_of(value: &impl Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&postcard::to_stdvec(value).expect("the state holds only plain, sized data"))
}
