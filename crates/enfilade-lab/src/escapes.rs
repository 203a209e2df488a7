//! JSON and TOML that are safe to show on a terminal, and still read back as they were.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use enfilade_content::is_printable;
use serde::Serialize;

/// Both formats let a string hold characters that a terminal obeys, and both read `\uXXXX` in their place.
pub(crate) fn escaped(text: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| is_printable(letter) || matches!(letter, '\n' | '\t');
    if text.chars().all(is_plain) {
        return text.into();
    }
    let mut plain = String::new();
    for letter in text.chars() {
        let _ = if is_plain(letter) { plain.write_char(letter) } else { write!(plain, "\\u{:04x}", u32::from(letter)) };
    }
    plain.into()
}

/// Writes a value as a line of JSON, with an escape for each character that a terminal would obey.
pub fn write_json(out: &mut (impl Write + ?Sized), value: &impl Serialize) -> io::Result<()> {
    out.write_all(escaped(&serde_json::to_string(value)?).as_bytes())?;
    out.write_all(b"\n")
}
