//! Runs one solver through aoc-runner's `Factory`.

use std::fmt::{self, Write};
use std::time::Instant;

use stopwatch::Generate;
use store::calendar::Puzzle;
use store::records::{DEFAULT_SOLVER, Outcome, Run};

use crate::guard::{catch_panic, with_elapsed_time};
use crate::input::Input;
use crate::printing;

const LONGEST_ANSWER: usize = 1 << 20;

#[derive(Clone)]
pub struct Solver {
    pub puzzle: Puzzle,
    /// The day in its attribute.
    pub marked_day: u32,
    pub part: u8,
    pub name: Option<&'static str>,
    pub has_own_generator: bool,
    pub generate: Generate,
}

impl Solver {
    pub fn label(&self) -> &'static str {
        self.name.unwrap_or(DEFAULT_SOLVER)
    }

    /// What messages call a run of this solver on this input.
    pub fn on(&self, input: &Input) -> String {
        format!("{self} on {}", input.name)
    }

    /// Solves in this process. Where there are several runs, use `apart::solve`.
    pub fn solve(&self, input: &Input) -> Run {
        let mut run = Run { title: self.to_string(), ..Run::failed(self.part, String::new()) };
        (run.answer, run.settings_read) = input.with_settings(|| {
            let attempt =
                with_elapsed_time(self.on(input), || catch_panic(|| self.attempt(input, &mut run)));
            attempt.unwrap_or_else(|panic| {
                (run.outcome, run.panicked_at) = (Outcome::Panicked, panic.place.clone());
                Err(panic.describe(self.on(input)))
            })
        });
        printing::flush();
        if run.answer.is_ok() {
            run.outcome = Outcome::Answered;
        }
        run
    }

    /// Runs the generator and the solver, and notes their times in `run`.
    fn attempt(&self, input: &Input, run: &mut Run) -> Result<String, String> {
        let start = Instant::now();
        let generated = (self.generate)(input.text.clone());
        run.generator = start.elapsed();
        let generated = generated.map_err(|error| input.explain(&input.name, &*error))?;

        let start = Instant::now();
        let answer = generated.try_run();
        run.runner = start.elapsed();
        let answer = answer.map_err(|error| {
            if error.downcast_ref().is_some_and(common::Error::is_unsolved) {
                run.outcome = Outcome::Unwritten;
                return format!("{self}: {error}");
            }
            input.explain(&self.on(input), &*error)
        })?;
        let mut text = AnswerText::default();
        write!(text, "{answer}").map_err(|_| {
            let limit = LONGEST_ANSWER >> 20;
            format!(
                "{}: the answer cannot be written within the limit of {limit} MiB",
                self.on(input)
            )
        })?;
        Ok(text.0)
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Day {} - Part {}", self.puzzle.day, self.part)?;
        self.name.map_or(Ok(()), |name| write!(formatter, " - {name}"))
    }
}

/// Fails as soon as it would pass the limit, so an answer's `Display` need not even end.
#[derive(Default)]
struct AnswerText(String);

impl Write for AnswerText {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let fits = self.0.len() + more.len() <= LONGEST_ANSWER;
        if fits { self.0.write_str(more) } else { Err(fmt::Error) }
    }
}
