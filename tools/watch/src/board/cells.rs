//! What the board says of a part's examples, and of its input.

use std::time::Instant;

use store::answers::spelled;
use store::examples::Example;

use super::{Board, Build, Tone};
use crate::job::{Job, Ran};

pub type Cell = (Tone, String);

fn quiet(text: &str) -> Cell {
    (Tone::Quiet, text.to_owned())
}

/// A picture is printed above the board, where it has room.
fn short(answer: &str) -> &str {
    match answer {
        "" => "nothing",
        picture if picture.contains('\n') => "a picture",
        answer => answer,
    }
}

impl Board {
    pub(super) fn examples_cell(&self, part: u8, now: Instant) -> Cell {
        let examples = self.examples(part);
        if part == 2 && !self.puzzle.has_part2() {
            return quiet("");
        } else if self.is_unwritten(part) {
            return quiet("not written");
        } else if examples.is_empty() {
            return quiet("no example");
        }
        // The user's own examples matter more than a guess.
        let failing = examples
            .iter()
            .filter(|example| self.fails(part, example))
            .min_by_key(|example| example.answers.is_guessed(part));
        let unfinished = examples.iter().find(|example| self.result(part, example).is_none());
        let example = failing.or(unfinished).unwrap_or(&examples[0]);
        let label =
            if example.label == "example" { String::new() } else { format!("{}: ", example.label) };
        let (tone, text) =
            match (self.result(part, example), example.answers.get(part).map(spelled)) {
                (Some(Ran::Answered { answer, .. }), None) => {
                    (Tone::Plain, format!("? {}", short(answer)))
                }
                (Some(Ran::Answered { answer, .. }), Some(expected)) if failing.is_some() => {
                    (Tone::Bad, format!("✗ {label}{}, not {}", short(answer), short(&expected)))
                }
                (Some(Ran::Answered { answer, .. }), _) => match examples.len() {
                    1 => (Tone::Good, format!("✓ {}", short(answer))),
                    count => (Tone::Good, format!("✓ {count} of {count}")),
                },
                (Some(ran), expected) => (
                    if expected.is_some() { Tone::Bad } else { Tone::Quiet },
                    label + &failure(ran),
                ),
                (None, _) => self.progress(part, example, now),
            };
        let is_about_a_guess = example.answers.is_guessed(part)
            && self.result(part, example).is_some()
            && (failing.is_some() || examples.len() == 1);
        (tone, if is_about_a_guess { text + " (guessed)" } else { text })
    }

    /// What to print when a job has failed an example in a way that the cell has no room for.
    pub fn explain(&self, job: &Job) -> Option<String> {
        let example =
            self.disk.examples.iter().find(|example| Job::new(job.part, example) == *job)?;
        let Ran::Answered { answer, .. } = self.result(job.part, example)? else { return None };
        let expected = spelled(example.answers.get(job.part)?);
        let is_long = answer.len() + expected.len() > 20;
        let gap = if is_long { '\n' } else { ' ' };
        (*answer != expected && (is_long || example.is_short)).then(|| {
            format!(
                "part {} on {} gives{gap}{answer}{gap}but should give{gap}{expected}",
                job.part, example.name
            )
        })
    }

    /// The answer, and the time that it took.
    pub(super) fn input_cell(&self, part: u8, now: Instant) -> (Cell, Option<u64>) {
        let accepted = self.disk.guesses.accepted(part);
        let input = self.disk.input.as_ref().filter(|_| !self.is_examples_only);
        let ran = input.and_then(|input| self.result(part, input));
        let cell = match (input, ran) {
            _ if part == 2 && !self.puzzle.has_part2() => accepted
                .map_or(quiet("needs all the other stars"), |_| (Tone::Star, "★".to_owned())),
            (Some(input), Some(Ran::Answered { answer, time_ns, .. })) => {
                return (self.judge(part, input, answer), Some(*time_ns));
            }
            (_, Some(ran @ Ran::Failed { .. })) => (Tone::Bad, failure(ran)),
            _ if self.is_examples_only => quiet("off"),
            (None, _) => quiet("no input"),
            _ if self.is_unwritten(part) => quiet(""),
            _ if self.is_held_back(part) => quiet("waits for the examples"),
            (Some(input), _) => self.progress(part, input, now),
        };
        (cell, None)
    }

    fn judge(&self, part: u8, input: &Example, answer: &str) -> Cell {
        let (guesses, shown) = (&self.disk.guesses, short(answer));
        let on_record = input.answers.get(part).map(spelled);
        match (guesses.accepted(part), guesses.ruling(part, answer), on_record) {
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

    fn progress(&self, part: u8, on: &Example, now: Instant) -> Cell {
        match self.started(&Job::new(part, on)) {
            Some(since) => {
                (Tone::Plain, format!("working, {} s", now.duration_since(since).as_secs()))
            }
            None if self.is_stopped => quiet("stopped"),
            None if self.build == Build::Ready => quiet("…"),
            None => quiet(""),
        }
    }
}

fn failure(ran: &Ran) -> String {
    let Ran::Failed { panicked_at: Some(place) } = ran else { return "failed".to_owned() };
    // The whole path and the column are in the message above the board.
    let file = place.rsplit(['/', '\\']).next().unwrap_or(place);
    format!("panicked at {}", file.rsplit_once(':').map_or(file, |(line, _)| line))
}
