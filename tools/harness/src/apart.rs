//! Runs a solver in a fresh process. Otherwise a memo in a `static` or a `thread_local!` would carry
//! one input's results over to the next.
//!
//! The fresh process is this program again. The two talk through files in a scratch folder, so that
//! the solver keeps its standard input and output.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{self, Command};
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use store::answers::Answers;

use crate::input::Input;
use crate::solver::{Run, Solver};
use crate::{Day, guard};

/// The scratch folder's path is passed in this variable.
const FOLDER: &str = "YULE_JOB";

#[derive(Serialize, Deserialize)]
struct Job {
    parent: u32,
    part: u8,
    solver: String,
    name: String,
    answers: Answers,
}

/// How the run went, and the settings that it left unread.
type Reply = (Run, BTreeSet<String>);

pub fn solve(solver: &Solver, input: &Input) -> Run {
    let ask = || -> Result<Reply> {
        let folder = tempfile::tempdir()?;
        let job = Job {
            parent: process::id(),
            part: solver.part,
            solver: solver.label().to_owned(),
            name: input.name.clone(),
            answers: input.answers.clone(),
        };
        fs::write(folder.path().join("job"), serde_json::to_vec(&job)?)?;
        fs::write(folder.path().join("input"), input.as_str())?;
        let status = Command::new(env::current_exe()?)
            .env(FOLDER, folder.path())
            .status()
            .context("cannot start a process for it")?;
        let reply = fs::read(folder.path().join("reply"))
            .map_err(|_| anyhow!("it was stopped ({status})"))?;
        Ok(serde_json::from_slice(&reply)?)
    };
    match ask() {
        Ok((run, unread)) => {
            input.left_unread(&unread);
            run
        }
        Err(error) => Run::failed(format!("{} failed: {error:#}", solver.on(input))),
    }
}

/// If this is one of the fresh processes, does its job and exits.
pub fn serve_if_asked(day: &Day) {
    if let Some(folder) = env::var_os(FOLDER) {
        let served = guard::on_deep_stack(|| serve(day, Path::new(&folder)));
        process::exit(served.err().map_or(0, output::report).into());
    }
}

fn serve(day: &Day, folder: &Path) -> Result<()> {
    let job: Job = serde_json::from_slice(&fs::read(folder.join("job"))?)?;
    output::end_with_parent(Some(job.parent));
    guard::watch_panics(day.folder);
    let is_asked_for = |solver: &&Solver| solver.part == job.part && solver.label() == job.solver;
    let solver = day.solvers.iter().find(is_asked_for).context("there is no such solver")?;
    let text = fs::read_to_string(folder.join("input"))?;
    let input = Input::new(job.name, String::new(), &text, job.answers, &[]);
    let reply: Reply = (solver.solve(&input), input.unread().unwrap_or_default());
    Ok(fs::write(folder.join("reply"), serde_json::to_vec(&reply)?)?)
}
