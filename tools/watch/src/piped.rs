//! `watch` without a terminal: a plain log of every run, and no keys.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use judge::{BuildState, Desk, Role, Trial};
use launcher::cargo::{Console, Plain};
use launcher::days::Day;
use output::{Faults, note, warn};
use store::calendar::Puzzle;

use crate::engine::{Engine, Event, TICK};
use crate::signals::{self, Signal};

/// All that is printed for one save.
struct Round {
    heading: Option<u32>,
    faults: Faults,
    is_over: bool,
}

/// Goes on until a signal ends it, and returns that signal.
pub fn watch(day: &Day, puzzle: Puzzle, flags: &cli::Watch) -> Result<i32> {
    let (mut engine, mut desk, events) = Engine::start(day, puzzle, flags, false)?;
    let mut round = Round::begin(day, &desk);
    loop {
        engine.align(&mut desk);
        if !desk.is_busy() && !std::mem::replace(&mut round.is_over, true) {
            let problems = desk.judge().warning().into_iter().chain(engine.saves.problem());
            problems.for_each(warn);
            note(format_args!("Watching {puzzle}"));
        }
        let overdue =
            || desk.overdue(Instant::now()).map(|(ticket, runs)| Event::Ran(ticket, runs));
        let event =
            if desk.is_busy() { events.recv_timeout(TICK).ok() } else { Some(events.recv()?) };
        match event.or_else(overdue) {
            Some(Event::Signal(Signal::End(signal))) => return Ok(signal),
            Some(Event::Signal(Signal::Suspend)) => signals::suspend(),
            Some(Event::Waiting(_, true)) => Plain.say_waiting(),
            Some(Event::Look) => round.look(&mut engine, &mut desk),
            Some(Event::Built(ticket, compiled)) if desk.awaits(ticket) => {
                let _ = io::stderr().write_all(compiled.log.whole().as_bytes());
                if let Err(error) = &compiled.built.program {
                    round.faults.report(&format!("{error:#}"));
                }
                engine.built(&mut desk, *compiled);
                round.look(&mut engine, &mut desk);
            }
            Some(Event::Ran(ticket, runs)) => {
                desk.finish(ticket, runs).into_iter().for_each(|trial| round.print(trial))
            }
            _ => {}
        }
    }
}

impl Round {
    fn begin(day: &Day, Desk { facts, .. }: &Desk) -> Self {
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

    fn look(&mut self, engine: &mut Engine<'_>, desk: &mut Desk) {
        let Some(facts) = engine.saves.look(&desk.facts) else { return };
        let was_saved = facts.was_saved_since(&desk.facts);
        desk.see(facts);
        if was_saved {
            // A log cannot change a line that it has printed, so each save gets a whole new one.
            desk.forget_results();
            *self = Self::begin(engine.day, desk);
            if let BuildState::Failed(error) = &desk.build {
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
