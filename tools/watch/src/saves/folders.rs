//! Hears from the system that something has happened in a folder, or else polls.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::event::{EventKind, ModifyKind};
use notify::{RecursiveMode, Watcher};
use store::workspace::shown;

/// An editor writes a file in several steps, which together take less than this.
const SETTLING: Duration = Duration::from_millis(10);
const POLLING: Duration = Duration::from_millis(200);

pub struct Folders {
    /// This is `None` when we poll.
    watcher: Option<Box<dyn Watcher>>,
    watched: Arc<Mutex<BTreeSet<PathBuf>>>,
    ring: Sender<()>,
    /// Why a folder is not being watched.
    pub problem: Option<String>,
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
            watcher: watcher
                .context("cannot watch for saves, so try --poll")?
                .map(|own| Box::new(own) as _),
            watched,
            ring,
            problem: None,
        })
    }

    /// Watches the folders that these files are in, since a save may replace a file. It also watches
    /// the folders above those, and the same for the targets of links.
    pub fn watch_around<'a>(&mut self, root: &Path, files: impl Iterator<Item = &'a PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        let mut wanted: BTreeSet<PathBuf> = BTreeSet::new();
        for file in files {
            let target = file.is_symlink().then(|| file.canonicalize().ok()).flatten();
            for file in target.iter().chain([file]) {
                let levels =
                    file.strip_prefix(root).map_or(2, |inside| inside.components().count());
                let folders = file.ancestors().take(levels + 1).skip(usize::from(!file.is_dir()));
                wanted.extend(folders.map(Path::to_owned));
            }
        }
        self.problem = None;
        for folder in wanted.iter().filter_map(|folder| folder.canonicalize().ok()) {
            if !lock(&self.watched).insert(folder.clone()) {
                continue;
            }
            let _ = watcher.unwatch(&folder);
            if let Err(error) = watcher.watch(&folder, RecursiveMode::NonRecursive) {
                lock(&self.watched).remove(&folder);
                let why = notify::Error::new(error.kind);
                if folder.exists() {
                    let name = shown(&folder);
                    self.problem = Some(format!(
                        "saves are missed, so use --poll: cannot watch {name}/: {why}"
                    ));
                }
            } else {
                // Something may have been saved there just before the watch began.
                let _ = self.ring.send(());
            }
        }
    }
}

fn lock(folders: &Mutex<BTreeSet<PathBuf>>) -> MutexGuard<'_, BTreeSet<PathBuf>> {
    folders.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use notify::{Config, Error, ErrorKind, EventHandler, Result, WatcherKind};

    use super::*;

    struct Exhausted;

    impl Watcher for Exhausted {
        fn new<F: EventHandler>(_: F, _: Config) -> Result<Self> {
            Ok(Self)
        }

        fn watch(&mut self, _: &Path, _: RecursiveMode) -> Result<()> {
            Err(Error::new(ErrorKind::MaxFilesWatch))
        }

        fn unwatch(&mut self, _: &Path) -> Result<()> {
            Ok(())
        }

        fn kind() -> WatcherKind {
            WatcherKind::NullWatcher
        }
    }

    #[test]
    fn a_folder_that_cannot_be_watched_is_a_problem_until_it_can() {
        let (mut folders, here) =
            (Folders::new(false, || ()).unwrap(), std::env::current_dir().unwrap());
        let working = folders.watcher.replace(Box::new(Exhausted));
        folders.watch_around(&here, [here.join("Cargo.toml")].iter());
        assert!(folders.problem.as_ref().unwrap().contains("--poll"));
        folders.watcher = working;
        folders.watch_around(&here, [here.join("Cargo.toml")].iter());
        assert_eq!(folders.problem, None);
    }
}
