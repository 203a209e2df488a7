//! Numbers and switches, read as the game reads them: from the start of the text, with whatever follows ignored.

fn leading(text: &str, radix: u32) -> &str {
    &text[..text.find(|letter: char| !letter.is_digit(radix)).unwrap_or(text.len())]
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn leading_integer(text: &str, radix: u32) -> i32 {
    let digits = leading(unsigned(text), radix).chars().filter_map(|digit| digit.to_digit(radix));
    let size = digits.fold(0i32, |sum, digit| sum.saturating_mul(radix as i32).saturating_add(digit as i32));
    if text.starts_with('-') { -size } else { size }
}

/// Text with no digits is 0, and not the default. `$1F` and `1Fh` are hexadecimal.
pub(super) fn integer(text: &str) -> i32 {
    match text.strip_prefix('$').or_else(|| text.strip_suffix(['h', 'H'])) {
        Some(digits) => leading_integer(digits, 16),
        None => leading_integer(text, 10),
    }
}

fn leading_decimal(text: &str) -> Option<f32> {
    fn after_digits(text: &str) -> &str {
        &text[leading(text, 10).len()..]
    }
    let rest = after_digits(unsigned(text));
    let rest = rest.strip_prefix('.').map_or(rest, after_digits);
    let exponent = rest.strip_prefix(['e', 'E']).map(unsigned).filter(|digits| !leading(digits, 10).is_empty());
    let number: f32 = text[..text.len() - exponent.map_or(rest, after_digits).len()].parse().ok()?;
    Some(number.clamp(f32::MIN, f32::MAX))
}

/// A `%` anywhere makes it a percentage.
pub(super) fn decimal(text: &str) -> Option<f64> {
    Some(f64::from(leading_decimal(text)?) / if text.contains('%') { 100.0 } else { 1.0 })
}

/// Only the first letter counts.
pub(super) fn switch(text: &str) -> Option<bool> {
    match text.chars().next()?.to_ascii_lowercase() {
        'y' | 't' | '1' => Some(true),
        'n' | 'f' | '0' => Some(false),
        _ => None,
    }
}

/// An entry of `Verses`, where a percentage is a whole one.
pub(super) fn factor(text: &str) -> f64 {
    let text = text.trim();
    if text.contains('%') {
        f64::from(leading_integer(text, 10)) / 100.0
    } else {
        leading_decimal(text).map_or(0.0, f64::from)
    }
}
