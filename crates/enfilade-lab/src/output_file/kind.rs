//! The kinds of output, and how a file of each is known by its content.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use enfilade_content::decode_text;

use super::seal;
use crate::recording::Recording;
use crate::{limits, log, page};

/// Bytes that are read of a file to know it. No page, pack or picture is larger.
const LARGEST: u64 = 256 << 20;

/// A kind of output. A file replaces only one of its own kind, whatever their names end in.
pub struct FileKind {
    name: &'static str,
    recognise: Box<Recognise>,
}

type Recognise = dyn Fn(&Path) -> io::Result<bool> + Send + Sync;

impl FileKind {
    /// A kind with a name, such as `a recording`, and a test of whether the file at a path is one.
    pub fn new(name: &'static str, recognise: impl Fn(&Path) -> io::Result<bool> + Send + Sync + 'static) -> Self {
        Self { name, recognise: Box::new(recognise) }
    }

    /// A kind that is known from its text. A file that does not begin with `start` is read no further.
    pub fn of_text(
        name: &'static str,
        start: &'static str,
        recognise: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, move |path| {
            let may_be = decode_text(&next_piece(&File::open(path)?)?).starts_with(start);
            Ok(may_be && whole(path)?.is_some_and(|bytes| recognise(&decode_text(&bytes))))
        })
    }

    /// What [`write_events`](crate::write_events) writes.
    pub fn events() -> Self {
        // A log may be gigabytes, so its two ends stand for it.
        Self::new("a battle's events", |path| {
            let mut file = File::open(path)?;
            let start = next_piece(&file)?;
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(limits::LINE_SIZE)))?;
            // Either piece may be cut within a letter.
            Ok(String::from_utf8_lossy(&start).lines().next().is_some_and(log::is_event)
                && String::from_utf8_lossy(&next_piece(&file)?)
                    .trim_end()
                    .lines()
                    .next_back()
                    .is_some_and(log::is_event))
        })
    }

    /// A [page](crate::page) of any measurement.
    pub fn page() -> Self {
        Self::of_text("a report of Enfilade's", "<!doctype html>", page::is_page)
    }

    /// A [recording](crate::recording), whole or not.
    pub fn recording() -> Self {
        Self::new("a recording", |path| Ok(Recording::is_at(path)))
    }

    /// A [sealed](seal::import) pack, or one without a seal that says just what the new `pack` does.
    pub fn import(pack: &str) -> Self {
        let pack = pack.to_owned();
        Self::of_text("an unedited import", "#", move |text| seal::is_import(text) || text.lines().eq(pack.lines()))
    }

    /// A [sealed](seal::picture) picture.
    pub fn picture() -> Self {
        Self::new("an unedited picture from the sandbox", |path| Ok(whole(path)?.is_some_and(seal::is_picture)))
    }

    /// That of a file, if it is any of the above.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let kinds = [Self::recording(), Self::events(), Self::picture(), Self::page(), Self::import("")];
        kinds.into_iter().find(|kind| kind.is_at(path).unwrap_or(false))
    }

    pub(super) fn name(&self) -> &'static str {
        self.name
    }

    pub(super) fn is_at(&self, path: &Path) -> io::Result<bool> {
        (self.recognise)(path)
    }
}

/// As much as the longest line may be.
fn next_piece(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limits::LINE_SIZE).read_to_end(&mut bytes).map(|_| bytes)
}

fn whole(path: &Path) -> io::Result<Option<Vec<u8>>> {
    (path.metadata()?.len() <= LARGEST).then(|| std::fs::read(path)).transpose()
}
