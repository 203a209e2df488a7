//! What is wrong with a file: where, why, and what would mend it.

use std::fmt::{self, Display};

use indexmap::IndexSet;
use miette::{LabeledSpan, Severity, SourceCode};

use crate::names::{difference, is_disguised};
use crate::source::Place;
use crate::{limits, printable};

/// One error or warning. As a [`miette::Diagnostic`] it shows the line that it is about.
#[derive(Clone, Debug)]
pub struct Problem {
    severity: Severity,
    place: Option<Place>,
    key: String,
    cause: String,
    cure: Option<String>,
}

impl Problem {
    pub(crate) fn new(cause: impl Display) -> Self {
        let cause = printable(&cause.to_string());
        Self { severity: Severity::Error, place: None, key: String::new(), cause, cure: None }
    }

    pub(crate) fn at(self, place: &Place) -> Self {
        Self { place: Some(place.clone()), ..self }
    }

    /// The dotted key that the cause is a sentence about.
    pub(crate) fn about(self, key: &str) -> Self {
        Self { key: printable(key), ..self }
    }

    pub(crate) fn cured_by(self, cure: impl Display) -> Self {
        Self { cure: Some(printable(&cure.to_string())), ..self }
    }

    pub(crate) fn harmless(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Whether it stops the file from loading. Otherwise it is a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The file that it is in, or the option that it came from.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.source.name())
    }

    /// Its line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line_and_column().0)
    }

    /// What would mend it, where the cause does not say.
    pub fn cure(&self) -> Option<&str> {
        self.cure.as_deref()
    }

    fn quoted_place(&self) -> Option<&Place> {
        self.place.as_ref().filter(|place| place.can_be_quoted())
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        if !self.key.is_empty() {
            write!(f, "`{}` ", self.key)?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Problem {}

impl miette::Diagnostic for Problem {
    fn severity(&self) -> Option<Severity> {
        Some(self.severity)
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.cure()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.quoted_place()?.source.code)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(self.quoted_place()?.first_line_of_span()))))
    }
}

/// Everything that one load found. It displays as plain text, with a line for each cause and each cure.
#[derive(Clone, Default)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Each problem, in the order found.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Problem> {
        self.0.iter()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn push(&mut self, problem: Problem) {
        // Every type that inherits a bad value meets it again, but there is one thing to mend.
        let is_known = self.0.iter().any(|known| known.place == problem.place && known.cause == problem.cause);
        if !is_known && self.count(problem.severity) < limits::PROBLEMS {
            self.0.push(problem);
        }
    }

    pub(crate) fn and(mut self, more: Self) -> Self {
        more.0.into_iter().for_each(|problem| self.push(problem));
        self
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// Whether it is a waste of time to look for more errors.
    pub(crate) fn is_full(&self) -> bool {
        self.count(Severity::Error) == limits::PROBLEMS
    }

    fn count(&self, severity: Severity) -> usize {
        self.0.iter().filter(|problem| problem.severity == severity).count()
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            write!(f, "{gap}{}: {problem}", if problem.is_error() { "error" } else { "warning" })?;
            if let Some(cure) = problem.cure() {
                write!(f, "\n  help: {cure}")?;
            }
        }
        Ok(())
    }
}

/// As `Display`, so that `unwrap` and a `main` that returns them can be read.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Problems {}

/// The known name that a wrong one was most likely meant to be.
pub(crate) fn nearest<'a>(wrong: &str, known: &[&'a str]) -> Option<&'a str> {
    /// Pairs of letters, so that a huge file with many faults is still refused quickly.
    const COMPARED: usize = 1_000_000;
    let plain = |name: &str| name.chars().take(64).collect::<String>().to_lowercase().replace([' ', '-'], "_");
    let wrong = plain(wrong);
    let likeness = |name: &str| {
        let name = plain(name);
        let shares_a_word = name.split('_').any(|word| word.len() > 2 && wrong.split('_').any(|own| own == word));
        strsim::normalized_damerau_levenshtein(&wrong, &name) + if shares_a_word { 0.25 } else { 0.0 }
    };
    let mut compared = 0;
    let affordable = known.iter().take_while(|name| {
        compared += name.len().clamp(12, 64) * wrong.len().max(12);
        compared <= COMPARED
    });
    let scored = known[..affordable.count()].iter().rev().map(|name| (likeness(name), *name));
    scored.filter(|(score, _)| *score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// What a word is a slip of the hand for.
pub(crate) fn mistyped<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let slips = |meant: &str| 1 + meant.len() / 8;
    nearest(word, known).filter(|meant| word.len() < 64 && strsim::damerau_levenshtein(word, meant) <= slips(meant))
}

/// The cure for a wrong name: the nearest known one, or else a list of them.
pub(crate) fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 60;
    const COMPARED_NAMES: usize = 5000;
    let known: IndexSet<_> = known.into_iter().filter(|name| !name.is_empty()).collect();
    let known = Vec::from_iter(known);
    // The nearest name would look just like the wrong one.
    if let Some(twin) = known.iter().take(COMPARED_NAMES).find(|name| is_disguised(wrong, name)) {
        return format!("did you mean `{twin}`? {}", difference(wrong, twin));
    }
    match nearest(wrong, &known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None if known.len() > LISTED => format!("choose from {} and others", known[..LISTED].join(", ")),
        None => format!("choose from {}", known.join(", ")),
    }
}
