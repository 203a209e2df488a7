//! Writing files.

use std::path::Path;

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn write_whole(file: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = file.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = folder.and_then(|()| enfilade_lab::write_whole(file, bytes));
    written.map_err(|error| format!("cannot write {}: {error}", file.display()))
}
