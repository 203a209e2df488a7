//! Bytes as text, for every reader of a file that may be in any encoding, and text that is safe to show.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The text of a file in any usual encoding: UTF-8, UTF-16 with its byte order mark, or a Windows code page.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Text from a file, with what is not [printable](is_printable) spelt out, so that it is shown and not obeyed.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_printable(letter) { shown.push(letter) } else { shown.extend(letter.escape_default()) }
    }
    shown
}

/// Whether a character is neither a control nor one that breaks, reorders or hides in the text round it. The joiners
/// that some scripts and emoji need are printable.
pub fn is_printable(letter: char) -> bool {
    let is_bidi =
        matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    let is_unseen = matches!(letter, '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}');
    !(letter.is_control() || is_bidi || is_unseen || matches!(letter, '\u{2028}' | '\u{2029}'))
}
