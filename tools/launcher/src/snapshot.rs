//! What some files held at one moment.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use store::workspace::list;

/// What a file holds, if it can be read. A folder holds the names of its entries.
pub type Contents = Option<Vec<u8>>;

/// A file with more bytes than this is read only when it has to be.
pub const LARGE: u64 = 1 << 20;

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

pub fn contents(path: &Path) -> Contents {
    let names = || {
        let paths = entries(path).into_iter();
        paths.flat_map(|path| path.file_name().unwrap_or_default().as_encoded_bytes().to_vec())
    };
    if path.is_dir() { Some(names().collect()) } else { fs::read(path).ok() }
}

/// A file, or a folder with all that is under it.
pub(crate) fn under(path: &Path) -> Vec<PathBuf> {
    let deeper = |path: PathBuf| if path.is_symlink() { vec![path] } else { under(&path) };
    entries(path).into_iter().flat_map(deeper).chain([path.to_owned()]).collect()
}

/// Leaves out what builds and editors come and go with, and anything that could block a reader.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = list(folder).unwrap_or_default();
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_swap_file = name.starts_with('.') && name.contains(".sw");
        path.is_file() && !is_swap_file
            || path.is_dir() && !name.starts_with('.') && name != "target"
    });
    paths
}
