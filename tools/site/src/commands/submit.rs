//! `cargo aoc submit`: a front end with flags for keys, which takes the driver's first offer.

use std::io;
use std::sync::mpsc;

use anyhow::{Context, Error, Result, bail, ensure};
use judge::{Choices, Driver, Ending, Facts, FrontEnd, InputRuns, Machine, Offer};
use judge::{Posted, Stage, Trial};
use launcher::days::{self, Day};
use launcher::snapshot::Snapshot;
use output::{Colour, Faults, Stop, note, note_in, span, warn};
use store::calendar::{Puzzle, now};
use store::verdicts::Verdict;

use super::post;
use crate::{choose, wait};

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
    let facts = Facts::read(puzzle, day, &Snapshot::default());
    let part = facts.verdicts.part_in_hand(flags.part);
    let typed = flags.answer.clone().or((!facts.has_answer(part)).then(String::new));
    if typed.is_none() {
        ensure_solvable(&facts, part)?;
    }
    let input = InputRuns::Anyway;
    let choices = Choices { part: Some(part), input, only: None, typed, has_no_keys: true };
    let ((sender, reports), mut faults) = (mpsc::channel(), Faults::default());
    let mut driver = Driver::new(facts, choices);
    let mut machine =
        Machine::new(day, FrontEnd::Submit, move |ticket, news| drop(sender.send((ticket, news))));
    machine.solver = flags.solver.clone();
    let mut mark = |Trial { on, ran, .. }: Trial<'_>| {
        let runs = ran.iter().flat_map(|ran| &ran.runs);
        runs.for_each(|run| run.mark(&on.name, &on.answers, &mut faults));
    };
    loop {
        let Some(offer) = machine.run_out(&mut driver, &reports, &mut mark)? else {
            go_on(&mut driver, flags)?;
            continue;
        };
        let mut posted = Posted::NotSent;
        let outcome = post::send(&offer.order(puzzle, None), &mut posted);
        driver.hear(posted);
        if driver.post().is_none() || posted == Posted::Verdict(Verdict::TooSoon) && !flags.wait {
            return outcome.and(Stop::unless(posted != Posted::InputFetched));
        }
    }
}

fn ensure_solvable(facts: &Facts, part: u8) -> Result<()> {
    if let Some(fault) = facts.faults.first() {
        bail!("nothing was sent: {fault}");
    }
    ensure!(
        !facts.input.is_empty(),
        "only your own input is submitted, and there is no {}. `cargo aoc input {}` downloads it",
        facts.input.name,
        facts.puzzle.flags()
    );
    if facts.examples.iter().all(|example| example.answers.get(part).is_none()) {
        note(format_args!("note: {}: no example has an answer for part {part}", facts.puzzle));
    }
    Ok(())
}

/// Nothing is running, so this does what the user would do next on the board.
fn go_on(driver: &mut Driver, flags: &cli::Submit) -> Result<()> {
    if let Some(Ending::Dropped(offer, why)) = driver.ending() {
        bail!("{} was not sent, because {why}. Submit again", name(offer));
    }
    let Some(post) = driver.post() else {
        let judgement = driver.desk().judge();
        judgement.given_up().for_each(warn);
        driver.take(judgement.offer.map_err(Error::msg)?);
        return Ok(());
    };
    let (facts, answer) = (driver.desk().facts(), name(&post.offer));
    if !flags.wait {
        post::ensure_no_wait(&facts.verdicts, answer)?;
    }
    if post.stage == Stage::Asking {
        confirm(facts.puzzle, &post.offer, flags.force)?;
        driver.overrule();
    } else if let left @ 1.. = facts.wait(now()) {
        let (puzzle, time) = (facts.puzzle, span(left));
        note(format_args!("{puzzle}: {answer} goes in {time}, when the site's wait is over"));
        wait::until(puzzle, now().saturating_add(left));
    }
    Ok(())
}

fn name(offer: &Offer) -> &str {
    offer.answer.as_deref().unwrap_or("the claim")
}

fn confirm(puzzle: Puzzle, offer: &Offer, force: bool) -> Result<()> {
    let reasons: Vec<&str> = offer.doubts.iter().map(|doubt| &*doubt.what).collect();
    let (answer, doubt) = (name(offer), reasons.join(", and "));
    if force {
        warn(format_args!("{puzzle}: sending {answer}, though {doubt}"));
        return Ok(());
    }
    let advice: String = offer.doubts.iter().map(|doubt| format!("\n{}", doubt.advice)).collect();
    ensure!(
        crate::has_terminal(),
        "{answer} was not sent, as {doubt}. To send it anyway, add --force{advice}"
    );
    note_in(
        Colour::Red,
        format_args!("{puzzle}: {answer} is in doubt, as {doubt}.{advice}\nSend it anyway? [y/N]"),
    );
    let reply = io::stdin().lines().next().transpose()?.unwrap_or_default();
    ensure!(matches!(&*reply.trim().to_lowercase(), "y" | "yes"), "{answer} was not sent");
    Ok(())
}
