//! Picks solvers, and runs one through aoc-runner's `Factory`.

use std::cell::Cell;
use std::error::Error;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use aoc_runner::{ArcStr, Runner};
use base::Failure;
use base::options::Options;
use base::output::note;
use base::report::DEFAULT_SOLVER;

use crate::Day;
use crate::input::Input;
use crate::ticker::with_elapsed_time;

/// One of the `Factory`'s functions. It runs the generator, and its `Runner` runs the solver.
pub type Generate = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

pub struct Solver {
    pub day: u32,
    pub part: u8,
    pub name: Option<&'static str>,
    pub generate: Generate,
}

pub struct Outcome {
    /// The answer, or a whole message that says why there is none.
    pub answer: Result<String, String>,
    pub generator: Duration,
    pub runner: Duration,
}

impl Solver {
    pub fn label(&self) -> &'static str {
        self.name.unwrap_or(DEFAULT_SOLVER)
    }

    pub fn solve(&self, input: &Input) -> Outcome {
        let (mut generator, mut runner) = (Duration::ZERO, Duration::ZERO);
        let attempt = || {
            let start = Instant::now();
            let generated = (self.generate)(input.text.clone());
            generator = start.elapsed();
            let generated = generated.map_err(|error| input.explain(&*error))?;

            let start = Instant::now();
            let answer = generated.try_run();
            runner = start.elapsed();
            answer.map(|answer| answer.to_string()).map_err(|error| format!("{self}: {error}"))
        };
        let answer = with_elapsed_time(self, || catch_panic(self, attempt)).flatten();
        Outcome { answer, generator, runner }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Day {} - Part {}", self.day, self.part)?;
        self.name.map_or(Ok(()), |name| write!(formatter, " - {name}"))
    }
}

/// The parts that the options ask for, as one group for each solver's name. No group is empty.
pub fn pick<'a>(day: &'a Day, options: &Options) -> Result<Vec<Vec<&'a Solver>>, Failure> {
    let mut solvers: Vec<&Solver> = day
        .solvers
        .iter()
        .filter(|solver| options.part.is_none_or(|part| part == solver.part))
        .collect();
    solvers.sort_by_key(|solver| (solver.name, solver.part));
    let mut groups: Vec<Vec<&Solver>> =
        solvers.chunk_by(|one, other| one.name == other.name).map(<[_]>::to_vec).collect();
    let names: Vec<&str> = groups.iter().map(|group| group[0].label()).collect();

    let wanted = options.solver.as_deref().unwrap_or(DEFAULT_SOLVER);
    groups.retain(|group| options.all_solvers || group[0].label().eq_ignore_ascii_case(wanted));
    let subject = format!(
        "day {}{}",
        day.puzzle.day,
        options.part.map(|part| format!(" part {part}")).unwrap_or_default()
    );
    if names.is_empty() {
        Err(Failure::error(format_args!("{subject} has no solver")))
    } else if groups.is_empty() {
        Err(Failure::usage(format_args!(
            "{subject} has no solver {wanted:?}. Its solvers: {}",
            names.join(", ")
        )))
    } else {
        Ok(groups)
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

    pub fn into_result(self) -> Result<(), Failure> {
        Failure::unless(self.0.is_empty())
    }
}

thread_local! {
    /// While `catch_panic` runs, where the hook leaves its account of a panic.
    static CAUGHT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Leaves it to `catch_panic` to report the panics that it catches, unless a full backtrace is
/// asked for.
pub fn keep_panics_quiet() {
    let usual = panic::take_hook();
    let wants_backtrace = std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value == "full");
    panic::set_hook(Box::new(move |info| {
        let catching = CAUGHT.take().is_some();
        if catching {
            CAUGHT
                .set(Some(info.location().map(|place| format!(" at {place}")).unwrap_or_default()));
        }
        if !catching || wants_backtrace {
            usual(info);
        }
    }));
}

/// Runs a day's code, and turns a panic into a message about `subject`.
pub fn catch_panic<T>(subject: impl fmt::Display, work: impl FnOnce() -> T) -> Result<T, String> {
    CAUGHT.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let place = CAUGHT.take().unwrap_or_default();
    result.map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        format!("{subject} failed with a panic{place}: {}", text.unwrap_or("no message"))
    })
}
