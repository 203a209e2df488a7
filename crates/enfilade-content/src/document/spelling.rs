//! Keys and values as people type them on a command line.

use toml::de::DeValue;

/// TOML's spelling of a number or a switch that is typed another way, such as `.5`, `5.`, `05` or `False`.
pub(super) fn respelt(word: &str) -> Option<String> {
    if DeValue::parse(word).is_ok() {
        return None;
    }
    let switch = || word.to_lowercase().parse::<bool>().ok().map(|on| on.to_string());
    let whole = || word.parse::<i128>().ok().map(|whole| whole.to_string());
    let decimal = || word.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| format!("{number:?}"));
    switch().or_else(whole).or_else(decimal)
}

/// A list or a table with each of its values [`respelt`]. Anything else stays as it is.
pub(super) fn respelt_within(text: &str) -> String {
    if !text.starts_with(['[', '{']) {
        return text.to_owned();
    }
    let marks = ['[', ']', '{', '}', ',', '='];
    let respell = |piece: &str| {
        let word = piece.trim_end_matches(marks);
        let spelling = respelt(word.trim()).filter(|_| !piece.ends_with('='));
        spelling.map_or(piece.to_owned(), |spelling| spelling + &piece[word.len()..])
    };
    text.split_inclusive(unquoted(&marks)).map(respell).collect()
}

/// The names of a dotted key. One that is in quotes may hold dots.
pub(super) fn key_steps(key: &str) -> Vec<String> {
    let name = |step: &str| match DeValue::parse(step).map(|value| value.into_inner()) {
        Ok(DeValue::String(name)) => name.into_owned(),
        _ => step.trim_matches('"').to_owned(),
    };
    key.split(unquoted(&['.'])).map(|step| name(step.trim())).collect()
}

/// Given a text's letters in order, it says which are marks that stand outside quotes.
fn unquoted(marks: &[char]) -> impl FnMut(char) -> bool {
    let (mut quote, mut is_escaped, mut is_start) = (None, false, true);
    move |letter| {
        match quote {
            Some(open) if letter == open && !is_escaped => quote = None,
            // An apostrophe within a name opens nothing.
            None if is_start && matches!(letter, '"' | '\'') => quote = Some(letter),
            _ => {}
        }
        is_escaped = quote == Some('"') && letter == '\\' && !is_escaped;
        let is_mark = quote.is_none() && marks.contains(&letter);
        is_start = is_mark || is_start && letter.is_whitespace();
        is_mark
    }
}
