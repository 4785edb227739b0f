//! Notices when files change. It watches their folders, because editors save by renaming.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::output::folder_of;

/// When a file was made and changed, and its length. `None` while it does not exist.
type Stamp = Option<(Option<SystemTime>, Option<SystemTime>, u64)>;

pub struct Watch {
    watcher: RecommendedWatcher,
    since: SystemTime,
    folders: HashSet<PathBuf>,
    files: HashMap<PathBuf, Stamp>,
}

impl Watch {
    /// `wake` is called on another thread whenever a watched file may have changed. A file that
    /// was saved after `since`, but before it was followed, counts as changed.
    pub fn new(since: SystemTime, wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(move |_| wake(), config)?;
        Ok(Self { watcher, since, folders: HashSet::new(), files: HashMap::new() })
    }

    /// Watches these files, and no others.
    pub fn follow(&mut self, files: Vec<PathBuf>) -> notify::Result<()> {
        // A link can be replaced, and so can the file that it leads to.
        let places = files.iter().flat_map(|file| [Some(file.clone()), file.canonicalize().ok()]).flatten();
        let nearest_folder = |place: PathBuf| place.ancestors().find_map(|path| folder_of(path).canonicalize().ok());
        let folders: HashSet<PathBuf> = places.filter_map(nearest_folder).collect();
        for folder in self.folders.difference(&folders) {
            // It fails only if the folder is gone, and its watch with it.
            self.watcher.unwatch(folder).ok();
        }
        // All of them, since a folder that was deleted and made again has lost its watch.
        let watched = folders.iter().try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive));
        self.folders = folders;
        let first_stamp =
            |file: &Path| stamp(file).filter(|&(_, saved, _)| saved.is_none_or(|saved| saved < self.since));
        let with_stamp =
            |file: PathBuf| (file.clone(), self.files.get(&file).copied().unwrap_or_else(|| first_stamp(&file)));
        self.files = files.into_iter().map(with_stamp).collect();
        watched
    }

    /// The files that have changed since the last call.
    pub fn changed(&mut self) -> Vec<PathBuf> {
        let is_changed =
            |(file, old): (&PathBuf, &mut Stamp)| (std::mem::replace(old, stamp(file)) != *old).then(|| file.clone());
        self.files.iter_mut().filter_map(is_changed).collect()
    }
}

fn stamp(file: &Path) -> Stamp {
    file.metadata().ok().map(|found| (found.created().ok(), found.modified().ok(), found.len()))
}
