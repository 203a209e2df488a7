//! Reads a sweep's CSV, as it was written or as a spreadsheet saved it again.
//!
//! A spreadsheet changes how things are written, and often leaves two ways to read them: `1,500` may be a fraction, and
//! `WON.RED` may be of the team `Red`. Nothing is guessed. Each reading is tried, and the row's `check` picks the true one.

mod blame;
mod cells;
mod layout;
mod search;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use csv::{ReaderBuilder, StringRecord};
use enfilade_content::{decode_text, printable};
use itertools::Itertools;
use layout::{Layout, name};

use super::results::FORMAT;
use super::{Heading, Row, Shard};
use crate::limits;

pub(super) const WOULD_LOSE: &str = "has lines or columns that this sweep does not write, which resuming would lose";

/// What a file holds.
#[derive(Default)]
pub(super) struct Stored {
    /// The names in its header, in lower case.
    columns: Vec<String>,
    /// From its first row, if it has one.
    pub heading: Option<Heading>,
    /// In the file's order, each with its shard.
    pub rows: Vec<(Shard, Row)>,
    /// It has a title, totals, notes or columns of the user's.
    has_more: bool,
    /// A last line with no end, which is no whole row. Only a battle's own row can tell a torn one from a note.
    pub tail: Vec<u8>,
}

impl Stored {
    /// Fails, with a sentence about the file, if it holds anything but rows of this sweep and a tail.
    pub fn is_only_of(&self, wanted: &Heading) -> Result<(), String> {
        let columns = wanted.columns().iter().map(|column| column.trim().to_lowercase()).sorted();
        match &self.heading {
            Some(heading) if heading != wanted => Err(format!("is from another sweep: {}", heading.difference(wanted))),
            _ if self.has_more || columns.ne(self.columns.iter().cloned().sorted()) => Err(WOULD_LOSE.to_owned()),
            _ => Ok(()),
        }
    }
}

/// A failure is a sentence about the file. A last row that a kill cut short is its tail.
pub(super) fn read(path: &Path) -> Result<Stored, String> {
    read_from(File::open(path).map_err(unreadable)?)
}

fn unreadable(error: io::Error) -> String {
    format!("cannot be read: {error}")
}

/// As [`read`], from a file that is open already.
pub(super) fn read_from(mut file: impl Read) -> Result<Stored, String> {
    let mut bytes = Vec::new();
    file.by_ref().take(limits::LINE_SIZE).read_to_end(&mut bytes).map_err(unreadable)?;
    let delimiter = delimiter(&bytes)?;
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    // A row that was torn within a letter must not make the whole file pass for another encoding.
    let torn = str::from_utf8(&bytes).err().filter(|error| error.error_len().is_none());
    let (letters, rest) = bytes.split_at(torn.map_or(bytes.len(), |error| error.valid_up_to()));
    let mut stored = parse(&decode_text(letters), delimiter)?;
    stored.tail.extend(rest);
    Ok(stored)
}

/// The one with which the start of a file has a header.
fn delimiter(start: &[u8]) -> Result<u8, &'static str> {
    let text = decode_text(start);
    let found = b",;\t|".iter().copied().find(|&delimiter| records(&text, delimiter).any(|record| is_header(&record)));
    found.ok_or(match start {
        [] => "is empty",
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => "is a workbook or an archive; save it as CSV",
        _ => "is not a sweep's results: it has no header with the columns `seed` and `winner`",
    })
}

/// Those that are not blank.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).filter(|record| record.iter().any(|cell| !cell.trim().is_empty()))
}

fn is_header(record: &StringRecord) -> bool {
    ["seed", "winner"].iter().all(|wanted| record.iter().any(|cell| name(cell).eq_ignore_ascii_case(wanted)))
}

/// The text from the start of a record. Its position may be that of the line ends before it.
fn text_from<'a>(record: &StringRecord, text: &'a str) -> &'a str {
    let after = text.get(record.position().map_or(0, |at| at.byte() as usize)..).unwrap_or_default();
    after.trim_start_matches(['\r', '\n'])
}

/// The line that a record starts on.
fn line_of(record: &StringRecord, text: &str) -> usize {
    let before = &text[..text.len() - text_from(record, text).len()];
    1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
}

fn parse(text: &str, delimiter: u8) -> Result<Stored, String> {
    let mut records = records(text, delimiter).peekable();
    let (mut stored, mut layout) = (Stored::default(), None::<Layout>);
    // Of all the headers together, since shards may have been joined end to end.
    let mut effort = layout::EFFORT;
    while let Some(record) = records.next() {
        if is_header(&record) {
            let names = record.iter().map(|cell| printable(name(cell)).to_lowercase());
            let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
            stored.has_more |= layout.is_some() && names != stored.columns;
            (stored.columns, layout) = (names, Some(Layout::new(&record)?));
            continue;
        }
        let is_torn = records.peek().is_none() && !text.ends_with(['\n', '\r']);
        let layout = match &mut layout {
            Some(layout) if is_torn && layout.is_cut_short(&record) => {
                stored.tail = text_from(&record, text).into();
                break;
            }
            Some(layout) if layout.is_row(&record) => layout,
            _ => {
                stored.has_more = true;
                continue;
            }
        };
        let at_line = |cause| format!("at line {}, {cause}", line_of(&record, text));
        let sweep = layout.sweep(&record);
        if sweep.starts_with('v') && sweep.contains('-') && !sweep.starts_with(FORMAT) {
            return Err(at_line(format!("the sweep \"{sweep}\" is in a later format than this version reads")));
        }
        layout.settle(&record, &mut effort);
        let Some((heading, shard, row)) = layout.read(&record) else {
            let others = self::records(text, delimiter);
            return Err(at_line(blame::explain(layout, &record, line_of(&record, text), others)));
        };
        if *stored.heading.get_or_insert_with(|| heading.clone()) != heading {
            return Err(format!(
                "holds rows of two different sweeps; the second starts at line {}",
                line_of(&record, text)
            ));
        }
        stored.has_more |= layout.has_more(&record);
        stored.rows.push((shard, row));
    }
    Ok(stored)
}
