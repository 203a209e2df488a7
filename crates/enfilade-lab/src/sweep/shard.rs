//! One machine's part of a sweep.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::figures::count;
use crate::{Error, limits};

/// One machine's part of a sweep: a run of its battles. It parses from `I/N`, with `I` counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub(super) of: u64,
    pub(super) number: u64,
}

impl Shard {
    /// The only shard of a sweep that is not split.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// Its battles, counted from 0, of a sweep that has this many.
    pub(super) fn battles(self, all: u64) -> Range<u64> {
        (all * (self.number - 1)).div_ceil(self.of)..(all * self.number).div_ceil(self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        match numbers {
            Some((number, of)) if (1..=of).contains(&number) && of <= limits::SHARDS => Ok(Self { number, of }),
            _ => Err(Error::refused(format!(
                "write it as I/N, with I from 1 to N, and N at most {}",
                count(limits::SHARDS)
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
