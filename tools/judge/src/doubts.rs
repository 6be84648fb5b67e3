//! The premises that a post rests on. Whatever puts one in doubt makes the post ask first.
//!
//! The first premise is that the program is the source. It is never in doubt: the launcher makes it
//! true, and a save since then calls the post off.

use store::answers::spelled;

use crate::{Facts, Judgement, Trial};

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    /// What is wrong. It follows "as" or "though".
    pub what: String,
    /// What to do about it, as a sentence. It is empty if the next doubt has the same.
    pub advice: String,
}

fn doubt(what: impl Into<String>, advice: impl Into<String>) -> Doubt {
    Doubt { what: what.into(), advice: advice.into() }
}

pub(crate) fn of_solver(facts: &Facts, judgement: &Judgement<'_>, answer: &str) -> Vec<Doubt> {
    let mut doubts = is_the_sites_input(facts, judgement);
    doubts.extend(passes_the_examples(facts, judgement));
    doubts.extend(keeps_the_other_star(facts, judgement));
    doubts.extend(gives_it_again(judgement));
    doubts.extend(looks_like_an_answer(judgement, answer));
    doubts
}

/// Premises 3 and 5, as far as they bear on a typed answer too.
pub(crate) fn of_any(facts: &Facts, part: u8, answer: &str, is_typed: bool) -> Vec<Doubt> {
    let (on_record, mut doubts) = (&facts.input.answers, Vec::new());
    // A typed answer may be what a picture on record spells.
    let differs = |old: &String| old != answer && !(is_typed && old.contains('\n'));
    if let Some(old) = on_record.get(part).map(spelled).filter(differs) {
        let advice = "If the record is wrong, delete it from your input's .answers file.";
        doubts.push(doubt(format!("the answer on record is {old}"), advice));
    }
    let first = facts.verdicts().accepted(1).or(on_record.get(1)).map(spelled);
    if part == 2 && first.as_deref() == Some(answer) {
        let advice = "See whether this is still part 1's solver.";
        doubts.push(doubt("it is the same as part 1's answer", advice));
    }
    doubts
}

/// Premise 2.
fn is_the_sites_input(facts: &Facts, judgement: &Judgement<'_>) -> Vec<Doubt> {
    let (name, flags, mut doubts) = (&facts.input.name, facts.puzzle.flags(), Vec::new());
    if facts.is_input_edited {
        doubts.push(doubt(
            format!("{name} is not the input that the site gave you"),
            format!("To get that back, move the file aside and run `cargo aoc input {flags}`."),
        ));
    }
    let (part, other) = (judgement.part, 3 - judgement.part);
    let is_unknown = judgement.probe().is_some_and(|probe| probe.ran.is_none());
    for name in judgement.unread_settings(&facts.input) {
        let what = if is_unknown {
            format!("part {part} did not read the setting `{name}`, and part {other} has not ended")
        } else {
            format!("no solver read the setting `{name}`")
        };
        doubts.push(doubt(what, "Check its name in your input's .answers file."));
    }
    doubts
}

/// Premise 3.
fn passes_the_examples(facts: &Facts, judgement: &Judgement<'_>) -> Vec<Doubt> {
    let (part, mut doubts) = (judgement.part, Vec::new());
    let mut examples = judgement.examples(part).filter(|trial| trial.counts());
    let advice = |trial: &Trial<'_>| {
        let name = &trial.on.label;
        let usual = format!(
            "Mend the solver, or give `{name}` the line `part{part}: -` if it does not suit."
        );
        advice_on_settings(trial).unwrap_or(usual)
    };
    let is_real_failure = |trial: &&Trial<'_>| trial.fails() && !trial.is_guess();
    if let Some(failing) = examples.clone().find(is_real_failure) {
        doubts.push(doubt(format!("part {part} fails an example"), advice(failing)));
    } else {
        doubts.extend(failing_guess(judgement, part));
    }
    if let Some(endless) = examples.find(|trial| trial.ran.is_none()) {
        doubts.push(doubt(format!("part {part} has not finished an example"), advice(endless)));
    }
    let advice = "Rename it: examples are named example.txt, example2.txt and so on.";
    doubts.extend(facts.misnamed.iter().map(|file| doubt(format!("{file} was not tried"), advice)));
    doubts
}

/// Premise 3. A solver that fails on the input too is at fault itself, so then its guess is not blamed.
pub fn failing_guess(judgement: &Judgement<'_>, part: u8) -> Option<Doubt> {
    let guess = judgement.examples(part).find(|trial| trial.is_guess() && trial.fails())?;
    judgement.input(part).unwrap_or(guess).answer()?;
    let both = match guess.answer().zip(guess.expected()) {
        Some((own, pages)) if !(own.to_owned() + &pages).contains('\n') => {
            format!(" (it gives {own}, not {pages})")
        }
        _ => String::new(),
    };
    let passes =
        |trial: &&Trial<'_>| trial.expected().is_some() && trial.ran.is_some() && !trial.fails();
    let others = match judgement.examples(part).filter(passes).count() {
        0 => String::new(),
        1 => ", but passes 1 other".to_owned(),
        count => format!(", but passes {count} others"),
    };
    let advice = "Your solver may be wrong, the example may need a setting (docs/examples.md#settings), \
        or the guess may be at fault: press a on the board to pick others.";
    Some(doubt(
        format!("part {part} fails an example that is only a guess{both}{others}"),
        advice_on_settings(guess).unwrap_or(advice.to_owned()),
    ))
}

fn advice_on_settings(trial: &Trial<'_>) -> Option<String> {
    trial.on.answers.advice_on_settings(|name| trial.ran.is_some_and(|ran| ran.has_read(name)))
}

/// Premise 3. A part that is slow or has been deleted says nothing of the code that the two share.
fn keeps_the_other_star(facts: &Facts, judgement: &Judgement<'_>) -> Option<Doubt> {
    let other = 3 - judgement.part;
    let accepted = facts.verdicts().accepted(other)?;
    let ran = judgement.probe()?.ran.filter(|ran| !ran.is_unwritten())?;
    // A picture that spells nothing may still be the accepted answer.
    if ran.answer.as_deref().is_some_and(|answer| answer == accepted || answer.contains('\n')) {
        return None;
    }
    let now = ran.answer.as_ref().map_or("fails".to_owned(), |answer| format!("gives {answer}"));
    Some(doubt(
        format!("part {other} now {now} on your input, but its star was for {accepted}"),
        "Look at the code that both parts share, such as the parser.",
    ))
}

/// Premise 4.
fn gives_it_again(judgement: &Judgement<'_>) -> Option<Doubt> {
    let other = judgement.other_answers.last()?;
    let other = other.map_or("failed".to_owned(), |answer| format!("given {answer}"));
    Some(doubt(
        format!("the solver has also {other} on your input"),
        "Look for a HashSet's or a HashMap's order, or a file that it reads and that has changed.",
    ))
}

/// Premise 5. None of about 900 published answers breaks a rule of `oddity`.
fn looks_like_an_answer(judgement: &Judgement<'_>, answer: &str) -> Option<Doubt> {
    let mut examples = judgement.examples(judgement.part);
    // An example with settings asks another question, so it counts only if the solver never varies.
    let never_varies = examples.clone().all(|trial| trial.answer() == Some(answer));
    let counts = |trial: &Trial<'_>| never_varies || trial.on.answers.settings.is_empty();
    if examples.any(|trial| trial.expected().as_deref() == Some(answer) && counts(trial)) {
        let advice = "See whether the solver still reads a copy of the example.";
        return Some(doubt("it is the same as an example's answer", advice));
    }
    oddity(answer).map(|(what, advice)| doubt(format!("real answers {what}"), advice))
}

fn oddity(answer: &str) -> Option<(&'static str, &'static str)> {
    let size = answer.strip_prefix('-').unwrap_or(answer);
    let is_whole = !size.is_empty() && size.bytes().all(|byte| byte.is_ascii_digit());
    let digits = size.trim_start_matches('0');
    // A hash such as 12345e67 parses as a float too, so a fraction must have a point.
    let is_fraction = size.contains('.') && size.parse::<f64>().is_ok();
    Some(if is_whole && digits.is_empty() {
        (
            "are hardly ever zero or negative",
            "Usually nothing has matched. Print what you have parsed.",
        )
    } else if is_whole && size != answer {
        ("are hardly ever zero or negative", "Look for a lost shift, or an `as` cast.")
    } else if is_fraction || ["NaN", "inf"].contains(&size) {
        ("are never a fraction, NaN or inf", "Round it, or work in whole numbers.")
    } else if is_whole && (digits.len() > 18 || ["2147483647", "4294967295"].contains(&digits)) {
        ("are never this large, or a type's MAX", "See whether it stands for \"nothing found\".")
    } else if answer.contains(|c: char| c.is_whitespace() || "()[]{}".contains(c)) {
        ("hold no space or bracket", "Write it just as the puzzle writes its example's answer.")
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::oddity;

    #[test]
    fn zero_and_a_negative_number_have_different_causes() {
        let advice = |answer| oddity(answer).unwrap().1;
        assert!(advice("0").contains("nothing has matched") && advice("-7").contains("cast"));
    }

    #[test]
    fn only_what_no_puzzle_asks_for_is_odd() {
        for odd in [
            "0",
            "000",
            "-7",
            "59.99999999",
            "-0.5",
            "60.0",
            "NaN",
            "inf",
            "-inf",
            "2147483647",
            "4294967295",
            "1000000000000000000",
            "18446744073709551615",
            "3, 7",
            "(3,7)",
            "[1]",
            "Some(4)",
            "a\tb",
        ] {
            assert!(oddity(odd).is_some(), "{odd}");
        }
        for real in [
            "1387966280636636",
            "11100110111101110",
            "999999999999999999",
            "255",
            "65535",
            "12345e67",
            "0e123456",
            "00123456",
            "2=--00-1",
            "3,7,1,0",
            "-",
            "infinity",
            "1.2.3",
        ] {
            assert_eq!(oddity(real), None, "{real}");
        }
    }
}
