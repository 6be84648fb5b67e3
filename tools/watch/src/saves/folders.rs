//! Hears from the system that something has happened in a folder, or else polls.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::event::{EventKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// An editor writes a file in several steps, which together take less than this.
const SETTLING: Duration = Duration::from_millis(10);
const POLLING: Duration = Duration::from_millis(200);

pub struct Folders {
    /// This is `None` when we poll.
    watcher: Option<RecommendedWatcher>,
    watched: Arc<Mutex<BTreeSet<PathBuf>>>,
    ring: Sender<()>,
}

impl Folders {
    pub fn new(poll: bool, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let ((ring, rings), watched) = (mpsc::channel(), Arc::default());
        thread::spawn(move || {
            while poll || rings.recv().is_ok() {
                thread::sleep(if poll { POLLING } else { SETTLING });
                // One save makes several events, and one look covers them all.
                rings.try_iter().count();
                wake();
            }
        });
        let (bell, folders) = (ring.clone(), Arc::clone(&watched));
        let hear = move |event: notify::Result<notify::Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            if matches!(
                event.kind,
                EventKind::Create(_)
                    | EventKind::Remove(_)
                    | EventKind::Modify(ModifyKind::Name(_))
            ) {
                // A watch dies with its folder, so a folder that was replaced must be watched anew.
                lock(&folders)
                    .retain(|folder| !event.paths.iter().any(|path| folder.starts_with(path)));
            }
            let _ = bell.send(());
        };
        let watcher = (!poll).then(|| notify::recommended_watcher(hear)).transpose();
        Ok(Self {
            watcher: watcher.context("cannot watch for saves, so try --poll")?,
            watched,
            ring,
        })
    }

    /// How long after a file is written it may take us to notice.
    pub fn delay(&self) -> Duration {
        Duration::from_millis(100) + if self.watcher.is_some() { SETTLING } else { POLLING }
    }

    /// Watches the folders that these files are in, since a save may replace a file. It also watches
    /// the folders above those, and the same for the targets of links.
    pub fn watch_around<'a>(&mut self, root: &Path, files: impl Iterator<Item = &'a PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        let mut wanted: BTreeSet<PathBuf> = BTreeSet::new();
        let mut last_folder: Option<&Path> = None;
        for file in files {
            // Most files are in the same folder as the one before.
            if std::mem::replace(&mut last_folder, file.parent()) == file.parent()
                && !file.is_symlink()
            {
                continue;
            }
            let target = file.is_symlink().then(|| file.canonicalize().ok()).flatten();
            for file in target.iter().chain([file]) {
                let levels =
                    file.strip_prefix(root).map_or(2, |inside| inside.components().count());
                wanted.extend(file.ancestors().skip(1).take(levels).map(Path::to_owned));
            }
        }
        for folder in wanted.iter().filter_map(|folder| folder.canonicalize().ok()) {
            let is_new = lock(&self.watched).insert(folder.clone());
            if is_new {
                let _ = watcher.unwatch(&folder);
                let _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
                // Something may have been saved there just before the watch began.
                let _ = self.ring.send(());
            }
        }
    }
}

fn lock(folders: &Mutex<BTreeSet<PathBuf>>) -> MutexGuard<'_, BTreeSet<PathBuf>> {
    folders.lock().unwrap_or_else(PoisonError::into_inner)
}
