//! Messages on standard error, and the exit code that goes with them.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use enfilade_content::{Problems, printable};
use enfilade_lab::NotSimulated;
use miette::{Diagnostic, MietteDiagnostic, MietteHandlerOpts, ReportHandler};

/// Why a command stopped.
pub enum Failure {
    Input(Problems),
    /// Whoever was reading has read enough, as `head` does, and no file waits for the rest of the work.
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
            enfilade_lab::Error::Writing(..) => Self::Other(error.to_string()),
        }
    }
}

impl Failure {
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Other(format!("cannot write {}: {error}", path.display()))
    }

    /// The last failure of some steps that were all taken. Any before it are shown.
    pub fn of_all(steps: impl IntoIterator<Item = Result<(), Self>>) -> Result<(), Self> {
        let last = steps.into_iter().filter_map(Result::err).reduce(|earlier, later| {
            let _ = earlier.report();
            later
        });
        last.map_or(Ok(()), Err)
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

/// Writes a command's result to standard output. A reader who has left changes neither the work nor the exit code.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a result as one line of JSON, or else for a person to read, with what is not simulated in it last.
pub fn print_as<T: serde::Serialize>(
    json: bool,
    result: &T,
    not_simulated: &NotSimulated,
    write: impl FnOnce(&mut dyn Write, &T) -> io::Result<()>,
) -> Result<(), Failure> {
    print(|out| {
        if json {
            return enfilade_lab::write_json(out, result);
        }
        write(out, result)?;
        if !not_simulated.is_empty() {
            writeln!(out, "\nNot simulated, so these figures may differ from the game's:")?;
        }
        not_simulated.lines().try_for_each(|line| writeln!(out, "  {line}"))
    })
}
