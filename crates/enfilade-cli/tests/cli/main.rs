//! The command, run as a user runs it.

mod bad_input;
mod files;
mod measures;
mod merge;
mod output;
mod replacing;
mod replay;
mod results;
mod sharing;
#[cfg(unix)]
mod slurm;
mod spreadsheets;
mod sweep;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

const RANGE: &str = include_str!("range.toml");

/// A folder that holds a scenario, `range.toml`.
struct Folder(tempfile::TempDir);

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn with(scenario: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::write(folder.path("range.toml"), scenario).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_enfilade"));
        command.current_dir(&self.0).env("NO_COLOR", "1").args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Standard output, from a run that succeeds and has nothing else to say.
    #[track_caller]
    fn print(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
        ran.out
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        self.print(&format!("run --json {arguments}")).parse().unwrap()
    }
}

#[track_caller]
fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
