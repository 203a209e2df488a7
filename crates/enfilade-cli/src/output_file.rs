//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Dropped without [`finish`](Self::finish), it leaves any earlier file as it was.
pub struct OutputFile {
    pub writer: BufWriter<Box<dyn Write + Send>>,
    /// A draft beside the real file, which it replaces. A pipe or a device has none.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// `-` is standard output.
    pub fn create(path: &Path) -> io::Result<Self> {
        let open = |writer, draft| Ok(Self { writer: BufWriter::with_capacity(1 << 16, writer), draft });
        // These may lead to a plain file, but one that the shell holds open, so it cannot be replaced.
        let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc") || path == "/dev/stderr";
        if ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == *name) {
            return open(Box::new(io::stdout()), None);
        }
        if is_descriptor || path.metadata().is_ok_and(|found| !found.is_file()) {
            return open(Box::new(File::options().append(true).open(path)?), None);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        // Asking first gives the plain reason, without the draft's name in it.
        folder.metadata()?;
        let (file, draft) = tempfile::Builder::new()
            .prefix(".enfilade-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Ok(earlier) = path.metadata() {
            file.set_permissions(earlier.permissions())?;
        }
        open(Box::new(file), Some((draft, path)))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        drop(self.writer);
        let Some((draft, path)) = self.draft else { return Ok(()) };
        File::open(&draft)?.sync_all()?;
        Ok(draft.persist(path)?)
    }
}
