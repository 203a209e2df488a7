//! Aligned columns of text and figures.

use std::io::{self, Write};

use enfilade_content::printable;
use unicode_width::UnicodeWidthStr;

/// A heading that starts with `>` is a column of figures, set to the right.
pub fn write<const N: usize>(
    out: &mut dyn Write,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    /// So that one long name does not pad every row.
    const WIDEST: usize = 60;
    let titles = headings.map(|heading| heading.trim_start_matches('>').to_owned());
    let rows: Vec<_> = [titles].into_iter().chain(rows).map(|row| row.map(|cell| printable(&cell))).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let widths: [_; N] = std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    writeln!(out)?;
    for row in &rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column].min(WIDEST).saturating_sub(cell.width()));
            line.extend(if headings[column].starts_with('>') {
                [&padding, cell, "  "]
            } else {
                [cell, &padding, "  "]
            });
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// How many times each thing comes up, in the order that they first do.
pub fn tallied<T: PartialEq>(things: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut tally: Vec<(T, usize)> = Vec::new();
    for thing in things {
        match tally.iter_mut().find(|(known, _)| *known == thing) {
            Some((_, number)) => *number += 1,
            None => tally.push((thing, 1)),
        }
    }
    tally
}
