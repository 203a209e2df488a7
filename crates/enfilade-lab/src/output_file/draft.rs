//! The file that an output's bytes go to, until they are all on the disk.
//!
//! Where the file system allows, it has no name until then, so not even a kill leaves it behind.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub(super) struct Draft {
    pub file: File,
    pub name: Option<TempPath>,
    /// The output that it is a draft of.
    pub of: PathBuf,
}

impl Draft {
    pub fn new(of: PathBuf) -> io::Result<Self> {
        let (file, name) = match nameless::create(folder(&of)) {
            Ok(file) => (file, None),
            Err(_) => hidden(&of, |name| File::create_new(name)).map(|(file, name)| (file, Some(name)))?,
        };
        Ok(Self { file, name, of })
    }

    /// One that stays if it is never finished.
    pub fn in_view(of: PathBuf) -> io::Result<Self> {
        let name = free_part(&of);
        let (file, mut name) = (File::create_new(&name)?, TempPath::try_from_path(name)?);
        name.disable_cleanup(true);
        Ok(Self { file, name: Some(name), of })
    }

    /// Gives it the output's name if `allow`, given its own path and that one, agrees. Otherwise the work is kept
    /// beside that, and the error says where.
    pub fn persist(self, allow: impl FnOnce(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
        self.file.sync_all()?;
        let name = match self.name {
            Some(name) => name,
            None => hidden(&self.of, |name| nameless::link(&self.file, name))?.1,
        };
        // Windows may refuse to rename a file that is open.
        drop(self.file);
        let name = name.keep()?;
        allow(&name, &self.of).and_then(|()| std::fs::rename(&name, &self.of)).map_err(|cause| {
            let part = free_part(&self.of);
            let is_in_view = name.extension().is_some_and(|end| end == PART);
            let kept = if is_in_view || std::fs::rename(&name, &part).is_err() { name } else { part };
            io::Error::other(format!("{cause}. The new one is {}", kept.file_name().unwrap_or_default().display()))
        })
    }
}

const PART: &str = "part";

/// `FILE.part`, or `FILE.2.part` and so on if that is taken.
fn free_part(file: &Path) -> PathBuf {
    let numbered = (2_u64..).map(|number| format!("{number}.{PART}"));
    let mut names = [PART.to_owned()].into_iter().chain(numbered).map(|end| file.with_added_extension(end));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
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
