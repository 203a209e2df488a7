//! Faults of TOML syntax, with cures for the ways that people really slip.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::de::{DeTable, Error};

use super::{Place, Source};
use crate::{Problem, Problems, limits};

/// A bound on the values in a text, from its punctuation. Each step of a long dotted key is a table, which is larger.
pub(super) fn most_values(text: &str) -> usize {
    const TABLE: usize = 4;
    let is_mark = |letter: &u8| b",=[{".contains(letter);
    let steps = |piece: &[u8]| piece.iter().filter(|&&letter| letter == b'.').count().saturating_sub(1);
    text.as_bytes().split(is_mark).map(|piece| 1 + TABLE * steps(piece)).sum()
}

/// The first fault of each line, up to one that throws the rest of the file into doubt.
pub(super) fn faults(errors: &[Error], source: &Arc<Source>) -> Problems {
    let (mut problems, mut lines) = (Problems::default(), BTreeMap::new());
    for error in errors.iter().take(limits::PROBLEMS) {
        let place = Place::new(source, error.span().unwrap_or(0..0));
        lines.entry(place.line_and_column().0).or_insert((error.message(), place));
    }
    for (message, place) in lines.into_values() {
        let problem = Problem::new(format_args!("this is not valid TOML: {message}")).at(&place);
        if place.line().contains('\0') {
            let cure = "it is no text, or is UTF-16 without a byte order mark; save it as UTF-8";
            problems.push(problem.cured_by(cure));
            break;
        } else if message.contains("duplicate") {
            problems.push(problem.cured_by("a key or a [heading] may be given only once"));
        } else if DeTable::parse(place.line()).is_ok() {
            problems.push(problem.cured_by("a bracket or a quote may be left open above"));
            break;
        } else {
            problems.push(cure(place.line()).into_iter().fold(problem, Problem::cured_by));
        }
    }
    problems
}

fn cure(line: &str) -> Option<&'static str> {
    // What a web page or a word processor leaves in a line is hard to see.
    let by_letter: [(&[char], _); 5] = [
        (
            &['\u{a0}', '\u{200b}', '\u{202f}', '\u{feff}'],
            "the line holds a no-break or invisible space; type it again",
        ),
        (&['“', '”', '‘', '’'], "the line holds curly quotes; use straight ones"),
        (&['−', '–'], "the line holds a dash; a minus is a plain -"),
        (&['`'], "backticks are Markdown's; take them out"),
        (&['\r'], "its lines end in CR alone; save it with LF or CRLF"),
    ];
    let code = line.split('#').next().unwrap_or_default().trim();
    let (key, value) = code.split_once('=').map_or((code, ""), |(key, value)| (key, value.trim()));
    let digits = value.trim_start_matches(['+', '-']);
    let is_number = digits.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.');
    let is_switch = ["true", "false", "yes", "no", "on", "off"].iter().any(|word| value.eq_ignore_ascii_case(word));
    let by_form = [
        (
            code.starts_with(';') || code.contains("//") || code.ends_with(';'),
            "a comment starts with #, and no line ends with ;",
        ),
        (!key.is_ascii() || key.starts_with('[') && key.contains(' '), "put a key with an accent or a space in quotes"),
        (key.contains(':'), "write key = value"),
        (is_switch, "a switch is true or false, in lower case"),
        (
            is_number,
            "write a number plainly, such as 0.5, 1200 or 1e6: no unit, comma or sum, and a digit each side of a point",
        ),
        (value.starts_with('('), "a list goes in square brackets"),
        (value.contains('\\'), "write a path with /, or in single quotes"),
        (value.is_empty() && code.ends_with('='), "give it a value, or take the line out"),
    ];
    let by_letter =
        by_letter.map(|(letters, cure)| (line.split('#').next().is_some_and(|code| code.contains(letters)), cure));
    by_letter.into_iter().chain(by_form).find(|(applies, _)| *applies).map(|(_, cure)| cure)
}
