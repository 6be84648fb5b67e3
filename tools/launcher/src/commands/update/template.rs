//! Takes the user's template through an update.

use std::path::Path;

use anyhow::Result;
use output::note;
use store::workspace::{TEMPLATE, root};

use super::git::{conflicts, git, has};

/// Older copies have the template here. Git cannot be left to follow the move, because it would
/// mistake the template's files for the tests' small days, which look the same.
const OLD_PLACE: &str = "tools/template";

/// The merge leaves these paths alone if the template has to move.
pub fn paths_to_leave_out(base: &str, newer: &str) -> Vec<String> {
    if has_moved(base, newer) {
        vec![OLD_PLACE.to_owned(), TEMPLATE.to_owned()]
    } else {
        Vec::new()
    }
}

fn has_moved(base: &str, newer: &str) -> bool {
    has(base, OLD_PLACE) && has(newer, TEMPLATE)
}

/// Runs after the merge. The template is the user's, and an older one keeps working. So where their
/// changes clash with Yule's, their file wins.
pub fn finish(base: &str, newer: &str) -> Result<()> {
    if has_moved(base, newer) && root().join(OLD_PLACE).exists() {
        git(&["mv", OLD_PLACE, TEMPLATE])?;
        let scratch = tempfile::tempdir()?;
        let patch = scratch.path().join("patch").display().to_string();
        let (old, new) = (format!("{base}:{OLD_PLACE}"), format!("{newer}:{TEMPLATE}"));
        git(&["diff-tree", "--patch", "--full-index", "--output", &patch, &old, &new])?;
        // This fails if it leaves conflicts, and those are settled below.
        let _ = git(&["apply", "--3way", "--directory", TEMPLATE, &patch]);
    }
    for path in conflicts()?.iter().filter(|path| Path::new(path).starts_with(TEMPLATE)) {
        git(&["checkout", "--ours", "--", path])?;
        git(&["add", "--", path])?;
        note(format_args!("note: you and Yule changed the same lines in {path}, so yours is kept"));
    }
    Ok(())
}
