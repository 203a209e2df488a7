//! A share of battles, and how far it can be trusted.

use std::fmt;

use serde::{Serialize, Serializer};

/// Standard deviations that hold 95% of a normal distribution.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// How often something happened in independent battles. As JSON it has `count`, `of`, `rate`, `low` and `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    /// The battles in which it happened.
    pub count: u64,
    /// All the battles.
    pub of: u64,
}

impl Rate {
    /// Counts one more battle.
    pub fn add(&mut self, happened: bool) {
        self.count += u64::from(happened);
        self.of += 1;
    }

    /// From 0 to 1. With no battles it is 0.
    pub fn share(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// The 95% Wilson score interval. Unlike the share give or take two standard errors, it holds for few battles and
    /// near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        let (count, of, square) = (self.count as f64, self.of as f64, Z_95 * Z_95);
        let middle = (count + square / 2.0) / (of + square);
        let half = Z_95 * (count * (1.0 - self.share()) + square / 4.0).sqrt() / (of + square);
        [if self.count == 0 { 0.0 } else { middle - half }, if self.count == self.of { 1.0 } else { middle + half }]
    }

    /// By how many standard errors it is above `share`, were that the true rate.
    pub(crate) fn excess(self, share: f64) -> f64 {
        let of = self.of.max(1) as f64;
        (self.count as f64 - share * self.of as f64) / (of * share * (1.0 - share)).sqrt()
    }
}

/// `50% (40–60)`. The interval is rounded outward.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval().map(|end| 100.0 * end);
        write!(f, "{} ({}–{})", crate::figures::percent(self.share()), low.floor(), high.ceil())
    }
}

impl Serialize for Rate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ([low, high], rate) = (self.interval(), self.share());
        serde_json::json!({ "count": self.count, "of": self.of, "rate": rate, "low": low, "high": high })
            .serialize(serializer)
    }
}
