//! A key and the values that it takes.

use std::collections::BTreeSet;
use std::str::FromStr;

use enfilade_content::Setting;

use crate::figures::count;
use crate::{Error, limits};

/// A key and the values that it takes. It parses from `KEY=A,B,C` or `KEY=FROM..TO:STEP`, or a list of both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// A dotted path into the scenario.
    pub key: String,
    /// As TOML writes them, though text needs no quotes. Each number has one spelling.
    pub values: Vec<String>,
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Ok(Setting { key, value }) = text.parse() else {
            return Err(Error::refused("write it as KEY=A,B,C or KEY=FROM..TO:STEP"));
        };
        let mut values = Vec::new();
        for item in split_list(&value) {
            match steps(item) {
                Some(steps) => values.extend(steps?),
                None if item.is_empty() => return Err(Error::refused("one of the values is empty")),
                // TOML reads `007` as no number, so it is a name.
                None if matches!(item.as_bytes(), [b'0', b'0'..=b'9', ..]) => values.push(item.to_owned()),
                None => values.push(respelt(item).unwrap_or_else(|| item.to_owned())),
            }
            if values.len() > limits::VALUES {
                return Err(too_many());
            }
        }
        let mut seen = BTreeSet::new();
        match values.iter().find(|value| !seen.insert(*value)) {
            Some(again) => Err(Error::refused(format!("the value {again} comes twice"))),
            None => Ok(Self { key, values }),
        }
    }
}

fn too_many() -> Error {
    Error::refused(format!("a key may take at most {} values", count(limits::VALUES)))
}

/// Splits at the commas that are outside brackets and quotes.
fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_gap = move |letter| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !is_quoted
    };
    list.split(is_gap).map(str::trim)
}

/// A finite number, which may have `_` between its digits.
pub(crate) fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite() && !text.starts_with('_'))
}

/// The one spelling of a number, which TOML reads as a whole number if it is one.
pub(crate) fn spelling(number: f64) -> String {
    if number.abs() < 1e15 { (number + 0.0).to_string() } else { format!("{number:e}") }
}

/// The one spelling of a number or a truth value, unless the text is neither.
pub(super) fn respelt(text: &str) -> Option<String> {
    let truth = || text.to_lowercase().parse::<bool>().ok().map(|truth| truth.to_string());
    text.parse::<i64>().ok().map(|whole| whole.to_string()).or_else(|| number(text).map(spelling)).or_else(truth)
}

/// Rounds to this many digits of `scale`.
pub(crate) fn rounded(value: f64, scale: f64, digits: i32) -> f64 {
    let places = digits - 1 - scale.abs().max(f64::MIN_POSITIVE).log10().floor() as i32;
    format!("{value:.*}", places.max(0) as usize).parse().unwrap_or(value)
}

/// The values of `FROM..TO:STEP`, unless the item is not a range.
fn steps(item: &str) -> Option<Result<Vec<String>, Error>> {
    let (from, rest) = item.split_once("..")?;
    let from = number(from)?;
    let Some((to, step)) = rest.split_once(':').and_then(|(to, step)| number(to).zip(number(step))) else {
        return Some(Err(Error::refused("write a range as FROM..TO:STEP, such as 4..12:2")));
    };
    if step == 0.0 || step < 0.0 && to > from {
        return Some(Err(Error::refused(format!("a step of {step} never gets from {from} to {to}"))));
    }
    // 0.3 / 0.1 comes to a hair under 3.
    let last = ((to - from).abs() / step.abs() + 1e-9).floor();
    let value = |index| rounded(from + f64::from(index) * step.copysign(to - from), from.abs().max(to.abs()), 14);
    Some(if last < limits::VALUES as f64 {
        Ok((0..=last as u32).map(|index| spelling(value(index))).collect())
    } else {
        Err(too_many())
    })
}
