//! Runs git at the root of the checkout.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use store::workspace::root;

/// Returns what git printed. If git fails, the error has its own words.
pub fn git(words: &[&str]) -> Result<String> {
    run(&mut Command::new("git"), words)
}

/// Runs git with one more environment variable.
pub fn with(name: &str, value: impl AsRef<OsStr>, words: &[&str]) -> Result<String> {
    run(Command::new("git").env(name, value), words)
}

/// Runs a command that has `-z`, and returns the items that it printed.
pub fn list(words: &[&str]) -> Result<Vec<String>> {
    Ok(git(words)?.split_terminator('\0').map(str::to_owned).collect())
}

/// Whether a commit has this file or folder.
pub fn has(commit: &str, path: &str) -> bool {
    git(&["cat-file", "-e", &format!("{commit}:{path}")]).is_ok()
}

/// The files that a merge has left unresolved.
pub fn conflicts() -> Result<Vec<String>> {
    list(&["diff", "-z", "--name-only", "--diff-filter=U"])
}

fn run(git: &mut Command, words: &[&str]) -> Result<String> {
    let git = git.arg("--literal-pathspecs").args(words).current_dir(root());
    let output = git.output().context("cannot run git")?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches('\n').to_owned();
    ensure!(output.status.success(), text(&output.stderr));
    Ok(text(&output.stdout))
}
