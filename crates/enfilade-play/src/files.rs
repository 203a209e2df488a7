//! Writing files, and writing to the terminal.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bevy_enfilade::enfilade_content::printable;
use enfilade_lab::{FileKind, OutputFile};

/// Starts a file, and makes its folder if need be. `inputs` are the files that it must not replace.
pub fn create(kind: FileKind, file: &Path, inputs: &[PathBuf]) -> Result<OutputFile, String> {
    let folder = file.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| OutputFile::of_kind(kind, file, inputs)).map_err(|error| unwritten(file, &error))
}

/// The message for a file that could not be written.
pub fn unwritten(file: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", file.display())
}

/// Prints text with its control characters spelt out. A reader that has gone away is no reason to end the game.
pub fn print(mut out: impl Write, text: &str) {
    text.lines().try_for_each(|line| writeln!(out, "{}", printable(line))).ok();
}

/// Tells of a failure, on standard error.
pub fn complain(failure: &str) {
    print(io::stderr(), &format!("enfilade-play: {failure}"));
}
