//! Works out what an update would change, without touching any of the user's files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use output::note;
use store::files::private_folder;
use store::workspace::TEMPLATE;

use super::base::RECORD;
use super::git::{self, Blob, Tree, list};
use super::owners::{Owners, is_same_area};

/// A file at the last update, as the user has it, and in the newer Yule.
type Versions = [Option<Blob>; 3];

#[derive(Default)]
pub struct Merge {
    pub ours: Tree,
    /// What each path will hold. A file with a conflict holds both sides' lines, between markers.
    pub changes: BTreeMap<String, Option<Blob>>,
    pub conflicts: BTreeMap<String, Versions>,
}

impl Merge {
    pub fn of(base: &str, newer: &str) -> Result<Self> {
        let mut words =
            list(&["diff-tree", "-r", "-z", "-M", "-l0", "--name-status", base, newer])?
                .into_iter();
        let (base, ours, theirs) = (git::tree(base)?, git::tree("HEAD")?, git::tree(newer)?);
        let (owners, mut merge) = (Owners { base: &base, ours: &ours }, Self::default());
        let versions = |old: &str, new: &str| {
            [base.get(old), ours.get(old), theirs.get(new)].map(Option::<&Blob>::cloned)
        };
        while let (Some(status), Some(old)) = (words.next(), words.next()) {
            let new = if status.starts_with('R') {
                words.next().unwrap_or_default()
            } else {
                old.clone()
            };
            if new == RECORD || owners.is_users(&new) {
                continue;
            } else if owners.is_users(&old) {
                // A file that leaves the user's day for `common` is needed there all the same.
                if !is_same_area(&old, &new) {
                    merge.take(&new, versions(&new, &new), &ours)?;
                }
            } else if old == new {
                merge.take(&new, versions(&new, &new), &ours)?;
            } else if ours.contains_key(&new) {
                merge.take(&old, versions(&old, &old), &ours)?;
                merge.take(&new, versions(&new, &new), &ours)?;
            } else {
                merge.take(&new, versions(&old, &new), &ours)?;
                merge.changes.insert(old, None);
            }
        }
        Ok(Self { ours, ..merge })
    }

    fn take(&mut self, path: &str, versions: Versions, tree: &Tree) -> Result<()> {
        let (mut merged, mut is_clean) = merge_file(&versions)?;
        if !is_clean && Path::new(path).starts_with(TEMPLATE) {
            note(format_args!(
                "note: you and Yule changed the same lines in {path}, so yours is kept"
            ));
            (merged, is_clean) = (versions[1].clone(), true);
        }
        if !is_clean || merged.as_ref() != tree.get(path) {
            self.changes.insert(path.to_owned(), merged);
        }
        self.conflicts.extend((!is_clean).then(|| (path.to_owned(), versions)));
        Ok(())
    }

    /// Adds the record that the user has this commit of Yule.
    pub fn record(&mut self, commit: &str) -> Result<()> {
        let blob = Blob::store("100644", format!("{commit}\n").as_bytes())?;
        self.changes.insert(RECORD.to_owned(), Some(blob));
        Ok(())
    }

    /// Stores the user's files with the changes made, and returns the id of that tree.
    pub fn tree(&self) -> Result<String> {
        let scratch = private_folder()?;
        let on_scratch = |words: &[&str], input: &str| {
            let mut git = git::command(words);
            git::feed(git.env("GIT_INDEX_FILE", scratch.path().join("index")), input.as_bytes())
        };
        on_scratch(&["read-tree", "HEAD"], "")?;
        let (gone, kept): (Vec<_>, Vec<_>) =
            self.changes.iter().partition(|(_, blob)| blob.is_none());
        let entries: String = gone
            .into_iter()
            .chain(kept)
            .map(|(path, blob)| self.entry(path, blob.as_ref(), 0))
            .collect();
        on_scratch(&["update-index", "-z", "--index-info"], &entries)?;
        on_scratch(&["write-tree"], "")
    }

    /// Tells git which files are unresolved, and what their three versions are.
    pub fn mark_conflicts(&self) -> Result<()> {
        let mut entries = String::new();
        for (path, versions) in &self.conflicts {
            entries += &self.entry(path, None, 0);
            let stages = (1..).zip(versions).filter(|(_, blob)| blob.is_some());
            entries.extend(stages.map(|(stage, blob)| self.entry(path, blob.as_ref(), stage)));
        }
        git::feed(&mut git::command(&["update-index", "-z", "--index-info"]), entries.as_bytes())
            .map(drop)
    }

    /// A line for git's index. Mode 0 removes a path, and then any id of the right length will do.
    fn entry(&self, path: &str, blob: Option<&Blob>, stage: u8) -> String {
        let id = blob.or(self.ours.values().next()).map_or("", |blob| &blob.id);
        format!("{} {id} {stage}\t{path}\0", blob.map_or("0", |blob| &blob.mode))
    }
}

/// Returns the merged file, and whether it is free of conflicts.
fn merge_file([base, ours, theirs]: &Versions) -> Result<(Option<Blob>, bool)> {
    if ours == base || ours == theirs {
        return Ok((theirs.clone(), true));
    }
    let (Some(our_blob), Some(their_blob)) = (ours, theirs) else {
        return Ok((ours.clone().or(theirs.clone()), false));
    };
    let keeps_mode = base.as_ref().is_some_and(|base| base.mode == their_blob.mode);
    let mode = if keeps_mode { &our_blob.mode } else { &their_blob.mode };
    // Only plain files have lines to merge. Links do not.
    if [our_blob, their_blob].iter().any(|blob| !blob.mode.starts_with("100")) {
        return Ok((ours.clone(), false));
    }
    let (scratch, mut git) = (private_folder()?, git::command(&["merge-file", "--stdout"]));
    for (name, blob) in [("yours", ours), ("before", base), ("Yule's", theirs)] {
        fs::write(scratch.path().join(name), blob.as_ref().map_or(Ok(Vec::new()), Blob::read)?)?;
        git.args(["-L", name]);
    }
    git.args(["yours", "before", "Yule's"].map(|name| scratch.path().join(name)));
    let merged = git.output().context("cannot run git")?;
    // The status is the number of conflicts, unless git refuses the file as binary.
    Ok(match merged.status.code() {
        Some(conflicts @ 0..128) => (Some(Blob::store(mode, &merged.stdout)?), conflicts == 0),
        _ => (ours.clone(), false),
    })
}
