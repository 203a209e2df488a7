//! Matchups: a duel between every pair of ships, from both sides and from several ranges.

use enfilade::glam::DVec3;
use enfilade::{ShipType, Spawn, World};
use enfilade_content::Battle;
use serde::Serialize;

use crate::batch::{self, Meter};
use crate::figures::{count, counted};
use crate::{Error, NotSimulated, Progress, Rate, Subject, limits};

/// The gaps that a pair starts at, as shares of the longer reach of the two.
const REACHES: [f64; 3] = [0.25, 0.75, 1.5];
/// Metres that stand for the reach of two ships without weapons.
const UNARMED_REACH: f64 = 500.0;

/// How the duels are fought.
#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    /// Duels for each pair, side and range.
    pub seeds: u64,
    /// Metres between the ships' bubbles at the start. With none, each pair gets three that suit its weapons.
    pub ranges: Vec<f64>,
    /// Seconds after which a duel is a draw.
    pub duration: f64,
}

/// How each ship does against each other. As JSON it is what `enfilade matchups --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Matchups {
    /// The pack's name.
    pub pack: String,
    /// The ships' keys.
    pub ships: Vec<String>,
    /// What each starting range is, in words.
    pub ranges: Vec<String>,
    /// Seconds after which a duel was a draw.
    pub duration: f64,
    /// All that were fought.
    pub battles: u64,
    /// Each ship's duels with all the others.
    pub overall: Vec<Score>,
    /// A row for each ship, and in it a column for each opponent but itself.
    pub matrix: Vec<Vec<Option<Matchup>>>,
    /// What is not simulated of the ships that took part. JSON leaves it out if it is empty.
    #[serde(skip_serializing_if = "NotSimulated::is_empty")]
    pub not_simulated: NotSimulated,
}

/// One ship's duels with one opponent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Matchup {
    /// From all the ranges.
    #[serde(flatten)]
    pub score: Score,
    /// The starting ranges, in metres.
    pub ranges: Vec<f64>,
    /// From each of them.
    pub by_range: Vec<Score>,
}

/// How some duels went for one ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// It alone was left.
    pub wins: Rate,
    /// Both were left, or neither.
    pub draws: Rate,
    /// Its opponent alone was left.
    pub losses: Rate,
}

impl Score {
    fn add(&mut self, has_won: Option<bool>) {
        self.wins.add(has_won == Some(true));
        self.draws.add(has_won.is_none());
        self.losses.add(has_won == Some(false));
    }
}

impl Terms {
    fn ranges(&self, subject: &Subject, pair: [&ShipType; 2]) -> Vec<f64> {
        let mounts = pair.into_iter().flat_map(|kind| &kind.mounts);
        let reach = mounts.map(|mount| subject.catalog[mount.weapon].range()).reduce(f64::max);
        let suited = REACHES.map(|share| share * reach.unwrap_or(UNARMED_REACH));
        if self.ranges.is_empty() { suited.to_vec() } else { self.ranges.clone() }
    }

    fn range_names(&self) -> Vec<String> {
        match self.ranges[..] {
            [] => REACHES.map(|share| format!("{share} × the longer reach")).to_vec(),
            _ => self.ranges.iter().map(|range| format!("{} m", crate::figures::figure(*range))).collect(),
        }
    }

    fn check(&self, ships: usize, battles: u64) -> Result<(), Error> {
        let (longest, farthest) = (enfilade::limits::DURATION, enfilade::limits::RANGE);
        let cause = if !(2..=limits::CONTENDERS).contains(&ships) {
            let (found, most) = (counted(ships, "ship"), limits::CONTENDERS);
            format!("that is {found}, and the limit for matchups is from 2 to {most}; choose them with --ships")
        } else if !(1..=limits::BATTLES).contains(&battles) {
            format!("that is {} battles, and the limit is from 1 to {}", count(battles), count(limits::BATTLES))
        } else if !(self.duration > 0.0 && self.duration <= longest) {
            format!("the duration must be above 0, and at most {longest} s")
        } else if !self.ranges.iter().all(|range| (0.0..=farthest).contains(range)) {
            format!("each range must be from 0 to {farthest} m")
        } else {
            return Ok(());
        };
        Err(Error::refused(cause))
    }

    /// Whether the first ship won, unless it was a draw. They start nose to nose, at rest.
    fn duel(&self, subject: &Subject, pair: [&ShipType; 2], range: f64, seed: u64) -> Result<Option<bool>, Error> {
        let mut world = World::new(subject.catalog.clone(), subject.rules.clone(), seed)?;
        let teams = [world.team("near")?, world.team("far")?];
        let half = DVec3::Z * (range + pair[0].radius + pair[1].radius) / 2.0;
        for ((kind, team), at) in pair.into_iter().zip(teams).zip([half, -half]) {
            world.spawn(Spawn::new(kind.id, team, at).facing(-at))?;
        }
        let mut battle = Battle { world, duration: self.duration, roster: Default::default() };
        while !battle.is_over() {
            battle.world.tick();
        }
        Ok(battle.world.leading_team().map(|winner| winner == teams[0]))
    }
}

impl Matchups {
    /// Fights every pair of the subject's ships, on the current `rayon` pool.
    pub fn fight(subject: &Subject, terms: &Terms, progress: Progress) -> Result<Self, Error> {
        let ships: Vec<_> = subject.ships.iter().map(|&id| &subject.catalog[id]).collect();
        let ranges = terms.range_names();
        let duels_a_pair = terms.seeds.saturating_mul(2 * ranges.len() as u64);
        let battles = duels_a_pair.saturating_mul((ships.len() * ships.len().saturating_sub(1) / 2) as u64);
        terms.check(ships.len(), battles)?;
        let pairs: Vec<_> = (0..ships.len()).flat_map(|a| (a + 1..ships.len()).map(move |b| [a, b])).collect();
        let starts: Vec<_> = pairs.iter().map(|pair| terms.ranges(subject, pair.map(|at| ships[at]))).collect();

        let place = |job: u64| ((job / duels_a_pair) as usize, (job / 2) as usize % ranges.len(), job % duels_a_pair);
        let meter = Meter::new(0, Some(battles), progress);
        let outcomes = batch::each(0..battles, |job| {
            let ((pair, range, seed), is_swapped) = (place(job), job % 2 == 1);
            let [a, b] = pairs[pair].map(|at| ships[at]);
            // Each duel has a seed of its own, as an interval needs, whatever other ships are in the table.
            let seed = xxhash_rust::xxh3::xxh3_64_with_seed(format!("{}\0{}", a.key, b.key).as_bytes(), seed);
            let outcome = terms.duel(subject, if is_swapped { [b, a] } else { [a, b] }, starts[pair][range], seed)?;
            meter.step();
            Ok(outcome.map(|first_won| first_won != is_swapped))
        })?;

        let mut overall = vec![Score::default(); ships.len()];
        let mut matrix = vec![vec![None; ships.len()]; ships.len()];
        for (job, outcome) in (0..).zip(outcomes) {
            let (pair, range, _) = place(job);
            let [a, b] = pairs[pair];
            for (ship, opponent, outcome) in [(a, b, outcome), (b, a, outcome.map(|has_won| !has_won))] {
                let cell = matrix[ship][opponent].get_or_insert_with(|| Matchup {
                    score: Score::default(),
                    ranges: starts[pair].clone(),
                    by_range: vec![Score::default(); ranges.len()],
                });
                for score in [&mut cell.score, &mut cell.by_range[range], &mut overall[ship]] {
                    score.add(outcome);
                }
            }
        }
        let not_simulated = NotSimulated::of(ships.iter().copied());
        let ships = ships.iter().map(|kind| kind.key.clone()).collect();
        Ok(Self {
            pack: subject.name.clone(),
            ships,
            ranges,
            duration: terms.duration,
            battles,
            overall,
            matrix,
            not_simulated,
        })
    }

    /// Its ships' places in `ships`, from the one that does best.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<_> = (0..self.ships.len()).collect();
        ranking.sort_by_key(|&ship| self.overall[ship].losses.count as i64 - self.overall[ship].wins.count as i64);
        ranking
    }

    /// One self-contained HTML page.
    pub fn page(&self) -> String {
        #[derive(Serialize)]
        struct Page<'a> {
            table: &'a Matchups,
            ranking: Vec<usize>,
            not_simulated: &'a NotSimulated,
        }
        let page = Page { table: self, ranking: self.ranking(), not_simulated: &self.not_simulated };
        crate::page::render(include_str!("page.html"), &page)
    }
}
