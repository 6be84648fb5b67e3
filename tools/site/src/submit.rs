//! `cargo aoc submit`.

use std::env;

use base::output::{note, say};
use base::puzzle::{Puzzle, now};
use base::site::SOLVED_ANSWER;
use base::workspace::{self, shown};
use base::{Failure, answers};

use crate::client::Client;
use crate::guesses::Guesses;
use crate::verdict::{self, Verdict};
use crate::{page, token, unlock};

/// Sends the `typed` answer, or else the solver's.
pub fn submit(puzzle: Puzzle, part: u8, typed: Option<&str>) -> Result<(), Failure> {
    let answer = answers::tidy(
        &typed.map_or_else(|| env::var(SOLVED_ANSWER).unwrap_or_default(), str::to_owned),
    );
    if part == 2 && !puzzle.has_part2() {
        return Err(Failure::usage(format_args!(
            "{puzzle} is the year's last, and has only one answer"
        )));
    } else if answer.is_empty() {
        return Err(Failure::error("the answer is empty, so it was not sent"));
    } else if answer.contains('\n') {
        return Err(Failure::error(format_args!(
            "the answer has several lines. Send what it spells with --answer:\n{answer}"
        )));
    }
    let mut guesses = Guesses::load(puzzle)?;
    if !guesses.is_right(part, &answer) {
        refuse_if_known_to_fail(puzzle, part, &answer, &guesses)?;
        post(puzzle, part, &answer, &mut guesses)?;
    }
    say(format_args!("{answer} is the right answer for {puzzle}, part {part}."));
    // `check` compares what the solver prints, which a typed answer is not.
    if let (None, Some(input)) = (typed, workspace::own_input(puzzle)) {
        warn_on_failure(answers::record(&input, part, &answer));
    }
    Ok(())
}

fn refuse_if_known_to_fail(
    puzzle: Puzzle,
    part: u8,
    answer: &str,
    guesses: &Guesses,
) -> Result<(), Failure> {
    let why = match (guesses.objection(part, answer), guesses.wait_until.saturating_sub(now())) {
        (Some(objection), _) => {
            format!("{objection}, as {} records", shown(&Guesses::path(puzzle)))
        }
        (None, left @ 1..) => {
            format!("the site asked you to wait, and {} is left", unlock::span(left))
        }
        (None, 0) => return unlock::ensure(puzzle, false),
    };
    Err(Failure::error(format_args!("{answer} was not sent: {why}")))
}

/// Succeeds only if the answer is right.
fn post(puzzle: Puzzle, part: u8, answer: &str, guesses: &mut Guesses) -> Result<(), Failure> {
    let client = Client::new(Some(token::require()?))?;
    let unsure = |_: &Failure| {
        note(format_args!("note: {answer} got no verdict, and is not sent again by itself"))
    };
    let html = client.redact(&client.post_answer(puzzle, part, answer).inspect_err(unsure)?);
    let article = page::articles(&html).concat();
    let Some((verdict, wait)) = verdict::read(&page::words(&article)) else {
        let excerpt = page::excerpt(if article.is_empty() { &html } else { &article });
        return Err(Failure::error(format_args!(
            "the site's reply is not recognised, so it is no verdict: {excerpt}"
        )));
    };
    guesses.add(part, answer, verdict);
    guesses.wait_until = if wait > 0 { now() + wait } else { 0 };
    warn_on_failure(guesses.save(puzzle));

    let what = match verdict {
        Verdict::Right => return Ok(()),
        Verdict::Wrong if article.contains("someone else") => {
            "is not the right answer, but is someone else's: check that the input is your own"
        }
        Verdict::Wrong => "is not the right answer",
        Verdict::TooHigh => "is not the right answer: it is too high",
        Verdict::TooLow => "is not the right answer: it is too low",
        Verdict::TooSoon => "was not judged: you answered too recently",
        Verdict::WrongLevel => "was not judged: this part is already solved, or not open yet",
    };
    let wait = if wait > 0 {
        format!(". Wait {} before the next try", unlock::span(wait))
    } else {
        String::new()
    };
    Err(Failure::error(format_args!("{answer} {what}{wait}")))
}

/// The exit status tells the verdict, even if that could not be saved.
fn warn_on_failure(saved: Result<(), Failure>) {
    if let Err(Failure::Error(message)) = saved {
        note(format_args!("warning: {message}"));
    }
}
