//! Finds the commit of Yule that the user has. It must be one that Yule's address has, or has had.
//! Any other may hold the user's own work, which the merge would then undo.

use anyhow::{Context, Result, ensure};
use store::text;

use super::git::{self, git, is_ancestor, list};

/// Each update writes Yule's commit into this file. No squash, rebase or shallow clone can lose that.
pub const RECORD: &str = ".yule-commit";

/// `known` is the newest commit of Yule, and then any that were fetched from the same address before.
/// If the user `has_moved` from another address, that may have been a fork with commits of its own.
pub fn find(known: &[String], has_moved: bool) -> Result<Option<String>> {
    let last_of_yule = |commit: &str| {
        let words = ["merge-base", commit].into_iter().chain(known.iter().map(String::as_str));
        git(&words.collect::<Vec<&str>>()).ok()
    };
    // The record may name someone's copy, whose own record then names Yule.
    let record = std::iter::successors(recorded_in("HEAD"), |commit| recorded_in(commit)).last();
    let shared = last_of_yule("HEAD");
    let found = match record {
        None => by_contents(&known[0], shared.as_deref())?,
        Some(_) if shared.as_ref() == known.first() => shared.clone(),
        // If Yule has lost the commit, an older base would bring back lines that the user has deleted.
        Some(record) => last_of_yule(&record)
            .filter(|base| has_moved || *base == known[0] || is_ancestor(&record, base)),
    };
    // The user may also have merged Yule by themselves.
    Ok(found.map(|found| shared.filter(|shared| is_ancestor(&found, shared)).unwrap_or(found)))
}

/// A record that cannot be read names no commit that can be found.
fn recorded_in(commit: &str) -> Option<String> {
    let bytes = git::tree(commit).ok()?.get(RECORD)?.read().ok()?;
    let record = text::read(RECORD, &*bytes).unwrap_or_default();
    Some(format!("{}^{{commit}}", record.trim_matches(|c: char| !c.is_ascii_hexdigit())))
}

/// A copy of a template shares no history with Yule, and a squashed merge hides what it brought. But
/// users seldom change the tools, so their latest commit with tools just like Yule's shows what they took.
fn by_contents(newer: &str, shared: Option<&str>) -> Result<Option<String>> {
    ensure!(
        shared.is_some() || git(&["rev-parse", "--is-shallow-repository"])? != "true",
        "this clone is too shallow to tell which Yule it has. Run `git fetch --unshallow` first"
    );
    let mut yules = with_tools(&git(&["rev-list", "--topo-order", "--reverse", newer])?)?;
    let own = with_tools(&git(&["rev-list", "--topo-order", "HEAD", "--", "tools"])?)?;
    let taken = own.iter().find(|(_, tools)| yules.iter().any(|(_, theirs)| theirs == tools));
    if let Some((_, tools)) = taken {
        yules.retain(|(_, theirs)| theirs == tools);
    }
    if let Some(shared) = shared
        && (taken.is_none() || yules.iter().any(|(commit, _)| commit == shared))
    {
        return Ok(Some(shared.to_owned()));
    }
    let (first, _) = own.last().context("this repository has no commit of Yule's tools")?;
    let own = taken.map_or(first, |(commit, _)| commit);
    let unlike = |commit: &String| {
        list(&["diff-tree", "-r", "-z", "--name-only", "--diff-filter=DMT", own, commit])
            .map_or(usize::MAX, |paths| paths.len())
    };
    // A tie goes to the oldest. Taking a change again does no harm, but passing one over would lose it.
    let (nearest, _) = yules
        .into_iter()
        .min_by_key(|(commit, _)| unlike(commit))
        .context("Yule has no history")?;
    // If Yule has squashed its history, that may now begin after the copy was made.
    let time = |commit: &str| {
        git(&["log", "-1", "--no-show-signature", "--format=%ct", commit]).ok()?.parse::<u64>().ok()
    };
    let is_oldest = git(&["rev-parse", "--verify", &format!("{nearest}^")]).is_err();
    let is_lost = is_oldest && (taken.is_none() || time(&nearest) > time(first));
    Ok((!is_lost).then_some(nearest))
}

/// Each of these commits, with the id of its `tools` folder.
fn with_tools(commits: &str) -> Result<Vec<(String, String)>> {
    let folders: String = commits.lines().map(|commit| format!("{commit}:tools\n")).collect();
    let ids = git::feed(&mut git::command(&["cat-file", "--batch-check"]), folders.as_bytes())?;
    Ok(commits.lines().map(str::to_owned).zip(ids.lines().map(str::to_owned)).collect())
}
