//! Where a load finds its files. Every file that a pack or a scenario names is read through here, so that they can be
//! watched, and so that a recording from a stranger can name nothing outside itself.

mod archive;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use archive::Archive;

use crate::bytes::{read_bytes, unreadable};
use crate::foreign::{holds_rules, is_importable, may_hold_rules};
use crate::source::{Origin, Place, Source};
use crate::{Problem, decode_text, limits, stock};

#[derive(Clone, Debug, Default)]
pub(crate) enum Disk {
    #[default]
    Plain,
    /// The real one, with a note of what is asked of it.
    Noting(Arc<Mutex<Notes>>),
    Packed(Arc<Archive>),
}

#[derive(Debug, Default)]
pub(crate) struct Notes {
    /// Each path that was written, with the folder that it is relative to.
    named: Vec<(PathBuf, String)>,
    /// Files that may be anything, and why. A bundle must not carry them.
    doubts: BTreeMap<PathBuf, String>,
}

fn lock(notes: &Mutex<Notes>) -> MutexGuard<'_, Notes> {
    notes.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Disk {
    /// The same files, for after the load.
    pub fn unnoted(&self) -> Self {
        if let Self::Packed(_) = self { self.clone() } else { Self::Plain }
    }

    pub fn stock_packs(&self) -> Vec<Arc<Source>> {
        match self {
            Self::Packed(archive) => archive.stock_packs(),
            _ => stock::packs().collect(),
        }
    }

    /// What a path that is written in a folder's file leads to, whether or not anything is there.
    pub fn locate(&self, folder: &Path, written: &str) -> PathBuf {
        let written = written.replace('\\', "/");
        match self {
            Self::Plain => {}
            Self::Noting(notes) => lock(notes).named.push((folder.to_owned(), written.clone())),
            Self::Packed(archive) => return archive.locate(folder, &written),
        }
        folder.join(written)
    }

    /// The file that a path written at a place names.
    pub fn find(&self, place: &Place, written: &str) -> Result<PathBuf, String> {
        let path = self.locate(&place.source.folder, written);
        match self.is_file(&path) {
            // In double quotes, TOML reads `maps\new.png` as having a line break.
            Err(_) if written.contains(char::is_control) => Err(format!(
                "names {written}, in which a backslash was an escape; write the path with / or in single quotes"
            )),
            Ok(true) => Ok(path),
            Ok(false) => Err(format!("names {}, which is not a file", path.display())),
            Err(error) => Err(format!("names {}, which cannot be read: {error}", path.display())),
        }
    }

    /// A pipe or a device could block for ever, so only a plain file will do.
    pub fn is_file(&self, path: &Path) -> io::Result<bool> {
        match self {
            Self::Packed(archive) => archive.bytes(path).map(|_| true),
            _ => path.metadata().map(|found| found.is_file()),
        }
    }

    /// The one name of a file that may have several.
    pub fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        if let Self::Packed(_) = self { Ok(path.to_owned()) } else { path.canonicalize() }
    }

    /// A path that holds wherever the program goes next.
    pub fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        if let Self::Packed(_) = self { Ok(path.to_owned()) } else { std::path::absolute(path) }
    }

    /// Reads a file, unless it holds more than `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self {
            Self::Packed(archive) => archive.read(path, limit),
            _ => read_bytes(path, limit),
        }
    }

    /// The text of a pack or a scenario.
    pub fn source(&self, path: &Path) -> Result<Arc<Source>, Problem> {
        let foreign = || {
            let cure = format!("make a pack of it with `enfilade import {} -o PACK.toml`", path.display());
            unreadable(path, "it is another game's file").cured_by(cure)
        };
        if is_importable(path) {
            return Err(foreign());
        }
        let bytes = self.read(path, limits::FILE_SIZE).map_err(|error| unreadable(path, error))?;
        if may_hold_rules(path) && holds_rules(&bytes) {
            return Err(foreign());
        }
        let origin = if let Self::Packed(_) = self { Origin::Recording } else { Origin::File };
        Ok(Source::at(&decode_text(&bytes), path, origin))
    }

    /// Each path that a noted load has named.
    pub fn named(&self) -> Vec<PathBuf> {
        let Self::Noting(notes) = self else { return Vec::new() };
        lock(notes).named.iter().map(|(folder, written)| folder.join(written)).collect()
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
            lock(notes).doubts.insert(path.to_owned(), why.to_owned());
        }
    }

    /// Fails for a file that is kept out of bundles.
    pub fn vouch_for(&self, path: &Path) -> Result<(), String> {
        let Self::Noting(notes) = self else { return Ok(()) };
        lock(notes).doubts.get(path).map_or(Ok(()), |why| Err(format!("{} is in doubt, since {why}", path.display())))
    }
}
