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
    let theirs = git::tree(newer)?;
    for (path, blob) in theirs.iter().filter(|&(path, blob)| all.ours.get(path) != Some(blob)) {
        if path == "README.md" || days::number_of(owners::top(path)).is_some() {
            continue;
        } else if !blob.read()?.contains(&0) {
            all.changes.insert(path.clone(), Some(blob.clone()));
        } else if git(&["rev-list", "-1", "HEAD", "--", path])?.is_empty() {
            // `--patch` passes over a binary file. One that the user has or had may be their own choice.
            pictures.changes.insert(path.clone(), Some(blob.clone()));
        }
    }
    // A file that Yule has moved within a tool would break its build.
    for path in all.ours.keys().filter(|path| !theirs.contains_key(*path)) {
        let tool = path.strip_prefix("tools/").map(owners::top);
        if tool.is_some_and(|tool| theirs.contains_key(&format!("tools/{tool}/Cargo.toml"))) {
            all.changes.insert(path.clone(), None);
        }
    }
    all.changes.extend(pictures.changes.clone());
    all.record(newer)?;
    strays::check(&all)?;
    Ok(format!(
        "To go on, pick its changes by hand this once. These commands add Yule's new pictures, and offer \
        every difference between your texts and Yule's. Some of those would undo your own edits, as to common, the template \
        or Cargo.toml, so answer `n` to them. They offer to delete files only in Yule's own tools. Accept the change to {}, which records {newer}.\n  \
        git read-tree -m -u {} {}\n  git checkout --patch {}\n  git commit",
        base::RECORD,
        git(&["rev-parse", "HEAD"])?,
        pictures.tree()?,
        all.tree()?
    ))
}
