//! The file that `--report` names.

use std::io::Write;
use std::path::{Path, PathBuf};

use enfilade_lab::OutputFile;

use crate::failure::Failure;

/// A report that is yet to be written. It is opened before the work, so that a wrong path costs no battles.
pub struct PageFile(Option<(PathBuf, OutputFile)>);

impl PageFile {
    /// `others` are the files that the command reads or writes.
    pub fn create(path: Option<&Path>, others: &[PathBuf]) -> Result<Self, Failure> {
        let open = |path: &Path| match OutputFile::create(path, others) {
            Ok(file) => Ok((path.to_owned(), file)),
            Err(error) => Err(Failure::writing(path.display(), error)),
        };
        path.map(open).transpose().map(Self)
    }

    pub fn finish(self, page: impl FnOnce() -> String) -> Result<(), Failure> {
        let Some((path, mut file)) = self.0 else { return Ok(()) };
        let written = file.write_all(page().as_bytes()).and_then(|()| file.finish());
        written.map_err(|error| Failure::writing(path.display(), error))
    }
}
