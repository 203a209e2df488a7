//! Notices when any of some files is saved.
//!
//! It watches their folders and not the files, since many editors save by renaming a new file over the old one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// A save is often several steps, so it is over only once the files have been still for this long.
const SETTLING: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Watch {
    /// When one last changed.
    changed: Arc<Mutex<Option<Instant>>>,
    watcher: Option<RecommendedWatcher>,
}

impl Watch {
    /// Turns to these files, which need not exist.
    pub fn follow(&mut self, files: &[PathBuf]) -> notify::Result<()> {
        // A link can be changed, and so can what it leads to.
        let targets = files.iter().flat_map(|file| file.canonicalize());
        let entries: BTreeSet<_> = files.iter().filter_map(|file| entry(file)).chain(targets).collect();
        let folders: BTreeSet<_> = entries.iter().filter_map(|entry| entry.parent()).map(Path::to_owned).collect();
        let (changed, watched) = (self.changed.clone(), folders.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            // Loading them again reads them, which must not count.
            let is_read = matches!(event.kind, EventKind::Access(how) if how != AccessKind::Close(AccessMode::Write));
            let is_ours = |path: &PathBuf| entries.contains(path) || watched.contains(path) && !path.is_dir();
            if (!is_read && event.paths.iter().any(is_ours) || event.need_rescan())
                && let Ok(mut changed) = changed.lock()
            {
                *changed = Some(Instant::now());
            }
        })?;
        let results: Vec<_> = folders.iter().map(|folder| watcher.watch(folder, RecursiveMode::NonRecursive)).collect();
        self.watcher = Some(watcher);
        results.into_iter().collect()
    }

    /// Whether a save has ended since it last said so.
    pub fn was_saved(&self) -> bool {
        self.changed.lock().is_ok_and(|mut changed| changed.take_if(|last| last.elapsed() >= SETTLING).is_some())
    }
}

/// A file's entry in its folder or, if that is missing, the first missing folder's on the way to it.
fn entry(file: &Path) -> Option<PathBuf> {
    file.ancestors().find_map(|step| Some(step.parent()?.canonicalize().ok()?.join(step.file_name()?)))
}
