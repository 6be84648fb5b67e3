//! `cargo aoc example`.

use anyhow::{Context, Result, ensure};
use launcher::days::{self, Day};
use output::{note, usage};
use store::answers::{self, Answers};
use store::calendar::Puzzle;
use store::workspace::shown;
use store::{files, text};

use crate::{examples, guess, kept};

pub fn example(flags: &cli::Example) -> Result<()> {
    let day = days::pick(flags.which)?;
    let puzzle = day.puzzle()?;
    save(puzzle, &day, flags).context(puzzle)
}

fn save(puzzle: Puzzle, day: &Day, flags: &cli::Example) -> Result<()> {
    let page = kept::load(puzzle).map_or_else(|| kept::download(puzzle, false), Ok)?;
    let articles = page.articles();
    let blocks: Vec<(u8, String)> = ((1..=2).zip(&articles))
        .flat_map(|(part, &article)| {
            guess::blocks(article)
                .into_iter()
                .map(move |block| (part, examples::text_of(puzzle, block)))
        })
        .collect();
    let no_block = || {
        let advice = format!(": see `cargo aoc read --blocks {}`", puzzle.flags());
        usage(format_args!(
            "the page has {} blocks{}",
            blocks.len(),
            if page.has_blocks() { &advice } else { "" }
        ))
    };
    let (part, block) = blocks.get(flags.block as usize - 1).ok_or_else(no_block)?;

    let file = examples::path(day, flags.number);
    let old = text::read_if_there(&file)?;
    let is_from_the_page =
        old.trim().is_empty() || blocks.iter().any(|(_, block)| block.trim_end() == old.trim_end());
    ensure!(
        is_from_the_page,
        "{} holds text of your own. Delete it first, or pick another number with --as",
        shown(&file)
    );
    files::replace(&file, block)?;

    // The answer that was guessed for part 2 belongs to part 2's own example.
    if let (2, Some(answer)) = (part, articles.get(1).and_then(|&part2| guess::answer(part2))) {
        answers::retract_guess(&examples::path(day, 1), 2, &answer)?;
        examples::add_answer(&file, 2, Some(answer))?;
    }
    let known = Answers::load(&file)?;
    let [part1, part2] = [1, 2].map(|part| known.get(part).unwrap_or("no answer"));
    note(format_args!(
        "{puzzle}: saved block {} as {}:\n{}Check {}: it has {part1} for part 1, and {part2} for part 2.",
        flags.block,
        shown(&file),
        examples::preview(block),
        shown(&file.with_extension("answers")),
    ));
    Ok(())
}
