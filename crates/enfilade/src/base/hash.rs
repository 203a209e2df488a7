//! Hashes of plain data.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// A hash that is the same on every processor.
pub(crate) fn hash_of(value: &impl Serialize) -> u64 {
    let mut digest = Digest::new();
    digest.add(value);
    digest.finish()
}

/// The same, of one value after another. It allocates nothing.
pub(crate) struct Digest {
    hasher: Xxh3,
    /// Most values are a few bytes, which the hasher is slow to take one by one.
    pending: [u8; 1024],
    len: usize,
}

impl Digest {
    pub fn new() -> Self {
        Self { hasher: Xxh3::new(), pending: [0; _], len: 0 }
    }

    #[inline]
    pub fn add(&mut self, value: &impl Serialize) {
        postcard::serialize_with_flavor(value, self).expect("the state holds only plain, sized data");
    }

    pub fn finish(mut self) -> u64 {
        self.hasher.update(&self.pending[..self.len]);
        self.hasher.digest()
    }
}

impl Flavor for &mut Digest {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if let Some(room) = self.pending.get_mut(self.len..self.len + bytes.len()) {
            room.copy_from_slice(bytes);
            self.len += bytes.len();
        } else {
            self.hasher.update(&self.pending[..std::mem::take(&mut self.len)]);
            self.hasher.update(bytes);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
