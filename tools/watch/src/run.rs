//! One run: the build, the examples, and then the user's input.

use std::io::{Read, Seek};
use std::process::Stdio;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;
use cli::{Command, Solve, Solvers, Source};
use launcher::build::{self, Purpose};
use launcher::days::Day;
use launcher::program::{Program, read_records};
use output::{note, report};
use store::calendar::Puzzle;
use store::records::{Outcome, Solved, Verdict};
use store::workspace::{list, shown};
use store::{inputs, text};

use crate::Event;

/// Returns the event that stopped it, if one did.
pub fn run(
    day: &Day,
    puzzle: Puzzle,
    flags: &cli::Watch,
    events: &Receiver<Event>,
) -> Result<Option<Event>> {
    note(format_args!("\n── {} ──", day.name));
    let program = build::day(day, Purpose::Solve, cli::Build { quiet: true, ..flags.build })?;
    let solve = |part: Option<u8>| Solve {
        solvers: Solvers { part, solver: flags.solver.clone(), all_solvers: false },
        ..Solve::default()
    };

    let (mut file, mut json) = (tempfile::tempfile()?, Vec::new());
    let source = Source { example: Some(None), ..Source::default() };
    let on_examples = Solve { source, json: true, ..solve(flags.part) };
    let is_filled = |(_, stem): &(u32, String)| {
        !text::read_if_there(&day.folder().join(format!("{stem}.txt")))
            .is_ok_and(|text| text.trim().is_empty())
    };
    let has_example = store::examples::among(list(&day.folder())?).iter().any(is_filled);
    if !has_example {
        note(format_args!(
            "note: {}/example.txt is empty: paste the puzzle's example there",
            day.name
        ));
    } else if let Some(event) = wait_for(&program, on_examples, file.try_clone()?.into(), events)? {
        return Ok(Some(event));
    }
    file.rewind().and_then(|()| file.read_to_end(&mut json))?;
    let examples: Vec<Solved> = read_records(&json);
    for example in examples.iter().filter(|example| example.verdict == Verdict::Unchecked) {
        let answer = example.answer.as_deref().unwrap_or_default();
        let gap = if answer.contains('\n') { '\n' } else { ' ' };
        note(format_args!(
            "unchecked: part {} has no answer on record. On {}.txt it gives{gap}{answer}",
            example.part, example.input
        ));
    }

    if inputs::own(puzzle).is_none() {
        note(format_args!("note: your own input goes in {}", shown(&inputs::own_place(puzzle))));
        return Ok(None);
    }
    let ready_parts: Vec<u8> = (1..=2)
        .filter(|&part| {
            if has_example {
                passes(&examples, part)
            } else {
                flags.part.is_none_or(|only| only == part)
            }
        })
        .collect();
    match ready_parts[..] {
        [] => Ok(None),
        [part] => wait_for(&program, solve(Some(part)), Stdio::inherit(), events),
        _ => wait_for(&program, solve(None), Stdio::inherit(), events),
    }
}

/// An example with no answer for a part may not suit it, so it holds back only an unwritten part.
fn passes(examples: &[Solved], part: u8) -> bool {
    let mut runs = examples.iter().filter(|example| example.part == part).peekable();
    runs.peek().is_some()
        && runs.all(|run| {
            run.verdict == Verdict::Right
                || run.expected.is_none() && run.outcome != Outcome::Unwritten
        })
}

/// Runs the program to its end, or kills it at the first event.
fn wait_for(
    program: &Program,
    solve: Solve,
    stdout: Stdio,
    events: &Receiver<Event>,
) -> Result<Option<Event>> {
    let mut child =
        program.process(Command::Solve(solve))?.stdin(Stdio::null()).stdout(stdout).spawn()?;
    loop {
        if let Ok(event) = events.recv_timeout(Duration::from_millis(2)) {
            child.kill().and_then(|()| child.wait())?;
            return Ok(Some(event));
        } else if let Some(status) = child.try_wait()? {
            let _ = program.outcome(Ok(status)).map_err(report);
            return Ok(None);
        }
    }
}
