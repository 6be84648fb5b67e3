//! Finds out which of the files behind a day have changed.
//!
//! An event from the system only tells us to look. What counts is whether a file now holds other
//! bytes, so a save that changes nothing is no save.

mod folders;

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use judge::Facts;
use launcher::days::Day;
use launcher::program::Program;
use launcher::snapshot::Snapshot;
use launcher::sources;
use store::calendar::Puzzle;
use store::guesses::Guesses;
use store::workspace::{self, list, root};
use store::{examples, inputs};

use folders::Folders;

pub struct Saves {
    root: PathBuf,
    /// The folder that the user stands in.
    here: PathBuf,
    day: Day,
    puzzle: Puzzle,
    folders: Folders,
    /// The examples, the input, their answers and what the site has said, as we last read them.
    data: Snapshot,
}

impl Saves {
    /// `wake` is called from another thread whenever it is time to `look`.
    pub fn follow(
        day: &Day,
        puzzle: Puzzle,
        poll: bool,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let (here, folders) = (env::current_dir()?, Folders::new(poll, wake)?);
        Ok(Self {
            root: root(),
            here,
            day: day.clone(),
            puzzle,
            folders,
            data: Snapshot::default(),
        })
    }

    /// Why saves may be missed, if they may.
    pub fn problem(&self) -> Option<String> {
        self.folders.problem.clone()
    }

    /// Until a build ends, we do not know which files it reads. So we follow all that it might.
    pub fn before_build(&mut self, old: &Snapshot) -> Snapshot {
        let own = rust_files(self.day.folder().join("src"))
            .into_iter()
            .chain([self.day.folder().join("Cargo.toml")]);
        let source = Snapshot::of(old.0.keys().filter(|path| !path.is_dir()).cloned().chain(own));
        self.watch_folders(&source);
        source
    }

    /// Any new file in the day's folders may be the one that it lacks, so we follow those folders too.
    pub fn after_failure(&self, started_from: &Snapshot, suspects: Vec<PathBuf>) -> Snapshot {
        // Cargo stops at a broken manifest, whichever crate it belongs to.
        let crates = list(&self.root).unwrap_or_default().into_iter().chain([self.root.clone()]);
        let manifests =
            crates.map(|folder| folder.join("Cargo.toml")).filter(|file| file.is_file());
        let folders = all_under(self.day.folder()).into_iter().filter(|path| path.is_dir());
        let suspects = suspects.into_iter().flat_map(rust_files);
        let mut source = Snapshot::of(suspects.chain(manifests).chain(folders));
        source.0.extend(started_from.0.clone());
        source
    }

    /// The examples are built into the program, but a run is handed its text. So they are source only
    /// if the library includes them.
    pub fn after_success(&self, program: &Program) -> Snapshot {
        let name =
            program.built.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
        let in_library = sources::behind(&program.built.with_file_name(format!("lib{name}")));
        let (mut source, folder) = (program.sources.clone(), self.day.folder());
        source.0.retain(|file, _| {
            let is_example = file.parent() == Some(&folder)
                && file
                    .file_name()
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b"example"));
            !is_example || in_library.contains(file)
        });
        source
    }

    /// The new facts, if any file has changed since those were read.
    pub fn look(&mut self, old: &Facts) -> Option<Facts> {
        // If git has replaced the folder that we stand in, we must step into the new one.
        let _ = env::set_current_dir(&self.here).or_else(|_| env::set_current_dir(&self.root));
        self.watch_folders(&old.source);
        let (source, data) = (old.source.again(), Snapshot::of(self.data_files()));
        let is_gone = |file: &PathBuf| !file.metadata().is_ok_and(|file| file.len() > 0);
        if source.changed_since(&old.source).chain(data.changed_since(&self.data)).any(is_gone) {
            // An editor empties or moves a file before it writes it, perhaps with the same bytes.
            std::thread::sleep(Duration::from_millis(100));
        }
        (source != old.source || data != self.data).then(|| self.read(&old.source))
    }

    pub fn read(&mut self, source: &Snapshot) -> Facts {
        self.data = Snapshot::of(self.data_files());
        self.watch_folders(source);
        Facts::read(self.puzzle, Some(&self.day), source)
    }

    fn watch_folders(&mut self, source: &Snapshot) {
        self.folders.watch_around(&self.root, source.0.keys().chain(self.data.0.keys()));
    }

    fn data_files(&self) -> Vec<PathBuf> {
        let folder = self.day.folder();
        let stems = examples::among(list(&folder).unwrap_or_default());
        let examples = stems.into_iter().map(|(_, stem)| folder.join(stem + ".txt"));
        let texts = examples.chain(inputs::own_places(self.puzzle));
        let from_the_site = [Guesses::path(self.puzzle), workspace::file(self.puzzle, ".html")];
        texts.flat_map(|text| [text.with_extension("answers"), text]).chain(from_the_site).collect()
    }
}

/// A folder stands for the Rust files in it.
fn rust_files(path: PathBuf) -> Vec<PathBuf> {
    let is_folder = path.is_dir();
    let mut paths = all_under(path);
    paths.retain(|path| !is_folder || path.extension().is_some_and(|ending| ending == "rs"));
    paths
}

/// A path and all that is under it, apart from hidden files, build output and linked folders.
fn all_under(path: PathBuf) -> Vec<PathBuf> {
    let counts = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        !name.as_encoded_bytes().starts_with(b".") && name != "target"
    };
    let inside = list(&path).unwrap_or_default().into_iter().filter(|path| counts(path));
    let below = |path: PathBuf| if path.is_symlink() { vec![path] } else { all_under(path) };
    inside.flat_map(below).chain([path]).collect()
}
