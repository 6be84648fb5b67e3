//! Ticks a row of the page for the user, once for each part.

use std::path::Path;

use anyhow::Result;
use judge::rows::{Change, OnPage};
use launcher::days::{self, Day};
use output::note;
use store::answers::{Answers, Entry};
use store::calendar::Puzzle;
use store::examples;
use store::workspace::shown;
use store::{files, text};

use crate::page::Page;
use crate::rows;

/// The lines of an example that are shown.
const PREVIEW_LINES: usize = 5;

/// Guesses part 1's example if `example.txt` is empty, and then part 2's.
pub fn fill(puzzle: Puzzle, day: &Day, page: &Page) -> Result<()> {
    let file = examples::path(&day.name, 1);
    let old = text::read_if_there(&file)?;
    let answers = Answers::load(&file)?;
    let is_unsettled = answers.is_guessed(1) || *answers.entry(1) == Entry::Blank;
    match rows::guessed(puzzle, page, 1, "") {
        _ if was_guessed(puzzle, 1) => {}
        // If the file holds the row already, an earlier run was killed before it could finish.
        Some(row) if old.trim().is_empty() || old == row.text && is_unsettled => {
            guess(puzzle, day, 1, &file, row)?
        }
        None if old.trim().is_empty() => note(format_args!(
            "{puzzle}: no example was guessed. Press `a` on the board to pick some from the page, or paste one into {}",
            shown(&file)
        )),
        _ => {}
    }
    // If the example came from elsewhere, we cannot tell whether a guess was made and then removed.
    if was_guessed(puzzle, 1) { fill_part2(puzzle, page) } else { Ok(()) }
}

/// Guesses part 2's example, if none has an answer for it yet.
pub fn fill_part2(puzzle: Puzzle, page: &Page) -> Result<()> {
    let is_wanted = puzzle.has_part2() && !was_guessed(puzzle, 2);
    let Some(day) = days::of(puzzle)?.filter(|_| is_wanted) else { return Ok(()) };
    let mut own = examples::load(&day.name, None)?;
    let has_answer = own.iter().any(|example| example.answers.get(2).is_some());
    own.retain(|own| own.line.is_none() && !own.is_empty() && !own.answers.is_dropped(2));
    let in_use =
        own.iter().min_by_key(|example| example.answers.is_dropped(1)).filter(|_| !has_answer);
    let Some(row) = in_use.and_then(|in_use| rows::guessed(puzzle, page, 2, &in_use.text)) else {
        return Ok(());
    };
    let file = match own.iter().find(|example| example.holds(&row.text)) {
        Some(known) => known.path(&day.name),
        None => examples::free_path(&day.name)?,
    };
    guess(puzzle, &day, 2, &file, row)
}

/// Each part is guessed only once, so a guess that the user has removed stays removed.
fn was_guessed(puzzle: Puzzle, part: u8) -> bool {
    let parts = text::read_if_there(&examples::guessed_parts(puzzle)).unwrap_or_default();
    parts.lines().any(|line| line == part.to_string())
}

/// Writes a guess, tells the user of it, and last of all remembers that it was made.
fn guess(puzzle: Puzzle, day: &Day, part: u8, file: &Path, row: OnPage) -> Result<()> {
    let what = if part == 2 && row.holds(&text::read_if_there(file)?) {
        format!("part 2 is tried on {} too.\n", shown(file))
    } else {
        format!("part {part}'s example is a guess: {}\n{}", shown(file), preview(&row.text))
    };
    Change::Guess { file: file.to_owned(), row }.apply(&day.name, part)?;
    note(format_args!(
        "\n{puzzle}: {what}{}.\nOr press `a` on the board, and pick from the page's examples.",
        expectation(file, part)?
    ));
    files::edit(&examples::guessed_parts(puzzle), |parts| Ok(format!("{parts}{part}\n")))
}

/// What the example in this file should give, and where to change that.
pub fn expectation(file: &Path, part: u8) -> Result<String> {
    let answers = shown(&file.with_extension("answers"));
    Ok(match Answers::load(file)?.get(part) {
        Some(answer) => format!("It should give {answer} for part {part}. If not, edit {answers}"),
        None => format!("No answer was found for it: add one to {answers}"),
    })
}

pub fn preview(block: &str) -> String {
    let lines: String =
        block.lines().take(PREVIEW_LINES).map(|line| format!("  | {line}\n")).collect();
    match block.lines().count() {
        count if count > PREVIEW_LINES => format!("{lines}  | … ({count} lines in all)\n"),
        _ => lines,
    }
}
