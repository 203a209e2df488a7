//! Finds where a noisy curve meets a target. It knows nothing of battles, so it can be tested on known curves.
//!
//! It scans the range, and then halves the first stretch that crosses the target. A value gets more battles only while
//! it might be the answer. Picking the value that looked best flatters it, so its rate is then measured afresh.

use serde::Serialize;

use crate::sweep::axis::rounded;
use crate::{Error, Rate};

/// Stretches that the range is scanned in.
const STRETCHES: u32 = 8;
const FIRST_BATCH: u64 = 24;
/// Standard errors from the target, past which a value is surely not the answer, and within which it will do.
const SURE: f64 = 3.0;
const NEAR: f64 = 1.0;
/// A stretch this small, beside its values or the range, is not halved again.
const NARROWEST: f64 = 1e-3;
const HALVINGS: usize = 40;
/// Tries at bounding the value on each side, and the standard errors that each must show. Their chances of a false
/// bound, 0.62% each, sum to the 2.5% that one side of a 95% interval is allowed.
const RUNGS: i32 = 4;
const BOUND: f64 = 2.5;
/// Standard errors from the target at which the first try is aimed, so that it usually succeeds.
const FIRST_RUNG: f64 = 4.0;

/// A value, and the wins that were counted at it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Probe {
    /// The key's value.
    pub value: f64,
    /// The team's wins.
    pub wins: Rate,
}

/// What a search came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A value gives the win rate.
    Found,
    /// The win rate jumps past the target between two neighbouring values.
    Jumps,
    /// The win rate stays on one side of the target at every value that was tried.
    OutOfRange,
}

pub(super) struct Search<F> {
    pub range: [f64; 2],
    pub target: f64,
    /// The most battles for one value.
    pub seeds: u64,
    pub is_whole: bool,
    /// Fights this many battles at a value, with seeds that it has not used before.
    pub measure: F,
    pub probes: Vec<Probe>,
}

pub(super) struct Finding {
    pub verdict: Verdict,
    /// The value that came nearest.
    pub value: f64,
    /// The stretch that crosses the target, if any does.
    crossing: Option<[Probe; 2]>,
    /// Times that the scan surely crossed the target.
    pub crossings: usize,
}

impl<F: FnMut(f64, u64) -> Result<Rate, Error>> Search<F> {
    fn excess(&self, probe: &Probe) -> f64 {
        probe.wins.excess(self.target)
    }

    fn crosses(&self, [a, b]: &[Probe; 2]) -> bool {
        (self.excess(a) > 0.0) != (self.excess(b) > 0.0)
    }

    fn nearest(&self, probes: &[Probe]) -> Probe {
        let miss = |probe: &&Probe| (probe.wins.share() - self.target).abs();
        *probes.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).expect("a range has two ends")
    }

    /// The number with the fewest digits that is within `slack` of `value`.
    fn tidy(&self, value: f64, slack: f64) -> f64 {
        let mut shorter = (1..16).map(|digits| rounded(value, value, digits));
        let tidy = shorter.find(|short| (short - value).abs() <= slack).unwrap_or(value);
        (if self.is_whole { tidy.round() } else { tidy }).clamp(self.range[0], self.range[1])
    }

    fn probe(&mut self, value: f64) -> Result<Probe, Error> {
        let (mut probe, mut spent) = (Probe { value, wins: Rate::default() }, 0);
        while spent < self.seeds && self.excess(&probe).abs() < SURE {
            let batch = spent.max(FIRST_BATCH).min(self.seeds - spent);
            let more = (self.measure)(value, batch)?;
            probe.wins = Rate { count: probe.wins.count + more.count, of: probe.wins.of + more.of };
            spent += batch;
        }
        if probe.wins.of == 0 {
            return Err(Error::refused(format!("every battle at {value} is a draw, so without draws it has no rate")));
        }
        self.probes.push(probe);
        Ok(probe)
    }

    pub fn find(&mut self) -> Result<Finding, Error> {
        let [low, high] = self.range;
        let stretch = (high - low) / f64::from(STRETCHES);
        let inner = (1..STRETCHES).map(|index| self.tidy(low + stretch * f64::from(index), stretch / 5.0));
        let mut values: Vec<_> = [low].into_iter().chain(inner).chain([high]).collect();
        values.dedup();
        let scan = values.into_iter().map(|value| self.probe(value)).collect::<Result<Vec<_>, _>>()?;
        let sure: Vec<_> = scan.iter().copied().filter(|probe| self.excess(probe).abs() >= SURE).collect();
        let crossings = sure.array_windows().filter(|pair| self.crosses(pair)).count();

        let crossing = scan.array_windows().find(|pair| self.crosses(pair)).copied();
        let ends = crossing.map(|ends| self.narrow(ends)).transpose()?;
        let best = self.nearest(ends.as_ref().map_or(&scan[..], |ends| ends));
        let verdict = match ends {
            _ if self.excess(&best).abs() < SURE => Verdict::Found,
            Some(_) => Verdict::Jumps,
            None => Verdict::OutOfRange,
        };
        Ok(Finding { verdict, value: best.value, crossing: ends, crossings })
    }

    fn narrow(&mut self, mut ends: [Probe; 2]) -> Result<[Probe; 2], Error> {
        for _ in 0..HALVINGS {
            let [a, b] = ends.map(|end| end.value);
            let middle = self.tidy(a.midpoint(b), (b - a) / 6.0);
            let is_narrow = b - a <= NARROWEST * a.abs().max(b.abs()).min(self.range[1] - self.range[0]);
            if is_narrow || middle <= a || middle >= b || self.excess(&self.nearest(&ends)).abs() <= NEAR {
                break;
            }
            let middle = self.probe(middle)?;
            ends[usize::from(self.crosses(&[ends[0], middle]))] = middle;
        }
        Ok(ends)
    }

    /// Values below and above the finding at which fresh battles show the rate to be on either side of the target.
    ///
    /// If the rate only rises or only falls, they hold the true answer 95 times in 100 or more, whatever its shape.
    pub fn bounds(&mut self, finding: &Finding) -> Result<[Option<Probe>; 2], Error> {
        let by_value = |a: &&Probe, b: &&Probe| a.value.total_cmp(&b.value);
        let all = [self.probes.iter().min_by(by_value), self.probes.iter().max_by(by_value)];
        let [first, last] = all.map(|end| *end.expect("the range has been scanned"));
        let [from, to] = finding.crossing.unwrap_or([first, last]);
        let rise = if to.wins.share() >= from.wins.share() { 1.0 } else { -1.0 };

        let sure = self.probes.iter().filter(|probe| self.excess(probe).abs() >= SURE);
        let below = sure.clone().filter(|probe| probe.value < finding.value).max_by(by_value).unwrap_or(&first);
        let above = sure.filter(|probe| probe.value > finding.value).min_by(by_value).unwrap_or(&last);
        let (width, climb) = (above.value - below.value, (above.wins.share() - below.wins.share()).abs());
        let error = (self.target * (1.0 - self.target) / self.seeds as f64).sqrt();
        let reach = (width * (FIRST_RUNG * error / climb).min(1.0)).max(if self.is_whole { 1.0 } else { 0.0 });

        let mut bounds = [None; 2];
        for (bound, way, end) in [(0, -1.0, from), (1, 1.0, to)] {
            let rung = |reach: f64| self.tidy(finding.value + way * reach, reach / 8.0);
            let mut rungs: Vec<_> = (0..RUNGS).map(|index| rung(reach * 2f64.powi(index))).collect();
            if finding.verdict == Verdict::Jumps {
                rungs.pop();
                rungs.insert(0, end.value);
            }
            rungs.dedup();
            for value in rungs {
                let probe = Probe { value, wins: (self.measure)(value, self.seeds)? };
                if self.excess(&probe) * way * rise >= BOUND {
                    bounds[bound] = Some(probe);
                    break;
                }
            }
        }
        Ok(bounds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tunes a known curve for a rate of a half, with coins in place of battles.
    fn tune(curve: impl Fn(f64) -> f64, is_whole: bool, trial: u64) -> (Finding, [Option<f64>; 2]) {
        let mut toss = trial << 32;
        let measure = |value, of| {
            let is_won =
                |toss: &u64| (xxhash_rust::xxh3::xxh3_64(&toss.to_le_bytes()) as f64) < curve(value) * 2f64.powi(64);
            toss += of;
            Ok(Rate { count: (toss - of..toss).filter(is_won).count() as u64, of })
        };
        let mut search = Search { range: [0.0, 20.0], target: 0.5, seeds: 600, is_whole, measure, probes: Vec::new() };
        let finding = search.find().unwrap();
        let bounds = search.bounds(&finding).unwrap();
        (finding, bounds.map(|bound| bound.map(|probe| probe.value)))
    }

    #[test]
    fn the_bounds_hold_the_true_value_and_the_rate_found_is_near_the_target() {
        for (root, steepness) in [(7.3, 0.6), (13.37, -3.0), (10.0, 0.2), (3.1, 20.0)] {
            let curve = |value: f64| 1.0 / (1.0 + (steepness * (root - value)).exp());
            let trials: Vec<_> = (0..400).map(|trial| tune(curve, false, trial)).collect();
            let holds = |[low, high]: &[Option<f64>; 2]| low.is_some_and(|low| low <= root) && Some(root) <= *high;
            assert!(trials.iter().filter(|(_, bounds)| holds(bounds)).count() >= 380, "{root}");
            assert!(trials.iter().filter(|(found, _)| found.verdict == Verdict::Found).count() >= 396, "{root}");
            // One standard error of 600 battles is 0.0204.
            let squares: f64 = trials.iter().map(|(found, _)| (curve(found.value) - 0.5).powi(2)).sum();
            assert!((squares / 400.0).sqrt() < 0.03, "{root}");
        }
    }

    #[test]
    fn a_step_past_the_target_is_a_jump() {
        let step = |value| if value < 6.25 { 0.3 } else { 0.62 };
        let (found, [low, high]) = tune(step, false, 1);
        assert_eq!((found.verdict, Some(found.value)), (Verdict::Jumps, high));
        assert!(low < Some(6.25) && (6.25..6.26).contains(&found.value));
        assert_eq!(tune(step, true, 1).1, [Some(6.0), Some(7.0)]);
    }

    #[test]
    fn a_curve_that_falls_short_is_out_of_range_and_a_flat_one_has_no_bounds() {
        assert_eq!(tune(|value| value / 60.0, false, 1).0.verdict, Verdict::OutOfRange);
        let (found, bounds) = tune(|_| 0.5, false, 1);
        assert_eq!((found.verdict, bounds), (Verdict::Found, [None, None]));
    }

    #[test]
    fn a_hump_is_found_though_both_ends_lose() {
        let (found, _) = tune(|value| 1.0 - (value - 10.0).abs() / 10.0, false, 1);
        assert_eq!((found.verdict, found.crossings, found.value.round()), (Verdict::Found, 2, 5.0));
    }
}
