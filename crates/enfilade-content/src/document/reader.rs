//! Reads one table of a file, and traces each fault in it to a line.

use std::fmt::Display;

use enfilade::{Error, Fault};
use serde::de::DeserializeOwned;

use super::decode::{Decoder, ErrorKind};
use super::{Node, Value};
use crate::problems::suggest;
use crate::{Problem, Problems, limits};

/// Keys that people add at the end of a file, where TOML gives them to the last table.
const TOP_KEYS: [&str; 6] = ["format", "packs", "duration", "seed", "allies", "original"];

/// Paths are dotted, and relative to the table.
pub(crate) struct Reader {
    pub node: Node,
    /// The table's own dotted key.
    key: String,
    found: Vec<Problem>,
    /// Keys that could not be decoded, and were dropped so as to go on and find the other faults.
    dropped: Vec<String>,
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|step| !step.is_empty())
}

impl Reader {
    pub fn new(node: Node, key: impl Display) -> Self {
        Self { node, key: key.to_string(), found: Vec::new(), dropped: Vec::new() }
    }

    pub fn get(&self, path: &str) -> Option<&Node> {
        steps(path).try_fold(&self.node, Node::get)
    }

    pub fn get_mut(&mut self, path: &str) -> Option<&mut Node> {
        steps(path).try_fold(&mut self.node, Node::get_mut)
    }

    /// Decodes the value at a path, if it is there, leaving out the keys in `skip` and any that are at fault.
    pub fn decode<T: DeserializeOwned>(&mut self, path: &str, skip: &[&str]) -> Option<T> {
        while self.dropped.len() < limits::PROBLEMS {
            let error = match T::deserialize(Decoder { node: self.get(path)?, skip }) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let mut trail: Vec<_> = steps(path).chain(error.trail.iter().rev().map(String::as_str)).collect();
            let problem = self.locate(&trail, &error);
            match &error.kind {
                ErrorKind::UnknownKey(_) if TOP_KEYS.contains(&error.trail[0].as_str()) => {
                    self.push(problem.cured_by("if it is the scenario's, move it above the first [heading]"));
                }
                ErrorKind::UnknownKey(known) => {
                    let others = if error.trail.len() == 1 { skip } else { &[] };
                    self.push(problem.cured_by(suggest(&error.trail[0], known.iter().chain(others).copied())));
                }
                ErrorKind::UnknownChoice(choice, known) => {
                    self.push(problem.cured_by(suggest(choice, known.iter().copied())));
                }
                ErrorKind::MissingKey(_) if !self.dropped.is_empty() => {}
                ErrorKind::MissingKey(_) | ErrorKind::Other(_) => self.push(problem),
            }
            loop {
                let key = trail.pop()?;
                if trail.iter().copied().try_fold(&mut self.node, Node::get_mut)?.remove(key).is_some() {
                    self.dropped.push(key.to_owned());
                    break;
                }
            }
        }
        None
    }

    /// A problem with the value at a path, or with the nearest table if that lacks the key.
    pub fn problem(&self, path: &str, cause: impl Display) -> Problem {
        self.locate(&steps(path).collect::<Vec<_>>(), cause)
    }

    fn locate(&self, trail: &[&str], cause: impl Display) -> Problem {
        let (mut node, mut place, mut key) = (Some(&self.node), &self.node.place, self.key.clone());
        for &step in trail {
            let in_list = node.is_some_and(|node| node.table().is_none());
            node = node.and_then(|node| node.get(step));
            let name = node.and_then(Node::name).filter(|name| in_list && !name.is_empty());
            key.extend([if key.is_empty() { "" } else { "." }, name.unwrap_or(step)]);
            // Nobody can mend the stock pack, so an inherited value is blamed on the user's table.
            place = node.map(|node| &node.place).filter(|inner| place.is_stock() || !inner.is_stock()).unwrap_or(place);
        }
        let problem = Problem::new(cause).about(&key).at(place);
        match node {
            Some(node) if node.place != *place => problem.cured_by(format_args!("it comes from {}", node.place)),
            _ if place.is_stock() => problem.cured_by("if you replaced a type that this names, give yours another key"),
            _ => problem,
        }
    }

    pub fn push(&mut self, problem: Problem) {
        self.found.push(problem);
    }

    pub fn error(&mut self, path: &str, cause: impl Display) {
        self.push(self.problem(path, cause));
    }

    pub fn warn(&mut self, path: &str, cause: impl Display, cure: impl Display) {
        self.push(self.problem(path, cause).cured_by(cure).harmless());
    }

    /// Reports that the name at a path is none of those known.
    pub fn unknown<'a>(&mut self, path: &str, noun: &str, known: impl IntoIterator<Item = &'a str>) {
        let name = self.get(path).and_then(Node::text).unwrap_or_default();
        let problem = self.problem(path, format_args!("names an unknown {noun}, \"{name}\""));
        self.push(problem.cured_by(suggest(name, known)));
    }

    /// Reports a number that is out of range, and says whether it is in range.
    pub fn require_between(&mut self, path: &str, value: f64, low: f64, high: f64) -> bool {
        let fits = (low..=high).contains(&value);
        if !fits {
            let given = self.get(path).map_or(value.to_string(), Node::describe);
            self.error(path, format_args!("must be from {low} to {high}, not {given}"));
        }
        fits
    }

    /// Reports that the engine refused the value at a path. `known` lists what an unknown name could have been.
    pub fn refused<'a>(&mut self, path: &str, error: Error, known: impl Fn(&Fault) -> Vec<&'a str>) {
        let Error::Invalid(faults) = error else { return self.error(path, format_args!("is refused: {error}")) };
        for mut fault in faults.into_iter().take(limits::PROBLEMS) {
            fault.path = format!("{path}.{}", fault.path);
            if self.follows_from_a_dropped_key(&fault) {
                continue;
            }
            let problem = self.problem(&fault.path, &fault.problem);
            let Some(name) = fault.unknown.and(self.get(&fault.path)).and_then(Node::text) else {
                self.push(problem);
                continue;
            };
            // A type that is written but was refused has had its own message.
            let known = known(&fault);
            if !known.contains(&name) {
                self.push(problem.cured_by(suggest(name, known)));
            }
        }
    }

    fn follows_from_a_dropped_key(&self, fault: &Fault) -> bool {
        let is_written = self.get(&fault.path).is_some_and(|node| !matches!(node.value, Value::Table(_)));
        self.dropped.iter().any(|key| !is_written || key == "kind")
    }

    /// Whether it holds all that a load would report, so that it is a waste of time to find more names to suggest.
    pub fn is_full(&self) -> bool {
        self.found.len() >= limits::PROBLEMS
    }

    pub fn has_errors(&self) -> bool {
        self.errors() > 0
    }

    pub fn errors(&self) -> usize {
        self.found.iter().filter(|problem| problem.is_error()).count()
    }

    /// Hands over what it has found.
    pub fn report(&mut self, problems: &mut Problems) {
        self.found.drain(..).for_each(|problem| problems.push(problem));
    }
}
