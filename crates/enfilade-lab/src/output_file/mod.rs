//! The one way to write a file: whole or not at all, and never over a file of another kind.

mod draft;
mod kind;
mod place;
pub mod seal;

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use draft::Draft;
pub use kind::FileKind;
pub(crate) use place::vacancy;

/// A file being written. Dropped without [`finish`](Self::finish), it leaves any earlier file as it was.
///
/// It replaces only a file that is empty or of its own [kind](FileKind), and that is neither read-only nor an input.
/// It checks as it starts, so that a wrong name costs no work, and again as it finishes.
pub struct OutputFile {
    writer: BufWriter<Outlet>,
    /// A pipe or a device has none.
    draft: Option<Draft>,
    kind: Option<FileKind>,
}

/// It outlasts its reader, so that a pipe into `head` does not stop the work that other outputs wait for.
struct Outlet {
    to: Box<dyn Write + Send>,
    is_unread: bool,
}

/// The rule. `kind` is that of the new file, if it has one.
fn may_replace(earlier: &Path, kind: Option<&FileKind>) -> io::Result<()> {
    if !place::is_taken(earlier)? || kind.map_or(Ok(false), |kind| kind.is_at(earlier))? {
        return Ok(());
    }
    let sort = kind.map_or("a file of the same kind", FileKind::name);
    Err(io::Error::other(format!(
        "it holds something other than {sort}, and is left as it was: name another file, or delete it first"
    )))
}

impl OutputFile {
    /// Starts a file of some kind; `-` is standard output. `inputs` are the files that the work read.
    pub fn of_kind(kind: FileKind, path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        Self::start(Some(kind), path, inputs, Draft::new)
    }

    /// As [`of_kind`](Self::of_kind), but its kind is told from its bytes, so only `finish` can refuse for that.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        Self::start(None, path, inputs, Draft::new)
    }

    /// Starts a recording, which is of use even if it is never finished. Its draft is `FILE.part`, or `FILE.2.part`
    /// and so on if that is taken, and stays there unless it is finished.
    pub fn create_in_view(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        Self::start(Some(FileKind::recording()), path, inputs, Draft::in_view)
    }

    /// Where its draft is, if that has a name.
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_ref()?.name.as_deref()
    }

    fn start(
        kind: Option<FileKind>,
        path: &Path,
        inputs: &[PathBuf],
        draft: fn(PathBuf) -> io::Result<Draft>,
    ) -> io::Result<Self> {
        let (to, draft): (Box<dyn Write + Send>, _) = if Self::is_standard_output(path) {
            (Box::new(io::stdout()), None)
        } else if Self::is_stream(path) {
            // A descriptor may lead to a file that the shell opened to append. Windows' devices cannot be opened so.
            (Box::new(File::options().write(true).append(cfg!(unix)).open(path)?), None)
        } else {
            let place = vacancy(path, inputs)?;
            kind.iter().try_for_each(|kind| may_replace(&place, Some(kind)))?;
            let draft = draft(place)?;
            if let Ok(earlier) = draft.of.metadata() {
                draft.file.set_permissions(earlier.permissions())?;
            }
            (Box::new(draft.file.try_clone()?), Some(draft))
        };
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, Outlet { to, is_unread: false }), draft, kind })
    }

    /// Whether a path stands for standard output.
    pub fn is_standard_output(path: &Path) -> bool {
        place::is_standard_output(path)
    }

    /// Whether a path is a pipe, a device or the like, which is written straight through and cannot be read back.
    pub fn is_stream(path: &Path) -> bool {
        place::is_stream(path)
    }

    /// The first of one command's outputs that leads where an earlier one does.
    pub fn named_twice<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Option<&'a Path> {
        let mut seen = std::collections::BTreeSet::new();
        paths.into_iter().find(|path| place::identity(path).is_some_and(|identity| !seen.insert(identity)))
    }

    /// Whether it is a pipe that its reader has closed. That is no error: what is written after is dropped.
    pub fn is_unread(&self) -> bool {
        self.writer.get_ref().is_unread
    }

    /// Puts the file in place. If something else has taken that meanwhile, the error names where the new file is.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        drop(self.writer);
        let Some(draft) = self.draft else { return Ok(()) };
        draft.persist(|new, earlier| may_replace(earlier, self.kind.or_else(|| FileKind::of(new)).as_ref()))
    }

    /// Writes the last of its bytes, and finishes.
    pub fn finish_with(mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)?;
        self.finish()
    }
}

impl Write for OutputFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Outlet {
    fn unless_unread<T>(&mut self, otherwise: T, work: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        if !self.is_unread {
            match work(&mut self.to) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_unread = true,
                done => return done,
            }
        }
        Ok(otherwise)
    }
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_unread(bytes.len(), |to| to.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_unread((), |to| to.flush())
    }
}

/// Writes an [`OutputFile`] in one go.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    OutputFile::create(path, &[])?.finish_with(bytes)
}
