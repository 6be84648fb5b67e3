//! Says how to take a release by hand. The commands hold nothing that a shell would interpret, and
//! the record is one of the changes that git offers, so a command that fails records nothing.

use anyhow::Result;
use yule_launcher::days;

use super::git::{self, git};
use super::merge::Merge;
use super::{base, owners, strays};

pub fn advice(newer: &str) -> Result<String> {
    let mut all = Merge { ours: git::tree("HEAD")?, ..Merge::default() };
    let mut pictures = Merge { ours: all.ours.clone(), ..Merge::default() };
    for (path, blob) in git::tree(newer)? {
        let is_users = path == "README.md" || days::number_of(owners::top(&path)).is_some();
        if !is_users && all.ours.get(&path) != Some(&blob) {
            // `--patch` passes over a binary file.
            pictures
                .changes
                .extend(blob.read()?.contains(&0).then(|| (path.clone(), Some(blob.clone()))));
            all.changes.insert(path, Some(blob));
        }
    }
    all.record(newer)?;
    strays::check(&all)?;
    Ok(format!(
        "To go on, pick its changes by hand this once. These commands take Yule's pictures, and offer each other \
        change. They delete no file. Accept the change to {}, which records {newer}.\n  \
        git read-tree -m -u {} {}\n  git checkout --patch {}\n  git commit",
        base::RECORD,
        git(&["rev-parse", "HEAD"])?,
        pictures.tree()?,
        all.tree()?
    ))
}
