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
    write_any(out, &headings.map(str::to_owned), rows.into_iter().map(Vec::from))
}

/// As [`write`], with any number of columns.
pub fn write_any(out: &mut dyn Write, headings: &[String], rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    /// So that one long name does not pad every row.
    const WIDEST: usize = 60;
    let titles = headings.iter().map(|heading| heading.trim_start_matches('>').to_owned()).collect();
    let rows: Vec<Vec<_>> =
        [titles].into_iter().chain(rows).map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let widths: Vec<_> =
        (0..headings.len()).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();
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
