//! Ends a part's guesses when the part gets its star.

use std::sync::mpsc;

use anyhow::Result;
use judge::rows::Change;
use judge::{Choices, Driver, Facts, FrontEnd, InputRuns, Machine, Ran};
use launcher::days::{self, Day};
use launcher::snapshot::Snapshot;
use output::{note, warn};
use store::calendar::Puzzle;
use store::examples::{self, Example};

use crate::page::Page;
use crate::rows;

/// Call this for any star, however it was won. A guess that the solver passes becomes the user's own
/// example. Only a solver that is right on the input can have a guess that it fails dropped.
///
/// `winner` is the digest of the source, if its solver gave the answer. If the user has saved an edit
/// since, every guess stays as it is.
pub fn settle(puzzle: Puzzle, part: u8, page: Option<&Page>, winner: Option<u64>) -> Result<()> {
    let Some(day) = days::of(puzzle)? else { return Ok(()) };
    let mut facts = Facts::read(puzzle, Some(&day), &Snapshot::default());
    facts.examples.retain(|example| example.answers.is_guessed(part));
    let Some((tried, is_solver_right)) = try_guesses(&day, facts, part, winner) else {
        return Ok(());
    };
    // A short example is known by its line, which an edit above it would move.
    for (example, ran) in tried.into_iter().rev() {
        if !ran.fails(&example.answers) {
            let answer = example.answers.get(part).unwrap_or_default().to_owned();
            Change::Use { answer, example }.apply(&day.name, part)?;
        } else if is_solver_right {
            let has_it = |page: &Page| {
                rows::of(puzzle, page, part).iter().any(|row| row.holds(&example.text))
            };
            // If the solver could read the text, only the answer was guessed wrongly.
            let is_no_example = ran.answer.is_none() && page.is_none_or(has_it);
            Change::Drop { is_no_example, example: example.clone() }.apply(&day.name, part)?;
            let has_gone =
                |now: &Example| now.is_like(&example) && now.answers.is_dropped(3 - part);
            let is_both = examples::load(&day.name, None)?.iter().any(has_gone)
                && !example.answers.is_dropped(3 - part);
            let parts = if is_both { "both parts".to_owned() } else { format!("part {part}") };
            note(format_args!(
                "note: your solver does not pass the guess in {}, so it is dropped from {parts}",
                example.name
            ));
        }
    }
    Ok(())
}

/// Runs one build on all the guesses in `facts`, and says whether it is known to be right on the input.
/// A guess has no result if the part is not written, or does not end.
fn try_guesses(
    day: &Day,
    facts: Facts,
    part: u8,
    winner: Option<u64>,
) -> Option<(Vec<(Example, Ran)>, bool)> {
    facts.examples.first()?;
    let (input, (sender, reports)) = (InputRuns::Never, mpsc::channel());
    let choices = Choices { part: Some(part), input, has_no_keys: true, ..Choices::default() };
    let mut driver = Driver::new(facts.clone(), choices);
    // The board's machine prints nothing by itself.
    let report = move |ticket, report| drop(sender.send((ticket, report)));
    let mut machine = Machine::new(Some(day), FrontEnd::Board, report);
    let mut run_out = |driver: &mut Driver| {
        machine.run_out(driver, &reports, |_| ()).ok()?;
        driver.desk().judge().given_up().into_iter().for_each(warn);
        Some(())
    };
    run_out(&mut driver)?;
    if winner.is_some_and(|winner| winner != driver.desk().facts.source.digest()) {
        return None;
    }
    let result = |example: &Example| {
        let ran = driver.desk().trial(part, example).ran.filter(|ran| !ran.is_unwritten())?;
        Some((example.clone(), ran.clone()))
    };
    let tried: Vec<(Example, Ran)> = facts.examples.iter().filter_map(result).collect();
    let has_failed = tried.iter().any(|(example, ran)| ran.fails(&example.answers));
    if winner.is_some() || !has_failed || !facts.has_input_for(part) {
        return Some((tried, winner.is_some()));
    }
    driver.run_only(Some(facts.input.clone()));
    run_out(&mut driver)?;
    let answer = driver.desk().trial(part, &facts.input).answer();
    Some((tried, answer.is_some() && answer == facts.verdicts().accepted(part)))
}
