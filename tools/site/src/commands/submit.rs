//! `cargo aoc submit`: gets an answer, looks for reasons not to send it, and sends it.

mod post;
mod solve;

use std::io;

use anyhow::{Context, Result, bail, ensure};
use launcher::days::{self, Day};
use launcher::sources::Snapshot;
use output::{Colour, note, note_in, say, warn};
use store::answers::{self, Answers, spelled};
use store::calendar::Puzzle;
use store::guesses::Guesses;
use store::inputs;
use store::posting::{self, Solving};

use crate::client::Client;
use crate::{account, choose, examples, kept, render, wait};
use post::{Attempt, Star};
use solve::Solver;

pub fn submit(flags: &cli::Submit) -> Result<()> {
    // A typed answer and a year's last star need no crate.
    let may_be_last_star =
        flags.part == Some(2) && flags.which.day.is_some() && days::find(flags.which)?.is_empty();
    if flags.answer.is_some() || may_be_last_star {
        let puzzle = choose::for_typed_answer(flags.which)?;
        if flags.answer.is_some() || !puzzle.has_part2() {
            return submit_to(puzzle, None, flags).context(puzzle);
        }
    }
    let day = days::pick(flags.which)?;
    let puzzle = day.puzzle()?;
    submit_to(puzzle, Some(&day), flags).context(puzzle)
}

/// `day` is the crate to solve with, unless the answer is typed.
fn submit_to(puzzle: Puzzle, day: Option<&Day>, flags: &cli::Submit) -> Result<()> {
    let guesses = Guesses::load(puzzle)?;
    let part = flags.part.unwrap_or(if guesses.part1_is_solved() || kept::parts(puzzle) > 1 {
        2
    } else {
        1
    });
    wait::for_unlock(puzzle, false)?;
    account::ensure_same(puzzle)?;
    if part == 2 && !puzzle.has_part2() {
        // The last star has no answer: any will do, once all the others are won.
        let answer = guesses.accepted(2).unwrap_or("0");
        Attempt { puzzle, part, answer, wait: flags.wait, sources: &Snapshot::default() }
            .send()
            .context("the last star, which needs all the others, was not won")?;
        say(format_args!("You have the last star of {puzzle}, and every other star of the year."));
        return Ok(());
    }

    let (mut solving, mut failed_examples) = (Solving::default(), flags.failed_examples.clone());
    let (answer, sources) = match day {
        Some(day) => {
            let solver = Solver::build(puzzle, day, part, flags.solver.as_deref())?;
            // Once a part is solved, its examples can only tell us that a guess was wrong.
            if guesses.accepted(part).is_none() || !examples::guessed(day, part).is_empty() {
                solving.fails_an_example = !solver.passes_examples(&mut failed_examples);
            }
            let answer;
            (answer, solving.unread_settings) = solver.answer()?;
            (answer, solver.sources)
        }
        None => (spelled(flags.answer.as_deref().unwrap_or_default()), Snapshot::default()),
    };
    posting::check_form(&answer)?;

    let attempt = Attempt { puzzle, part, answer: &answer, wait: flags.wait, sources: &sources };
    let on_record = Answers::load(&inputs::own_place(puzzle))?;
    if let Some(doubt) = posting::doubt(part, &answer, day.map(|_| &solving), &guesses, &on_record)
    {
        attempt.refuse_if_known_to_fail(&guesses)?;
        confirm(&attempt, &doubt, flags.force)?;
    }
    let star = attempt.send()?;
    say(format_args!("{answer} is the right answer for {puzzle}, part {part}."));

    // The exit status tells the verdict, whatever fails from here on.
    answers::record_accepted(&inputs::own_place(puzzle), part, &answer, day.is_none())
        .context(puzzle)
        .unwrap_or_else(warn);
    examples::retire_guesses(puzzle, part, &failed_examples).context(puzzle).unwrap_or_else(warn);
    if part == 1 && star != Star::Known {
        show_part2(puzzle, star, flags.window)
            .with_context(|| format!("`cargo aoc read -p 2 {}` tries part 2 again", puzzle.flags()))
            .context(puzzle)
            .unwrap_or_else(warn);
    }
    Ok(())
}

fn confirm(Attempt { puzzle, answer, .. }: &Attempt<'_>, doubt: &str, force: bool) -> Result<()> {
    if force {
        warn(format_args!("{puzzle}: sending {answer}, though {doubt}"));
    } else if crate::has_terminal() {
        note_in(
            Colour::Red,
            format_args!("{puzzle}: {answer} is in doubt, as {doubt}. Send it anyway? [y/N]"),
        );
        let reply = io::stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(matches!(&*reply.trim().to_lowercase(), "y" | "yes"), "{answer} was not sent");
    } else {
        bail!("{answer} was not sent, as {doubt}. To send it anyway, add --force");
    }
    Ok(())
}

fn show_part2(puzzle: Puzzle, star: Star, window: Option<cli::Window>) -> Result<()> {
    let page = match kept::load(puzzle) {
        Some(page) if star == Star::WonElsewhere => page,
        _ => kept::fetch_logged_in(&Client::logged_in()?, puzzle)?,
    };
    ensure!(page.articles().len() > 1, "the site's page has no part 2");
    note("");
    render::print(&page, Some(2), false, window)?;
    if !puzzle.has_part2() {
        note(format_args!(
            "\n{puzzle}: once all the other stars are won, submit again to claim the last"
        ));
    }
    days::of(puzzle)?.map_or(Ok(()), |day| examples::fill_part2(puzzle, &day, &page))
}
