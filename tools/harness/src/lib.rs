//! Runs, times, checks and shows one day. A day's whole `main` is:
//!
//! ```text
//! fn main() -> std::process::ExitCode {
//!     harness::day!().run()
//! }
//! ```

mod bench;
mod check;
mod input;
mod run;
mod show;
mod solver;
mod ticker;

use std::process::ExitCode;

use base::options::{Command, Options, Program};
use base::puzzle::Puzzle;
use base::{Failure, answers};
use common::view::{Animation, Part};
pub use macros::day;

use input::Input;
use solver::{Generate, Solver};

type Animate = fn(&str, Part) -> Result<Box<dyn Animation>, common::Error>;

/// Everything that a day's crate offers. Made by [`day!`].
pub struct Day {
    package: &'static str,
    puzzle: Puzzle,
    solvers: Vec<Solver>,
    example: &'static [u8],
    example_answers: &'static [u8],
    animate: Option<Animate>,
}

impl Day {
    /// For [`day!`] only.
    #[doc(hidden)]
    pub fn new(
        package: &'static str,
        year: u32,
        day: u32,
        solvers: &[(u8, Option<&'static str>, Generate)],
        [example, example_answers]: [&'static [u8]; 2],
        animate: Option<Animate>,
    ) -> Self {
        let solvers =
            solvers.iter().map(|&(part, name, generate)| Solver { day, part, name, generate });
        Self {
            package,
            puzzle: Puzzle { year, day },
            solvers: solvers.collect(),
            example,
            example_answers,
            animate,
        }
    }

    /// Does what the command line asks.
    pub fn run(&self) -> ExitCode {
        solver::keep_panics_quiet();
        base::finish(Options::from_env(Program::Day(self.package)).and_then(|options| {
            match options.command {
                Command::Bench => bench::bench(self, &options),
                Command::Check => check::check(self, &options),
                Command::Show => show::show(self, &options),
                _ => run::run(self, &options),
            }
        }))
    }

    /// For tests: panics unless every solver of `part` turns `example.txt` into the answer in
    /// `example.answers`.
    #[track_caller]
    pub fn assert_example(&self, part: u8) {
        let read = || Ok::<_, Failure>((Input::example(self)?, check::example_answers(self)?));
        let (input, answers) = read().expect("the example and its answers should be readable");
        let expected = answers.get(part).expect("example.answers should have this part's answer");
        let solvers: Vec<&Solver> =
            self.solvers.iter().filter(|solver| solver.part == part).collect();
        assert!(!solvers.is_empty(), "part {part} has no solver");
        for solver in solvers {
            match solver.solve(&input).answer {
                Ok(answer) => assert_eq!(answers::tidy(&answer), expected, "{solver}"),
                Err(fault) => panic!("{fault}"),
            }
        }
    }
}
