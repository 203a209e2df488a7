//! Names that differ, though they read alike.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::limits;

/// A name as it looks: without the differences of encoding that a reader cannot see.
fn seen(name: &str) -> String {
    let is_invisible = |letter: &char| matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    name.nfkc().filter(|letter| !is_invisible(letter)).collect()
}

/// A name as it reads, in any letter case.
pub(crate) fn folded(name: &str) -> String {
    seen(name).to_lowercase()
}

/// Whether two names differ only in what cannot be seen.
pub(crate) fn is_disguised(name: &str, other: &str) -> bool {
    let is_short = name.len().max(other.len()) <= limits::NAME;
    is_short && !(name.is_ascii() && other.is_ascii()) && name != other && seen(name) == seen(other)
}

/// What tells apart two names that read alike.
pub(crate) fn difference(name: &str, twin: &str) -> String {
    if seen(name) != seen(twin) {
        return "letter case matters in a name".to_owned();
    }
    let (name, twin) = (name.escape_default(), twin.escape_default());
    format!("they look alike but differ in Unicode, as \"{name}\" and \"{twin}\"; copy one over the other")
}

/// Each name that looks just like an earlier one and is not the same: its index, it, and the earlier one.
pub(crate) fn twins<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (usize, &'a str, &'a str)> {
    let mut first = BTreeMap::new();
    let paired = names.enumerate().map(move |(index, name)| (index, name, *first.entry(seen(name)).or_insert(name)));
    paired.filter(|(_, name, twin)| name != twin).take(limits::PROBLEMS)
}
