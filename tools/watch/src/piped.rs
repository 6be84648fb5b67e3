//! `watch` without a terminal: a plain log of every run, and no keys.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use judge::{BuildState, Driver, Facts, FrontEnd, Report, Role, TICK, Trial};
use launcher::cargo::{Console, Plain};
use launcher::days::Day;
use output::{Faults, note, warn};
use store::calendar::Puzzle;

use crate::engine::{Engine, Event};
use crate::signals::{self, Signal};

/// All that is printed for one save.
struct Round {
    heading: Option<u32>,
    faults: Faults,
    is_over: bool,
}

/// Goes on until a signal ends it, and returns that signal.
pub fn watch(day: &Day, puzzle: Puzzle, flags: &cli::Watch) -> Result<i32> {
    let (mut engine, mut driver) = Engine::start(day, puzzle, flags, FrontEnd::PipedWatch)?;
    let mut round = Round::begin(day, &driver.desk().facts);
    loop {
        engine.machine.turn(&mut driver, false);
        let is_busy = driver.desk().is_busy();
        if !is_busy && !std::mem::replace(&mut round.is_over, true) {
            let judgement = driver.desk().judge();
            judgement.given_up().into_iter().chain(judgement.warning()).for_each(warn);
            note(format_args!("Watching {puzzle}"));
        }
        let patience = if is_busy { TICK } else { Duration::MAX };
        match engine.runaway(&driver).or_else(|| engine.wait(&driver, patience)) {
            Some(Event::Signal(Signal::End(signal))) => return Ok(signal),
            Some(Event::Signal(Signal::Suspend)) => signals::suspend(),
            Some(Event::Look) => round.look(&mut engine, &mut driver),
            Some(Event::Report(ticket, report)) if driver.desk().awaits(ticket) => match report {
                Report::Waiting(true) => Plain.say_waiting(),
                Report::Built(compiled) => {
                    let _ = io::stderr().write_all(compiled.log.whole().as_bytes());
                    if let Err(error) = &compiled.built.program {
                        round.faults.report(&format!("{error:#}"));
                    }
                    engine.machine.built(&mut driver, &compiled);
                    round.look(&mut engine, &mut driver);
                }
                Report::Ran(runs) => {
                    driver.ran(ticket, runs).into_iter().for_each(|trial| round.print(trial))
                }
                _ => {}
            },
            _ => {}
        }
    }
}

impl Round {
    fn begin(day: &Day, facts: &Facts) -> Self {
        note(format_args!("\n── {} ──", day.name));
        let mut faults = Faults::default();
        facts.faults.iter().for_each(|fault| faults.report(fault));
        if facts.faults.is_empty() && facts.examples.is_empty() {
            note(format_args!(
                "note: {}/example.txt is empty: paste the puzzle's example there",
                day.name
            ));
        }
        if facts.faults.is_empty() && facts.input.is_empty() {
            note(format_args!("note: your own input goes in {}", facts.input.name));
        }
        Self { heading: Some(facts.puzzle.year), faults, is_over: false }
    }

    fn look(&mut self, engine: &mut Engine<'_>, driver: &mut Driver) {
        let Some(facts) = engine.saves.look(&driver.desk().facts) else { return };
        if driver.see(facts, false) {
            // A log cannot change a line that it has printed, so each save gets a whole new one.
            driver.start_over(false);
            *self = Self::begin(engine.day, &driver.desk().facts);
            if let BuildState::Failed(error) = &driver.desk().build {
                self.faults.report(error);
            }
        }
    }

    fn print(&mut self, trial @ Trial { on, role, ran, .. }: Trial<'_>) {
        for run in ran.filter(|ran| ran.has_solver()).iter().flat_map(|ran| &ran.runs) {
            if role == Role::Input {
                run.print(&mut self.heading);
            } else if run.answer.is_ok() && trial.expected().is_none() {
                note(format_args!("unchecked: {}", run.account(&on.name, &on.answers)));
            }
            run.mark(&on.name, &on.answers, &mut self.faults);
        }
    }
}
