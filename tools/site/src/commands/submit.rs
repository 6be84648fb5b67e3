//! `cargo aoc submit`: a front end with flags for keys, which takes the driver's first offer.

use std::io;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result, bail, ensure};
use judge::submit::{World, choices};
use judge::{Driver, Facts, FrontEnd, Machine, Offer, Posted, Report, Ticket, Trial};
use launcher::days::{self, Day};
use launcher::snapshot::Snapshot;
use output::{Colour, Faults, note, note_in, span, warn};
use store::calendar::{Puzzle, now};

use super::post;
use crate::{choose, wait};

struct Submit<'a> {
    flags: &'a cli::Submit,
    puzzle: Puzzle,
    driver: Driver,
    machine: Machine,
    reports: Receiver<(Ticket, Report)>,
    faults: Faults,
}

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
    let part = facts.verdicts().part_in_hand(flags.part);
    let typed = flags.answer.clone().or((!facts.has_answer(part)).then(String::new));
    if typed.is_none() {
        ensure_solvable(&facts, part)?;
    }
    let ((sender, reports), faults) = (mpsc::channel(), Faults::default());
    let driver = Driver::new(facts, choices(part, flags.solver.clone(), typed));
    let machine =
        Machine::new(day, FrontEnd::Submit, move |ticket, news| drop(sender.send((ticket, news))));
    judge::submit::submit(
        &mut Submit { flags, puzzle, driver, machine, reports, faults },
        flags.wait,
    )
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

impl World for Submit<'_> {
    fn driver(&mut self) -> &mut Driver {
        &mut self.driver
    }

    fn run_out(&mut self) -> Result<Option<Offer>> {
        let told = self.driver.desk().judge().given_up();
        let offer = self.machine.run_out(
            &mut self.driver,
            &self.reports,
            |Trial { on, ran, .. }| {
                let runs = ran.iter().flat_map(|ran| &ran.runs);
                runs.for_each(|run| run.mark(&on.name, &on.answers, &mut self.faults));
            },
        )?;
        let given_up = self.driver.desk().judge().given_up();
        given_up.iter().filter(|what| !told.contains(what)).for_each(warn);
        if let Some(post) = self.driver.post().filter(|_| !self.flags.wait && offer.is_none()) {
            post::ensure_no_wait(self.driver.desk().facts.verdicts(), post.offer.name())?;
        }
        Ok(offer)
    }

    fn confirm(&mut self, offer: &Offer) -> Result<()> {
        let reasons: Vec<&str> = offer.doubts.iter().map(|doubt| &*doubt.what).collect();
        let (puzzle, answer, doubt) = (self.puzzle, offer.name(), reasons.join(", and "));
        if self.flags.force {
            warn(format_args!("{puzzle}: sending {answer}, though {doubt}"));
            return Ok(());
        }
        let advice = offer.doubts.iter().flat_map(|doubt| doubt.advice.lines());
        let advice: String = advice.map(|line| format!("\n{line}")).collect();
        ensure!(
            crate::has_terminal(),
            "{answer} was not sent, as {doubt}. To send it anyway, add --force{advice}"
        );
        note_in(
            Colour::Red,
            format_args!(
                "{puzzle}: {answer} is in doubt, as {doubt}.{advice}\nSend it anyway? [y/N]"
            ),
        );
        let reply = io::stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(matches!(&*reply.trim().to_lowercase(), "y" | "yes"), "{answer} was not sent");
        Ok(())
    }

    fn wait(&mut self, offer: &Offer) -> Result<()> {
        if let left @ 1.. = self.driver.desk().facts.wait(now()) {
            let (puzzle, answer, time) = (self.puzzle, offer.name(), span(left));
            note(format_args!("{puzzle}: {answer} goes in {time}, when the site's wait is over"));
            wait::until(puzzle, now().saturating_add(left));
        }
        Ok(())
    }

    fn post(&mut self, offer: Offer, posted: &mut Posted) -> Result<()> {
        post::send(&offer.order(&self.driver.desk().facts, None), posted)
    }
}
