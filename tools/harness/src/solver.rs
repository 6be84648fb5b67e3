//! Runs one solver through aoc-runner's `Factory`, and judges its answer.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;
use output::{Colour, Stop, note, note_in};
use stopwatch::Generate;
use store::answers::spelled;
use store::records::{DEFAULT_SOLVER, Outcome, Verdict};

use crate::guard::{catch_panic, with_elapsed_time};
use crate::input::Input;
use crate::printing;

#[derive(Clone)]
pub struct Solver {
    pub day: u32,
    /// The day in its attribute.
    pub marked_day: u32,
    pub part: u8,
    pub name: Option<&'static str>,
    pub generate: Generate,
}

pub struct Run {
    /// The answer, or a whole message that says why there is none.
    pub answer: Result<String, String>,
    pub outcome: Outcome,
    pub verdict: Verdict,
    pub generator: Duration,
    pub runner: Duration,
}

impl Solver {
    pub fn label(&self) -> &'static str {
        self.name.unwrap_or(DEFAULT_SOLVER)
    }

    pub fn solve(&self, input: &Input) -> Run {
        let (mut generator, mut runner) = (Duration::ZERO, Duration::ZERO);
        let mut outcome = Outcome::Failed;
        let mut attempt = || {
            let start = Instant::now();
            let generated = (self.generate)(input.text.clone());
            generator = start.elapsed();
            let generated = generated.map_err(|error| input.explain(&input.name, &*error))?;

            let start = Instant::now();
            let answer = generated.try_run();
            runner = start.elapsed();
            answer.map(|answer| answer.to_string()).map_err(|error| {
                if error.downcast_ref().is_some_and(common::Error::is_unsolved) {
                    outcome = Outcome::Unwritten;
                }
                input.explain(self, &*error)
            })
        };
        let answer = input.with_settings(|| {
            with_elapsed_time(self, || catch_panic(self, &mut attempt)).flatten()
        });
        printing::flush();
        let verdict = match (&answer, input.answers.get(self.part)) {
            (Err(_), _) => Verdict::Failed,
            (Ok(_), None) => Verdict::Unchecked,
            (Ok(answer), Some(expected)) if spelled(answer) == spelled(expected) => Verdict::Right,
            (Ok(_), Some(_)) => Verdict::Wrong,
        };
        let outcome = if answer.is_ok() { Outcome::Answered } else { outcome };
        Run { answer, outcome, verdict, generator, runner }
    }

    /// Says whether an answer is the one on record. Only a part with no answer is a fault.
    pub fn mark(&self, input: &Input, run: &Run, faults: &mut Faults) {
        let account = || self.account(input, run);
        match run.verdict {
            Verdict::Right => note_in(Colour::Green, format_args!("right: {}", account())),
            Verdict::Wrong => note_in(Colour::Red, format_args!("wrong: {}", account())),
            Verdict::Failed => faults.report(&account()),
            Verdict::Unchecked | Verdict::Recorded => {}
        }
    }

    /// Sets an answer beside the one on record, or says why there is none.
    pub fn account(&self, input: &Input, run: &Run) -> String {
        let answer = match &run.answer {
            Ok(answer) => spelled(answer),
            Err(why) => return why.clone(),
        };
        let expected = spelled(input.answers.get(self.part).unwrap_or_default());
        let gap = if answer.contains('\n') || expected.contains('\n') { '\n' } else { ' ' };
        let gives = format!("{self} on {} gives{gap}{answer}", input.name);
        match run.verdict {
            Verdict::Wrong => format!("{gives}{gap}but the answer on record is{gap}{expected}"),
            _ => gives,
        }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Day {} - Part {}", self.day, self.part)?;
        self.name.map_or(Ok(()), |name| write!(formatter, " - {name}"))
    }
}

/// Reports each failure once: every part would refuse a bad input in the same words.
#[derive(Default)]
pub struct Faults(Vec<String>);

impl Faults {
    pub fn report(&mut self, message: &str) {
        if !self.0.iter().any(|told| told == message) {
            note(format_args!("error: {message}"));
            self.0.push(message.to_owned());
        }
    }

    pub fn into_result(self) -> Result<()> {
        Stop::unless(self.0.is_empty())
    }
}
