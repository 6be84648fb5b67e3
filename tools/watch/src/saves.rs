//! Finds out which of the files behind a day have changed. Some mounts report no changes, so we look
//! for ourselves, on a timer.
//!
//! A new size or time only tells us to read. What counts is whether a file now holds other bytes, so
//! a save that changes nothing is no save.

use std::env;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use judge::{Digests, Facts};
use launcher::days::Day;
use launcher::snapshot::{Snapshot, contents, is_small};
use store::calendar::Puzzle;
use store::verdicts::Verdicts;
use store::workspace::{self, list, root};
use store::{examples, inputs};

/// This is too short to notice after a save, and long enough for an idle board to cost little.
pub const GLANCING: Duration = Duration::from_millis(35);
/// A save may keep a file's size and time, so this often we read all but the large files anyway.
const READING: Duration = Duration::from_secs(1);

pub struct Saves {
    root: PathBuf,
    /// The folder that the user stands in.
    here: PathBuf,
    day: Day,
    puzzle: Puzzle,
    /// The examples, the input, their answers and what the site has said, as we last read them.
    data: Snapshot,
    /// The size and time of those files and of the source, from just before we last read them.
    stamps: Vec<(PathBuf, Option<(u64, SystemTime)>)>,
    last_read: Instant,
}

impl Saves {
    pub fn follow(day: &Day, puzzle: Puzzle) -> Result<(Self, Facts)> {
        let (root, here, last_read) = (root(), env::current_dir()?, Instant::now());
        let (data, stamps) = Default::default();
        let mut saves = Self { root, here, day: day.clone(), puzzle, data, stamps, last_read };
        saves.data = Snapshot::of(saves.data_files());
        Ok((saves, Facts::read(puzzle, Some(day), &Snapshot::default())))
    }

    /// Whether it is worth a `look`.
    pub fn glance(&mut self, source: &Snapshot) -> bool {
        if self.stamps.iter().any(|(file, old)| stamp(file) != *old) {
            // An editor writes a file in several steps, which together take less than this.
            std::thread::sleep(Duration::from_millis(10));
            return true;
        } else if self.last_read.elapsed() < READING {
            return false;
        }
        self.last_read = Instant::now();
        // Only cargo writes this one, and sifting it every second would cost a fifth of an idle board.
        let code =
            source.0.iter().filter(|(file, _)| file.file_name() != Some("Cargo.lock".as_ref()));
        let mut files = code.chain(&self.data.0);
        files.any(|(file, old)| is_small(file) && contents(file) != *old)
            || is_small(&self.day.folder())
                && self.data_files().iter().any(|file| !self.data.0.contains_key(file))
    }

    /// The new facts, if any file has changed since those were read.
    pub fn look(&mut self, old: &Facts) -> Option<Facts> {
        // If git has replaced the folder that we stand in, we must step into the new one.
        let _ = env::set_current_dir(&self.here).or_else(|_| env::set_current_dir(&self.root));
        let is_gone = |file: &PathBuf| stamp(file).is_none_or(|(size, _)| size == 0);
        if self.stamps.iter().any(|(file, old)| is_gone(file) && stamp(file) != *old) {
            // An editor empties or moves a file before it writes it, perhaps with the same bytes.
            std::thread::sleep(Duration::from_millis(100));
        }
        let data_files = self.data_files();
        // The day's folder changes when it gets a new example.
        let folder = self.day.folder();
        let files = old.source.0.keys().chain(&data_files).chain([&folder]);
        self.stamps = files.map(|file| (file.clone(), stamp(file))).collect();
        let data = Snapshot::of(data_files);
        let is_same = std::mem::replace(&mut self.data, data) == self.data;
        (!is_same || old.source.again() != old.source)
            .then(|| Facts::read(self.puzzle, Some(&self.day), &old.source))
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

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok()
}
