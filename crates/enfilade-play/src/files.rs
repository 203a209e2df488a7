//! Writing files.

use std::io::{self, Write};
use std::path::Path;

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn write_whole(file: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || {
        let file = std::path::absolute(file)?;
        let folder = file.parent().ok_or(io::ErrorKind::IsADirectory)?;
        std::fs::create_dir_all(folder)?;
        // Made as any other file is, since a temporary file's usual permissions let nobody else read it.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.persist(&file)?;
        io::Result::Ok(())
    };
    write().map_err(|error| format!("cannot write {}: {error}", file.display()))
}
