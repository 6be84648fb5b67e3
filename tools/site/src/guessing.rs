//! Ticks rows of the page for the user, once for each part: the table's, or else one that the rules guess.

use std::path::{Path, PathBuf};

use anyhow::Result;
use judge::Facts;
use judge::rows::{Change, OnPage};
use launcher::days::{self, Day};
use launcher::snapshot::Snapshot;
use output::note;
use store::answers::{Answers, Entry};
use store::calendar::Puzzle;
use store::examples::{self, Example};
use store::verdicts::Verdicts;
use store::workspace::shown;
use store::{files, text};

use crate::page::Page;
use crate::{rows, table};

/// The lines of an example that are shown.
const PREVIEW_LINES: usize = 5;
/// The characters of a row's text that a table shows.
const WIDEST: usize = 40;

/// Ticks part 1's examples if the day has none, and then part 2's.
pub fn fill(puzzle: Puzzle, day: &Day, page: &Page) -> Result<()> {
    let file = examples::path(&day.name, 1);
    let (old, answers) = (text::read_if_there(&file)?, Answers::load(&file)?);
    let mut own = examples::load(&day.name, None)?;
    own.retain(|example| !example.is_empty());
    // If the file holds a row already, an earlier run was killed before it could finish.
    let is_unsettled = answers.is_guessed(1) || *answers.entry(1) == Entry::Blank;
    let is_free = |row: &OnPage| own.is_empty() || old == row.text && is_unsettled;
    // A star that was won before the first `start` has brought part 2's examples already.
    let is_part2s = |own: &Example| own.answers.is_guessed(2) && own.answers.get(1).is_none();
    match (rows::known(puzzle, page, 1), rows::guessed(puzzle, page, 1, "")) {
        _ if was_guessed(puzzle, day, 1) => {}
        (Some(known), _) if own.iter().all(is_part2s) || known.iter().any(is_free) => {
            tick(puzzle, day, page, 1, known)?
        }
        (None, Some(row)) if is_free(&row) => guess(puzzle, day, 1, &file, row)?,
        (None, None) if own.is_empty() => note(format_args!(
            "{puzzle}: no example was guessed. Press `a` on the board to pick some from the page, or paste one into {}",
            shown(&file)
        )),
        _ => {}
    }
    if was_guessed(puzzle, day, 1) { fill_part2(puzzle, day, page) } else { Ok(()) }
}

/// Ticks part 2's examples as its text is shown, unless it has its star. They would then only fail the
/// tests of a finished day.
///
/// If part 1's examples came from elsewhere, we cannot tell whether part 2's were ticked and then
/// removed. So they are then ticked only if the text `is_new`.
pub fn follow_text(puzzle: Puzzle, page: &Page, is_new: bool) -> Result<()> {
    let is_due = |day: &Day| is_new || was_guessed(puzzle, day, 1);
    match days::of(puzzle)?.filter(is_due) {
        Some(day) if Verdicts::load(puzzle)?.accepted(2).is_none() => {
            fill_part2(puzzle, &day, page)
        }
        _ => Ok(()),
    }
}

/// Ticks part 2's examples, if none has an answer for it yet.
fn fill_part2(puzzle: Puzzle, day: &Day, page: &Page) -> Result<()> {
    if !puzzle.has_part2() || was_guessed(puzzle, day, 2) {
        return Ok(());
    }
    let mut own = examples::load(&day.name, None)?;
    if own.iter().any(|example| example.answers.get(2).is_some()) {
        return Ok(());
    } else if let Some(known) = rows::known(puzzle, page, 2) {
        return tick(puzzle, day, page, 2, known);
    }
    own.retain(|own| own.line.is_none() && !own.is_empty());
    let usable = own.iter().filter(|example| !example.answers.is_dropped(2));
    let in_use = usable.min_by_key(|example| example.answers.is_dropped(1));
    let Some(row) = in_use.and_then(|in_use| rows::guessed(puzzle, page, 2, &in_use.text)) else {
        return Ok(());
    };
    let file = match own.iter().find(|example| example.holds(&row.text)) {
        Some(known) if known.answers.is_dropped(2) => return Ok(()),
        Some(known) => known.path(&day.name),
        None => examples::free_path(&day.name)?,
    };
    guess(puzzle, day, 2, &file, row)
}

/// Each part is guessed only once, so a guess that the user has removed stays removed.
fn was_guessed(puzzle: Puzzle, day: &Day, part: u8) -> bool {
    let has = |file: &Path, line: String| {
        text::read_if_there(file).unwrap_or_default().lines().any(|own| own == line)
    };
    has(&examples::guessed_parts(puzzle), part.to_string()) || has(&first_answers(day), mark(part))
}

fn remember(puzzle: Puzzle, part: u8) -> Result<()> {
    files::edit(&examples::guessed_parts(puzzle), |parts| Ok(format!("{parts}{part}\n")))
}

/// This comment is committed with the day, so another machine does not bring back a deleted row.
fn mark(part: u8) -> String {
    format!("# The page's examples for part {part} have been added.")
}

fn first_answers(day: &Day) -> PathBuf {
    examples::path(&day.name, 1).with_extension("answers")
}

/// Writes the table's rows as guesses, and tells the user of them and of their settings.
fn tick(puzzle: Puzzle, day: &Day, page: &Page, part: u8, known: Vec<OnPage>) -> Result<()> {
    if known.is_empty() {
        note(format_args!(
            "\n{puzzle}: the page has no example for part {part} that Yule can use. It takes only those that look like an input and are quick to solve.\nPress `a` on the board to see what the page offers, or paste one into {}",
            shown(&examples::free_path(&day.name)?)
        ));
        return remember(puzzle, part);
    }
    let others = table::other_parts_rows(puzzle, page, part);
    for row in known.iter().cloned() {
        let suits_both = others.iter().any(|other| other.example().is_like(&row.example()));
        Change::Tick { row, suits_both }.apply(&day.name, part)?;
    }
    files::edit(&first_answers(day), |old| Ok(format!("{}\n{old}", mark(part))))?;
    remember(puzzle, part)?;

    let facts = Facts::read(puzzle, Some(day), &Snapshot::default());
    let mut ticked = judge::rows::rows(&known, &facts, part);
    ticked.retain(|row| row.is_used && row.on_page.is_some());
    if !ticked.is_empty() {
        note(format_args!(
            "\n{puzzle}: part {part} is tried on the page's examples. Press `a` on the board to change them."
        ));
    }
    for row in &ticked {
        let answer = row.answer.map(|answer| format!(" should give {answer}"));
        note(format_args!("  {}{}", brief(&row.preview()), answer.unwrap_or_default()));
    }
    let advice = ticked.iter().find_map(|row| row.example?.answers.advice_on_settings(|_| false));
    advice.into_iter().for_each(note);
    Ok(())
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
    remember(puzzle, part)
}

/// What the example in this file should give, and where to change that.
pub fn expectation(file: &Path, part: u8) -> Result<String> {
    let answers = shown(&file.with_extension("answers"));
    Ok(match Answers::load(file)?.get(part) {
        Some(answer) => format!("It should give {answer} for part {part}. If not, edit {answers}"),
        None => format!("No answer was found for it: add one to {answers}"),
    })
}

/// A row's preview, cut to fit a table.
pub fn brief(preview: &str) -> String {
    let more = if preview.chars().count() > WIDEST { "…" } else { "" };
    format!("{preview:.WIDEST$}{more}")
}

pub fn preview(block: &str) -> String {
    let lines: String =
        block.lines().take(PREVIEW_LINES).map(|line| format!("  | {line}\n")).collect();
    match block.lines().count() {
        count if count > PREVIEW_LINES => format!("{lines}  | … ({count} lines in all)\n"),
        _ => lines,
    }
}
