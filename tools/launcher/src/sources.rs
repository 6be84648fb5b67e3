//! Makes sure that a day's program is built from the files as they are now.
//!
//! Cargo goes by modification times, so it misses an older copy of a file that is moved back into
//! place. We keep a copy of each file under `target/yule-sources`. If a file has changed but looks
//! old, we set its time to now, and cargo then builds it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use store::workspace::{root, shown};

/// What a file holds, if it can be read. Comparing bytes is quicker than hashing them would be in
/// this unoptimised program.
type Contents = Option<Vec<u8>>;

/// What each of some files held at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot(pub BTreeMap<PathBuf, Contents>);

impl Snapshot {
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(files.into_iter().map(|file| (file.clone(), fs::read(file).ok())).collect())
    }

    /// The first file that now holds something else.
    pub fn first_change(&self) -> Option<&Path> {
        let mut files = self.0.iter();
        files.find(|&(file, old)| fs::read(file).ok() != *old).map(|(file, _)| &**file)
    }
}

/// The files that went into a program or a library, which cargo lists beside it. Yule's own tools
/// are left out, because users do not edit them and reading them would slow every run.
pub fn behind(built: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(built.with_extension("d")).unwrap_or_default();
    let files = rule.split_once(": ").unwrap_or_default().1.trim().replace("\\ ", "\0");
    let (root, mut paths) = (root(), Vec::new());
    for file in files.split(' ').filter(|file| !file.is_empty()) {
        paths.push(root.join(file.replace('\0', " ")));
    }
    let tools = root.join("tools");
    paths.retain(|path| !path.starts_with(&tools));
    paths
}

/// Call this before a day is built. Returns the files of its last build, as they are now.
pub(crate) fn before_build(day: &Path) -> Result<Snapshot> {
    let Ok(program) = fs::read_to_string(entry(day)).map(PathBuf::from) else {
        return Ok(Snapshot::default());
    };
    let before = Snapshot::of(behind(&program));
    let built_at = modified(&program);
    for (file, contents) in &before.0 {
        note_contents(file, contents, built_at)?;
    }
    Ok(before)
}

/// Call this once a day is built. Returns the files that went into it, or `None` if it must be built
/// again. `is_fresh` says that cargo found nothing to do.
pub(crate) fn after_build(
    day: &Path,
    program: &Path,
    is_fresh: bool,
    before: &Snapshot,
    started: SystemTime,
) -> Result<Option<Snapshot>> {
    remember(day, program.to_string_lossy().as_bytes())?;
    let after = Snapshot::of(behind(program));
    let mut is_current = true;
    for (file, contents) in &after.0 {
        if let Some(old) = before.0.get(file) {
            is_current &= old == contents;
        } else if is_fresh && file.starts_with(day) {
            // Someone ran cargo without us, so we cannot know what this file held then.
            touch(file)?;
            is_current = false;
        } else {
            let was_saved_meanwhile =
                (Some(started)..Some(SystemTime::now())).contains(&modified(file));
            is_current &= !note_contents(file, contents, None)? && !was_saved_meanwhile;
        }
    }
    Ok(is_current.then_some(after))
}

/// Records what a file holds. If that has changed and cargo could miss it, the file is touched.
/// Returns whether it was.
fn note_contents(file: &Path, contents: &Contents, built_at: Option<SystemTime>) -> Result<bool> {
    let (old, new) = (fs::read(entry(file)).ok(), contents.as_deref().unwrap_or_default());
    if old.as_deref() == Some(new) {
        return Ok(false);
    }
    let looks_old =
        old.is_some() && file.is_file() && modified(file) <= modified(&entry(file)).max(built_at);
    if looks_old {
        touch(file)?;
    }
    remember(file, new).map(|()| looks_old)
}

fn touch(file: &Path) -> Result<()> {
    // Windows needs the right to write, and Unix lets an owner do this to a read-only file too.
    let opened = File::options().read(true).write(cfg!(windows)).open(file);
    opened.and_then(|file| file.set_modified(SystemTime::now())).with_context(|| {
        format!("{} has changed, but cargo will not notice until you save it again", shown(file))
    })
}

/// Where we keep a file's copy, or the path of a day's last program.
fn entry(path: &Path) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    path.as_os_str().hash(&mut hasher);
    root().join(format!("target/yule-sources/{:x}", hasher.finish()))
}

fn remember(path: &Path, text: &[u8]) -> Result<()> {
    let entry = entry(path);
    fs::create_dir_all(entry.with_file_name(""))
        .and_then(|()| fs::write(&entry, text))
        .with_context(|| format!("cannot write {}", shown(&entry)))
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
