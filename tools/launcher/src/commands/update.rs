//! `cargo aoc update`: merges a newer Yule into the user's repository.
//!
//! Git does the merging. Before it starts, we make a commit on top of the newer Yule that undoes
//! its changes to the paths that are the user's. That commit is the one that is merged.

mod git;
mod owners;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use output::{note, usage, warn};
use store::workspace::{LANDMARK, TEMPLATE, root};
use yule_launcher::build;

use git::{conflicts, git, list};

const REMEMBERED_URL: &str = "yule.url";
const TO_GO_BACK: &str = "To go back, run `git merge --abort`";

pub fn update(flags: &cli::Update) -> Result<()> {
    ensure!(
        git(&["rev-parse", "--show-prefix"]).context("`update` needs a git repository")?.is_empty(),
        "`update` needs this workspace to be at the top of its git repository"
    );
    let changes = git(&["status", "--short", "--untracked-files=no"])?;
    ensure!(changes.is_empty(), "commit or stash these changes first:\n{changes}");

    let (url, newer) = fetch(flags.url.as_deref())?;
    let shared = git(&["merge-base", "HEAD", &newer]).ok();
    let base = shared.clone().map_or_else(|| copied_from(&newer), Ok)?;
    if base == newer {
        note(format_args!("There is nothing new at {url}"));
        return Ok(());
    }
    let before = git(&["rev-parse", "--short", "HEAD"])?;
    let message = format!("Update Yule to {}", git(&["rev-parse", "--short", &newer])?);
    let incoming = without_the_users_paths(&base, &newer)?;
    merge(&incoming, shared.is_none().then_some(&base), &message)?;
    keep_the_users_template().context(TO_GO_BACK)?;
    let conflicts = conflicts()?.join("\n  ");
    ensure!(
        conflicts.is_empty(),
        "you and Yule changed the same lines in:\n  {conflicts}\nMend those files, and run `git commit --all`. {TO_GO_BACK}"
    );

    let locked =
        build::cargo().args(["update", "--workspace", "--quiet"]).current_dir(root()).status();
    if !locked.is_ok_and(|status| status.success()) {
        warn("cargo could not refresh Cargo.lock. The next build will try again");
    }
    git(&["commit", "--quiet", "--all", "--message", &message])
        .with_context(|| format!("the update is merged but not committed. {TO_GO_BACK}"))?;
    note(format_args!("{message}: done. To go back, run `git reset --keep {before}`"));
    Ok(())
}

/// Returns the address, and the newest commit there. An address is remembered only once it works.
fn fetch(typed: Option<&str>) -> Result<(String, String)> {
    let url = match typed {
        // A relative folder counts from where the user stands, which will change.
        Some(url) if Path::new(url).exists() => std::path::absolute(url)?.display().to_string(),
        Some(url) => url.to_owned(),
        None => git(&["config", "--local", REMEMBERED_URL]).map_err(|_| {
            usage("give the address that you got Yule from, as in `cargo aoc update URL`. It is then remembered")
        })?,
    };
    git(&["fetch", "--quiet", "--no-tags", "--", &url, "HEAD"]).context("cannot fetch Yule")?;
    let newer = git(&["rev-parse", "FETCH_HEAD"])?;
    ensure!(git::has(&newer, LANDMARK), "{url} is not Yule");
    git(&["config", "--local", "--", REMEMBERED_URL, &url])?;
    Ok((url, newer))
}

/// A copy that was made from a template shares no history with Yule. It was made from the commit
/// of Yule that differs least from the copy's own first commit.
fn copied_from(newer: &str) -> Result<String> {
    let history = git(&["rev-list", "HEAD", "--", LANDMARK])?;
    let first = history.lines().last().context("this repository has no commit of Yule's tools")?;
    let distance = |commit: &&str| {
        list(&["diff-tree", "-r", "-z", "--name-only", first, commit])
            .map_or(usize::MAX, |paths| paths.len())
    };
    Ok(git(&["rev-list", newer])?.lines().min_by_key(distance).unwrap_or(newer).to_owned())
}

/// A commit on top of `newer`, in which the user's paths are as they were in `base`.
fn without_the_users_paths(base: &str, newer: &str) -> Result<String> {
    let paths = owners::users_paths(base, newer)?;
    if paths.is_empty() {
        return Ok(newer.to_owned());
    }
    let scratch = tempfile::tempdir()?;
    let index = scratch.path().join("index");
    let on_scratch = |words: &[&str]| git::with("GIT_INDEX_FILE", &index, words);
    on_scratch(&["read-tree", newer])?;
    let mut reset = vec!["reset", "--quiet", base, "--"];
    reset.extend(paths.iter().map(String::as_str));
    on_scratch(&reset)?;
    let tree = on_scratch(&["write-tree"])?;
    git(&[
        "commit-tree",
        &tree,
        "-p",
        newer,
        "-m",
        "Leave out Yule's changes to this repository's own files",
    ])
}

/// Merges, but leaves any conflicts and does not commit.
/// `graft` stands in for the shared history that a copy lacks.
fn merge(incoming: &str, graft: Option<&String>, message: &str) -> Result<()> {
    // The graft is kept where only these commands look, so the user's history never seems changed.
    let grafted = |words: &[&str]| git::with("GIT_REPLACE_REF_BASE", "refs/yule/", words);
    if let Some(base) = graft {
        grafted(&["replace", "--force", "--graft", "HEAD", base])?;
    }
    let merged = grafted(&[
        "merge",
        "--no-ff",
        "--no-commit",
        "--no-overwrite-ignore",
        "--message",
        message,
        incoming,
    ]);
    if graft.is_some() {
        grafted(&["replace", "--delete", "HEAD"])?;
    }

    if conflicts()?.is_empty() {
        merged.context("git could not merge, so nothing has changed")?;
    }
    Ok(())
}

/// The template is the user's. So where their changes clash with Yule's, their file wins.
fn keep_the_users_template() -> Result<()> {
    for path in conflicts()?.iter().filter(|path| Path::new(path).starts_with(TEMPLATE)) {
        git(&["checkout", "--ours", "--", path])?;
        git(&["add", "--", path])?;
        note(format_args!("note: you and Yule changed the same lines in {path}, so yours is kept"));
    }
    Ok(())
}
