//! Which column is which, and a row by those columns.

use csv::StringRecord;
use enfilade_content::printable;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Sort, is_same_hash, readings};
use crate::limits;
use crate::sweep::results::{FORMAT, LEFT, MARKS, OUTCOME, PLACE, WON, from_text, mask};
use crate::sweep::{Heading, Row, Shard};

/// Bytes that may be digested in search of a file's layout, and in search of one row's reading.
pub(super) const EFFORT: usize = 32 << 20;
pub(super) const ROW_EFFORT: usize = 8 << 20;

/// Where the columns are. Any that a user added are passed over.
#[derive(Clone)]
pub(super) struct Layout {
    pub header: StringRecord,
    /// In the order that they were written in, each with its name as it was then.
    pub keys: Vec<(usize, String)>,
    /// The same, with the columns of its wins and of its ships left.
    pub teams: Vec<([usize; 2], String)>,
    pub outcome: [usize; OUTCOME.len()],
    pub place: [usize; PLACE.len()],
    marks: Option<usize>,
    /// A row has been tried with it.
    pub is_settled: bool,
}

/// A header's cell, bare.
pub(super) fn name(cell: &str) -> &str {
    from_text(cell.trim())
}

/// What follows a prefix in any letter case.
pub(super) fn after<'a>(cell: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = cell.trim_start().split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

impl Layout {
    /// As a sweep lays them out: the varied keys are those before `seed`.
    pub fn new(header: &StringRecord) -> Result<Self, String> {
        let position = |wanted: &str| header.iter().position(|cell| name(cell).eq_ignore_ascii_case(wanted));
        let lacking = |name: &str| format!("is not a sweep's results, or has been edited: it has no column `{name}`");
        let (mut outcome, mut place) = ([0; OUTCOME.len()], [0; PLACE.len()]);
        for (at, name) in outcome.iter_mut().zip(OUTCOME).chain(place.iter_mut().zip(PLACE)) {
            *at = position(name).ok_or_else(|| lacking(name))?;
        }
        let of_teams =
            |prefix| header.iter().enumerate().filter_map(move |(at, cell)| Some((at, after(cell, prefix)?)));
        let mut lefts = FxHashMap::<_, Vec<_>>::default();
        of_teams(LEFT).for_each(|(at, team)| lefts.entry(team.trim().to_lowercase()).or_default().push(at));
        lefts.values_mut().for_each(|columns| columns.reverse());
        // A user's own column, such as `Won.pct`, has no partner.
        let team = |(won, team): (usize, &str)| {
            Some(([won, lefts.get_mut(&team.trim().to_lowercase())?.pop()?], team.to_owned()))
        };
        let teams = of_teams(WON).filter_map(team).collect();
        let keys = header.iter().take(outcome[0]).map(|cell| name(cell).to_owned()).enumerate();
        let keys = keys.filter(|(_, key)| !key.is_empty()).collect();
        Ok(Self { header: header.clone(), keys, teams, outcome, place, marks: position(MARKS), is_settled: false })
    }

    /// Of one try, in bytes.
    pub fn cost(&self, record: &StringRecord) -> usize {
        [record, &self.header].iter().map(|line| line.as_slice().len() + line.len()).sum()
    }

    /// The columns that a row's `check` covers, in the order that it does.
    pub fn checked(&self) -> impl Iterator<Item = (usize, Sort)> {
        let ([seed, winner, time, _, ticks], [scenario, battle, battles, ..]) = (self.outcome, self.place);
        let scores = (0..2).flat_map(|side| self.teams.iter().map(move |(columns, _)| (columns[side], Sort::Whole)));
        let values = self.keys.iter().map(|(at, _)| (*at, Sort::Value));
        let outcome = [(seed, Sort::Whole), (winner, Sort::Name), (time, Sort::Time), (ticks, Sort::Whole)];
        let place = [(scenario, Sort::Name), (battle, Sort::Whole), (battles, Sort::Whole)];
        values.chain(outcome).chain(scores).chain(self.marks.map(|at| (at, Sort::Name))).chain(place)
    }

    /// The place of `time` among those. `ticks` is next.
    pub fn time(&self) -> usize {
        self.keys.len() + 2
    }

    /// What each checked cell may have held.
    pub fn readings(&self, record: &StringRecord) -> Vec<Vec<String>> {
        let cell = |at| record.get(at).unwrap_or_default();
        self.checked().map(|(at, sort)| readings(sort, cell(at), cell(self.outcome[4]))).collect()
    }

    /// The `sweep` cell.
    pub fn sweep(&self, record: &StringRecord) -> String {
        name(record.get(self.place[4]).unwrap_or_default()).to_lowercase()
    }

    /// The sweep's id, and the row's `check`.
    pub fn digests(&self, record: &StringRecord) -> [Option<u64>; 2] {
        [(self.place[4], FORMAT), (self.place[5], "c")].map(|(at, prefix)| {
            let digits = after(name(record.get(at)?), prefix).filter(|digits| digits.len() == 16)?;
            u64::from_str_radix(digits, 16).ok()
        })
    }

    /// The hash that a row's `check` stands for, if these were its cells.
    pub fn hash(&self, record: &StringRecord, cells: &[&str]) -> Option<u64> {
        let [id, check] = self.digests(record);
        let names = self.keys.iter().map(|(_, key)| &**key).chain(self.teams.iter().map(|(_, team)| &**team));
        Some(check? ^ mask(names, self.keys.len(), cells, id?))
    }

    fn agrees(&self, record: &StringRecord, cells: &[&str]) -> bool {
        self.hash(record, cells).zip(record.get(self.outcome[3])).is_some_and(|(hash, cell)| is_same_hash(hash, cell))
    }

    /// The one of these readings that the row's `check` agrees with.
    pub fn pick(&self, record: &StringRecord, readings: &[Vec<String>], effort: &mut usize) -> Option<Vec<String>> {
        for cells in readings.iter().map(|cell| cell.iter().map(String::as_str)).multi_cartesian_product() {
            if self.agrees(record, &cells) {
                return Some(cells.into_iter().map(str::to_owned).collect());
            }
            *effort = effort.checked_sub(self.cost(record))?;
        }
        None
    }

    /// The checked cells as they were written, unless one has been changed.
    pub fn agreeing(&self, record: &StringRecord, effort: &mut usize) -> Option<Vec<String>> {
        let cells: Vec<_> = self.checked().map(|(at, _)| from_text(record.get(at).unwrap_or_default())).collect();
        if self.agrees(record, &cells) {
            return Some(cells.into_iter().map(str::to_owned).collect());
        }
        self.pick(record, &self.readings(record), effort)
    }

    /// A row, with its names fit to be shown.
    pub fn read(&self, record: &StringRecord) -> Option<(Heading, Shard, Row)> {
        let cells = self.agreeing(record, &mut { ROW_EFFORT })?;
        let hash = self.hash(record, &cells.iter().map(String::as_str).collect_vec())?;
        let (values, rest) = cells.split_at(self.keys.len());
        let ([seed, winner, time, ticks], rest) = rest.split_first_chunk()?;
        let (rest, [scenario, battle, battles]) = rest.split_last_chunk()?;
        let (scores, marks) = rest.split_at(2 * self.teams.len());
        let scores: Vec<u64> = scores.iter().map(|score| score.parse().ok()).collect::<Option<_>>()?;
        let (won, left) = scores.split_at(self.teams.len());
        let heading = Heading {
            scenario: printable(scenario),
            keys: self.keys.iter().map(|(_, key)| printable(key)).collect(),
            teams: self.teams.iter().map(|(_, team)| printable(team)).collect(),
            battles: battles.parse().ok().filter(|all| *all <= limits::BATTLES)?,
            id: self.digests(record)[0]?,
            has_marks: self.marks.is_some(),
        };
        let marks = marks.first().filter(|marks| !marks.is_empty());
        let row = Row {
            battle: battle.parse::<u64>().ok()?.checked_sub(1)?,
            values: values.iter().map(|value| printable(value)).collect(),
            seed: seed.parse().ok()?,
            winner: Some(printable(winner)).filter(|name| !name.is_empty()),
            time: time.parse().ok().filter(|time| (0.0..=2.0 * enfilade::limits::DURATION).contains(time))?,
            ticks: ticks.parse().ok()?,
            hash,
            won: won.iter().map(|won| *won != 0).collect(),
            left: left.to_vec(),
            not_simulated: marks.map(|marks| serde_json::from_str(marks)).transpose().ok()?.unwrap_or_default(),
        };
        let shard: Shard = name(record.get(self.place[3])?).to_lowercase().replace(" of ", "/").parse().ok()?;
        shard.battles(heading.battles).contains(&row.battle).then_some((heading, shard, row))
    }

    /// Whether a line is meant for a battle's, and is no total or note.
    pub fn is_row(&self, record: &StringRecord) -> bool {
        // Its cells may have been shifted, and it must not go missing in silence for that.
        self.digests(record) != [None; 2] || record.iter().any(|cell| after(cell, FORMAT).is_some())
    }

    /// Whether a last line with no end stops before the end of a row's `check`, which is `c` and 16 digits.
    pub fn is_cut_short(&self, record: &StringRecord) -> bool {
        let check = self.place[5];
        record.len() <= check + 1 && record.get(check).is_none_or(|cell| cell.len() < 17)
    }

    /// Whether a row has something in a column that is not the sweep's.
    pub fn has_more(&self, record: &StringRecord) -> bool {
        let own: FxHashSet<_> = self.checked().map(|(at, _)| at).chain(self.outcome).chain(self.place).collect();
        record.iter().enumerate().any(|(at, cell)| !own.contains(&at) && !cell.trim().is_empty())
    }
}
