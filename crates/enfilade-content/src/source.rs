//! Texts, and places in them.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use miette::NamedSource;

use crate::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Stock,
    File,
    /// An option such as `--set`.
    Option,
    /// A file of a recording, which options may have been written into.
    Recording,
}

#[derive(Debug)]
pub(crate) struct Source {
    pub code: NamedSource<String>,
    /// What the paths written in it are relative to.
    pub folder: PathBuf,
    /// The file that it is, if it is one. Its name is only for messages.
    pub path: PathBuf,
    pub origin: Origin,
}

impl Source {
    pub fn new(name: &str, text: &str, folder: &Path, origin: Origin) -> Arc<Self> {
        Arc::new(Self::unshared(name, text, folder, origin))
    }

    fn unshared(name: &str, text: &str, folder: &Path, origin: Origin) -> Self {
        // A host that read the text itself may have left its byte order mark on.
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        Self { code: NamedSource::new(printable(name), text), folder: folder.to_owned(), path: PathBuf::new(), origin }
    }

    pub fn of_file(text: &str, path: &Path) -> Arc<Self> {
        Self::at(text, path, Origin::File)
    }

    pub fn at(text: &str, path: &Path, origin: Origin) -> Arc<Self> {
        let source = Self::unshared(&path.display().to_string(), text, path.parent().unwrap_or(path), origin);
        Arc::new(Self { path: path.to_owned(), ..source })
    }

    pub fn name(&self) -> &str {
        self.code.name()
    }

    pub fn text(&self) -> &str {
        self.code.inner()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        Self { source: source.clone(), span }
    }

    pub fn is_stock(&self) -> bool {
        self.source.origin == Origin::Stock
    }

    pub fn is_option(&self) -> bool {
        self.source.origin == Origin::Option
    }

    fn halves(&self) -> (&str, &str) {
        let text = self.source.text();
        text.split_at(text.floor_char_boundary(self.span.start))
    }

    pub fn line_and_column(&self) -> (usize, usize) {
        let before = self.halves().0;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count();
        (before.matches('\n').count() + 1, column + 1)
    }

    /// The line that it starts on.
    pub fn line(&self) -> &str {
        let start = self.halves().0.rfind('\n').map_or(0, |end| end + 1);
        self.source.text()[start..].lines().next().unwrap_or_default()
    }

    pub fn first_line_of_span(&self) -> Range<usize> {
        let (before, after) = self.halves();
        let line = after.lines().next().unwrap_or_default();
        before.len()..before.len() + line.floor_char_boundary(self.span.len())
    }

    /// Whether it is in a file, and its line and those beside it are fit for a terminal.
    pub fn can_be_quoted(&self) -> bool {
        const LONGEST_LINE: usize = 400;
        let (before, after) = self.halves();
        let is_plain = |letter: char| crate::is_printable(letter) || letter == '\t';
        let is_fit = |line: &str| line.len() <= LONGEST_LINE && line.trim_end_matches('\r').chars().all(is_plain);
        !self.is_option() && before.rsplit('\n').take(2).chain(after.split('\n').take(2)).all(is_fit)
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.span == other.span
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.source.name())?;
        if self.is_option() {
            return Ok(());
        }
        let (line, column) = self.line_and_column();
        write!(f, ":{line}:{column}")
    }
}
