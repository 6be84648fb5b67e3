//! Runs a solver in a fresh process, which is this program again.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use store::answers::Answers;
use store::job::Job;
use store::records::Run;

use crate::input::Input;
use crate::solver::Solver;
use crate::{Solution, guard, pick};

pub fn solve(solver: &Solver, input: &Input) -> Run {
    let job = Job {
        year: solver.year,
        part: solver.part,
        solver: Some(solver.label().to_owned()),
        name: input.name.clone(),
        settings: input.answers.settings.clone(),
    };
    let ask = || -> Result<Run> {
        let program = Command::new(env::current_exe()?);
        let mut runs = job.send(input.as_str(), program, |mut program| program.status())?;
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
