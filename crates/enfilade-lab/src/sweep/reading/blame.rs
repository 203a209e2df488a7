//! Finds the cell that was changed, in a row that does not agree with its `check`.

use csv::StringRecord;
use indexmap::IndexSet;
use itertools::Itertools;

use super::cells::Sort;
use super::layout::{EFFORT, Layout, ROW_EFFORT, name};
use super::search::FEW;

/// Rows that are looked through for ones that do agree.
const WITNESSES: usize = 20_000;
/// Values that are tried in one cell.
const TRIED: usize = 2000;

/// A sentence about a row that cannot be read. `all` are the file's lines.
pub(super) fn explain(
    layout: &Layout,
    row: &StringRecord,
    line: usize,
    all: impl Iterator<Item = StringRecord>,
) -> String {
    let case = Case::new(layout, row, line, all);
    let found = case.unchecked().or_else(|| case.mended());
    // With no sound row, and more orders than can be tried, no cell is more to blame than another.
    if found.is_none() && case.sweep.is_none() && layout.keys.len() > FEW {
        return "no row agrees with its `check`. If the varied keys' columns were moved, put them back in the order of \
                `--vary`; otherwise a column was renamed, deleted or changed, so use the file as the sweep wrote it"
            .to_owned();
    }
    format!(
        "the row does not agree with its `check`: {}. If it was not edited, a spreadsheet rounded it, took it for a \
         date or lost a letter; use the file as the sweep wrote it, or delete that row and run the sweep again",
        found.unwrap_or_else(|| case.suspects())
    )
}

struct Case<'a> {
    layout: &'a Layout,
    row: &'a StringRecord,
    line: usize,
    columns: Vec<(usize, Sort)>,
    /// For each of those, what the row's cell may have held, and what the rows that agree hold.
    readings: Vec<Vec<String>>,
    sound: Vec<IndexSet<String>>,
    /// The `sweep` cell of a row that agrees.
    sweep: Option<String>,
}

impl<'a> Case<'a> {
    fn new(layout: &'a Layout, row: &'a StringRecord, line: usize, all: impl Iterator<Item = StringRecord>) -> Self {
        let columns: Vec<_> = layout.checked().collect();
        let (mut sound, mut sweep, mut effort) = (vec![IndexSet::new(); columns.len()], None, EFFORT);
        for other in all.filter(|other| other.len() >= columns.len()).take(WITNESSES) {
            if let Some(cells) = layout.agreeing(&other, &mut effort) {
                sound.iter_mut().zip(cells).for_each(|(values, cell)| values.extend([cell]));
                sweep = Some(layout.sweep(&other));
            }
        }
        Self { layout, row, line, readings: layout.readings(row), columns, sound, sweep }
    }

    fn text(&self, at: usize) -> &str {
        self.row.get(at).unwrap_or_default()
    }

    /// Such as ``cell C4 (`seed`) is "7"``.
    fn cell(&self, at: usize) -> String {
        let letters = std::iter::successors(Some(at), |rest| (rest / 26).checked_sub(1));
        let letters: Vec<_> = letters.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
        let (column, title) = (String::from_iter(letters.iter().rev()), name(&self.layout.header[at]));
        format!("cell {column}{} (`{title}`) is \"{}\"", self.line, self.text(at))
    }

    /// A fault in one of the cells that the `check` does not cover.
    fn unchecked(&self) -> Option<String> {
        let ([.., hash, _], [.., shard, sweep, check]) = (self.layout.outcome, self.layout.place);
        let [id, digest] = self.layout.digests(self.row);
        let likeliest: Vec<_> = self.readings.iter().map(|cell| cell.first().map_or("", String::as_str)).collect();
        // Any other change would alter nearly every digit.
        let is_near = self.layout.hash(self.row, &likeliest).is_some_and(|wanted| {
            format!("{wanted:016x}").chars().zip(self.text(hash).chars()).filter(|(a, b)| a == b).count() >= 12
        });
        Some(if self.layout.agreeing(self.row, &mut { ROW_EFFORT }).is_some() {
            self.cell(shard)
        } else if id.is_none() || self.sweep.as_ref().is_some_and(|sound| *sound != self.layout.sweep(self.row)) {
            self.cell(sweep)
        } else if digest.is_none() {
            self.cell(check)
        } else if is_near {
            format!("{}, or {}", self.cell(hash), self.cell(check))
        } else {
            return None;
        })
    }

    /// The one cell with which, put right, the row agrees.
    fn mended(&self) -> Option<String> {
        let (mut effort, mut readings) = (EFFORT, self.readings.clone());
        let time = self.layout.time();
        // A time has no reading if it or the ticks are wrong.
        readings[time].push(self.text(self.columns[time].0).to_owned());
        let seconds = self.text(self.columns[time].0).replace(',', ".").parse::<f64>().unwrap_or(0.0);
        let ticks = self.readings[time + 1].first().and_then(|ticks| ticks.parse::<f64>().ok()).unwrap_or(0.0);
        self.columns.iter().enumerate().find_map(|(index, &(at, sort))| {
            let rates = enfilade::limits::TICK_RATES.map(f64::from);
            let known = self.sound[index].iter().take(TRIED).cloned();
            let others: Vec<_> = match sort {
                Sort::Time => rates.map(|rate| (ticks / rate).to_string()).collect(),
                Sort::Whole if index == time + 1 => rates.map(|rate| (seconds * rate).round().to_string()).collect(),
                Sort::Whole => known.chain((0..TRIED).map(|whole| whole.to_string())).collect(),
                Sort::Name => {
                    known.chain(self.layout.teams.iter().map(|(_, team)| team.clone())).chain([String::new()]).collect()
                }
                Sort::Value => known.collect(),
            };
            let own = std::mem::replace(&mut readings[index], others);
            let found = self.layout.pick(self.row, &readings, &mut effort);
            readings[index] = own;
            Some(format!("{}, where the sweep wrote \"{}\"", self.cell(at), found?[index]))
        })
    }

    /// The cells that no sound row bears out, or those of them that look like a spreadsheet's work.
    fn suspects(&self) -> String {
        let is_borne_out = |index: usize| self.readings[index].iter().any(|cell| self.sound[index].contains(cell));
        let open = self.columns.iter().enumerate().filter(|&(index, (_, sort))| match sort {
            Sort::Value | Sort::Name => !is_borne_out(index) && !self.text(self.columns[index].0).is_empty(),
            Sort::Whole | Sort::Time => self.readings[index].is_empty(),
        });
        let open: Vec<_> = open.map(|(_, &(at, _))| at).collect();
        let marred: Vec<_> = open.iter().copied().filter(|&at| looks_changed(self.text(at))).collect();
        let mut named: Vec<_> = if marred.is_empty() { open } else { marred }.iter().map(|&at| self.cell(at)).collect();
        if self.sweep.is_none() {
            let lost = self.layout.header.iter().find(|title| title.contains(LOST));
            named.insert(
                named.len() * usize::from(lost.is_none()),
                match lost {
                    Some(title) => format!("the heading `{title}` has lost a letter"),
                    None => "a column was renamed or deleted".to_owned(),
                },
            );
        } else if named.is_empty() {
            named.extend([self.layout.outcome[3], self.layout.place[5]].map(|at| self.cell(at)));
            named.push("several cells were changed".to_owned());
        }
        named.iter().take(crate::limits::KEYS + 4).join(", or ")
    }
}

/// What stands for a letter that an encoding lacks.
const LOST: [char; 2] = ['?', char::REPLACEMENT_CHARACTER];

/// A date, a time, an error, a lost letter, or a number with as many digits as a cell shows.
fn looks_changed(cell: &str) -> bool {
    let digits = cell.chars().filter(char::is_ascii_digit).count();
    let is_plain = crate::sweep::axis::number(&cell.replace(',', ".")).is_some();
    let is_date = !is_plain && digits > 0 && !cell.starts_with(['[', '{']) && cell.contains(['-', '/', '.', ':']);
    is_date || is_plain && digits >= 5 || cell.contains(LOST) || cell.starts_with('#')
}
