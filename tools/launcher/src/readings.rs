//! The files that a build is likely to read, as they were before it, and which of them held still.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::Metadata;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use store::workspace::root;

use crate::manifest::tidy;
use crate::snapshot::{Contents, LARGE, MANY, Snapshot, contents, under};

pub(crate) type Digests = BTreeMap<PathBuf, u64>;
type Reading = (Option<SystemTime>, Contents, OnceCell<u64>);

#[derive(Default)]
pub(crate) struct Readings {
    before: BTreeMap<PathBuf, Reading>,
    saved_meanwhile: BTreeSet<PathBuf>,
    /// The files that an earlier try saw written again with the same bytes, as a build script may do.
    rewritten: BTreeSet<PathBuf>,
}

impl Readings {
    pub fn forget(&mut self) {
        (self.before, self.saved_meanwhile) = Default::default();
    }

    pub fn read(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            self.before
                .entry(file)
                .or_insert_with_key(|file| (modified(file), contents(file), OnceCell::new()));
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.before.keys().cloned()
    }

    /// Takes the files as they are after the build. A new time with the old bytes may be an edit that
    /// the compiler saw, and that was then undone. So only a file that the build
    /// itself `may_write` can have that in each try.
    pub fn compare(&mut self, after: &[Snapshot], may_write: impl Fn(&Path) -> bool) {
        for (file, now) in after.iter().flat_map(|source| &source.0) {
            let Some((time, old, _)) = self.get(file) else { continue };
            if old != now
                || *time != modified(file)
                    && (!may_write(file) || self.rewritten.insert(file.clone()))
            {
                self.saved_meanwhile.insert(file.clone());
            }
        }
    }

    /// One of the files that did not hold still. A folder comes before its files, so this takes the last.
    pub fn restless(&self) -> Option<&PathBuf> {
        self.saved_meanwhile.last()
    }

    /// There are none unless each of these files is known to have held still. They are named from `base`.
    pub fn digests(&self, files: impl Iterator<Item = PathBuf>, base: &Path) -> Option<Digests> {
        let digest =
            |file: &Path| self.digest(file).filter(|_| !self.saved_meanwhile.contains(file));
        files.map(|file| Some((named_from(base, &file).to_owned(), digest(&file)?))).collect()
    }

    /// Whether the files had these digests before the build.
    pub fn were(&self, digests: &Digests) -> bool {
        let root = root();
        digests.iter().all(|(file, noted)| self.digest(&root.join(file)) == Some(*noted))
    }

    fn digest(&self, file: &Path) -> Option<u64> {
        let (_, contents, digest) = self.get(file)?;
        Some(*digest.get_or_init(|| BuildHasherDefault::<DefaultHasher>::new().hash_one(contents)))
    }

    fn get(&self, file: &Path) -> Option<&Reading> {
        self.before.get(file).or_else(|| self.before.get(&tidy(file)))
    }
}

/// The files in this folder that a build is likely to read. A kind of file that is there in bulk, as
/// a solver's pictures are, is left out unless it is Rust. If one is source, it costs one more try.
pub(crate) fn likely_source(folder: &Path, wanted: fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut kinds: BTreeMap<OsString, Vec<PathBuf>> = BTreeMap::new();
    for file in under(&if wanted(folder) { folder.to_owned() } else { folder.join("src") }, wanted)
    {
        kinds.entry(file.extension().unwrap_or_default().to_owned()).or_default().push(file);
    }
    let size =
        |file: &PathBuf| file.metadata().ok().filter(Metadata::is_file).map_or(0, |own| own.len());
    kinds.retain(|kind, files| {
        kind == "rs" || files.len() <= MANY && files.iter().map(size).sum::<u64>() <= LARGE
    });
    kinds
        .into_values()
        .flatten()
        .chain(["src", "build.rs", "Cargo.toml"].map(|name| folder.join(name)))
        .collect()
}

pub(crate) fn named_from<'a>(base: &Path, file: &'a Path) -> &'a Path {
    file.strip_prefix(base).unwrap_or(file)
}

/// A folder's time changes with every scratch file, so it does not count.
pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok().filter(|file| file.is_file())?.modified().ok()
}
