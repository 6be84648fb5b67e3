//! Prints the answers, in cargo-aoc's format or as JSON, and says whether they are right.

use std::io::{self, IsTerminal};

use anyhow::Result;
use output::{note, printable, say};
use store::letters;
use store::records::{Outcome, Solved};

use crate::input::Input;
use crate::printing::Json;
use crate::solver::{Faults, Run, Solver};
use crate::{Day, apart, pick};

pub fn solve(day: &Day, flags: &cli::Solve) -> Result<()> {
    if flags.for_board {
        return solve_for_board(day, flags);
    }
    let solvers = pick::solvers(day, &flags.solvers)?.concat();
    let inputs = pick::inputs(day, &flags.source, false)?;
    let json = Json::open_if(flags.json)?;
    let (mut heading, mut faults) = (Some(format!("AOC {}", day.puzzle.year)), Faults::default());
    for solver in solvers {
        for input in pick::for_part(&inputs, solver.part) {
            // With one input the solver stays in this process, where a debugger or profiler sees it.
            let run =
                if inputs.len() > 1 { apart::solve(solver, input) } else { solver.solve(input) };
            if let Some(json) = &json {
                json.write(&record(day, solver.part, solver.label(), input, &run))?;
            } else if let Ok(answer) = &run.answer {
                heading.take().into_iter().for_each(say);
                print(solver, answer, &run);
            }
            if let Some(letters) = run.answer.as_deref().ok().and_then(letters::read) {
                note(format_args!("{solver} spells {letters}"));
            }
            solver.mark(input, &run, &mut faults);
        }
    }
    inputs.iter().for_each(|input| input.remark(flags.solvers.part));
    faults.into_result()
}

/// `watch` asks for one part on one input, and wants a record however that goes.
fn solve_for_board(day: &Day, flags: &cli::Solve) -> Result<()> {
    let (part, json) = (flags.solvers.part.unwrap_or(1), Json::open()?);
    let input = &pick::inputs(day, &flags.source, false)?[0];
    let mut solvers = Vec::new();
    if !day.solvers.is_empty() {
        solvers =
            pick::solvers(day, &cli::Solvers { part: None, ..flags.solvers.clone() })?.concat();
        solvers.retain(|solver| solver.part == part);
    }
    if solvers.is_empty() {
        let run = Run { outcome: Outcome::Unwritten, ..Run::failed("it has no solver".to_owned()) };
        return json.write(&record(day, part, "", input, &run));
    }
    let solve = |solver: &Solver| record(day, part, solver.label(), input, &solver.solve(input));
    solvers.into_iter().try_for_each(|solver| json.write(&solve(solver)))
}

fn print(solver: &Solver, answer: &str, Run { generator, runner, .. }: &Run) {
    // An answer may quote the input, which a terminal must not obey.
    let answer = if io::stdout().is_terminal() { printable(answer) } else { answer.to_owned() };
    // A picture starts on a line of its own, so that its rows line up.
    let answer = answer.trim_matches('\n');
    let gap = if answer.contains('\n') { '\n' } else { ' ' };
    say(format_args!(
        "{solver} :{gap}{answer}\n\tgenerator: {generator:?},\n\trunner: {runner:?}\n"
    ));
}

fn record(day: &Day, part: u8, solver: &str, input: &Input, run: &Run) -> Solved {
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
        verdict: run.verdict(input, part),
        outcome: run.outcome,
        panicked_at: run.panicked_at.clone(),
        unread_settings: input.unread().into_iter().flatten().collect(),
    }
}
