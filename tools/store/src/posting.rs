//! The rules for posting an answer, which `submit` and `watch` share.

use anyhow::{Result, ensure};
use output::is_obeyed;

use crate::answers::{Answers, spelled};
use crate::guesses::Guesses;

/// The longest real answer that we know of has 48 characters.
const LONGEST_ANSWER: usize = 200;

/// What the runs of a solver showed, beside its answer.
#[derive(Default)]
pub struct Solving {
    pub fails_an_example: bool,
    /// The input's settings that no part read.
    pub unread_settings: Vec<String>,
}

/// Fails for an answer that could not be right for any puzzle.
pub fn check_form(answer: &str) -> Result<()> {
    ensure!(!answer.is_empty(), "the answer is empty, so it was not sent");
    ensure!(
        !answer.contains('\n'),
        "the answer has several lines. Send what it spells with --answer:\n{answer}"
    );
    let length = answer.chars().count();
    ensure!(
        length <= LONGEST_ANSWER,
        "the answer was not sent: it has {length} characters, and the limit is {LONGEST_ANSWER}"
    );
    ensure!(!answer.contains(is_obeyed), "{answer} was not sent: it holds control characters");
    Ok(())
}

/// The reasons to ask before an answer is sent, if there are any. `on_record` is the input's answers.
/// A typed answer has no `solving`.
pub fn doubt(
    part: u8,
    answer: &str,
    solving: Option<&Solving>,
    guesses: &Guesses,
    on_record: &Answers,
) -> Option<String> {
    let mut doubts: Vec<String> = Vec::new();
    if let Some(Solving { fails_an_example, unread_settings }) = solving {
        if *fails_an_example {
            doubts.push(format!("part {part} fails an example"));
        }
        if answer.parse::<f64>().is_ok_and(|number| number <= 0.0) {
            doubts.push("real answers are hardly ever zero or negative".to_owned());
        }
        doubts.extend(
            unread_settings.iter().map(|name| format!("no solver read the setting `{name}`")),
        );
    }
    let first = guesses.accepted(1).or(on_record.get(1)).map(spelled);
    if part == 2 && first.is_some_and(|first| first == answer) {
        doubts.push("it is the same as part 1's answer".to_owned());
    }
    // A typed answer may be what a picture on record spells.
    let differs = |old: &String| old != answer && (solving.is_some() || !old.contains('\n'));
    if let Some(old) = on_record.get(part).map(spelled).filter(differs) {
        doubts.push(format!("the answer on record is {old}"));
    }
    (!doubts.is_empty() && guesses.accepted(part).is_none()).then(|| doubts.join(", and "))
}
