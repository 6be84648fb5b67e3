//! Finds out which of the files behind a day have changed.
//!
//! An event from the system only tells us to look. What counts is whether a file now holds other
//! bytes, so a save that changes nothing is no save.

mod folders;

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use launcher::days::Day;
use launcher::program::Program;
use launcher::sources::{self, Snapshot};
use store::calendar::Puzzle;
use store::guesses::Guesses;
use store::workspace::{self, list, root, shown};
use store::{examples, inputs};

use folders::Folders;

/// A file that changes in this many runs in a row is taken to be written by the solver.
const RUNS_IN_A_LOOP: u32 = 3;

#[derive(Debug, PartialEq)]
pub enum Change {
    /// The day must be built again.
    Source,
    /// An example, the input, or their answers and settings.
    Data,
    /// Only what the site has said.
    Verdicts,
    /// This file changes whenever the solver runs. Running again would be a loop.
    BySolver(PathBuf),
}

impl Change {
    pub fn advice(file: &Path) -> String {
        format!("{} changes whenever the solver runs, so it starts no new run", shown(file))
    }
}

/// What the solver was doing when a change was noticed.
#[derive(Clone, Copy, PartialEq)]
pub enum Solver {
    Idle,
    Running,
    JustEnded,
}

pub struct Saves {
    root: PathBuf,
    /// The folder that the user stands in.
    here: PathBuf,
    day: PathBuf,
    puzzle: Puzzle,
    folders: Folders,
    sources: Snapshot,
    data: Snapshot,
    /// While the day does not build, any new file in its folder may be the one that it lacks.
    listing: Option<Vec<PathBuf>>,
    /// The file that caused the last runs, and how many in a row.
    streak: (PathBuf, u32),
}

impl Saves {
    /// `wake` is called from another thread whenever it is time to `look`.
    pub fn follow(
        day: &Day,
        puzzle: Puzzle,
        poll: bool,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let mut saves = Self {
            root: root(),
            here: env::current_dir()?,
            day: day.folder(),
            puzzle,
            folders: Folders::new(poll, wake)?,
            sources: Snapshot::default(),
            data: Snapshot::default(),
            listing: None,
            streak: Default::default(),
        };
        saves.data = Snapshot::of(saves.data_files());
        Ok(saves)
    }

    /// What the solver was doing, given whether it runs now and when it last ended by itself.
    pub fn solver(&self, is_running: bool, ended: Option<Instant>) -> Solver {
        match ended {
            Some(ended) if ended.elapsed() < self.folders.delay() => Solver::JustEnded,
            _ if is_running => Solver::Running,
            _ => Solver::Idle,
        }
    }

    /// Until this build ends, we do not know which files it reads. So we follow all that it might.
    pub fn build_starts(&mut self) {
        self.listing = None;
        self.add_sources([self.day.join("src"), self.day.join("Cargo.toml")]);
    }

    pub fn build_failed(&mut self, suspects: Vec<PathBuf>) {
        self.listing = Some(files_under(&self.day));
        // Cargo stops at a broken manifest, whichever crate it belongs to.
        let manifests = list(&self.root)
            .unwrap_or_default()
            .into_iter()
            .map(|folder| folder.join("Cargo.toml"));
        self.add_sources(suspects.into_iter().chain(manifests.filter(|file| file.is_file())));
    }

    pub fn build_succeeded(&mut self, program: &Program) {
        // The examples are built into the program, but it reads them afresh while it is in the
        // checkout. So they are source only if the library includes them.
        let name =
            program.built.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
        let in_library = sources::behind(&program.built.with_file_name(format!("lib{name}")));
        let mut files = program.sources.0.clone();
        files.retain(|file, _| {
            in_library.contains(file) || !self.data.0.contains_key(file) && !self.is_example(file)
        });

        let mut manifests: BTreeSet<PathBuf> =
            BTreeSet::from([self.root.join(".cargo/config.toml")]);
        manifests.extend(
            files.keys().flat_map(|file| file.ancestors()).map(|folder| folder.join("Cargo.toml")),
        );
        manifests.retain(|file| file.starts_with(&self.root) && file.is_file());
        self.sources = Snapshot(files);
        self.add_sources(manifests);
    }

    /// A folder stands for the Rust files in it.
    fn add_sources(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let mut files: Vec<PathBuf> = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.extend(files_under(&path).into_iter().filter(|file| is_rust(file)));
            } else {
                files.push(path);
            }
        }
        files.retain(|file| !self.sources.0.contains_key(file));
        self.sources.0.extend(Snapshot::of(files).0);
        self.watch_folders();
    }

    fn watch_folders(&mut self) {
        self.folders.watch_around(&self.root, self.sources.0.keys().chain(self.data.0.keys()));
    }

    /// What has changed since the last look.
    pub fn look(&mut self, solver: Solver) -> Option<Change> {
        // If git has replaced the folder that we stand in, we must step into the new one.
        let _ = env::set_current_dir(&self.here).or_else(|_| env::set_current_dir(&self.root));
        let read = |saves: &Self| {
            (Snapshot::of(saves.sources.0.keys().cloned()), Snapshot::of(saves.data_files()))
        };
        let (mut sources, mut data) = read(self);
        let is_half_saved = |file: &PathBuf| !file.metadata().is_ok_and(|file| file.len() > 0);
        if changed(&self.sources, &sources)
            .iter()
            .chain(&changed(&self.data, &data))
            .any(is_half_saved)
        {
            // An editor empties or moves a file before it writes it, perhaps with the same bytes.
            std::thread::sleep(Duration::from_millis(100));
            (sources, data) = read(self);
        }
        let (in_sources, in_data) = (changed(&self.sources, &sources), changed(&self.data, &data));
        (self.sources, self.data) = (sources, data);
        self.watch_folders();

        let has_new_file = self.listing.as_ref().is_some_and(|old| *old != files_under(&self.day));
        let verdicts = self.verdict_files();
        let (file, change) =
            match (in_sources.first(), in_data.iter().find(|file| !verdicts.contains(file))) {
                (Some(file), _) => (file, Change::Source),
                (None, _) if has_new_file => return Some(Change::Source),
                (None, Some(file)) => (file, Change::Data),
                (None, None) => return in_data.first().map(|_| Change::Verdicts),
            };
        // People do save Rust files again and again while a slow solver runs.
        let is_suspect = solver == Solver::JustEnded || solver == Solver::Running && !is_rust(file);
        let runs = if self.streak.0 == *file { self.streak.1 + 1 } else { 1 };
        self.streak = (file.clone(), if is_suspect { runs } else { 0 });
        Some(if self.streak.1 >= RUNS_IN_A_LOOP { Change::BySolver(file.clone()) } else { change })
    }

    fn is_example(&self, file: &Path) -> bool {
        file.parent() == Some(&self.day)
            && file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"example"))
    }

    fn verdict_files(&self) -> [PathBuf; 2] {
        [Guesses::path(self.puzzle), workspace::file(self.puzzle, ".html")]
    }

    fn data_files(&self) -> Vec<PathBuf> {
        let stems = examples::among(list(&self.day).unwrap_or_default());
        let examples = stems.into_iter().map(|(_, stem)| self.day.join(stem + ".txt"));
        let texts = examples.chain(inputs::own_places(self.puzzle));
        texts
            .flat_map(|text| [text.with_extension("answers"), text])
            .chain(self.verdict_files())
            .collect()
    }
}

fn changed(old: &Snapshot, new: &Snapshot) -> Vec<PathBuf> {
    let files: BTreeSet<&PathBuf> = old.0.keys().chain(new.0.keys()).collect();
    files.into_iter().filter(|&file| old.0.get(file) != new.0.get(file)).cloned().collect()
}

fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == "rs")
}

/// Leaves out hidden files and build output, and does not follow links to folders.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = Vec::new();
    for path in list(folder).unwrap_or_default() {
        let name = path.file_name().unwrap_or_default();
        if name.as_encoded_bytes().starts_with(b".") || name == "target" {
            continue;
        } else if path.is_dir() && !path.is_symlink() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}
