//! Prints the answers, in cargo-aoc's format or as JSON, and says whether they are right.

use anyhow::Result;
use output::Faults;
use store::letters;
use store::records::{Run, Solved};

use crate::input::Input;
use crate::printing::Json;
use crate::{Solution, apart, pick};

pub fn solve(day: &Solution, flags: &cli::Solve) -> Result<()> {
    let solvers = pick::solvers(day, &flags.solvers)?.concat();
    let inputs = pick::inputs(day, &flags.source, false)?;
    let json = Json::open_if(flags.json)?;
    let (mut heading, mut faults) = (Some(day.puzzle.year), Faults::default());
    let runs: Vec<Vec<&Input>> =
        solvers.iter().map(|solver| pick::for_part(&inputs, solver.part)).collect();
    // A run that shares its memos with no other stays in this process, where a debugger or profiler sees it.
    let is_alone = runs.concat().len() == 1;
    for (solver, inputs) in solvers.into_iter().zip(runs) {
        for input in inputs {
            let run = if is_alone { solver.solve(input) } else { apart::solve(solver, input) };
            match &json {
                Some(json) => json.write(&record(day, solver.part, solver.label(), input, &run))?,
                None => run.print(&mut heading),
            }
            run.mark(&input.name, &input.answers, &mut faults);
        }
    }
    inputs.iter().for_each(|input| input.remark(flags.solvers.part));
    faults.into_result()
}

fn record(day: &Solution, part: u8, solver: &str, input: &Input, run: &Run) -> Solved {
    Solved {
        year: day.puzzle.year,
        day: day.puzzle.day,
        part,
        solver: solver.to_owned(),
        answer: run.answer.clone().ok(),
        error: run.answer.clone().err(),
        generator_ns: run.generator.as_nanos() as u64,
        runner_ns: run.runner.as_nanos() as u64,
        input: input.label.clone(),
        letters: run.answer.as_deref().ok().and_then(letters::read),
        expected: input.answers.get(part).map(str::to_owned),
        is_guessed: input.answers.is_guessed(part),
        grade: run.grade(&input.answers),
        outcome: run.outcome,
        panicked_at: run.panicked_at.clone(),
        unread_settings: input.unread().into_iter().flatten().collect(),
    }
}
