//! Numbers as a person reads them, the same on a terminal and on a page.

/// `12,345`.
pub fn count(number: impl TryInto<u64>) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", count(large / 1000), large % 1000),
    }
}

/// With no more digits than a reader wants.
pub fn figure(number: f64) -> String {
    match number.abs() {
        ..100.0 => ((number * 100.0).round() / 100.0).to_string(),
        ..1e15 if number > 0.0 => count(number.round() as u64),
        _ => format!("{number:.2e}"),
    }
}

/// A share from 0 to 1, as `42%`.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `1 turret`, `2 turrets`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}
