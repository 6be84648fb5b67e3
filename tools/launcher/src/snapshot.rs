//! What some files held at one moment.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use store::workspace::list;

/// What a file holds, if it can be read. Comparing bytes is quicker than hashing them would be in
/// this unoptimised program.
pub type Contents = Option<Vec<u8>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot(pub BTreeMap<PathBuf, Contents>);

impl Snapshot {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), contents(&path))).collect())
    }

    /// The same files, as they are now.
    pub fn again(&self) -> Self {
        Self::of(self.0.keys().cloned())
    }

    /// The files that `earlier` lacks, or has with other contents.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a PathBuf> {
        self.0.iter().filter(|&(file, now)| earlier.0.get(file) != Some(now)).map(|(file, _)| file)
    }
}

/// A folder holds the names of its files. Hidden ones do not count, as editors come and go with them.
fn contents(path: &Path) -> Contents {
    fs::read(path).ok().or_else(|| {
        let paths = list(path).ok()?;
        let names = paths.iter().filter_map(|path| Some(path.file_name()?.as_encoded_bytes()));
        Some(names.filter(|name| !name.starts_with(b".")).collect::<Vec<&[u8]>>().join(&b'/'))
    })
}
