//! Runs a solver in a fresh process, which is this program again.

use std::process::{Command, ExitStatus};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use store::answers::Answers;
use store::job::Job;
use store::records::Run;

use crate::input::Input;
use crate::prints::Prints;
use crate::solver::Solver;
use crate::{Solution, guard, pick};

pub fn solve(solver: &Solver, input: &Input) -> Run {
    solve_with(solver, input, |mut program| program.status())
}

/// Like `solve`, for a command that runs many, and so keeps the prints back.
pub fn solve_quietly(solver: &Solver, input: &Input) -> (Run, Prints) {
    let mut prints = Prints::new(solver.on(input));
    let solve = || solve_with(solver, input, |program| prints.hear(program));
    (guard::with_elapsed_time(solver.on(input), solve), prints)
}

fn solve_with(
    solver: &Solver,
    input: &Input,
    start: impl FnOnce(Command) -> io::Result<ExitStatus>,
) -> Run {
    let job = Job {
        year: solver.puzzle.year,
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
