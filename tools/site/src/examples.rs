//! Writes the page's examples into a day's crate, and says that they are guesses.

use std::path::Path;

use anyhow::Result;
use judge::rows::Change;
use launcher::days::{self, Day};
use output::note;
use scraper::ElementRef;
use store::answers::{self, Answers, Edit, Entry};
use store::calendar::Puzzle;
use store::examples::{self, Example};
use store::workspace::shown;
use store::{files, inputs, text};

use crate::page::Page;
use crate::{guess, kept, rows};

/// The lines of an example that are shown.
const PREVIEW_LINES: usize = 5;

/// Guesses part 1's example and answer if `example.txt` is empty, and then part 2's.
pub fn fill(puzzle: Puzzle, day: &Day, page: &Page) -> Result<()> {
    let (file, part1) = (examples::path(&day.name, 1), page.articles()[0]);
    let old = text::read_if_there(&file)?;
    match guess::example(part1).map(|block| text_of(puzzle, block)) {
        _ if was_guessed(puzzle, 1) => {}
        // If the file holds the block already, an earlier run was killed before it could finish.
        Some(block) if old.trim().is_empty() || old == block => {
            add_guess(puzzle, &file, Some(&block), 1, guess::answer(part1))?;
        }
        None if old.trim().is_empty() => note(format_args!(
            "{puzzle}: no example was guessed. Press `a` on the board to pick some from the page, or paste one into {}",
            shown(&file)
        )),
        _ => {}
    }
    // If the example came from elsewhere, we cannot tell whether a guess was made and then removed.
    if was_guessed(puzzle, 1) { fill_part2(puzzle, day, page) } else { Ok(()) }
}

/// Each part is guessed only once, so a guess that the user has removed stays removed.
fn was_guessed(puzzle: Puzzle, part: u8) -> bool {
    let parts = text::read_if_there(&examples::guessed_parts(puzzle)).unwrap_or_default();
    parts.lines().any(|line| line == part.to_string())
}

/// Adds part 2's answer if no example has one, and its own example if it brings one.
pub fn fill_part2(puzzle: Puzzle, day: &Day, page: &Page) -> Result<()> {
    let is_wanted = puzzle.has_part2() && !was_guessed(puzzle, 2);
    let Some(&part2) = page.articles().get(1).filter(|_| is_wanted) else { return Ok(()) };
    let all = examples::load(&day.name, None)?;
    let mut usable = all.iter().filter(|example| {
        example.line.is_none() && !example.is_empty() && !example.answers.is_dropped(2)
    });
    let has_answer = all.iter().any(|example| example.answers.get(2).is_some());
    let first = usable.clone().find(|example| !example.answers.is_dropped(1));
    let Some(first) = first.filter(|_| !has_answer) else { return Ok(()) };
    let block = guess::second_example(part2, &first.text).map(|block| text_of(puzzle, block));
    let (file, block) = match usable.find(|own| own.holds(block.as_deref().unwrap_or(&first.text)))
    {
        Some(known) => (known.path(&day.name), None),
        None => (examples::free_path(&day.name)?, block),
    };
    add_guess(puzzle, &file, block.as_deref(), 2, guess::answer(part2))
}

/// Writes a guess, tells the user of it, and last of all remembers that it was made. Without a `block`,
/// the text is there already, and only the answer is guessed.
fn add_guess(
    puzzle: Puzzle,
    file: &Path,
    block: Option<&str>,
    part: u8,
    answer: Option<String>,
) -> Result<()> {
    block.map_or(Ok(()), |block| files::replace(file, block))?;
    answers::edit(file, None, part, |now| {
        let is_free = *now.answers.entry(part) == Entry::Blank;
        Ok(answer.as_deref().or(block.map(|_| "")).filter(|_| is_free).map(Edit::Guess))
    })?;
    let (name, answers) = (shown(file), shown(&file.with_extension("answers")));
    let what = match block {
        Some(block) => format!("part {part}'s example is a guess: {name}\n{}", preview(block)),
        None => format!("part {part} is tried on {name} too.\n"),
    };
    let gives = match Answers::load(file)?.get(part) {
        Some(answer) => format!("It should give {answer}. If not, edit {answers}"),
        None => format!("No answer was found for it: add one to {answers}"),
    };
    note(format_args!(
        "\n{puzzle}: {what}{gives}.\nOr press `a` on the board, and pick from the page's examples."
    ));
    files::edit(&examples::guessed_parts(puzzle), |parts| Ok(format!("{parts}{part}\n")))
}

/// The site has accepted the solver. So the guesses that it has `passed` were right, and the others wrong.
pub fn settle_guesses(puzzle: Puzzle, part: u8, passed: &[String]) -> Result<()> {
    let Some(day) = days::of(puzzle)? else { return Ok(()) };
    let on_page = kept::load(puzzle).map(|page| rows::of(puzzle, &page, part)).unwrap_or_default();
    let is_guess = |example: &Example| example.answers.is_guessed(part);
    for example in examples::load(&day.name, None)?.into_iter().filter(is_guess) {
        if passed.contains(&example.label) {
            let edit = example.answers.get(part).map_or(Edit::Blank, Edit::Use);
            answers::edit(&example.path(&day.name), None, part, |_| Ok(Some(edit)))?;
        } else {
            note(format_args!(
                "note: the guess for {} was wrong, so it is dropped from part {part}",
                example.name
            ));
            let is_on_page =
                on_page.is_empty() || on_page.iter().any(|row| example.holds(&row.text));
            Change::Drop { example, is_on_page }.apply(&day.name, part)?;
        }
    }
    Ok(())
}

/// A block as an example's text. One that the page has only wrapped becomes one line again, if the
/// user's input is one line too.
pub fn text_of(puzzle: Puzzle, block: ElementRef<'_>) -> String {
    let is_one_line = |input: String| input.trim().lines().count() == 1;
    let input = || inputs::own(puzzle).and_then(|input| text::read_file(&input).ok());
    let contents = guess::contents(block);
    if guess::is_said_to_be_wrapped(block) && input().is_some_and(is_one_line) {
        contents.replace('\n', "") + "\n"
    } else {
        contents
    }
}

pub fn preview(block: &str) -> String {
    let lines: String =
        block.lines().take(PREVIEW_LINES).map(|line| format!("  | {line}\n")).collect();
    match block.lines().count() {
        count if count > PREVIEW_LINES => format!("{lines}  | … ({count} lines in all)\n"),
        _ => lines,
    }
}
