//! Hashes of plain data.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// A hash that is the same on every processor.
pub(crate) fn hash_of(value: &impl Serialize) -> u64 {
    struct Hasher(Xxh3);
    impl postcard::ser_flavors::Flavor for Hasher {
        type Output = u64;

        fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
            self.try_extend(&[byte])
        }

        fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
            self.0.update(bytes);
            Ok(())
        }

        fn finalize(self) -> postcard::Result<u64> {
            Ok(self.0.digest())
        }
    }
    postcard::serialize_with_flavor(value, Hasher(Xxh3::new())).expect("the state holds only plain, sized data")
}
