//! Finds out which of the files behind a day have changed.
//!
//! An event from the system only tells us to look. What counts is whether a file now holds other
//! bytes, so a save that changes nothing is no save.

mod folders;

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use judge::{Digests, Facts};
use launcher::days::Day;
use launcher::snapshot::Snapshot;
use store::calendar::Puzzle;
use store::verdicts::Verdicts;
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
        let page = workspace::file(self.puzzle, ".html");
        let from_the_site = [Verdicts::path(self.puzzle), Digests::path(self.puzzle), page];
        texts
            .flat_map(|text| [text.with_extension("answers"), text])
            .chain(from_the_site)
            .chain(examples::misnamed(&self.day.name))
            .collect()
    }
}
