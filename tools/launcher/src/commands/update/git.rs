//! Runs git at the root of the checkout.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use store::workspace::root;

/// A file as git stores it.
#[derive(Clone, Debug, PartialEq)]
pub struct Blob {
    pub mode: String,
    pub id: String,
}

/// A commit's files, by their paths.
pub type Tree = BTreeMap<String, Blob>;

pub fn command(words: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.args(["--literal-pathspecs", "--no-replace-objects"]).args(words).current_dir(root());
    // A signing key's passphrase is asked for on the terminal only if that is the standard input.
    git.stdin(Stdio::inherit());
    git
}

/// Returns what git printed. If git fails, the error has its own words.
pub fn git(words: &[&str]) -> Result<String> {
    text(&mut command(words))
}

/// Like `git`, with this as its standard input.
pub fn feed(git: &mut Command, input: &[u8]) -> Result<String> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    text(git.stdin(file))
}

fn text(git: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&bytes(git)?).trim_end_matches('\n').to_owned())
}

fn bytes(git: &mut Command) -> Result<Vec<u8>> {
    let output = git.output().context("cannot run git")?;
    ensure!(output.status.success(), String::from_utf8_lossy(&output.stderr).trim_end().to_owned());
    Ok(output.stdout)
}

/// Runs a command that has `-z`, and returns the items that it printed.
pub fn list(words: &[&str]) -> Result<Vec<String>> {
    Ok(git(words)?.split_terminator('\0').map(str::to_owned).collect())
}

pub fn tree(commit: &str) -> Result<Tree> {
    let file = |line: &String| {
        let (about, path) = line.split_once('\t')?;
        let (mode, id) = (about.split(' ').next()?, about.rsplit(' ').next()?);
        Some((path.to_owned(), Blob { mode: mode.to_owned(), id: id.to_owned() }))
    };
    Ok(list(&["ls-tree", "-r", "-z", commit])?.iter().filter_map(file).collect())
}

/// A commit counts as its own ancestor.
pub fn is_ancestor(earlier: &str, later: &str) -> bool {
    git(&["merge-base", "--is-ancestor", earlier, later]).is_ok()
}

/// One of git's own files.
pub fn file(name: &str) -> Result<PathBuf> {
    Ok(root().join(git(&["rev-parse", "--git-path", name])?))
}

impl Blob {
    pub fn store(mode: &str, contents: &[u8]) -> Result<Self> {
        let id = feed(&mut command(&["hash-object", "-w", "--stdin"]), contents)?;
        Ok(Self { mode: mode.to_owned(), id })
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        bytes(&mut command(&["cat-file", "blob", &self.id]))
    }
}
