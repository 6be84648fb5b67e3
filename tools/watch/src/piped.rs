//! `watch` without a terminal: a plain log of every run, and no keys.

use std::fs;
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;
use cli::{Command, Solve, Solvers, Source};
use launcher::build::{Driver, Plain, Purpose};
use launcher::days::Day;
use launcher::program::{Program, read_records};
use output::{has_colour, note, report};
use store::calendar::Puzzle;
use store::examples::Example;
use store::records::{Outcome, Solved, Verdict};
use store::workspace::shown;
use store::{examples, inputs};

use crate::board::is_firm;
use crate::compile::{Compiled, compile};
use crate::saves::{Change, Saves};
use crate::signals::{self, Signal};
use crate::task::{Id, Task};

/// An example with no answer or a guessed one may never end. It is stopped after about this long.
const PATIENCE: Duration = Duration::from_secs(3);

enum Event {
    Look,
    Signal(Signal),
    Built(Id, Box<Compiled>),
    Solved(Id),
}

/// Goes on until a signal ends it, and returns that signal.
pub fn watch(day: &Day, puzzle: Puzzle, flags: &cli::Watch) -> Result<i32> {
    let (sender, events) = mpsc::channel();
    let (for_saves, for_signals) = (sender.clone(), sender.clone());
    let mut saves =
        Saves::follow(day, puzzle, flags.poll, move || drop(for_saves.send(Event::Look)))?;
    signals::listen(false, move |signal| drop(for_signals.send(Event::Signal(signal))))?;

    let mut task = build(day, flags, &mut saves, &sender);
    let (mut is_solving, mut ended) = (false, None::<Instant>);
    loop {
        match events.recv()? {
            Event::Signal(Signal::End(signal)) => return Ok(signal),
            Event::Signal(Signal::Suspend) => signals::suspend(),
            Event::Look => match saves.look(saves.solver(is_solving, ended)) {
                Some(Change::Source | Change::Data) => {
                    drop(task);
                    (task, is_solving) = (build(day, flags, &mut saves, &sender), false);
                }
                Some(Change::BySolver(file)) => {
                    note(format_args!("note: {}", Change::advice(&file)))
                }
                Some(Change::Verdicts) | None => {}
            },
            Event::Built(id, compiled) if id == task.0 => {
                let _ = io::stderr().write_all(compiled.log.whole().as_bytes());
                match compiled.program {
                    Ok(program) => {
                        saves.build_succeeded(&program);
                        let run =
                            Run { day: day.name.clone(), puzzle, flags: flags.clone(), program };
                        (task, is_solving) = (run.start(sender.clone()), true);
                    }
                    Err(error) => {
                        saves.build_failed(compiled.log.suspects());
                        report(error);
                        note(format_args!("Watching {puzzle}"));
                    }
                }
            }
            Event::Solved(id) if id == task.0 => {
                (is_solving, ended) = (false, Some(Instant::now()));
                note(format_args!("Watching {puzzle}"));
            }
            Event::Built(..) | Event::Solved(_) => {}
        }
    }
}

fn build(day: &Day, flags: &cli::Watch, saves: &mut Saves, events: &Sender<Event>) -> Task {
    note(format_args!("\n── {} ──", day.name));
    saves.build_starts();
    let (folder, build, events) = (day.folder(), flags.build, events.clone());
    Task::start(move |id| {
        let tell = |is_waiting: bool| {
            if is_waiting {
                Plain.say_waiting();
            }
        };
        let compiled = compile(id, folder, Purpose::Solve, build, has_colour(&io::stderr()), &tell);
        let _ = events.send(Event::Built(id, Box::new(compiled)));
    })
}

/// One run: the examples, and then the user's input.
struct Run {
    day: String,
    puzzle: Puzzle,
    flags: cli::Watch,
    program: Program,
}

impl Run {
    fn start(self, events: Sender<Event>) -> Task {
        Task::start(move |id| {
            if let Err(error) = self.solve(id)
                && !id.is_stopped()
            {
                report(error);
            }
            let _ = events.send(Event::Solved(id));
        })
    }

    fn solve(&self, task: Id) -> Result<()> {
        let mut ready_parts = self.parts();
        let examples = examples::load(&self.day, None)?;
        if examples.iter().all(Example::is_empty) {
            note(format_args!(
                "note: {}/example.txt is empty: paste the puzzle's example there",
                self.day
            ));
        } else {
            let (runs, gave_up) = self.solve_examples(task, &examples)?;
            // A part with no record has no solver, unless we stopped its example.
            let has_solver = |part: u8| gave_up || runs.iter().any(|run| run.part == part);
            ready_parts.retain(|&part| has_solver(part) && passes(&runs, part));
        }
        if inputs::own(self.puzzle).is_none() {
            note(format_args!(
                "note: your own input goes in {}",
                shown(&inputs::own_place(self.puzzle))
            ));
            return Ok(());
        }
        let part = match ready_parts[..] {
            [] => return Ok(()),
            [part] => Some(part),
            _ => None,
        };
        self.program.outcome(task.run(self.program.process(Command::Solve(self.order(part)))?))
    }

    /// Returns the records, and whether the run was cut short.
    fn solve_examples(&self, task: Id, examples: &[Example]) -> Result<(Vec<Solved>, bool)> {
        let file = tempfile::NamedTempFile::new()?;
        let source = Source { example: Some(None), ..Source::default() };
        let order = Solve { source, json: true, ..self.order(self.flags.part) };
        let mut process = self.program.process(Command::Solve(order))?;
        process.stdout(file.reopen()?);

        let records = || -> Vec<Solved> { read_records(&fs::read(&file).unwrap_or_default()) };
        let (mut next_look, mut gave_up) = (Instant::now() + PATIENCE, false);
        let status = task.run_until(process, || {
            if Instant::now() > next_look {
                next_look += PATIENCE;
                gave_up = self.has_run_the_firm_ones(examples, &records());
            }
            gave_up
        })?;
        if gave_up {
            note("note: an example with no answer or a guessed one was slow, so it was stopped");
        } else {
            let _ = self.program.outcome(Ok(status)).map_err(report);
        }
        let runs = records();
        for run in runs.iter().filter(|run| run.verdict == Verdict::Unchecked) {
            let answer = run.answer.as_deref().unwrap_or_default();
            let gap = if answer.contains('\n') { '\n' } else { ' ' };
            let is_short =
                examples.iter().any(|example| example.label == run.input && example.is_short);
            let ending = if is_short { "" } else { ".txt" };
            note(format_args!(
                "unchecked: part {} has no answer on record. On {}{ending} it gives{gap}{answer}",
                run.part, run.input
            ));
        }
        Ok((runs, gave_up))
    }

    fn has_run_the_firm_ones(&self, examples: &[Example], runs: &[Solved]) -> bool {
        self.parts().into_iter().all(|part| {
            let has_run = |example: &Example| {
                runs.iter().any(|run| run.part == part && run.input == example.label)
            };
            examples.iter().filter(|example| is_firm(part, example)).all(has_run)
        })
    }

    fn parts(&self) -> Vec<u8> {
        self.flags.part.map_or(vec![1, 2], |part| vec![part])
    }

    fn order(&self, part: Option<u8>) -> Solve {
        let solvers = Solvers { part, solver: self.flags.solver.clone(), all_solvers: false };
        Solve { solvers, ..Solve::default() }
    }
}

/// An example with no answer or a guessed one may not suit the part. So it holds the part back only
/// by showing that it is not written yet.
fn passes(examples: &[Solved], part: u8) -> bool {
    let mut runs = examples.iter().filter(|example| example.part == part);
    runs.all(|run| {
        run.verdict == Verdict::Right
            || (run.expected.is_none() || run.is_guessed) && run.outcome != Outcome::Unwritten
    })
}
