//! Decides which of Yule's changes must not reach the user's repository.

use std::path::Path;

use anyhow::Result;
use yule_launcher::days;

use super::git::list;

/// The files and folders at the last update, those of today, and the files that differ.
struct History {
    then: Vec<String>,
    now: Vec<String>,
    changed: Vec<String>,
}

/// The paths that Yule changed between `base` and `newer`, but that are the user's.
pub fn users_paths(base: &str, newer: &str) -> Result<Vec<String>> {
    let paths = |commit: &str| list(&["ls-tree", "-rtz", "--name-only", commit]);
    let changed = list(&["diff-tree", "-r", "-z", "--name-only", base, "HEAD"])?;
    let history = History { then: paths(base)?, now: paths("HEAD")?, changed };

    let mut users: Vec<String> = Vec::new();
    let mut words =
        list(&["diff-tree", "-r", "-z", "-M", "--name-status", base, newer])?.into_iter();
    while let Some(status) = words.next() {
        // A file that Yule has moved has two paths. If the user deleted it, neither may come back.
        let paths: Vec<String> =
            words.by_ref().take(1 + usize::from(status.starts_with('R'))).collect();
        if paths.iter().any(|path| history.is_deleted(path) || history.is_taken_over(path)) {
            users.extend(paths);
        }
    }
    Ok(users)
}

impl History {
    /// Whether the user has deleted this file, or a folder that it lies in.
    fn is_deleted(&self, path: &str) -> bool {
        let mut places = Path::new(path).ancestors().filter_map(Path::to_str);
        places.any(|place| has(&self.then, place) && !has(&self.now, place))
    }

    /// The README, the lock file, a day or an input follows Yule only until the user changes it.
    fn is_taken_over(&self, path: &str) -> bool {
        let top = path.split('/').next().unwrap_or(path);
        match days::number_of(top) {
            Some(_) if has(&self.then, top) => {
                self.changed.iter().any(|changed| Path::new(changed).starts_with(top))
            }
            // A day that is new in Yule must not stand beside the user's day of that number.
            Some(day) => self.now.iter().any(|own| days::number_of(own) == Some(day)),
            None => {
                ["README.md", "Cargo.lock", "inputs"].contains(&top) && has(&self.changed, path)
            }
        }
    }
}

fn has(paths: &[String], wanted: &str) -> bool {
    paths.iter().any(|path| path == wanted)
}
