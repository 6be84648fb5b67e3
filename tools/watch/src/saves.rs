//! Turns saves of the files behind a day into events.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;
use launcher::days::Day;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use store::calendar::Puzzle;
use store::inputs;
use store::workspace::{root, year_folder};

use crate::Event;

/// An editor writes a file in several steps, which take less than this.
const SETTLING: Duration = Duration::from_millis(10);

pub struct Saves {
    watcher: RecommendedWatcher,
    day: PathBuf,
    crates: BTreeSet<PathBuf>,
    /// The day may now use other crates.
    manifest_was_saved: Arc<AtomicBool>,
}

impl Saves {
    pub fn watch(day: &Day, puzzle: Puzzle, events: Sender<Event>) -> Result<Self> {
        let manifest_was_saved = Arc::new(AtomicBool::new(true));
        let (inputs, flag) = (inputs::own_places(puzzle), Arc::clone(&manifest_was_saved));
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let changes = event.into_iter().filter(|event| !event.kind.is_access());
                for path in
                    changes.flat_map(|event| event.paths).filter(|path| matters(path, &inputs))
                {
                    flag.fetch_or(path.ends_with("Cargo.toml"), Ordering::Relaxed);
                    let _ = events.send(Event::Rerun);
                }
            })?;
        std::fs::create_dir_all(year_folder(puzzle.year))?;
        // Folders, not files, since an editor's save may replace the file.
        let folders = inputs::own_places(puzzle).map(|input| input.with_file_name(""));
        for folder in folders.into_iter().chain([root()]).filter(|folder| folder.is_dir()) {
            watcher
                .watch(&folder, RecursiveMode::NonRecursive)
                .context("cannot watch for saves")?;
        }
        watcher.watch(&day.folder(), RecursiveMode::Recursive).context("cannot watch for saves")?;
        Ok(Self {
            watcher,
            day: day.folder(),
            crates: BTreeSet::from([day.folder()]),
            manifest_was_saved,
        })
    }

    /// Lets a save finish, and takes in any crate that the day has begun to use.
    pub fn settle(&mut self) {
        std::thread::sleep(SETTLING);
        if self.manifest_was_saved.swap(false, Ordering::Relaxed) {
            // A broken manifest names no crates, and the build will say why.
            for folder in crates_behind(&self.day).unwrap_or_default() {
                if self.crates.insert(folder.clone()) {
                    self.watcher
                        .watch(&folder, RecursiveMode::Recursive)
                        .unwrap_or_else(output::warn);
                }
            }
        }
    }
}

/// Not an editor's scratch file, nor one that the solver writes, which would rerun it for ever.
fn matters(path: &Path, inputs: &[PathBuf]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.rsplit_once('.') {
        Some((stem, "rs")) => !stem.starts_with('.'),
        Some((stem, "txt" | "answers")) => {
            stem.starts_with("example") || inputs.contains(&path.with_extension("txt"))
        }
        _ => name == "Cargo.toml",
    }
}

/// The folders of a package and of all that it depends on by path.
fn crates_behind(package: &Path) -> Option<Vec<PathBuf>> {
    let metadata = MetadataCommand::new().current_dir(package).no_deps().exec().ok()?;
    let (mut folders, mut next) = (vec![package.to_owned()], 0);
    while let Some(manifest) = folders.get(next).map(|folder| folder.join("Cargo.toml")) {
        let package = metadata.packages.iter().find(|package| package.manifest_path == manifest);
        for dependency in package.into_iter().flat_map(|package| &package.dependencies) {
            let folder = dependency.path.as_ref().map(PathBuf::from);
            folders.extend(folder.filter(|folder| !folders.contains(folder)));
        }
        next += 1;
    }
    Some(folders)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_source_examples_and_the_days_input_matter() {
        let matters = |path: &str| matters(Path::new(path), &["inputs/day07.txt".into()]);
        assert!(
            "d/src/a.rs d/Cargo.toml d/example2.answers inputs/day07.txt inputs/day07.answers"
                .split(' ')
                .all(matters)
        );
        assert!(!"d/src/.#a.rs d/src/a.rs~ d/4913 d/out.txt Cargo.lock inputs/day08.txt inputs/day07.html".split(' ').any(matters));
    }
}
