//! Writes the page's examples into a day's crate, and says that they are guesses.

use std::path::{Path, PathBuf};

use anyhow::Result;
use launcher::days::{self, Day};
use output::note;
use scraper::ElementRef;
use store::answers::{self, Answers};
use store::calendar::Puzzle;
use store::examples::Example;
use store::workspace::{list, shown};
use store::{examples, files, inputs, text};

use crate::guess;
use crate::page::Page;

/// The lines of an example that are shown.
const PREVIEW_LINES: usize = 5;

pub fn path(day: &Day, number: u32) -> PathBuf {
    day.folder().join(examples::stem(number) + ".txt")
}

/// Guesses part 1's example and answer if `example.txt` is empty, and then part 2's.
pub fn fill(puzzle: Puzzle, day: &Day, page: &Page) -> Result<()> {
    let (file, part1) = (path(day, 1), page.articles()[0]);
    if text::read_if_there(&file)?.trim().is_empty() && !was_guessed(puzzle, 1) {
        let Some(block) = guess::example(part1).map(|block| text_of(puzzle, block)) else {
            note(format_args!(
                "{puzzle}: no example was found on the page. Paste one into {}, or list short ones in {}, each as a line `input: TEXT` and a line `part1: ANSWER`",
                shown(&file),
                shown(&file.with_extension("answers"))
            ));
            return Ok(());
        };
        files::replace(&file, &block)?;
        announce(
            puzzle,
            page,
            &file,
            &preview(&block),
            1,
            add_answer(&file, 1, guess::answer(part1))?,
        )?;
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
    let all = examples::among(list(&day.folder())?);
    let mut files: Vec<PathBuf> =
        all.iter().map(|(_, stem)| day.folder().join(format!("{stem}.txt"))).collect();
    let first = text::read_if_there(&files[0])?;
    let has_answer = |example: &Example| example.answers.get(2).is_some();
    if first.trim().is_empty() || examples::load(&day.name, None)?.iter().any(has_answer) {
        return Ok(());
    }
    let block =
        guess::second_example(part2, &first).map(|block| text_of(puzzle, block)).unwrap_or(first);
    files.retain(|file| text::read_file(file).is_ok_and(|text| text == block));
    let file = files.first().cloned().unwrap_or_else(|| path(day, all[all.len() - 1].0 + 1));
    let mut shown = String::new();
    if !file.exists() {
        files::replace(&file, &block)?;
        shown = preview(&block);
    }
    announce(puzzle, page, &file, &shown, 2, add_answer(&file, 2, guess::answer(part2))?)
}

/// The site has accepted the solver, so any guess that it has not `passed` was wrong.
pub fn settle_guesses(puzzle: Puzzle, part: u8, passed: &[String]) -> Result<()> {
    let Some(day) = days::of(puzzle)? else { return Ok(()) };
    for Example { label, answers, .. } in examples::load(&day.name, None)? {
        if answers.is_guessed(part) && !passed.contains(&label) {
            answers::retire_guess(&day.folder().join(label + ".txt"), part)?;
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

/// Adds the guess if the part has no answer, and returns the answer that then stands.
pub fn add_answer(file: &Path, part: u8, guess: Option<String>) -> Result<Option<String>> {
    let known = Answers::load(file)?.get(part).map(str::to_owned);
    if let (None, Some(guess)) = (&known, &guess) {
        answers::record_guess(file, part, guess)?;
    }
    Ok(known.or(guess))
}

/// Tells the user of a guess, and remembers that it was made.
fn announce(
    puzzle: Puzzle,
    page: &Page,
    file: &Path,
    preview: &str,
    part: u8,
    answer: Option<String>,
) -> Result<()> {
    let answers = shown(&file.with_extension("answers"));
    let gives = match answer {
        Some(answer) => format!("It should give {answer}. If not, edit {answers}"),
        None => format!("No answer was found for it: add one to {answers}"),
    };
    note(format_args!(
        "\n{puzzle}: part {part}'s example is a guess: {}\n{preview}{gives}.",
        shown(file)
    ));
    if page.has_blocks() {
        note(format_args!("`cargo aoc read --blocks {}` shows the page's blocks.", puzzle.flags()));
    }
    files::edit(&examples::guessed_parts(puzzle), |parts| Ok(format!("{parts}{part}\n")))
}

pub fn preview(block: &str) -> String {
    let lines: String =
        block.lines().take(PREVIEW_LINES).map(|line| format!("  | {line}\n")).collect();
    match block.lines().count() {
        count if count > PREVIEW_LINES => format!("{lines}  | … ({count} lines in all)\n"),
        _ => lines,
    }
}
