//! Where a load finds its files. Every file that a pack or a scenario names is read through here, so that a
//! [`Bundle`] can carry them all, and so that a bundle from a stranger can name nothing outside itself.

mod bundle;
mod listing;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use bundle::Bundle;
pub(crate) use bundle::without_comments;
pub use listing::Listing;

use crate::document::{Place, Source, read_bytes};
use crate::stock;

#[derive(Clone, Debug, Default)]
pub(crate) enum Disk {
    #[default]
    Plain,
    /// The real one, with a note of what is asked of it.
    Noting(Arc<Mutex<Notes>>),
    Bundled(Arc<Bundle>),
}

#[derive(Debug, Default)]
pub(crate) struct Notes {
    /// Each path that was written, with the folder that it is relative to.
    named: Vec<(PathBuf, String)>,
    /// Each file that was read, if they are wanted.
    kept: Option<Vec<(PathBuf, Vec<u8>)>>,
    /// Files that may be anything, which a bundle must not carry.
    doubts: Vec<String>,
}

fn lock(notes: &Mutex<Notes>) -> MutexGuard<'_, Notes> {
    notes.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Disk {
    /// The same files, for after the load.
    pub fn unnoted(&self) -> Self {
        if let Self::Bundled(_) = self { self.clone() } else { Self::Plain }
    }

    pub fn stock_packs(&self) -> Vec<Arc<Source>> {
        match self {
            Self::Bundled(bundle) => bundle.stock_packs(),
            _ => stock::packs().collect(),
        }
    }

    /// What a path that is written in a folder's file leads to, whether or not anything is there.
    pub fn locate(&self, folder: &Path, written: &str) -> PathBuf {
        let written = written.replace('\\', "/");
        match self {
            Self::Plain => {}
            Self::Noting(notes) => lock(notes).named.push((folder.to_owned(), written.clone())),
            Self::Bundled(bundle) => return bundle.locate(folder, &written),
        }
        folder.join(written)
    }

    /// The file that a path written at a place names.
    pub fn find(&self, place: &Place, written: &str) -> Result<PathBuf, String> {
        let path = self.locate(&place.source.folder, written);
        match self.is_file(&path) {
            Ok(true) => Ok(path),
            Ok(false) => Err(format!("names {}, which is not a file", path.display())),
            Err(error) => Err(format!("names {}, which cannot be read: {error}", path.display())),
        }
    }

    /// A pipe or a device could block for ever, so only a plain file will do.
    pub fn is_file(&self, path: &Path) -> io::Result<bool> {
        match self {
            Self::Bundled(bundle) => bundle.bytes(path).map(|_| true),
            _ => path.metadata().map(|found| found.is_file()),
        }
    }

    /// The one name of a file that may have several.
    pub fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        if let Self::Bundled(_) = self { Ok(path.to_owned()) } else { path.canonicalize() }
    }

    /// A path that holds wherever the program goes next.
    pub fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        if let Self::Bundled(_) = self { Ok(path.to_owned()) } else { std::path::absolute(path) }
    }

    /// Reads a file, unless it holds more than `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.read_keeping(path, limit, <[u8]>::to_vec)
    }

    /// As [`read`](Self::read). `content` gives what a bundle is to keep of it.
    pub fn read_keeping(&self, path: &Path, limit: u64, content: fn(&[u8]) -> Vec<u8>) -> io::Result<Vec<u8>> {
        let bytes = match self {
            Self::Bundled(bundle) => bundle.read(path, limit)?,
            _ => read_bytes(path, limit)?,
        };
        if let Self::Noting(notes) = self {
            lock(notes).kept.iter_mut().for_each(|kept| kept.push((path.to_owned(), content(&bytes))));
        }
        Ok(bytes)
    }

    /// For a file whose bytes do not show that it is content: a bundle takes it only if, links followed, it lies
    /// within the folder of the file that names it and has one of these extensions.
    pub fn require_companion(&self, folder: &Path, path: &Path, extensions: &[&str]) {
        let Self::Noting(_) = self else { return };
        let is_companion = path.canonicalize().is_ok_and(|path| {
            let extension = path.extension().unwrap_or_default();
            extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
                && folder.join(".").canonicalize().is_ok_and(|folder| path.starts_with(folder))
        });
        if !is_companion {
            self.doubt(
                path,
                &format!("it is not a .{} file within the folder of the file that names it", extensions[0]),
            );
        }
    }

    /// Keeps a file out of any bundle, for this reason.
    pub fn doubt(&self, path: &Path, why: &str) {
        if let Self::Noting(notes) = self {
            lock(notes).doubts.push(format!("{} cannot go into a recording, since {why}", path.display()));
        }
    }
}
