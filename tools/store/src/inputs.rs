//! Which file is a puzzle's input, and which text is no input at all.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::calendar::{FIRST_YEAR, Puzzle, day_number};
use crate::text;
use crate::workspace::{self, list, root};

/// How the site's reply starts when the token is missing or has expired.
pub const LOG_IN_REPLY: &str = "Puzzle inputs differ by user";
/// What to do if the user's own input has no answers on record. The solver's could be wrong.
pub const UNANSWERED: &str = "`cargo aoc read --all` records the answers that the site has accepted. Only where it has none, save your solver's with `cargo aoc check --record`";
/// The endings of the files that Yule keeps beside an input.
const OURS: [&str; 5] = ["answers", "guessed", "html", "json", "lock"];
/// This is deep enough for any way of filing inputs, and it puts an end to a loop of links.
const DEEPEST: usize = 5;

/// The user's own input, here or where cargo-aoc keeps it.
pub fn own(puzzle: Puzzle) -> Option<PathBuf> {
    // A broken link counts, so that it is reported and not passed over.
    own_places(puzzle).into_iter().find(|path| path.symlink_metadata().is_ok())
}

pub fn own_places(puzzle: Puzzle) -> [PathBuf; 2] {
    let cargo_aoc = root().join(format!("input/{}/day{}.txt", puzzle.year, puzzle.day));
    [workspace::file(puzzle, ".txt"), cargo_aoc]
}

/// Where the user's own input is, or will be.
pub fn own_place(puzzle: Puzzle) -> PathBuf {
    own(puzzle).unwrap_or_else(|| workspace::file(puzzle, ".txt"))
}

/// The user's own input, and every other file of theirs under `inputs/` whose path names the puzzle.
pub fn all(puzzle: Puzzle) -> Result<Vec<PathBuf>> {
    let folder = root().join("inputs");
    let mut files = if folder.is_dir() { users_files(&folder, DEEPEST)? } else { Vec::new() };
    files.retain(|file| file.strip_prefix(&folder).is_ok_and(|name| is_for(puzzle, name)));
    files.extend(own(puzzle));
    files.sort();
    files.dedup();
    Ok(files)
}

fn users_files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in list(folder)? {
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        } else if path.is_dir() && depth > 0 {
            files.extend(users_files(&path, depth - 1)?);
        } else if !path.extension().is_some_and(|ending| OURS.iter().any(|ours| ending == *ours)) {
            files.push(path);
        }
    }
    Ok(files)
}

/// Whether a path names the year and the day, as `2022/day14-big.txt` does.
fn is_for(puzzle: Puzzle, name: &Path) -> bool {
    let name = name.to_string_lossy();
    let words = || name.split(|c: char| !c.is_ascii_alphanumeric());
    let is_year = |word: &u32| (FIRST_YEAR..=9999).contains(word);
    words().filter_map(|word| word.parse().ok()).find(is_year) == Some(puzzle.year)
        && words().find_map(day_number) == Some(puzzle.day)
}

/// Refuses what is no day's input. Messages call it `name`.
pub fn ensure_genuine(puzzle: Puzzle, name: &str, text: &str) -> Result<()> {
    let start = text.trim_start();
    ensure!(!start.is_empty(), "{name} is empty");
    if let Some(what) = stand_in(start) {
        let advice =
            format!("this is {what}. `cargo aoc input {}` downloads your input", puzzle.flags());
        bail!(text::locate(name, text, text.len() - start.len(), advice));
    }
    Ok(())
}

/// What `text` is, if it is something that the site sends in place of an input.
pub fn stand_in(text: &str) -> Option<&'static str> {
    let starts_with = |words: &str| {
        text.trim_start().get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
    };
    if starts_with(LOG_IN_REPLY) {
        Some("the site's request to log in, so the token was missing or had expired")
    } else if starts_with("Please don't repeatedly request") {
        Some("the site's reply from before the puzzle unlocked")
    } else if ["<!doctype", "<html", "<head>", "<body", "<?xml"].into_iter().any(starts_with) {
        Some("an HTML page, not a puzzle input")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_belongs_to_the_day_that_its_path_names() {
        let belongs = |name| is_for(Puzzle { year: 2022, day: 1 }, Path::new(name));
        assert!(
            ["2022/day01.txt", "2022/day1-big.txt", "friend/2022/day01/a.txt"]
                .into_iter()
                .all(belongs)
        );
        assert!(
            !["2022/day14.txt", "2021/day01.txt", "2021/day01-2022.txt"].into_iter().any(belongs)
        );
    }
}
