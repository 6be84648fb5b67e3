//! Runs one solver through aoc-runner's `Factory`, and judges its answer.

use std::fmt::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use output::{Colour, Stop, note, note_in};
use serde::{Deserialize, Serialize};
use stopwatch::Generate;
use store::answers::spelled;
use store::records::{DEFAULT_SOLVER, Outcome, Verdict};

use crate::guard::{catch_panic, with_elapsed_time};
use crate::input::Input;
use crate::printing;

const LONGEST_ANSWER: usize = 1 << 20;

#[derive(Clone)]
pub struct Solver {
    pub day: u32,
    /// The day in its attribute.
    pub marked_day: u32,
    pub part: u8,
    pub name: Option<&'static str>,
    pub has_own_generator: bool,
    pub generate: Generate,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    /// The answer, or a whole message that says why there is none.
    pub answer: Result<String, String>,
    pub outcome: Outcome,
    pub panicked_at: Option<String>,
    pub generator: Duration,
    pub runner: Duration,
}

impl Run {
    pub fn failed(why: String) -> Self {
        Self {
            answer: Err(why),
            outcome: Outcome::Failed,
            panicked_at: None,
            generator: Duration::ZERO,
            runner: Duration::ZERO,
        }
    }

    pub fn verdict(&self, input: &Input, part: u8) -> Verdict {
        match (&self.answer, input.answers.get(part)) {
            (Err(_), _) => Verdict::Failed,
            (_, None) => Verdict::Unchecked,
            (Ok(answer), Some(expected)) if spelled(answer) == spelled(expected) => Verdict::Right,
            _ => Verdict::Wrong,
        }
    }

    pub fn time_ns(&self) -> u64 {
        (self.generator + self.runner).as_nanos() as u64
    }
}

impl Solver {
    pub fn label(&self) -> &'static str {
        self.name.unwrap_or(DEFAULT_SOLVER)
    }

    /// What messages call a run of this solver on this input.
    pub fn on(&self, input: &Input) -> String {
        format!("{self} on {}", input.name)
    }

    /// Solves in this process. Where there are several inputs, use `apart::solve`.
    pub fn solve(&self, input: &Input) -> Run {
        let mut run = Run::failed(String::new());
        run.answer = input.with_settings(|| {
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
            }
            input.explain(self, &*error)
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

    /// Says whether an answer is the one on record. Only a part with no answer is a fault.
    pub fn mark(&self, input: &Input, run: &Run, faults: &mut Faults) {
        let account = || self.account(input, run);
        match run.verdict(input, self.part) {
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
        let gives = format!("{} gives{gap}{answer}", self.on(input));
        let guessed = if input.answers.is_guessed(self.part) { " (guessed)" } else { "" };
        match run.verdict(input, self.part) {
            Verdict::Wrong => {
                format!("{gives}{gap}but the answer on record is{gap}{expected}{guessed}")
            }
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

/// Fails as soon as it would pass the limit, so an answer's `Display` need not even end.
#[derive(Default)]
struct AnswerText(String);

impl Write for AnswerText {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let fits = self.0.len() + more.len() <= LONGEST_ANSWER;
        if fits { self.0.write_str(more) } else { Err(fmt::Error) }
    }
}

/// Reports each failure only once, since every part refuses a bad input in the same words.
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
