//! The files that options name.

use std::io;
use std::path::{Path, PathBuf};

use enfilade_lab::{FileKind, OutputFile};

use crate::failure::Failure;

/// A file that an option may have asked for. It is opened before the work, so that a wrong path costs no battles.
pub struct Output<'a>(Option<(&'a Path, OutputFile)>);

impl<'a> Output<'a> {
    /// `inputs` are the files that the command reads.
    pub fn create(kind: FileKind, path: Option<&'a Path>, inputs: &[PathBuf]) -> Result<Self, Failure> {
        let open = |path| OutputFile::of_kind(kind, path, inputs).map_err(Failure::writing(path));
        Ok(Self(path.zip(path.map(open).transpose()?)))
    }

    pub fn write(&mut self, write: impl FnOnce(&mut OutputFile) -> io::Result<()>) -> Result<(), Failure> {
        self.0.as_mut().map_or(Ok(()), |(path, file)| write(file).map_err(Failure::writing(path)))
    }

    /// Whether it is standard output, and its reader has left.
    pub fn is_unread(&self) -> bool {
        self.0.as_ref().is_some_and(|(path, file)| file.is_unread() && OutputFile::is_standard_output(path))
    }

    /// `rest` gives the last of its text, if it was asked for.
    pub fn finish(self, rest: impl FnOnce() -> String) -> Result<(), Failure> {
        self.0.map_or(Ok(()), |(path, file)| file.finish_with(rest().as_bytes()).map_err(Failure::writing(path)))
    }
}

/// Refuses options that name one file.
pub fn require_distinct<'a>(paths: impl IntoIterator<Item = Option<&'a Path>>) -> Result<(), Failure> {
    let twice = OutputFile::named_twice(paths.into_iter().flatten());
    twice.map_or(Ok(()), |path| Err(Failure::Other(format!("two options would both write {}", path.display()))))
}

/// Whether a file takes the place of the command's result, on standard output.
pub fn is_printed(path: Option<&Path>) -> bool {
    path.is_some_and(OutputFile::is_standard_output)
}
