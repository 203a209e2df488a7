//! What can go wrong, and the checker that finds it in definitions.

use std::fmt::{self, Display};

use glam::DVec3;

use super::ids::ShipId;
use super::limits;

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A definition, spawn, command or rule set holds bad values.
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("; "))]
    Invalid(Vec<Fault>),
    /// The ship has left the world, or never was in it.
    #[error("ship {} is not in this world", .0.slot)]
    StaleShip(ShipId),
    /// The world is at one of its [`limits`].
    #[error("a world holds at most {limit} {what}")]
    Full {
        /// What there are too many of.
        what: &'static str,
        /// How many there may be.
        limit: usize,
    },
    /// A save cannot be loaded, for this reason.
    #[error("the save cannot be loaded: {0}")]
    Save(String),
    /// The ship cannot do that now.
    #[error("{0}")]
    Refused(&'static str),
}

/// One thing wrong with one key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The dotted path to the key from the value that was checked, such as `guns.0.weapon`. It may be empty.
    pub path: String,
    /// What is wrong, and what would be right.
    pub problem: String,
    /// Set when the value is a name that nothing has: what it should have named.
    pub unknown: Option<Named>,
}

/// A kind of thing that definitions refer to by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// A weapon of the catalog.
    Weapon,
    /// A ship type of the catalog.
    Ship,
    /// A model of the catalog.
    Model,
    /// A part of the same model.
    Part,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_empty() { f.write_str(&self.problem) } else { write!(f, "`{}` {}", self.path, self.problem) }
    }
}

/// Collects every fault of a value, so that a user can mend them all at once. Crates that add tables to a pack use it
/// to give the same messages.
#[derive(Debug, Default)]
pub struct Checker {
    prefix: String,
    pub(crate) faults: Vec<Fault>,
}

impl Checker {
    /// Runs some checks, and fails with all that they found.
    pub fn run(check: impl FnOnce(&mut Self)) -> Result<()> {
        let mut checker = Self::default();
        check(&mut checker);
        if checker.faults.is_empty() { Ok(()) } else { Err(Error::Invalid(checker.faults)) }
    }

    /// Runs checks on the value under a key.
    pub fn within<T>(&mut self, key: impl Display, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.prefix.len();
        self.prefix += &format!("{key}.");
        let result = check(self);
        self.prefix.truncate(outer);
        result
    }

    /// Runs checks on each item of a list.
    pub fn each<T>(&mut self, key: &str, items: &[T], mut check: impl FnMut(&T, &mut Self)) {
        for (index, item) in items.iter().enumerate() {
            self.within(format_args!("{key}.{index}"), |checker| check(item, checker));
        }
    }

    /// Records a fault. An empty key means the value itself.
    pub fn fault(&mut self, key: &str, problem: impl Display) {
        let path = format!("{}{key}", self.prefix).trim_end_matches('.').to_owned();
        self.faults.push(Fault { path, problem: problem.to_string(), unknown: None });
    }

    /// Records a fault unless something holds.
    pub fn require(&mut self, key: &str, holds: bool, problem: impl Display) {
        if !holds {
            self.fault(key, problem);
        }
    }

    /// Records an unknown name unless it exists.
    pub fn known(&mut self, key: &str, kind: Named, name: &str, exists: bool) {
        if !exists {
            let noun = format!("{kind:?}").to_lowercase();
            self.fault(key, format_args!("names an unknown {noun}, \"{name}\""));
            self.faults.last_mut().into_iter().for_each(|fault| fault.unknown = Some(kind));
        }
    }

    /// From `low` to `high`. Here and below, an absent value passes.
    pub fn between(&mut self, key: &str, value: impl Into<Option<f64>>, low: f64, high: f64) {
        match value.into() {
            Some(value) if value.is_nan() => self.fault(key, "must be a number, not NaN"),
            Some(value) if value < low => {
                self.fault(key, format_args!("must be at least {}, not {}", Figure(low), Figure(value)));
            }
            Some(value) if value > high => {
                self.fault(key, format_args!("must be at most {}, not {}", Figure(high), Figure(value)));
            }
            _ => {}
        }
    }

    /// From 0 to [`limits::AMOUNT`].
    pub fn amount(&mut self, key: &str, value: impl Into<Option<f64>>) {
        self.between(key, value, 0.0, limits::AMOUNT);
    }

    /// From 0 to 1.
    pub fn share(&mut self, key: &str, value: impl Into<Option<f64>>) {
        self.between(key, value, 0.0, 1.0);
    }

    /// From 0 to [`limits::DURATION`].
    pub fn duration(&mut self, key: &str, value: impl Into<Option<f64>>) {
        self.between(key, value, 0.0, limits::DURATION);
    }

    /// Above 0, and at most `high`.
    pub fn positive(&mut self, key: &str, value: impl Into<Option<f64>>, high: f64) {
        /// Figures are divided by, so one that is nearly zero overflows as surely as zero does.
        const SMALLEST: f64 = 1e-9;
        match value.into() {
            Some(value) if value <= 0.0 => self.fault(key, format_args!("must be above 0, not {}", Figure(value))),
            value => self.between(key, value, SMALLEST, high),
        }
    }

    /// Each axis within `high` of 0.
    pub fn vector(&mut self, key: &str, value: DVec3, high: f64) {
        if let Some(bad) = value.to_array().into_iter().find(|axis| axis.is_nan() || axis.abs() > high) {
            self.between(key, bad, -high, high);
        }
    }

    /// A vector that is not zero.
    pub fn direction(&mut self, key: &str, value: DVec3) {
        self.vector(key, value, limits::AMOUNT);
        let zero = value.is_finite() && value.length_squared() < 1e-24;
        self.require(key, !zero, "must point somewhere, so it cannot be [0, 0, 0]");
    }
}

/// A number as a person would write it.
struct Figure(f64);

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = self.0 == 0.0 || (1e-4..1e7).contains(&self.0.abs());
        if plain { write!(f, "{}", self.0) } else { write!(f, "{:e}", self.0) }
    }
}
