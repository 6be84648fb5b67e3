//! Runs, times, checks and shows one day. A day's whole `main` is:
//!
//! ```text
//! fn main() -> std::process::ExitCode {
//!     harness::day!().run()
//! }
//! ```

mod apart;
mod bench;
mod check;
mod compiled;
mod guard;
mod input;
mod pick;
mod printing;
mod prints;
mod show;
mod solve;
mod solver;
#[cfg(feature = "test")]
mod test;

use std::fs;
use std::process::ExitCode;

use anyhow::{Result, bail};
use cli::Command;
use common::view::{Animation, Part};
pub use macros::day;
use store::calendar::Puzzle;

#[doc(hidden)]
pub use {aoc_runner::ArcStr, stopwatch::Generate, stopwatch::Generated};

use solver::Solver;

type Animate = fn(&str, Part) -> Result<Box<dyn Animation>, common::Error>;
/// The names and contents of the example files that were there at the last build.
type Embedded = &'static [(&'static str, &'static [u8])];
/// The day, the part and the name from a solver's attribute, whether that part has a generator of its
/// own, and its function if it compiled.
type Candidate = (u32, u8, Option<&'static str>, bool, Option<Generate>);

/// Everything that a day's crate offers. Made by [`day!`].
pub struct Solution {
    package: &'static str,
    folder: &'static str,
    puzzle: Puzzle,
    solvers: Vec<Solver>,
    embedded: Embedded,
    animate: Option<Animate>,
}

impl Solution {
    /// Only [`day!`] calls this.
    #[doc(hidden)]
    pub fn new(
        package: &'static str,
        folder: &'static str,
        year: u32,
        day: u32,
        candidates: &[Candidate],
        embedded: Embedded,
        animate: Option<Animate>,
    ) -> Self {
        let puzzle = Puzzle { year, day };
        let solver = |&(marked_day, part, name, has_own_generator, generate): &Candidate| {
            Some(Solver { puzzle, marked_day, part, name, has_own_generator, generate: generate? })
        };
        let solvers = candidates.iter().filter_map(solver).collect();
        Self { package, folder, puzzle, solvers, embedded, animate }
    }

    /// Does what the command line asks.
    pub fn run(&self) -> ExitCode {
        apart::serve_if_asked(self);
        output::finish(self.obey())
    }

    /// A solver that is marked with another day has probably been copied from that day.
    fn check_marks(&self) -> Result<()> {
        let stray = self.solvers.iter().find(|solver| solver.marked_day != self.puzzle.day);
        let Some(Solver { marked_day, part, name, .. }) = stray else { return Ok(()) };
        let name = name.map(|name| format!(", {name}")).unwrap_or_default();
        bail!(
            "{} is {}, but it has a solver marked #[aoc(day{marked_day}, part{part}{name})]",
            self.package,
            self.puzzle
        )
    }

    fn obey(&self) -> Result<()> {
        let (command, order) =
            cli::parse(Some(self.package), std::env::args_os().skip(1).collect())?;
        output::end_with_parent(order.parent);
        self.check_marks()?;
        guard::watch_panics(self.folder);
        guard::on_deep_stack(|| match &command {
            Command::Solve(solve) if order.parent.is_some() => {
                let mark = std::env::current_exe()?.with_extension(cli::UNFINISHED);
                let _ = fs::write(&mark, "");
                solve::solve(self, solve).inspect(|()| drop(fs::remove_file(mark)))
            }
            Command::Solve(solve) => solve::solve(self, solve),
            Command::Check(check) => check::check(self, check),
            Command::Bench(bench) => bench::bench(self, bench),
            Command::Show(show) => show::show(self, show),
            _ => Err(output::usage("only `cargo aoc` has this command")),
        })
    }
}
