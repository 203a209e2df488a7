//! Where an output's path leads.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, absolute, is_separator};

pub(super) fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == *name)
}

pub(super) fn is_stream(path: &Path) -> bool {
    // These may lead to a plain file, but one that the shell holds open, so it cannot be replaced.
    let is_descriptor = |folder: &Path| folder == "/dev/fd" || folder == "/proc/self/fd";
    is_standard_output(path) || path == "/dev/stderr" || path.parent().is_some_and(is_descriptor) || is_device(path)
}

/// A disk is not one.
#[cfg(unix)]
fn is_device(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    path.metadata().is_ok_and(|found| found.file_type().is_fifo() || found.file_type().is_char_device())
}

/// Windows makes `NUL`, `CON` and their like into `\\.\NUL`, which is also how its pipes are named.
#[cfg(not(unix))]
fn is_device(path: &Path) -> bool {
    use std::path::{Component, Prefix};
    let is_prefix = |prefix: Prefix| matches!(prefix, Prefix::DeviceNS(name) if !name.to_string_lossy().ends_with(':'));
    absolute(path)
        .is_ok_and(|path| matches!(path.components().next(), Some(Component::Prefix(it)) if is_prefix(it.kind())))
}

/// The one name of a file that may not be there yet, through any links.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    if path.to_string_lossy().ends_with(is_separator) {
        return Err(io::Error::other("it is a folder"));
    }
    // Windows would take what follows a colon for a hidden stream of another file.
    let is_barred = |letter: char| "<>:\"|?*".contains(letter);
    if cfg!(windows) && path.file_name().is_some_and(|name| name.to_string_lossy().contains(is_barred)) {
        return Err(io::Error::other("on Windows a file's name cannot have any of < > : \" | ? *"));
    }
    let path = absolute(path)?;
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(error), Some((folder, name))) if error.kind() == ErrorKind::NotFound => match path.read_link() {
            Ok(target) => resolved(&folder.join(target)),
            Err(_) => Ok(folder.canonicalize()?.join(name)),
        },
        (found, _) => found,
    }
}

/// What two outputs must not share. A device such as `/dev/null` may take any number.
pub(super) fn identity(path: &Path) -> Option<String> {
    if is_standard_output(path) {
        return Some("-".to_owned());
    }
    let name = resolved(path).ok().filter(|_| !is_stream(path))?.to_string_lossy().into_owned();
    Some(if cfg!(any(windows, target_os = "macos")) { name.to_lowercase() } else { name })
}

/// The file that a path leads to, unless no content could make it fit to be written.
pub(crate) fn vacancy(path: &Path, inputs: &[PathBuf]) -> io::Result<PathBuf> {
    let place = resolved(path)?;
    if inputs.iter().any(|input| resolved(input).is_ok_and(|input| input == place)) {
        return Err(io::Error::other("it is one of the files being read, and is left as it was"));
    }
    is_taken(&place).map(|_| place)
}

/// Whether a plain file with something in it is there. It fails on what must not be replaced at all.
pub(super) fn is_taken(place: &Path) -> io::Result<bool> {
    match place.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
        Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(found) => Ok(found.len() > 0),
    }
}
