//! Why a measurement stopped.

use std::io;
use std::path::Path;

use enfilade_content::Problems;

/// Why a measurement stopped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A pack or a scenario is wrong.
    #[error(transparent)]
    Content(#[from] Problems),
    /// What was asked for cannot be done, for these reasons.
    #[error("{}", .0.join("\n"))]
    Refused(Vec<String>),
    /// A file, named here, could not be written.
    #[error("cannot write {0}: {1}")]
    Writing(String, io::Error),
}

impl Error {
    pub(crate) fn refused(cause: impl Into<String>) -> Self {
        Self::Refused(vec![cause.into()])
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |error| Self::Writing(path.display().to_string(), error)
    }
}

impl From<enfilade::Error> for Error {
    fn from(error: enfilade::Error) -> Self {
        Self::refused(error.to_string())
    }
}
