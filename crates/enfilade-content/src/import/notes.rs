//! Remarks on an import, gathered by cause so that a large file gives a summary and not a flood.

use std::fmt::Display;

use indexmap::{IndexMap, IndexSet};

use crate::document::Place;
use crate::{Problem, Problems, printable};

/// How many things a remark names, unless it is to name all.
const EXAMPLES: usize = 4;

pub(super) struct Notes {
    verbose: bool,
    /// By cause: where it was first met, and what it is about.
    warnings: IndexMap<&'static str, (Option<Place>, IndexSet<String>)>,
    pub left_out: Vec<String>,
    /// The ships that bear each mark.
    marked: IndexMap<String, Vec<String>>,
}

impl Notes {
    pub fn new(verbose: bool) -> Self {
        Self { verbose, warnings: IndexMap::new(), left_out: Vec::new(), marked: IndexMap::new() }
    }

    /// The cause is a sentence that a list of subjects can follow.
    pub fn add(&mut self, cause: &'static str, subject: impl Display, place: Option<Place>) {
        let (_, subjects) = self.warnings.entry(cause).or_insert((place, IndexSet::new()));
        subjects.insert(format!("{:.200}", subject.to_string()));
    }

    /// Says that some things are left out, if there are any. The most notable come first.
    pub fn leave_out(&mut self, what: impl Display, names: &[impl AsRef<str>]) {
        if !names.is_empty() {
            self.left_out.push(printable(&format!("{what}: {}", self.list(names.iter()))));
        }
    }

    pub fn mark(&mut self, ship: &str, marks: Vec<String>) {
        for mark in marks {
            self.marked.entry(mark).or_default().push(ship.to_owned());
        }
    }

    /// A line for each mark, with the commonest first.
    pub fn not_simulated(&mut self) -> Vec<String> {
        self.marked.sort_by(|_, few, _, many| many.len().cmp(&few.len()));
        self.marked.iter().map(|(mark, ships)| printable(&format!("{mark}: {}", self.list(ships.iter())))).collect()
    }

    fn list(&self, names: impl ExactSizeIterator<Item = impl AsRef<str>>) -> String {
        let hidden = if self.verbose || names.len() == EXAMPLES + 1 { 0 } else { names.len().saturating_sub(EXAMPLES) };
        let shown = names.len() - hidden;
        let shown: Vec<_> = names.take(shown).map(|name| format!("{:.200}", name.as_ref())).collect();
        if hidden == 0 { shown.join(", ") } else { format!("{} and {hidden} more", shown.join(", ")) }
    }

    pub fn warnings(&self) -> Problems {
        let mut problems = Problems::default();
        for (cause, (place, subjects)) in &self.warnings {
            let problem = Problem::new(format_args!("{cause}: {}", self.list(subjects.iter()))).harmless();
            problems.push(place.iter().fold(problem, Problem::at));
        }
        problems
    }
}
