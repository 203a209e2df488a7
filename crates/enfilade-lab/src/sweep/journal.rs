//! The file that a sweep saves its rows to as they finish, and resumes from.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Results, Row, reading};
use crate::{Error, OutputFile};

/// A results file that one sweep holds. It only ever gains whole rows, or is replaced whole.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// Where its last whole row ends.
    length: u64,
}

impl Journal {
    /// Opens or starts the file, changing nothing in it, and puts the rows that it has into `results`.
    pub fn open(path: &Path, results: &mut Results) -> Result<Self, Error> {
        let journal = Self::hold(path)?;
        if journal.length > 0 {
            let cure = "It is left as it was: name another file, or delete it to start again";
            results.rows = saved_rows(&journal.file, results)
                .map_err(|cause| Error::refused(format!("{} {cause}. {cure}", path.display())))?;
        }
        Ok(journal)
    }

    fn hold(path: &Path) -> Result<Self, Error> {
        let file = File::options().read(true).append(true).create(true).open(path).map_err(Error::writing(path))?;
        // A file system that has no locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::refused(format!("another sweep is writing {}", path.display())));
        }
        Ok(Self { path: path.to_owned(), length: file.metadata().map_err(Error::writing(path))?.len(), file })
    }

    /// Replaces the file with just these results.
    pub fn rewrite(&mut self, results: &Results) -> Result<(), Error> {
        let mut whole = OutputFile::create(&self.path, &[]).map_err(Error::writing(&self.path))?;
        results.write(&mut whole).and_then(|()| whole.finish()).map_err(Error::writing(&self.path))?;
        *self = Self::hold(&self.path)?;
        Ok(())
    }

    pub fn append(&mut self, line: &[u8]) -> Result<(), Error> {
        let take_back = |_: &io::Error| drop(self.file.set_len(self.length));
        (&self.file).write_all(line).inspect_err(take_back).map_err(Error::writing(&self.path))?;
        self.length += line.len() as u64;
        Ok(())
    }
}

fn saved_rows(file: &File, wanted: &Results) -> Result<Vec<Row>, String> {
    let stored = reading::read_open(file)?;
    if let Some(heading) = stored.heading.filter(|heading| *heading != wanted.heading) {
        return Err(format!("is from another sweep: {}", heading.difference(&wanted.heading)));
    }
    if stored.has_title || stored.columns.iter().filter(|name| !name.is_empty()).ne(&wanted.heading.columns()) {
        return Err("has lines or columns that this sweep does not write, which resuming would lose".to_owned());
    }
    if let Some((shard, _)) = stored.rows.iter().find(|(shard, _)| *shard != wanted.shard) {
        return Err(format!("holds shard {shard} of this sweep, and not {}", wanted.shard));
    }
    let mut rows: Vec<_> = stored.rows.into_iter().map(|(_, row)| row).collect();
    rows.sort_by_key(|row| row.battle);
    rows.dedup_by_key(|row| row.battle);
    Ok(rows)
}
