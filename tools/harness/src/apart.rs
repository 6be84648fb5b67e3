//! Runs a solver in a fresh process, which is this program again.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, ensure};
use output::note;
use store::answers::Answers;
use store::job::Job;
use store::records::Run;

use crate::input::Input;
use crate::solver::Solver;
use crate::{Solution, guard, pick};

pub fn solve(solver: &Solver, input: &Input) -> Run {
    solve_with(solver, input, |mut program| program.status())
}

/// What a solver has printed, if anything. It waits in a file, as there may be a great deal.
pub struct Prints(Option<File>);

/// Like `solve`, for a command that runs many, and so keeps the prints back.
pub fn solve_quietly(solver: &Solver, input: &Input) -> (Run, Prints) {
    let mut prints: Option<File> = None;
    let start = |mut program: Command| {
        let file = prints.insert(tempfile::tempfile()?);
        program.stdout(file.try_clone()?).stderr(file.try_clone()?).status()
    };
    let run = guard::with_elapsed_time(solver.on(input), || solve_with(solver, input, start));
    (run, Prints(prints.filter(|file| file.metadata().is_ok_and(|file| file.len() > 0))))
}

impl Prints {
    pub fn are_there(&self) -> bool {
        self.0.is_some()
    }

    /// They go to standard error, under a heading that says whose they are.
    pub fn show(self, solver: &Solver, input: &Input) {
        let Some(mut file) = self.0 else { return };
        note(format_args!("── {} prints ──", solver.on(input)));
        let _ = file.rewind();
        for line in BufReader::new(file).split(b'\n').map_while(Result::ok) {
            let _ = writeln!(io::stderr(), "{}", String::from_utf8_lossy(&line));
        }
    }
}

fn solve_with(
    solver: &Solver,
    input: &Input,
    start: impl FnOnce(Command) -> io::Result<ExitStatus>,
) -> Run {
    let job = Job {
        year: solver.year,
        part: solver.part,
        solver: Some(solver.label().to_owned()),
        name: input.name.clone(),
        settings: input.answers.settings.clone(),
    };
    let ask = || -> Result<Run> {
        let program = Command::new(env::current_exe()?);
        let mut runs = job.send(input.as_str(), program, start)?;
        runs.pop().context("there is no such solver")
    };
    let run = ask().unwrap_or_else(|error| Run::failed(solver.part, format!("{error:#}")));
    input.note_reading(&run.settings_read);
    run
}

/// If this is one of the fresh processes, does its job and exits.
pub fn serve_if_asked(day: &Solution) {
    Job::serve_if_asked(|job, text| {
        day.check_marks()?;
        ensure!(job.year == day.puzzle.year, "{} is now {}", day.package, day.puzzle);
        if day.solvers.is_empty() {
            return Ok(Vec::new());
        }
        let flags = cli::Solvers { solver: job.solver, ..Default::default() };
        let mut solvers = pick::solvers(day, &flags)?.concat();
        solvers.retain(|solver| solver.part == job.part);
        guard::watch_panics(day.folder);
        guard::on_deep_stack(|| {
            let settings = Vec::from_iter(job.settings);
            let input = Input::new(job.name, String::new(), &text, Answers::default(), &settings);
            Ok(solvers.iter().map(|solver| solver.solve(&input)).collect())
        })
    });
}
