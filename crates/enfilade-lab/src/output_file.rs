//! Files that are written whole or not at all.
//!
//! The bytes go to a draft, which takes the file's name only once they are all on the disk. Where the file system
//! allows, the draft has no name until then, so not even a kill leaves it behind.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file being written. Dropped without [`finish`](Self::finish), it leaves any earlier file as it was.
pub struct OutputFile {
    writer: BufWriter<Box<dyn Write + Send>>,
    /// A pipe or a device has none.
    draft: Option<Draft>,
}

struct Draft {
    file: File,
    name: Option<TempPath>,
    replaces: PathBuf,
}

impl OutputFile {
    /// Starts a file; `-` is standard output. It refuses to replace any of `inputs`, the files that the work read.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        Self::start(path, inputs, Draft::new)
    }

    /// As [`create`](Self::create), for a file that is of use even if it is never finished. Its draft is `FILE.part`,
    /// or `FILE.2.part` and so on if that is taken, and stays there unless it is finished.
    pub fn create_in_view(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        Self::start(path, inputs, Draft::in_view)
    }

    /// Where its draft is, if that has a name.
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_ref()?.name.as_deref()
    }

    fn start(path: &Path, inputs: &[PathBuf], draft: fn(PathBuf) -> io::Result<Draft>) -> io::Result<Self> {
        let open = |writer, draft| Ok(Self { writer: BufWriter::with_capacity(1 << 16, writer), draft });
        if Self::is_standard_output(path) {
            return open(Box::new(io::stdout()), None);
        }
        if Self::is_stream(path) {
            return open(Box::new(File::options().append(true).open(path)?), None);
        }
        let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path));
        let replaces = resolved(path)?;
        if inputs.iter().any(|input| resolved(input).is_ok_and(|input| input == replaces)) {
            return Err(io::Error::other("it is one of the files being read or written"));
        }
        let draft = draft(replaces)?;
        if let Ok(earlier) = draft.replaces.metadata() {
            draft.file.set_permissions(earlier.permissions())?;
        }
        open(Box::new(draft.file.try_clone()?), Some(draft))
    }

    /// Whether a path stands for standard output.
    pub fn is_standard_output(path: &Path) -> bool {
        ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == *name)
    }

    /// Whether a path is a pipe, a device or the like, which is written straight through and cannot be read back.
    pub fn is_stream(path: &Path) -> bool {
        // These may lead to a plain file, but one that the shell holds open, so it cannot be replaced.
        let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc") || path == "/dev/stderr";
        Self::is_standard_output(path) || is_descriptor || path.metadata().is_ok_and(|found| !found.is_file())
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        drop(self.writer);
        self.draft.map_or(Ok(()), Draft::persist)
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

/// Writes a file whole or not at all, in one go.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OutputFile::create(path, &[])?;
    file.write_all(bytes)?;
    file.finish()
}

impl Draft {
    fn new(replaces: PathBuf) -> io::Result<Self> {
        // Asking first gives the plain reason, without the draft's name in it.
        folder(&replaces).metadata()?;
        let (file, name) = match nameless::create(folder(&replaces)) {
            Ok(file) => (file, None),
            Err(_) => hidden(&replaces, |name| File::create_new(name)).map(|(file, name)| (file, Some(name)))?,
        };
        Ok(Self { file, name, replaces })
    }

    fn in_view(replaces: PathBuf) -> io::Result<Self> {
        let numbered = (2_u64..).map(|number| format!("{number}.part"));
        let names = ["part".to_owned()].into_iter().chain(numbered).map(|end| replaces.with_added_extension(end));
        let name = names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        let (file, mut name) = (File::create_new(&name)?, TempPath::try_from_path(name)?);
        name.disable_cleanup(true);
        Ok(Self { file, name: Some(name), replaces })
    }

    fn persist(self) -> io::Result<()> {
        self.file.sync_all()?;
        let name = match self.name {
            Some(name) => name,
            None => hidden(&self.replaces, |name| nameless::link(&self.file, name))?.1,
        };
        drop(self.file);
        Ok(name.persist(self.replaces)?)
    }
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Makes something under a new hidden name beside `file`.
fn hidden<T>(file: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(tempfile::Builder::new().prefix(".enfilade-").make_in(folder(file), make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?);
        // Without its handle it could never be given a name.
        handle(&file).metadata().map(|_| file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
