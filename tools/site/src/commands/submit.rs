//! `cargo aoc submit`: does the runs that the judge wants, and posts what it then offers.

mod solve;

use std::io;

use anyhow::{Context, Error, Result, bail, ensure};
use judge::{Choices, Desk, Facts, InputRuns, Offer, Post, Posted, Stage};
use launcher::days::{self, Day};
use launcher::snapshot::Snapshot;
use output::{Colour, note, note_in, span, warn};
use store::calendar::{Puzzle, now};
use store::workspace::shown;

use super::post;
use crate::{account, choose, wait};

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
    wait::for_unlock(puzzle, false)?;
    account::ensure_same(puzzle)?;
    let facts = Facts::read(puzzle, day, &Snapshot::default());
    let part = facts.verdicts.part_in_hand(flags.part);
    let day = day.filter(|_| facts.has_answer(part));
    let choices =
        Choices { part: Some(part), input: InputRuns::Anyway, only: None, is_for_post: true };
    let mut desk = Desk::new(facts, choices);
    if let Some(day) = day {
        solve::solve(&mut desk, day, flags.solver.as_deref())?;
    }
    let offer = |desk: &Desk| match &flags.answer {
        Some(answer) => Offer::typed(&desk.facts, part, answer).map_err(Error::msg),
        None => desk.judge().offer.map_err(Error::msg),
    };
    let mut post = Post::new(offer(&desk)?);
    let answer = post.offer.answer.clone().unwrap_or("the claim".to_owned());
    if !flags.wait && !post.offer.is_won {
        post::ensure_no_wait(&desk.facts.verdicts, &answer)?;
    }
    if post.stage == Stage::Asking {
        confirm(puzzle, &answer, &post.offer.doubt(), flags.force)?;
    }
    loop {
        if flags.wait
            && !post.offer.is_won
            && let left @ 1.. = Facts::read(puzzle, None, &Snapshot::default()).wait(now())
        {
            note(format_args!(
                "{puzzle}: {answer} goes in {}, when the site's wait is over",
                span(left)
            ));
            wait::until(puzzle, now().saturating_add(left));
        }
        let facts = Facts::read(puzzle, day, &desk.results.source);
        let changed = changed_file(&facts, &desk.facts);
        desk.see(facts);
        match (offer(&desk), changed) {
            (Ok(offer), _) if post.stands(&offer) => {}
            (Err(refusal), None) => return Err(refusal),
            (_, file) => bail!(
                "{answer} was not sent, because {} has changed since it was read. Submit again",
                file.as_deref().unwrap_or("what the site has said")
            ),
        }
        let mut posted = Posted::NotSent;
        let outcome = post::send(&post.offer.clone().order(puzzle, None), &mut posted);
        let Some(again) = post.after(posted).filter(|_| flags.wait) else { return outcome };
        post = again;
    }
}

/// What to call a file that has been saved, if one has.
fn changed_file(now: &Facts, earlier: &Facts) -> Option<String> {
    let source = now.source.changed_since(&earlier.source).next().map(|file| shown(file));
    source
        .or_else(|| (now.input.text != earlier.input.text).then(|| earlier.input.name.clone()))
        .or_else(|| now.was_saved_since(earlier).then(|| "an example or an .answers file".into()))
}

fn confirm(puzzle: Puzzle, answer: &str, doubt: &str, force: bool) -> Result<()> {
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
