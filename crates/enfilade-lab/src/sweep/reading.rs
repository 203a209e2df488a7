//! Reads a sweep's CSV, as it was written or as a spreadsheet saved it again.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use csv::{ByteRecord, ReaderBuilder, StringRecord};

use super::axis::{number, respelt};
use super::results::{FORMAT, LEFT, OUTCOME, PLACE, WON, from_text};
use super::{Heading, Row, Shard};
use crate::limits;

/// What a file holds.
#[derive(Default)]
pub(super) struct Stored {
    pub columns: Vec<String>,
    /// From its first row, if it has one.
    pub heading: Option<Heading>,
    /// In the file's order, each with its shard.
    pub rows: Vec<(Shard, Row)>,
    /// It has lines above its header.
    pub has_title: bool,
}

/// A failure is a sentence about the file. A last row that a kill cut short is left out.
pub(super) fn read(path: &Path) -> Result<Stored, String> {
    read_open(&File::open(path).map_err(|error| unreadable(&error))?)
}

fn unreadable(error: &dyn std::error::Error) -> String {
    format!("cannot be read: {error}")
}

/// As [`read`], from a file that is open already.
pub(super) fn read_open(mut file: &File) -> Result<Stored, String> {
    let mut start = Vec::new();
    file.take(limits::LINE_SIZE).read_to_end(&mut start).map_err(|error| unreadable(&error))?;
    let delimiter = b",;\t".iter().copied().find(|&delimiter| has_header(&start, delimiter));
    let delimiter = delimiter.ok_or_else(|| why_no_header(&start))?;
    file.rewind().map_err(|error| unreadable(&error))?;

    let mut reader = reader(file, delimiter);
    let mut records = reader.byte_records().peekable();
    let (mut stored, mut layout) = (Stored::default(), None);
    while let Some(record) = records.next() {
        let record = record.map_err(|error| unreadable(&error))?;
        let line = record.position().map_or(0, csv::Position::line);
        if record.iter().all(|cell| cell.trim_ascii().is_empty()) {
            continue;
        }
        let is_header = is_header(&record);
        if layout.is_none() && !is_header {
            stored.has_title = true;
            continue;
        }
        if records.peek().is_none() && layout.as_ref().is_some_and(|layout: &Layout| layout.is_cut_short(&record)) {
            break;
        }
        let record = StringRecord::from_byte_record(record)
            .map_err(|_| format!("is not UTF-8 at line {line}; save it as \"CSV UTF-8\""))?;
        let Some(layout) = layout.as_ref().filter(|_| !is_header) else {
            stored.columns = record.iter().map(|cell| from_text(cell.trim()).to_owned()).collect();
            layout = Some(Layout::new(&stored.columns)?);
            continue;
        };
        let (heading, shard, row) = layout.parse(&record).map_err(|cause| format!("at line {line}, {cause}"))?;
        if *stored.heading.get_or_insert_with(|| heading.clone()) != heading {
            return Err(format!("holds rows of two different sweeps; the second starts at line {line}"));
        }
        stored.rows.push((shard, row));
    }
    Ok(stored)
}

fn reader<R: Read>(bytes: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(bytes)
}

fn is_header(record: &ByteRecord) -> bool {
    ["seed", "winner"].iter().all(|name| record.iter().any(|cell| cell.trim_ascii() == name.as_bytes()))
}

fn has_header(start: &[u8], delimiter: u8) -> bool {
    reader(start, delimiter).byte_records().flatten().any(|record| is_header(&record))
}

fn why_no_header(start: &[u8]) -> String {
    match start {
        [] => "is empty".to_owned(),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "is UTF-16; save it as \"CSV UTF-8\"".to_owned(),
        [b'P', b'K', 3, 4, ..] => "is a workbook or an archive; save it as \"CSV UTF-8\"".to_owned(),
        _ => "is not a sweep's results: it has no header with the columns `seed` and `winner`".to_owned(),
    }
}

/// Where the columns are. Those before `seed` are the varied keys; any others that a user added are passed over.
struct Layout {
    keys: Vec<(usize, String)>,
    teams: Vec<String>,
    outcome: [usize; OUTCOME.len()],
    scores: Vec<[usize; 2]>,
    place: [usize; PLACE.len()],
    columns: Vec<String>,
}

impl Layout {
    fn new(columns: &[String]) -> Result<Self, String> {
        let find = |name: &str| {
            let lacking = || format!("is not a sweep's results, or has been edited: it has no column `{name}`");
            columns.iter().position(|column| column == name).ok_or_else(lacking)
        };
        let (mut outcome, mut place) = ([0; OUTCOME.len()], [0; PLACE.len()]);
        for (at, name) in outcome.iter_mut().zip(OUTCOME).chain(place.iter_mut().zip(PLACE)) {
            *at = find(name)?;
        }
        let teams: Vec<_> = columns.iter().filter_map(|column| column.strip_prefix(WON)).map(str::to_owned).collect();
        let score = |team| Ok([find(&format!("{WON}{team}"))?, find(&format!("{LEFT}{team}"))?]);
        let scores = teams.iter().map(score).collect::<Result<_, String>>()?;
        let keys = columns[..outcome[0]].iter().cloned().enumerate().filter(|(_, key)| !key.is_empty()).collect();
        Ok(Self { keys, teams, outcome, scores, place, columns: columns.to_vec() })
    }

    /// Whether a row stops before the end of its `check`, which is `c` and 16 digits.
    fn is_cut_short(&self, record: &ByteRecord) -> bool {
        let check = self.place[PLACE.len() - 1];
        record.len() <= check + 1 && record.get(check).is_none_or(|cell| cell.len() < 17)
    }

    fn parse(&self, record: &StringRecord) -> Result<(Heading, Shard, Row), String> {
        self.parse_as(record, false).or_else(|_| self.parse_as(record, true))
    }

    /// With `is_resaved`, varied values are put back into the spelling that a sweep gives them.
    fn parse_as(&self, record: &StringRecord, is_resaved: bool) -> Result<(Heading, Shard, Row), String> {
        let ([seed, winner, time, hash, ticks], [scenario, battle, battles, shard, sweep, check]) =
            (self.outcome, self.place);
        let cell = |at: usize| record.get(at).unwrap_or_default();
        let text = |at: usize| from_text(if is_resaved { cell(at).trim() } else { cell(at) });
        let wrong = |at: usize| format!("`{}` cannot be \"{}\"{CURE}", self.columns[at], cell(at));
        let pointed = |at: usize| text(at).replace(',', ".");
        let whole = |at: usize| {
            let resaved = || number(&pointed(at)).filter(|it| it.fract() == 0.0 && *it >= 0.0).map(|it| it as u64);
            text(at).parse().ok().or_else(resaved).ok_or_else(|| wrong(at))
        };
        let hexadecimal = |at: usize, prefix: &str| {
            text(at)
                .strip_prefix(prefix)
                .and_then(|digits| u64::from_str_radix(digits, 16).ok())
                .ok_or_else(|| wrong(at))
        };
        if text(sweep).starts_with('v') && !text(sweep).starts_with(FORMAT) {
            return Err(format!("the sweep \"{}\" is in a later format than this version reads", text(sweep)));
        }
        let heading = Heading {
            scenario: text(scenario).to_owned(),
            keys: self.keys.iter().map(|(_, key)| key.clone()).collect(),
            teams: self.teams.clone(),
            battles: Some(whole(battles)?).filter(|all| *all <= limits::BATTLES).ok_or_else(|| wrong(battles))?,
            id: hexadecimal(sweep, FORMAT)?,
        };
        let value = |at: usize| respelt(&pointed(at)).filter(|_| is_resaved).unwrap_or_else(|| text(at).to_owned());
        let (shown_time, ticks) = (number(&pointed(time)).ok_or_else(|| wrong(time))?, whole(ticks)?);
        let mut row = Row {
            battle: whole(battle)?.wrapping_sub(1).min(limits::BATTLES),
            values: self.keys.iter().map(|(at, _)| value(*at)).collect(),
            seed: whole(seed)?,
            winner: Some(text(winner).to_owned()).filter(|name| !name.is_empty()),
            // The tick rate is a whole number, so this gives back the digits that a spreadsheet dropped.
            time: if ticks == 0 { 0.0 } else { ticks as f64 / (ticks as f64 / shown_time).round() },
            ticks,
            hash: 0,
            won: self.scores.iter().map(|[won, _]| Ok(whole(*won)? != 0)).collect::<Result<_, String>>()?,
            left: self.scores.iter().map(|[_, left]| whole(*left)).collect::<Result<_, _>>()?,
        };
        row.hash = hexadecimal(check, "c")? ^ heading.mask(&row);
        if !is_same_hash(&format!("{:016x}", row.hash), &pointed(hash)) {
            return Err(format!(
                "the row does not agree with its `check`: a cell was edited, a spreadsheet rounded a number or took \
                 it for a date, or columns were moved{CURE}"
            ));
        }
        let of_row = |shard: &Shard| shard.battles(heading.battles).contains(&row.battle);
        let shard = text(shard).replace(" of ", "/").parse().ok().filter(of_row).ok_or_else(|| wrong(shard))?;
        Ok((heading, shard, row))
    }
}

const CURE: &str = "; use the file as the sweep wrote it, or delete that row and run the sweep again";

/// A hash such as `12345678901234e5` comes back from a spreadsheet as `1.23457E+18`.
fn is_same_hash(hash: &str, cell: &str) -> bool {
    let numbers = hash.parse::<f64>().ok().zip(cell.parse::<f64>().ok());
    hash.eq_ignore_ascii_case(cell)
        || numbers.is_some_and(|(hash, cell)| hash == cell || (hash - cell).abs() < 0.01 * hash)
}
