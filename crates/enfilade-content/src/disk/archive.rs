//! Files in memory, which stand in for the disk when a recording is opened.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_bytes::ByteBuf;

use crate::bytes::too_large;
use crate::source::{Origin, Source};

#[derive(Debug)]
pub(crate) struct Archive {
    /// The name and text of each pack that stands for the stock.
    pub stock: Vec<(String, String)>,
    /// Each path is its folder's number and its own name, such as `0/duel.toml`.
    pub files: Vec<(String, ByteBuf)>,
    /// From a folder's number and a path as it is written there, to an index into `files`.
    pub links: BTreeMap<String, usize>,
}

impl Archive {
    pub(super) fn stock_packs(&self) -> Vec<Arc<Source>> {
        self.stock.iter().map(|(name, text)| Source::new(name, text, Path::new(""), Origin::Stock)).collect()
    }

    pub(super) fn locate(&self, folder: &Path, written: &str) -> PathBuf {
        let link = format!("{}/{written}", folder.display());
        self.links.get(&link).and_then(|&index| self.files.get(index)).map_or(&link, |(path, _)| path).into()
    }

    pub(super) fn bytes(&self, path: &Path) -> io::Result<&[u8]> {
        let found = self.files.iter().find(|(own, _)| path == Path::new(own));
        found.map(|(_, bytes)| &bytes[..]).ok_or_else(|| io::Error::other("the recording does not hold it"))
    }

    pub(super) fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.bytes(path)?;
        if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes.to_vec()) }
    }
}
