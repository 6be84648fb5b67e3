//! Keeps cargo from reusing what it should not. Our notes for that are in `target/yule-sources`.
//!
//! | What can happen | How we know | What we do |
//! |---|---|---|
//! | An older file is moved into place, and cargo goes by its time. | It differs from our copy. | Set its time to now. |
//! | A crate was compiled without us, from who knows which files. | It differs from our copy. | Clean the crate. |
//! | A build is killed, which can damage the day's incremental cache. | Our note that the cache is sound is gone. | Clean the day. |

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use store::workspace::{root, shown};

use crate::cargo::{self, Artifact};
use crate::snapshot::{Contents, Snapshot};

/// Our notes for one build.
pub(crate) struct Ledger {
    root: PathBuf,
    folder: PathBuf,
    started: SystemTime,
    /// A file that is newer than this is newer than every crate that we trust.
    last_build: Option<SystemTime>,
}

impl Ledger {
    pub fn open() -> Self {
        let folder = cargo::target_folder().join("yule-sources");
        let mut ledger =
            Self { root: root(), folder, started: SystemTime::now(), last_build: None };
        ledger.last_build = modified(&ledger.entry(Path::new(""), "built"));
        ledger
    }

    /// Returns the source of a day's last build, as it is now.
    pub fn before_build(&self, day: &Path) -> Result<Snapshot> {
        let files = fs::read_to_string(self.entry(day, "files")).unwrap_or_default();
        let before = Snapshot::of(files.lines().map(|file| self.root.join(file)));
        for (file, contents) in &before.0 {
            self.note_contents(file, contents)?;
        }
        Ok(before)
    }

    /// Reads the source of the build that has just ended. Returns `None` if the compiler may have
    /// seen something else.
    pub fn after_build(
        &self,
        day: &Path,
        files: BTreeSet<PathBuf>,
        before: &Snapshot,
    ) -> Result<Option<Snapshot>> {
        let line = |file: &PathBuf| format!("{}\n", self.relative(file).display());
        self.write(day, "files", files.iter().map(line).collect::<String>().as_bytes())?;
        let (after, mut held_still) = (Snapshot::of(files), true);
        for file in after.changed_since(before) {
            let was_saved_meanwhile =
                (Some(self.started)..Some(SystemTime::now())).contains(&modified(file));
            held_still &= !self.note_contents(file, &after.0[file])?
                && !before.0.contains_key(file)
                && !was_saved_meanwhile;
        }
        Ok(held_still.then_some(after))
    }

    /// Whether we saw this crate being compiled, in a build whose source held still. If that is this
    /// build, we keep a copy to know it by. A time would not do, since cargo copies what it cannot link.
    pub fn trusts(&self, built: &Artifact) -> Result<bool> {
        // The last file of a library is its small `.rmeta`, which holds a hash of each source file.
        let Some(output) = built.filenames.last() else { return Ok(true) };
        if !built.fresh {
            self.write(Path::new(""), "built", b"Its time is that of the last build.")?;
        }
        if built.executable.is_some() {
            // Cargo itself compiles a day's program again after anyone else has: see `harness::day!`.
            Ok(true)
        } else if built.fresh {
            Ok(fs::read(self.entry(output, "copy")).ok() == Some(fs::read(output)?))
        } else {
            self.write(output, "copy", &fs::read(output)?).map(|()| true)
        }
    }

    /// Whether the day's cache is sound. This takes the note away, so that it is gone if we are killed.
    pub fn take_soundness(&self, day: &Path) -> bool {
        fs::remove_file(self.entry(day, "sound")).is_ok()
    }

    pub fn note_soundness(&self, day: &Path) -> Result<()> {
        self.write(day, "sound", b"")
    }

    /// Records what a file holds. If that has changed and cargo could miss it, the file is touched.
    /// Returns whether it was.
    fn note_contents(&self, file: &Path, contents: &Contents) -> Result<bool> {
        let old = fs::read(self.entry(file, "copy")).ok();
        let new = contents.as_deref().unwrap_or_default();
        if old.as_deref() == Some(new) {
            return Ok(false);
        }
        let looks_old = old.is_some() && file.is_file() && modified(file) <= self.last_build;
        if looks_old {
            touch(file)?;
        }
        self.write(file, "copy", new).map(|()| looks_old)
    }

    /// Where we keep this kind of note about a path.
    fn entry(&self, path: &Path, kind: &str) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        self.relative(path).as_os_str().hash(&mut hasher);
        self.folder.join(format!("{:x}.{kind}", hasher.finish()))
    }

    /// The notes still hold after the checkout is moved.
    fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    fn write(&self, path: &Path, kind: &str, note: &[u8]) -> Result<()> {
        let entry = self.entry(path, kind);
        fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(&entry, note))
            .with_context(|| format!("cannot write {}", shown(&entry)))
    }
}

fn touch(file: &Path) -> Result<()> {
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
