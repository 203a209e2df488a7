//! Prints every tick's hash, or rewrites the files that the tests compare with.

use std::path::Path;
use std::process::ExitCode;

use enfilade_checks::{MILESTONES, hashes, saved_moment};

const USAGE: &str = "usage: hashes [write-golden | write-save]";

fn main() -> std::io::Result<ExitCode> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    match std::env::args().nth(1).as_deref() {
        None => print!("{}", hashes(u64::MAX, true)),
        Some("write-golden") => std::fs::write(folder.join("golden.txt"), hashes(MILESTONES, false))?,
        Some("write-save") => {
            std::fs::write(folder.join(concat!("saves/", env!("CARGO_PKG_VERSION"), ".save")), saved_moment().save())?
        }
        Some(_) => {
            eprintln!("{USAGE}");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}
