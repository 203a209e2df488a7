//! The file that a sweep saves its rows to as they finish, and resumes from.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Results, Row, reading};
use crate::Error;
use crate::output_file::vacancy;

/// A results file that one sweep holds. It only ever gains whole rows, or is replaced whole.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// Where its last whole row ends.
    length: u64,
}

impl Journal {
    /// Opens or starts the file, changing nothing in it, and puts the rows that it has into `results`.
    ///
    /// `mend` gives the missing row that a last line with no end is the start of, if there is one.
    pub fn open(
        path: &Path,
        inputs: &[PathBuf],
        results: &mut Results,
        mend: impl FnOnce(&[u8], &Results) -> Result<Option<Row>, Error>,
    ) -> Result<Self, Error> {
        vacancy(path, inputs).map_err(Error::writing(path))?;
        let journal = Self::hold(path)?;
        if journal.length > 0 {
            let cure = "It is left as it was: name another file, or delete it to start again";
            let refused = |cause| Error::refused(format!("{} {cause}. {cure}", path.display()));
            let stored = reading::read_from(&journal.file).map_err(refused)?;
            stored.is_only_of(&results.heading).map_err(refused)?;
            if let Some((shard, _)) = stored.rows.iter().find(|(shard, _)| *shard != results.shard) {
                return Err(refused(format!("holds shard {shard} of this sweep, and not {}", results.shard)));
            }
            results.rows = stored.rows.into_iter().map(|(_, row)| row).collect();
            results.rows.sort_by_key(|row| row.battle);
            results.rows.dedup_by_key(|row| row.battle);
            if !stored.tail.is_empty() {
                let torn = mend(&stored.tail, results)?.ok_or_else(|| refused(reading::WOULD_LOSE.to_owned()))?;
                results.rows.insert(results.rows.partition_point(|row| row.battle < torn.battle), torn);
            }
        }
        Ok(journal)
    }

    fn hold(path: &Path) -> Result<Self, Error> {
        let busy = || format!("another sweep is writing {}, or some other program holds it", path.display());
        let file = open_alone(path).map_err(Error::writing(path))?.ok_or_else(|| Error::refused(busy()))?;
        Ok(Self { path: path.to_owned(), length: file.metadata().map_err(Error::writing(path))?.len(), file })
    }

    /// Leaves the file with just these results, ready for more.
    pub fn start(mut self, results: &Results) -> Result<Self, Error> {
        let mut held = Vec::new();
        self.file.rewind().and_then(|()| self.file.read_to_end(&mut held)).map_err(Error::writing(&self.path))?;
        if let Some(rest) = results.to_bytes().strip_prefix(&held[..]) {
            return self.append(rest).map(|()| self);
        }
        let path = self.path.clone();
        self.finish(results).and_then(|()| Self::hold(&path))
    }

    /// Lets go of the file, and leaves it with just these results.
    pub fn finish(self, results: &Results) -> Result<(), Error> {
        self.file.sync_all().map_err(Error::writing(&self.path))?;
        // Windows cannot replace a file that is held.
        drop(self.file);
        let is_in_order = std::fs::read(&self.path).is_ok_and(|held| held == results.to_bytes());
        if is_in_order { Ok(()) } else { results.save(&self.path) }
    }

    pub fn append(&mut self, line: &[u8]) -> Result<(), Error> {
        let mut file = &self.file;
        let written = file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(line));
        written.inspect_err(|_| drop(file.set_len(self.length))).map_err(Error::writing(&self.path))?;
        self.length += line.len() as u64;
        Ok(())
    }
}

fn options() -> std::fs::OpenOptions {
    // On Windows a file that is opened to append cannot be cut back.
    File::options().read(true).write(true).create(true).truncate(false).clone()
}

/// Opens a file for its only writer, unless it has one. Others may still read it.
#[cfg(not(windows))]
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let file = options().open(path)?;
    // A file system that has no locks is no reason to stop.
    Ok((!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
}

/// A lock on Windows would shut out readers too.
#[cfg(windows)]
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options().share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
