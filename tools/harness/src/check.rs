//! Compares the solvers' answers with those on record, and records new ones.

mod inputs;

use std::path::Path;

use base::answers::{self, Answers};
use base::options::Options;
use base::output::note;
use base::report::{Checked, CheckedPart, Record, Verdict};
use base::workspace::shown;
use base::{Failure, text};

use crate::Day;
use crate::input::Input;
use crate::solver::{self, Faults, Solver};

pub fn check(day: &Day, options: &Options) -> Result<(), Failure> {
    let groups = solver::pick(day, options)?;
    let files = inputs::find(day.puzzle, options)?;
    let example = options.input.is_none().then_some(None);
    let (mut records, mut readable) = (Vec::<Checked>::new(), true);
    for file in example.into_iter().chain(files.iter().map(|file| Some(file.as_path()))) {
        let mut check_all = || {
            let input = file.map_or_else(|| Input::example(day), Input::file)?;
            for parts in &groups {
                records.push(check_one(day, parts, &input, file, options.record)?);
            }
            Ok::<(), Failure>(())
        };
        readable &= check_all().map_err(Failure::report).is_ok();
    }
    Checked::print(&records, options.json);
    Failure::unless(readable && records.iter().all(Checked::passed))
}

pub fn example_answers(day: &Day) -> Result<Answers, Failure> {
    let name = format!("{}/example.answers", day.package);
    Answers::parse(&name, &text::read(&name, day.example_answers)?)
}

/// Checks one solver's parts on a file, or on the example if there is none.
fn check_one(
    day: &Day,
    parts: &[&Solver],
    input: &Input,
    file: Option<&Path>,
    record: bool,
) -> Result<Checked, Failure> {
    let known = file.map_or_else(|| example_answers(day), Answers::load)?;
    let record_beside = file.filter(|_| record);
    let (mut verdicts, mut time_ns, mut faults) = (Vec::new(), 0, Faults::default());
    for solver in parts {
        let expected = known.get(solver.part);
        let outcome = (expected.is_some() || record_beside.is_some()).then(|| solver.solve(input));
        time_ns += outcome
            .as_ref()
            .map_or(0, |outcome| (outcome.generator + outcome.runner).as_nanos() as u64);
        let answer = outcome.map(|outcome| outcome.answer.map(|answer| answers::tidy(&answer)));
        let verdict = match (answer, expected, record_beside) {
            (Some(Err(message)), ..) => {
                faults.report(&message);
                Verdict::Failed
            }
            (Some(Ok(answer)), Some(expected), _) if answer == expected => Verdict::Right,
            (Some(Ok(answer)), Some(expected), _) => {
                let gap = if answer.contains('\n') || expected.contains('\n') { '\n' } else { ' ' };
                faults.report(&format!("{solver} on {} gives{gap}{answer}{gap}but the answer on record is{gap}{expected}", input.name));
                Verdict::Wrong
            }
            (Some(Ok(answer)), None, Some(file)) => {
                answers::record(file, solver.part, &answer)?;
                note(format_args!(
                    "recorded part {} in {}",
                    solver.part,
                    shown(&answers::path_beside(file))
                ));
                Verdict::Recorded
            }
            _ => Verdict::Unchecked,
        };
        verdicts.push(CheckedPart { part: solver.part, verdict });
    }
    Ok(Checked {
        year: day.puzzle.year,
        day: day.puzzle.day,
        solver: parts[0].label().to_owned(),
        input: if file.is_some() { input.name.clone() } else { "example".to_owned() },
        parts: verdicts,
        time_ns,
    })
}
