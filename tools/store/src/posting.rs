//! The rules for posting an answer, which `submit` and `watch` share.

use anyhow::{Result, ensure};
use output::is_obeyed;

use crate::answers::{Answers, spelled};
use crate::guesses::Guesses;

/// Fails for an answer that could not be right for any puzzle.
pub fn check_form(answer: &str) -> Result<()> {
    ensure!(!answer.is_empty(), "the answer is empty, so it was not sent");
    ensure!(
        !answer.contains('\n'),
        "the answer has several lines. Send what it spells with --answer:\n{answer}"
    );
    ensure!(!answer.contains(is_obeyed), "{answer} was not sent: it holds control characters");
    Ok(())
}

/// The reasons to ask before an answer is sent, if there are any. `on_record` is the input's answers.
pub fn doubt(
    part: u8,
    answer: &str,
    fails_an_example: bool,
    guesses: &Guesses,
    on_record: &Answers,
) -> Option<String> {
    let first = guesses.accepted(1).or(on_record.get(1)).map(spelled);
    let mut doubts: Vec<String> = Vec::new();
    if fails_an_example {
        doubts.push(format!("part {part} fails an example"));
    }
    if part == 2 && first.is_some_and(|first| first == answer) {
        doubts.push("it is the same as part 1's answer".to_owned());
    }
    (!doubts.is_empty() && guesses.accepted(part).is_none()).then(|| doubts.join(", and "))
}
