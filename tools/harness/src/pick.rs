//! Picks the solvers and the inputs that the flags ask for.

use anyhow::{Result, ensure};
use cli::{Solvers, Source};
use output::{note, usage};
use store::records::DEFAULT_SOLVER;
use store::workspace::{self, shown};
use store::{answers, inputs};

use crate::Solution;
use crate::input::Input;
use crate::solver::Solver;

/// Groups the solvers by name, with the default ones first. No group is empty.
pub fn solvers<'a>(day: &'a Solution, flags: &Solvers) -> Result<Vec<Vec<&'a Solver>>> {
    let mut all: Vec<&Solver> = day.solvers.iter().collect();
    all.retain(|solver| flags.part.is_none_or(|part| part == solver.part));
    all.sort_by_key(|solver| (solver.name, solver.part));
    let part = flags.part.map(|part| format!(" part {part}")).unwrap_or_default();
    let subject = format!("day {}{part}", day.puzzle.day);
    ensure!(
        !all.is_empty(),
        "{subject} has no solver. Mark one with #[aoc(day{}, partN)]",
        day.puzzle.day
    );

    let has_default =
        |part: u8| all.iter().any(|solver| solver.part == part && solver.name.is_none());
    let is_wanted = |solver: &&Solver| match &flags.solver {
        Some(name) => solver.label().eq_ignore_ascii_case(name),
        None => flags.all_solvers || solver.name.is_none() || !has_default(solver.part),
    };
    let wanted: Vec<&Solver> = all.iter().copied().filter(is_wanted).collect();
    if wanted.is_empty() {
        let mut names: Vec<&str> = all.iter().map(|solver| solver.label()).collect();
        names.dedup();
        let name = flags.solver.as_deref().unwrap_or(DEFAULT_SOLVER);
        return Err(usage(format_args!(
            "{subject} has no solver {name:?}. Its solvers: {}",
            names.join(", ")
        )));
    }
    Ok(wanted.chunk_by(|one, other| one.name == other.name).map(<[_]>::to_vec).collect())
}

/// The first of these that exists: what the flags ask for, the user's own input, the sample if
/// `takes_sample` allows it, and the examples.
pub fn inputs(day: &Solution, source: &Source, takes_sample: bool) -> Result<Vec<Input>> {
    if let Some(only) = source.example {
        return filled(Input::examples(day, only, &source.set)?);
    } else if let Some(path) = source.input.clone().or_else(|| inputs::own(day.puzzle)) {
        return Ok(vec![Input::file(day, &path, source)?]);
    }
    let sample = Some(workspace::file(day.puzzle, "-sample.txt"))
        .filter(|sample| takes_sample && sample.is_file());
    let stand_in = if sample.is_some() { "sample" } else { "example" };
    note(format_args!(
        "note: using the {stand_in}. Your own input goes in {}",
        shown(&inputs::own_place(day.puzzle))
    ));
    match sample {
        Some(sample) => Ok(vec![Input::file(day, &sample, source)?]),
        None => filled(Input::examples(day, None, &source.set)?),
    }
}

/// Leaves out the examples that are still empty. It is an error if all are.
fn filled(examples: Vec<Input>) -> Result<Vec<Input>> {
    let (empty, filled): (Vec<Input>, Vec<Input>) =
        examples.into_iter().partition(|example| example.is_blank);
    ensure!(!filled.is_empty(), empty[0].advice_if_empty());
    empty.iter().for_each(|example| note(format_args!("note: {}", example.advice_if_empty())));
    Ok(filled)
}

/// The inputs that a part runs on. If it is dropped from them all, the user is told.
pub fn for_part(inputs: &[Input], part: u8) -> Vec<&Input> {
    let chosen = answers::for_part(inputs, part, |input| &input.answers);
    if chosen.is_empty() {
        note(format_args!(
            "note: part {part} is not run, as {} has `part{part}: -`",
            inputs[0].name
        ));
    }
    chosen
}
