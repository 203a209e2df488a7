//! Messages on standard error, and the exit code that goes with them.

use std::io::{self, Write};
use std::process::ExitCode;

use enfilade_content::{Problems, printable};
use miette::{Diagnostic, MietteDiagnostic, MietteHandlerOpts, ReportHandler};

/// Why a command stopped.
pub enum Failure {
    Input(Problems),
    /// Whoever was reading has read enough, as `head` does.
    ClosedPipe,
    Other(String),
    /// Each is a message of its own.
    Several(Vec<String>),
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl From<enfilade_lab::Error> for Failure {
    fn from(error: enfilade_lab::Error) -> Self {
        match error {
            enfilade_lab::Error::Content(problems) => Self::Input(problems),
            enfilade_lab::Error::Refused(causes) => Self::Several(causes),
            enfilade_lab::Error::Writing(target, error) => Self::writing(target, error),
        }
    }
}

impl Failure {
    pub fn writing(target: impl std::fmt::Display, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write {target}: {error}")),
        }
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Input(problems) => show_all(&problems),
            Self::Other(cause) => return Self::Several(vec![cause]).report(),
            Self::Several(causes) => causes.iter().for_each(|cause| show(&MietteDiagnostic::new(printable(cause)))),
        }
        ExitCode::FAILURE
    }
}

pub fn show_all(problems: &Problems) {
    problems.iter().for_each(|problem| show(problem));
}

fn show(diagnostic: &dyn Diagnostic) {
    // A wrapped line would cut a file's name in two, and an editor could not follow it.
    let handler = MietteHandlerOpts::new().wrap_lines(false).terminal_links(false).build();
    let message = std::fmt::from_fn(|f| handler.debug(diagnostic, f)).to_string();
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes a command's result to standard output.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|error| Failure::writing("to standard output", error))
}

/// Prints a result as one line of JSON, or else for a person to read.
pub fn print_as<T: serde::Serialize>(
    json: bool,
    result: &T,
    write: impl FnOnce(&mut dyn Write, &T) -> io::Result<()>,
) -> Result<(), Failure> {
    print(|out| if json { writeln!(out, "{}", serde_json::to_string(result)?) } else { write(out, result) })
}
