//! What some files held at one moment.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

/// What a file holds, if it can be read. A folder holds the names of its entries.
pub type Contents = Option<Vec<u8>>;

/// More bytes or files than these are probably a solver's output, and would be slow to read often.
pub(crate) const LARGE: u64 = 1 << 20;
pub(crate) const MANY: usize = 200;

#[derive(Clone, Debug, Default, Hash, PartialEq)]
pub struct Snapshot(pub BTreeMap<PathBuf, Contents>);

impl Snapshot {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), contents(&path))).collect())
    }

    /// The same files, as they are now.
    pub fn again(&self) -> Self {
        Self::of(self.0.keys().cloned())
    }

    /// By this, another of our programs can tell whether it has the same files.
    pub fn digest(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }

    /// The first file that `earlier` lacks, or has with other contents.
    pub fn changed_since(&self, earlier: &Self) -> Option<&Path> {
        let is_same = |file: &Path, now: &Contents| match (earlier.0.get(file), now) {
            // A pin that is only added is for another day, or else this day's manifest has changed too.
            (Some(Some(old)), Some(new)) if file.ends_with("Cargo.lock") => {
                lines(old).is_subset(&lines(new))
            }
            (old, _) => old == Some(now),
        };
        self.0.iter().find(|(file, now)| !is_same(file, now)).map(|(file, _)| &**file)
    }
}

fn lines(bytes: &[u8]) -> BTreeSet<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

pub fn contents(path: &Path) -> Contents {
    if path.is_dir() {
        let names = entries(path).filter_map(|path| Some(path.file_name()?.to_owned()));
        return Some(
            BTreeSet::from_iter(names).into_iter().flat_map(OsString::into_encoded_bytes).collect(),
        );
    } else if path.ends_with("Cargo.lock") {
        // Only the lines that pin a library count, so that adding a day does not stop another day's run.
        let pins = |line: &&str| line.starts_with("source") || line.starts_with("checksum");
        let text = fs::read_to_string(path).ok()?;
        return Some(
            text.lines().filter(pins).flat_map(|pin| [pin, "\n"]).collect::<String>().into(),
        );
    }
    fs::read(path).ok()
}

/// A large file, or a folder with many entries, is read only when it has to be.
pub fn is_small(path: &Path) -> bool {
    let is_crowded = || fs::read_dir(path).is_ok_and(|mut all| all.nth(MANY).is_some());
    !path.metadata().is_ok_and(|own| if own.is_dir() { is_crowded() } else { own.len() > LARGE })
}

/// A file, or a folder with all that is under it and is `wanted`.
pub(crate) fn under(path: &Path, wanted: fn(&Path) -> bool) -> Vec<PathBuf> {
    let deeper = |path: PathBuf| if path.is_symlink() { vec![path] } else { under(&path, wanted) };
    entries(path).filter(|path| wanted(path)).flat_map(deeper).chain([path.to_owned()]).collect()
}

/// Leaves out what builds and editors come and go with, and anything that could block a reader.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path.is_file() && !is_editors(path)
            || path.is_dir() && !name.starts_with('.') && name != "target"
    })
}

/// Whether this is a backup, a lock or a swap file of Emacs or Vim.
pub(crate) fn is_editors(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_swap = name.rsplit_once(".sw").is_some_and(|(_, last)| last.len() == 1);
    let is_emacs = name.starts_with(".#") || name.starts_with('#') && name.ends_with('#');
    name.ends_with('~') || is_emacs || name.starts_with('.') && is_swap
}
