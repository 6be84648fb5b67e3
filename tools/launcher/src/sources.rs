//! Makes sure that a day's program is built from the files as they are now.
//!
//! Cargo goes by modification times, so it misses an older copy of a file that is moved back into
//! place. Under `target/yule-sources` we keep a copy of each file, and a note of each crate that we
//! saw being compiled. If a file has changed but looks old, or if someone else compiled its crate, we
//! set its time to now. Cargo then builds it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use store::workspace::{root, shown};

use crate::build::Artifact;
use crate::snapshot::{Contents, Snapshot};

/// Cargo writes each kind of build to the same file, so we remember several for each.
const REMEMBERED_BUILDS: usize = 32;

/// The files that went into a program or a library, which cargo lists beside it, and their manifests.
/// Yule's own tools are left out, because users do not edit them and reading them would slow every run.
pub fn behind(built: &Path) -> BTreeSet<PathBuf> {
    let rule = fs::read_to_string(built.with_extension("d")).unwrap_or_default();
    let files = rule.split_once(": ").unwrap_or_default().1.trim().replace("\\ ", "\0");
    let (root, files) = (root(), files.split(' ').filter(|file| !file.is_empty()));
    let tools = root.join("tools");
    let mut paths: Vec<PathBuf> = files.map(|file| root.join(file.replace('\0', " "))).collect();
    paths.retain(|path| !path.starts_with(&tools));
    let mut folders: Vec<&Path> = paths.iter().filter_map(|path| path.parent()).collect();
    folders.dedup();
    let manifests = folders.into_iter().flat_map(Path::ancestors).map(|at| at.join("Cargo.toml"));
    let manifests: Vec<PathBuf> =
        manifests.filter(|file| file.is_file()).chain([root.join(".cargo/config.toml")]).collect();
    paths.into_iter().chain(manifests).collect()
}

/// Our notes for one build.
pub(crate) struct Ledger {
    root: PathBuf,
    started: SystemTime,
    /// A file that is newer than this is newer than every crate that we trust.
    last_build: Option<SystemTime>,
}

impl Ledger {
    pub fn open() -> Self {
        let mut ledger = Self { root: root(), started: SystemTime::now(), last_build: None };
        ledger.last_build = modified(&ledger.entry(Path::new("")));
        ledger
    }

    /// Call this before a day is built. Returns the files of its last build, as they are now.
    pub fn before_build(&self, day: &Path) -> Result<Snapshot> {
        let Ok(program) = fs::read_to_string(self.entry(day)) else {
            return Ok(Snapshot::default());
        };
        let before = Snapshot::of(behind(Path::new(&program)));
        for (file, contents) in &before.0 {
            self.note_contents(file, contents)?;
        }
        Ok(before)
    }

    /// Call this once a day is built. Returns the files that went into it, or `None` if it must be
    /// built again.
    pub fn after_build(
        &self,
        day: &Path,
        program: &Path,
        before: &Snapshot,
        artifacts: &[Artifact],
    ) -> Result<Option<Snapshot>> {
        self.remember(day, program.to_string_lossy().as_bytes())?;
        let (after, mut held_still) = (Snapshot::of(behind(program)), true);
        for file in after.changed_since(before) {
            let was_saved_meanwhile =
                (Some(self.started)..Some(SystemTime::now())).contains(&modified(file));
            held_still &= !self.note_contents(file, &after.0[file])?
                && !before.0.contains_key(file)
                && !was_saved_meanwhile;
        }
        let mut is_trusted = held_still;
        for artifact in
            artifacts.iter().filter(|built| after.0.contains_key(&built.target.src_path))
        {
            let Some(output) = artifact.filenames.first() else { continue };
            let seen = fs::read_to_string(self.entry(output)).unwrap_or_default();
            let stamp = format!("{:?}", modified(output));
            if artifact.fresh && !seen.lines().any(|line| line == stamp) {
                let folder = artifact.manifest_path.with_file_name("");
                let is_its = |file: &&PathBuf| {
                    **file == artifact.target.src_path
                        || file.starts_with(&folder) && **file != artifact.manifest_path
                };
                after.0.keys().filter(is_its).try_for_each(|file| touch(file))?;
                is_trusted = false;
            } else if !artifact.fresh && held_still {
                let stamps = [&*stamp].into_iter().chain(seen.lines()).take(REMEMBERED_BUILDS);
                self.remember(Path::new(""), stamp.as_bytes())?;
                self.remember(output, stamps.collect::<Vec<&str>>().join("\n").as_bytes())?;
            }
        }
        Ok(is_trusted.then_some(after))
    }

    /// Records what a file holds. If that has changed and cargo could miss it, the file is touched.
    /// Returns whether it was.
    fn note_contents(&self, file: &Path, contents: &Contents) -> Result<bool> {
        let (old, new) = (fs::read(self.entry(file)).ok(), contents.as_deref().unwrap_or_default());
        if old.as_deref() == Some(new) {
            return Ok(false);
        }
        let looks_old = old.is_some() && modified(file) <= self.last_build;
        if looks_old {
            touch(file)?;
        }
        self.remember(file, new).map(|()| looks_old)
    }

    /// Where we keep a file's copy, a day's last program, or the times of a crate's builds. The entry
    /// for the empty path is written after each build.
    fn entry(&self, path: &Path) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        path.strip_prefix(&self.root).unwrap_or(path).as_os_str().hash(&mut hasher);
        self.root.join(format!("target/yule-sources/{:x}", hasher.finish()))
    }

    fn remember(&self, path: &Path, text: &[u8]) -> Result<()> {
        let entry = self.entry(path);
        fs::create_dir_all(entry.with_file_name(""))
            .and_then(|()| fs::write(&entry, text))
            .with_context(|| format!("cannot write {}", shown(&entry)))
    }
}

fn touch(file: &Path) -> Result<()> {
    if !file.is_file() {
        return Ok(());
    }
    // Windows needs the right to write, and Unix lets an owner do this to a read-only file too.
    let opened = File::options().read(true).write(cfg!(windows)).open(file);
    opened.and_then(|file| file.set_modified(SystemTime::now())).with_context(|| {
        format!(
            "{} may have changed, but cargo will not notice until you save it again",
            shown(file)
        )
    })
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
