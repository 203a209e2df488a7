//! A load, with the files that it depends on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk::Disk;
use crate::{Content, Options, Problems, Scenario};

/// A load, and the files to watch so as to know when to load again.
#[derive(Debug)]
pub struct Listing<T> {
    /// What it gave.
    pub loaded: Result<T, Problems>,
    /// Every file that it got as far as naming, whole, broken or missing, as an absolute path. Models' pictures count.
    pub files: Vec<PathBuf>,
}

impl<T> Listing<T> {
    fn of(path: &Path, load: impl FnOnce(Disk) -> Result<T, Problems>) -> Self {
        let disk = Disk::Noting(Arc::default());
        let loaded = load(disk.clone());
        let mut files: Vec<_> =
            disk.named().into_iter().chain([path.to_owned()]).flat_map(std::path::absolute).collect();
        files.sort();
        files.dedup();
        Self { loaded, files }
    }
}

impl Listing<Scenario> {
    /// Loads as [`Scenario::load`] does.
    pub fn scenario(name_or_path: impl AsRef<Path>, options: &Options) -> Self {
        let path = name_or_path.as_ref();
        Self::of(path, |disk| Scenario::from_disk(&Scenario::find(path, &disk)?, options, disk))
    }
}

impl Listing<Content> {
    /// Loads as [`Content::load`] does.
    pub fn pack(pack: impl AsRef<Path>) -> Self {
        Self::of(pack.as_ref(), |disk| Content::from_disk(&Disk::Plain.source(pack.as_ref())?, disk))
    }
}
