//! `cargo aoc update`: brings Yule's newer changes into the user's repository, as one ordinary commit.
//!
//! We merge file by file with git's plumbing, which no setting of the user's changes. Yule's history
//! does not become part of theirs, so they can squash and rebase as they like.

mod base;
mod by_hand;
mod git;
mod merge;
mod owners;
mod strays;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use output::{note, usage, warn};
use store::workspace::{LANDMARK, root};
use yule_launcher::cargo;

use git::git;
use merge::Merge;

const REMEMBERED_URL: &str = "yule.url";
/// The base and the newest commit at the last fetch. They stay Yule's even if it squashes its history.
const REMEMBERED_COMMITS: [&str; 2] = ["refs/yule/base", "refs/yule/newest"];

pub fn update(flags: &cli::Update) -> Result<()> {
    ensure!(
        git(&["rev-parse", "--show-prefix"]).context("`update` needs a git repository")?.is_empty(),
        "`update` needs this workspace to be at the top of its git repository"
    );
    let changes = git(&["status", "--porcelain", "--untracked-files=no"])?;
    ensure!(changes.is_empty(), "commit or stash these changes first:\n{changes}");
    ensure!(!git::file("MERGE_HEAD")?.exists(), "finish the merge with `git commit` first");

    let (url, newer) = fetch(flags.url.as_deref())?;
    let base = find_base(&url, &newer)?;
    let mut merge =
        if git::is_ancestor(&newer, &base) { Merge::default() } else { Merge::of(&base, &newer)? };
    if merge.changes.is_empty() {
        note(format_args!("There is nothing new at {url}"));
        return Ok(());
    }
    merge.record(&newer)?;
    git(&["var", "GIT_COMMITTER_IDENT"]).context("git could not commit, so nothing has changed")?;
    let removed_crates = strays::check(&merge)?;

    let (before, version) =
        (git(&["rev-parse", "--short", "HEAD"])?, git(&["rev-parse", "--short", &newer])?);
    let message = format!("Update Yule to {version}");
    // `read-tree` takes a file that was only touched for one that was changed.
    git(&["update-index", "-q", "--refresh"])?;
    git(&["read-tree", "-m", "-u", "HEAD", &merge.tree()?]).context("nothing has changed")?;
    strays::move_aside(&removed_crates, &version)?;
    let gone = merge.changes.keys().filter_map(|path| {
        Path::new(path)
            .ancestors()
            .skip(1)
            .take_while(|folder| !root().join(folder).exists())
            .last()
    });
    for folder in BTreeSet::from_iter(gone) {
        note(format_args!(
            "note: the folder {} is removed, as Yule no longer has it",
            folder.display()
        ));
    }
    if merge.changes.contains_key("CHANGELOG.md") {
        note("note: CHANGELOG.md has changed. It lists what may need something of you");
    }
    if !merge.conflicts.is_empty() {
        return hand_over(&merge, &message);
    }
    commit(&message).context("the update is in place, but run `git commit --all` to finish it")?;
    note(format_args!("{message}: done. To go back, run `git reset --keep {before}`"));
    Ok(())
}

/// Returns the address, and the newest commit there.
fn fetch(typed: Option<&str>) -> Result<(String, String)> {
    let url = match typed {
        // A relative folder counts from where the user stands, which will change.
        Some(url) if Path::new(url).exists() => std::path::absolute(url)?.display().to_string(),
        Some(url) => url.to_owned(),
        None => git(&["config", "--local", REMEMBERED_URL]).map_err(|_| {
            usage("give the address that you got Yule from, as in `cargo aoc update URL`. It is then remembered")
        })?,
    };
    git(&["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", &url, "HEAD"])
        .context("cannot fetch Yule")?;
    // Git takes nothing from a shallow clone whose history stops short of ours, and calls that a success.
    let Ok(newer) = git(&["rev-parse", "--verify", "FETCH_HEAD"]) else {
        bail!("{url} has only part of Yule's history. Run `git fetch --unshallow` there first");
    };
    let files = git::tree(&newer)?;
    ensure!(files.contains_key(LANDMARK), "{url} is not Yule");
    ensure!(
        !files.contains_key(base::RECORD),
        "{url} is someone's copy of Yule, as it has a {}. Take from it with `git pull`, or give Yule's own address",
        base::RECORD
    );
    Ok((url, newer))
}

/// An address is remembered only once it works.
fn find_base(url: &str, newer: &str) -> Result<String> {
    let mut known = vec![newer.to_owned()];
    let old_url = git(&["config", "--local", REMEMBERED_URL]).ok();
    if old_url.as_deref() == Some(url) {
        known.extend(
            REMEMBERED_COMMITS.iter().flat_map(|name| git(&["rev-parse", "--verify", name])),
        );
    }
    let Some(base) = base::find(&known, old_url.is_some_and(|old| old != url))? else {
        bail!(
            "nothing has changed, as {url} has no commit that is known to be the Yule that you have. \
            It may have squashed its history, or be an older copy. {}",
            by_hand::advice(newer)?
        );
    };
    for (name, commit) in REMEMBERED_COMMITS.into_iter().zip([&base, newer]) {
        git(&["update-ref", name, commit])?;
    }
    git(&["config", "--local", "--", REMEMBERED_URL, url]).map(|_| base)
}

fn commit(message: &str) -> Result<()> {
    let locked =
        cargo::command().args(["update", "--workspace", "--quiet"]).current_dir(root()).status();
    if !locked.is_ok_and(|status| status.success()) {
        warn("cargo could not refresh Cargo.lock. The next build will try again");
    }
    if !git(&["ls-files", "Cargo.lock"])?.is_empty() {
        git(&["update-index", "Cargo.lock"])?;
    }
    // Unlike `commit`, `commit-tree` does not look at this setting.
    let signs = git(&["config", "--bool", "commit.gpgSign"]).is_ok_and(|value| value == "true");
    let (tree, sign) = (git(&["write-tree"])?, if signs { "-S" } else { "--no-gpg-sign" });
    let commit = git(&["commit-tree", sign, &tree, "-p", "HEAD", "-m", message])?;
    git(&["update-ref", "-m", message, "HEAD", &commit]).map(drop)
}

/// Leaves the conflicts as a merge would. It is a merge of `HEAD` with itself, so that git's usual
/// commands finish or undo it, and its commit has only one parent.
fn hand_over(merge: &Merge, message: &str) -> Result<()> {
    merge.mark_conflicts()?;
    fs::write(git::file("MERGE_HEAD")?, git(&["rev-parse", "HEAD"])? + "\n")?;
    fs::write(git::file("MERGE_MSG")?, format!("{message}\n"))?;
    let files: String = merge.conflicts.keys().map(|path| format!("\n  {path}")).collect();
    bail!(
        "you and Yule changed the same lines in:{files}\nMend those files, and run `git commit --all`. To go back, run `git merge --abort`"
    )
}
