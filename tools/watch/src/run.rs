//! One run: the build, the examples, and then the user's input.

use std::io::{Read, Seek};
use std::process::Stdio;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;
use launcher::build::{self, Purpose};
use launcher::days::Day;
use launcher::program::{Program, read_records};
use output::{note, report};
use store::calendar::Puzzle;
use store::inputs;
use store::records::{Solved, Verdict};
use store::workspace::shown;

use crate::Event;

/// Returns the event that stopped it, if one did.
pub fn run(
    day: &Day,
    puzzle: Puzzle,
    flags: &cli::Watch,
    events: &Receiver<Event>,
) -> Result<Option<Event>> {
    note(format_args!("\n── {} ──", day.name));
    let program = build::day(day, Purpose::Solve, cli::Build { quiet: true, ..flags.build })?
        .flag("solver", flags.solver.as_ref());

    let (mut file, mut json) = (tempfile::tempfile()?, Vec::new());
    let on_examples = program.clone().flag("part", flags.part).args(["--example", "--json"]);
    if let Some(event) = wait_for(&on_examples, file.try_clone()?.into(), events)? {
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
    match [1, 2].map(|part| passes(&examples, part)) {
        [false, false] => Ok(None),
        [true, true] => wait_for(&program, Stdio::inherit(), events),
        [first, _] => wait_for(
            &program.flag("part", Some(if first { 1 } else { 2 })),
            Stdio::inherit(),
            events,
        ),
    }
}

/// An example with no answer for a part may not suit it, so it holds back only an unwritten part.
fn passes(examples: &[Solved], part: u8) -> bool {
    let is_unwritten = |example: &Solved| {
        example.error.as_ref().is_some_and(|error| error.ends_with("not solved yet"))
    };
    let mut runs = examples.iter().filter(|example| example.part == part).peekable();
    runs.peek().is_some()
        && runs.all(|run| {
            run.verdict == Verdict::Right || run.expected.is_none() && !is_unwritten(run)
        })
}

/// Runs the program to its end, or kills it at the first event.
fn wait_for(program: &Program, stdout: Stdio, events: &Receiver<Event>) -> Result<Option<Event>> {
    let mut child = program.spawn(stdout)?;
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
