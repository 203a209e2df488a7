//! Reads a whole file, within a limit.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Problem;

pub(crate) fn unreadable(path: &Path, cause: impl fmt::Display) -> Problem {
    Problem::new(format_args!("cannot read {}: {cause}", path.display()))
}

/// Reads a file, unless it holds more than `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Windows would say only that access is denied.
    if path.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a directory"));
    }
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    let found = file.metadata()?;
    // Some of the system's files pass for plain ones of no length, and never end.
    let most = if found.is_file() { found.len() } else { limit + 1 };
    if found.len() > limit || file.take(most).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

pub(crate) fn too_large(limit: u64) -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20))
}
