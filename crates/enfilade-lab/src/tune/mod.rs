//! Tuning: the value of one key that gives a team a chosen win rate.

mod search;

use std::path::Path;
use std::str::FromStr;

use enfilade_content::{Options, Problems, Setting};
use search::Search;
pub use search::{Probe, Verdict};
use serde::Serialize;

use crate::batch::{self, Contest, Meter};
use crate::figures::{count, percent};
use crate::sweep::axis::{number, spelling};
use crate::sweep::grid::Variants;
use crate::{Error, NotSimulated, Progress, Rate, limits};

/// A key, and the range to search. It parses from `KEY=LOW..HIGH`.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    key: String,
    range: [f64; 2],
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parsed = text.parse().ok().and_then(|Setting { key, value }| {
            let (low, high) = value.split_once("..")?;
            Some(Self { key, range: [number(low)?, number(high)?] })
        });
        let is_sound = |Self { range: [low, high], .. }: &Self| low < high && (high - low).is_finite();
        parsed.filter(is_sound).ok_or_else(|| Error::refused("write it as KEY=LOW..HIGH, with LOW below HIGH"))
    }
}

/// What to tune for.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// It wins with its allies.
    pub team: String,
    /// Between 0 and 1.
    pub win_rate: f64,
    /// Leaves draws out of the rate, so that a half means as many wins as losses.
    pub ignore_draws: bool,
    /// The most battles for one value.
    pub seeds: u64,
}

/// What tuning found. As JSON it is what `enfilade tune --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// Whether the range holds the answer.
    pub verdict: Verdict,
    /// The answer, or at a jump the nearer side of it.
    pub value: Option<f64>,
    /// The rate in `check`, if there is a `value`.
    pub win_rate: Option<f64>,
    /// The key that was varied.
    pub key: String,
    /// The team.
    pub team: String,
    /// The win rate that was asked for.
    pub target: f64,
    /// The value that came nearest, with battles that the search did not use.
    pub check: Probe,
    /// Those of the check's battles that nobody won.
    pub draws: Rate,
    /// The first of the check's seeds. All that the search used are lower.
    pub first_seed: u64,
    /// The first of them that the team won with.
    pub winning_seed: Option<u64>,
    /// The first of them that it lost with.
    pub losing_seed: Option<u64>,
    /// A lower and a higher value, with further unused seeds, that hold the true answer with 95% confidence.
    pub bounds: [Option<Probe>; 2],
    /// The values that the search tried, from the lowest.
    pub search: Vec<Probe>,
    /// All that were fought.
    pub battles: u64,
    /// What a reader should know before trusting it.
    pub notes: Vec<String>,
    /// What is not simulated of the ships that took part. JSON leaves it out if it is empty.
    #[serde(skip_serializing_if = "NotSimulated::is_empty")]
    pub not_simulated: NotSimulated,
}

/// A tuning that has been checked, and is ready to fight.
pub struct Tuning {
    variants: Variants,
    span: Span,
    goal: Goal,
    lowest: Contest,
    not_simulated: NotSimulated,
    is_whole: bool,
}

/// Hands out each seed once.
struct Trials<'a> {
    tuning: &'a Tuning,
    meter: Meter<'a>,
    next_seed: u64,
}

impl Tuning {
    /// Seeds count up from the scenario's.
    pub fn new(scenario: &Path, options: &Options, span: Span, goal: Goal) -> Result<Self, Error> {
        if !(goal.win_rate > 0.0 && goal.win_rate < 1.0) {
            return Err(Error::refused("the win rate must be between 0 and 1, such as 0.5 for a fair fight"));
        } else if !(1..=limits::TUNING_SEEDS).contains(&goal.seeds) {
            return Err(Error::refused(format!("the limit on seeds is from 1 to {}", count(limits::TUNING_SEEDS))));
        }
        let variants = Variants::new(scenario, options, [span.key.as_str()].into_iter())?;
        let load = |value| variants.load([Setting { key: span.key.clone(), value: spelling(value) }]);
        let [low, high] = span.range;
        let (lowest, highest) = (load(low)?, load(high)?);
        let mut not_simulated = NotSimulated::in_scenario(&lowest.scenario);
        not_simulated.add(&NotSimulated::in_scenario(&highest.scenario));
        if !lowest.teams.contains(&goal.team) {
            let (team, teams) = (&goal.team, lowest.teams.join(", "));
            return Err(Error::refused(format!("no team \"{team}\" fights in the scenario; its teams are: {teams}")));
        }
        batch::check_seeds(lowest.scenario.seed, limits::BATTLES)?;
        // A key that counts things refuses a fraction.
        let is_whole = low.fract() == 0.0 && high.fract() == 0.0 && load(low + 0.5).is_err();
        Ok(Self { variants, span, goal, lowest, not_simulated, is_whole })
    }

    /// What loaded but cannot work as it is written, at the lowest value.
    pub fn warnings(&self) -> &Problems {
        &self.lowest.scenario.content.warnings
    }

    /// Searches, on the current `rayon` pool. The result is the same for any number of threads.
    pub fn run(&self, progress: Progress) -> Result<Tuned, Error> {
        let Goal { win_rate: target, seeds, .. } = self.goal;
        let trials =
            Trials { tuning: self, meter: Meter::new(0, None, progress), next_seed: self.lowest.scenario.seed };
        let trials = std::cell::RefCell::new(trials);
        let measure = |value, battles| Ok(self.wins(&trials.borrow_mut().fight(value, battles)?));
        let mut search =
            Search { range: self.span.range, target, seeds, is_whole: self.is_whole, measure, probes: Vec::new() };
        let finding = search.find()?;
        let first_seed = trials.borrow().next_seed;
        let outcomes = trials.borrow_mut().fight(finding.value, seeds)?;
        let is_held = finding.verdict != Verdict::OutOfRange;
        let bounds = if is_held { search.bounds(&finding)? } else { [None; 2] };
        search.probes.sort_by(|a, b| a.value.total_cmp(&b.value));

        let check = Probe { value: finding.value, wins: self.wins(&outcomes) };
        let seed_of = |outcome| outcomes.iter().position(|it| *it == Some(outcome)).map(|at| first_seed + at as u64);
        let mut tuned = Tuned {
            verdict: finding.verdict,
            value: is_held.then_some(check.value),
            win_rate: is_held.then_some(check.wins.share()),
            key: self.span.key.clone(),
            team: self.goal.team.clone(),
            target,
            check,
            draws: Rate { count: outcomes.iter().filter(|outcome| outcome.is_none()).count() as u64, of: seeds },
            first_seed,
            winning_seed: seed_of(true),
            losing_seed: seed_of(false),
            bounds,
            search: search.probes,
            battles: trials.borrow().meter.done(),
            notes: Vec::new(),
            not_simulated: self.not_simulated.clone(),
        };
        tuned.notes = self.notes(&tuned, finding.crossings);
        Ok(tuned)
    }

    fn wins(&self, outcomes: &[Option<bool>]) -> Rate {
        let counted = outcomes.iter().filter(|outcome| outcome.is_some() || !self.goal.ignore_draws);
        let mut wins = Rate::default();
        counted.for_each(|outcome| wins.add(*outcome == Some(true)));
        wins
    }

    fn notes(&self, tuned: &Tuned, crossings: usize) -> Vec<String> {
        /// A share of draws that makes a half of all battles far from fair.
        const MANY_DRAWS: f64 = 0.05;
        let ([low, high], is_found) = (tuned.check.wins.interval(), tuned.verdict == Verdict::Found);
        let notes = [
            (crossings > 1).then(|| format!("The rate crosses the target {crossings} times; this is the lowest.")),
            (is_found && !(low..=high).contains(&tuned.target))
                .then(|| "The check's interval misses the target. More --seeds will get nearer.".to_owned()),
            (is_found && tuned.bounds == [None; 2])
                .then(|| "The key makes little or no difference here, so other values do as well.".to_owned()),
            (!self.goal.ignore_draws && tuned.draws.share() >= MANY_DRAWS).then(|| {
                let draws = percent(tuned.draws.share());
                format!("{draws} of the battles were draws, which count as not won. --ignore-draws leaves them out.")
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}

impl Trials<'_> {
    /// Whether the team won each battle, unless it was a draw.
    fn fight(&mut self, value: f64, battles: u64) -> Result<Vec<Option<bool>>, Error> {
        let Tuning { variants, span, goal, .. } = self.tuning;
        let contest = variants.load([Setting { key: span.key.clone(), value: spelling(value) }])?;
        self.next_seed += battles;
        batch::each(self.next_seed - battles..self.next_seed, |seed| {
            let report = contest.fight(seed);
            self.meter.step();
            Ok(report.winner.is_some().then(|| contest.has_won(&goal.team, &report)))
        })
    }
}
