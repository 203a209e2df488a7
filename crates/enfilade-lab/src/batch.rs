//! Many battles on all the threads of the current `rayon` pool.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use enfilade::{Relation, TeamId, World};
use enfilade_content::Scenario;

use crate::{Error, Fight, Report};

/// Told how many battles or sheets are done, and how many there are if that is known.
pub type Progress<'a> = &'a (dyn Fn(u64, Option<u64>) + Sync);

/// Does every job and gives the results in order, or stops at the first failure.
///
/// Threads take jobs one at a time, so none stands idle behind a long battle, and they finish nearly in order.
pub(crate) fn each<T: Send>(jobs: Range<u64>, work: impl Fn(u64) -> Result<T, Error> + Sync) -> Result<Vec<T>, Error> {
    let next = AtomicU64::new(jobs.start);
    let shares = rayon::broadcast(|_| {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|job| *job < jobs.end);
        let done: Result<Vec<_>, Error> = taken.map(|job| Ok((job, work(job)?))).collect();
        done.inspect_err(|_| next.store(jobs.end, Ordering::Relaxed))
    });
    let mut done: Vec<_> = shares.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    done.sort_unstable_by_key(|(job, _)| *job);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}

/// Counts work as it is done, from any thread.
pub(crate) struct Meter<'a> {
    done: AtomicU64,
    total: Option<u64>,
    progress: Progress<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(done: u64, total: Option<u64>, progress: Progress<'a>) -> Self {
        progress(done, total);
        Self { done: done.into(), total, progress }
    }

    pub fn step(&self) {
        (self.progress)(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }
}

/// A scenario that is fought again and again.
pub(crate) struct Contest {
    pub scenario: Scenario,
    /// Its teams with combatants, in the order that they spawn.
    pub teams: Vec<String>,
    ids: Vec<TeamId>,
    /// Its world at the start.
    pub world: World,
}

impl Contest {
    pub fn new(scenario: Scenario) -> Self {
        let mut teams = Vec::new();
        for ship in scenario.ships().iter().filter(|ship| scenario.content.catalog[ship.kind].is_combatant()) {
            if ship.team != "neutral" && !teams.contains(&ship.team) {
                teams.push(ship.team.clone());
            }
        }
        let mut world = scenario.start().world;
        let ids = teams.iter().filter_map(|team| world.team(team).ok()).collect();
        Self { scenario, teams, ids, world }
    }

    pub fn fight(&self, seed: u64) -> Report {
        let mut scenario = self.scenario.clone();
        scenario.seed = seed;
        Fight::new(&scenario).finish()
    }

    /// A team wins with its allies, whichever of them is named as the winner.
    pub fn has_won(&self, team: &str, report: &Report) -> bool {
        let id = |name: &str| Some(self.ids[self.teams.iter().position(|team| team == name)?]);
        let pair = report.winner.as_deref().and_then(id).zip(id(team));
        pair.is_some_and(|(winner, team)| self.world.relation(winner, team) == Relation::Ally)
    }
}

/// Refuses seeds that count up past the greatest that a file or `--seed` can name.
pub(crate) fn check_seeds(first: u64, count: u64) -> Result<(), Error> {
    match first.checked_add(count).map(i64::try_from) {
        Some(Ok(_)) => Ok(()),
        _ => Err(Error::refused(format!("seeds that count up from {first} grow too large; start from a lower seed"))),
    }
}
