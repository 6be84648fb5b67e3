//! What the board says of a part's examples, and of its input.

use std::time::Instant;

use judge::{BuildState, Judgement, Ran, Role, Trial};
use launcher::days;
use output::time;

use super::{Board, Tone};
use crate::memory::{GIGABYTE, gigabytes};

pub type Cell = (Tone, String);

pub fn quiet(text: &str) -> Cell {
    (Tone::Quiet, text.to_owned())
}

/// A picture is printed above the board, where it has room.
pub fn short(answer: &str) -> &str {
    match answer {
        "" => "nothing",
        picture if picture.contains('\n') => "a picture",
        answer => answer,
    }
}

impl Board {
    pub(super) fn examples_cell(&self, judgement: &Judgement<'_>, part: u8, now: Instant) -> Cell {
        let examples: Vec<&Trial<'_>> = judgement.examples(part).collect();
        let own =
            judgement.trials.iter().filter(|trial| trial.part == part && !trial.role.is_check());
        let results: Vec<&Ran> = own.filter_map(|trial| trial.ran).collect();
        if !self.desk().facts.has_answer(part) {
            return quiet("");
        } else if self.desk().choices.is_off(&self.desk().facts, part) {
            return quiet("off");
        } else if !results.is_empty() && results.iter().all(|ran| ran.is_unwritten()) {
            return quiet(&self.failure(results[0]));
        } else if examples.is_empty() {
            return quiet("no example");
        }
        // The user's own examples matter more than a guess.
        let failing = examples
            .iter()
            .filter(|trial| trial.fails())
            .min_by_key(|trial| trial.role != Role::Firm);
        let unfinished = examples.iter().find(|trial| trial.ran.is_none());
        let trial = failing.or(unfinished).unwrap_or(&examples[0]);
        let Some(ran) = trial.ran else { return self.progress(trial, now) };
        let label = if trial.on.label == "example" {
            String::new()
        } else {
            format!("{}: ", trial.on.label)
        };
        let (tone, text) = match (trial.answer().map(short), trial.expected()) {
            (None, _) => {
                (if trial.fails() { Tone::Bad } else { Tone::Quiet }, label + &self.failure(ran))
            }
            (Some(answer), None) => (Tone::Plain, format!("? {answer}")),
            (Some(answer), Some(expected)) if failing.is_some() => {
                (Tone::Bad, format!("✗ {label}{answer}, not {}", short(&expected)))
            }
            (Some(answer), _) if examples.len() == 1 => (Tone::Good, format!("✓ {answer}")),
            _ => (Tone::Good, format!("✓ {0} of {0}", examples.len())),
        };
        let is_about_a_guess = trial.is_guess() && (failing.is_some() || examples.len() == 1);
        (tone, if is_about_a_guess { text + " (guessed)" } else { text })
    }

    /// The answer, and the time that it took. A star is a fact about the site, so it stays while there
    /// is no answer, and the state of the run moves over.
    pub(super) fn input_cells(
        &self,
        judgement: &Judgement<'_>,
        part: u8,
        now: Instant,
    ) -> [Cell; 2] {
        let facts = &self.desk().facts;
        let accepted = facts.verdicts().accepted(part);
        let state = match judgement.input(part) {
            _ if !facts.has_answer(part) => {
                let waiting = quiet("needs all the other stars");
                return [accepted.map_or(waiting, |_| (Tone::Star, "★".to_owned())), quiet("")];
            }
            Some(trial @ Trial { ran: Some(ran), .. }) => match trial.answer() {
                Some(answer) => {
                    return [self.mark(trial, answer), quiet(&time(ran.runs[0].time_ns()))];
                }
                None if ran.is_unwritten() => quiet(""),
                None => (Tone::Bad, self.failure(ran)),
            },
            Some(trial)
                if judgement
                    .wanted
                    .iter()
                    .any(|wanted| (wanted.part, wanted.role) == (part, Role::Input)) =>
            {
                self.progress(trial, now)
            }
            Some(_) => quiet("waits for the examples"),
            None if self.desk().choices.is_off(facts, part) => quiet(""),
            None if facts.input.text.is_empty() => quiet("no input"),
            None => quiet("off"),
        };
        match accepted {
            Some(accepted) => [(Tone::Star, format!("★ {accepted}")), state],
            None => [state, quiet("")],
        }
    }

    fn mark(&self, trial: &Trial<'_>, answer: &str) -> Cell {
        let (verdicts, shown) = (self.desk().facts.verdicts(), short(answer));
        match (verdicts.accepted(trial.part), verdicts.ruling(trial.part, answer), trial.expected())
        {
            (Some(accepted), ..) if accepted == answer => (Tone::Star, format!("★ {shown}")),
            // We cannot tell whether a picture that spells nothing is the accepted answer.
            (Some(accepted), ..) if answer.contains('\n') => {
                (Tone::Star, format!("★ {accepted}, typed"))
            }
            (Some(accepted), ..) => (Tone::Bad, format!("✗ {shown}, not {accepted}")),
            (_, Some((_, why)), _) => (Tone::Bad, format!("✗ {shown}, {why}")),
            (.., Some(expected)) if expected == answer => (Tone::Good, format!("✓ {shown}")),
            (.., Some(expected)) => (Tone::Bad, format!("✗ {shown}, not {}", short(&expected))),
            _ => (Tone::New, format!("● {shown}")),
        }
    }

    pub(super) fn progress(&self, trial: &Trial<'_>, now: Instant) -> Cell {
        match self.desk().started(trial) {
            Some(run) => {
                let held = self.status.memory.get(&run.ticket).filter(|&&bytes| bytes > GIGABYTE);
                let held = held.map(|&bytes| format!(", {}", gigabytes(bytes))).unwrap_or_default();
                (
                    Tone::Plain,
                    format!("working, {} s{held}", now.duration_since(run.since).as_secs()),
                )
            }
            None if self.desk().is_stopped => quiet("stopped"),
            None if self.desk().build == BuildState::Ready => quiet("…"),
            None => quiet(""),
        }
    }

    pub(super) fn failure(&self, ran: &Ran) -> String {
        if let Some(name) = self.desk().choices.solver.as_ref().filter(|_| !ran.has_solver()) {
            return format!("no solver {name:?}");
        }
        let Some(place) = ran.failure().and_then(|run| run.panicked_at.as_deref()) else {
            return if ran.is_unwritten() { "not written" } else { "failed" }.to_owned();
        };
        // The whole path and the column are in the message above the board.
        let mut names = place.rsplit_once(':').map_or(place, |(line, _)| line).rsplit(['/', '\\']);
        let line = names.next().unwrap_or(place);
        match names.skip_while(|&name| name != "src").nth(1) {
            Some(folder) if days::number_of(folder) != Some(self.desk().facts.puzzle.day) => {
                format!("panicked in {folder} at {line}")
            }
            _ => format!("panicked at {line}"),
        }
    }
}

/// What to print above the board about a result, because its cell has no room for it.
pub fn messages(trial @ Trial { part, on, role, ran, .. }: &Trial<'_>) -> Vec<String> {
    let Some(ran) = ran.filter(|ran| !ran.is_unwritten()) else { return Vec::new() };
    let mut messages: Vec<String> = Vec::new();
    match &ran.failure().unwrap_or(&ran.runs[0]).answer {
        Err(why) => messages.push(format!("error: {why}")),
        Ok(picture) if picture.trim().contains('\n') => {
            messages.push(picture.trim_matches('\n').to_owned())
        }
        Ok(_) => {}
    }
    if let (Some(answer), Some(expected)) = (trial.answer(), trial.expected()) {
        let is_long = answer.len() + expected.len() > 20;
        let (name, gap) = (&on.name, if is_long { '\n' } else { ' ' });
        if *role != Role::Input && answer != expected && (is_long || on.line.is_some()) {
            messages.push(format!(
                "part {part} on {name} gives{gap}{answer}{gap}but should give{gap}{expected}"
            ));
        }
    }
    messages
}
