//! What a cell may have held, before a spreadsheet wrote the same value in its own way.

use itertools::Itertools;

use crate::sweep::axis::{number, respelt};
use crate::sweep::results::from_text;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// A varied key's value.
    Value,
    Name,
    Whole,
    /// Seconds.
    Time,
}

/// The likeliest first. `ticks` is the cell of that name in the same row.
pub(super) fn readings(sort: Sort, cell: &str, ticks: &str) -> Vec<String> {
    let text = from_text(cell.trim()).trim();
    let texts = [from_text(cell), text, cell].map(str::to_owned);
    let numbers = plain_numbers(text).filter_map(|plain| respelt(&plain));
    let mut readings: Vec<_> = match sort {
        Sort::Whole => numbers.filter(|whole| whole.parse::<u64>().is_ok()).collect(),
        Sort::Time => times(text, ticks),
        Sort::Value => numbers.collect(),
        Sort::Name => texts.iter().cloned().chain(numbers).collect(),
    };
    // `007` is a name.
    if sort == Sort::Value && (readings.is_empty() || matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])) {
        readings.extend(texts);
        // Each language has its own words for these, in capitals.
        let is_word = !text.is_empty() && text.chars().all(|letter| letter.is_alphabetic() && !letter.is_lowercase());
        readings.extend(["true", "false"].into_iter().filter(|_| is_word).map(str::to_owned));
    }
    readings.into_iter().unique().collect()
}

/// With a decimal point or a decimal comma, and the other mark or a space between the thousands.
fn plain_numbers(text: &str) -> impl Iterator<Item = String> {
    let bare = text.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "").replace('−', "-");
    [(',', '.'), ('.', ',')].into_iter().filter_map(move |(gap, point)| {
        let is_grouped = bare.split(gap).skip(1).all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
        is_grouped.then(|| bare.replace(gap, "").replace(point, "."))
    })
}

/// The tick rate is a whole number, so the ticks give back the digits that a spreadsheet dropped.
fn times(text: &str, ticks: &str) -> Vec<String> {
    let mut times = Vec::new();
    for (shown, ticks) in plain_numbers(text).dedup().cartesian_product(readings(Sort::Whole, ticks, "")) {
        let Some((time, ticks)) = number(&shown).zip(number(&ticks)) else { continue };
        let (slack, exact) = (slack(&shown, time), enfilade::limits::TICK_RATES.map(|rate| ticks / f64::from(rate)));
        times.extend(exact.map(|exact| ((exact - time).abs(), exact)).filter(|(error, _)| *error <= slack));
    }
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    times.into_iter().map(|(_, time)| time.to_string()).collect()
}

/// How far a number may be from one that is shown like this: by half of its last digit, or past the fifteenth.
fn slack(shown: &str, value: f64) -> f64 {
    let (digits, power) = shown.split_once(['e', 'E']).unwrap_or((shown, "0"));
    let places = digits.split_once('.').map_or(0, |(_, places)| places.len());
    0.5 * 10_f64.powf(number(power).unwrap_or(0.0) - places as f64) + 1e-14 * value.abs()
}

/// A hash such as `12345678901234e5` comes back from a spreadsheet as `1.23457E+18`.
pub(super) fn is_same_hash(hash: u64, cell: &str) -> bool {
    let (hash, cell) = (format!("{hash:016x}"), from_text(cell.trim()));
    let is_near = |hash: f64, shown: String| match shown.parse::<f64>() {
        Ok(value) if value.is_finite() => (hash - value).abs() <= slack(&shown, value).min(0.01 * hash),
        // Too large a power, which some programs write as `inf`.
        parsed => parsed == Ok(hash) && cell.len() < 16,
    };
    hash.eq_ignore_ascii_case(cell)
        || hash.parse().is_ok_and(|hash| plain_numbers(cell).any(|shown| is_near(hash, shown)))
}
