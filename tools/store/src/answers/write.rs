//! Adds answers to an `.answers` file, and takes back our own guesses. Only the site's word
//! replaces a line of the user's.

use std::path::Path;

use anyhow::{Result, ensure};
use output::note;

use super::{Answers, guess_comment, path_beside, spelled, tidy};
use crate::files;
use crate::workspace::shown;

/// Guesses in older files have this comment, which does not say what was guessed.
const OLD_GUESS_COMMENT: &str = "# Guessed from the page. Correct it if it is wrong.";

/// Adds an answer to the file beside `input`.
pub fn record(input: &Path, part: u8, answer: &str) -> Result<()> {
    add(input, part, answer, "")
}

/// Records an answer that the site has accepted, in place of any other. An answer that `was_typed`
/// may have been read off a picture on record, so that picture stays.
pub fn record_accepted(input: &Path, part: u8, answer: &str, was_typed: bool) -> Result<()> {
    let path = path_beside(input)?;
    let mut replaced: Option<String> = None;
    files::edit(&path, |text| {
        let Some(old) = Answers::parse(&shown(&path), text)?.get(part).map(spelled) else {
            return Ok(with_entry(text, part, entry(part, answer)));
        };
        if old == answer || was_typed && old.contains('\n') {
            return Ok(text.to_owned());
        }
        replaced = Some(old);
        let (mut kept, mut is_its) = (String::new(), false);
        for line in text.lines() {
            if line.trim_start().starts_with("part") {
                is_its = line.trim_start().starts_with(&format!("part{part}:"));
                kept += &format!("{}\n", if is_its { format!("part{part}:") } else { line.into() });
            } else if !(is_its && line.trim_start().starts_with('|')) {
                kept += &format!("{line}\n");
            }
        }
        Ok(with_entry(&kept, part, entry(part, answer)))
    })?;
    if let Some(old) = replaced {
        note(format_args!(
            "note: {} had {old} for part {part}. The site has accepted {answer}, which replaces it",
            shown(&path)
        ));
    }
    Ok(())
}

/// Adds an answer under a comment that calls it a guess.
pub fn record_guess(input: &Path, part: u8, answer: &str) -> Result<()> {
    add(input, part, answer, &(guess_comment(answer) + "\n"))
}

/// Takes back this guess, if the user has not changed it.
pub fn retract_guess(input: &Path, part: u8, answer: &str) -> Result<()> {
    let retract = |text: String, comment: &str| {
        text.replace(&format!("{comment}\n{}", entry(part, answer)), &format!("part{part}:\n"))
    };
    let comments = [&guess_comment(answer), OLD_GUESS_COMMENT];
    files::edit(&path_beside(input)?, |text| {
        Ok(comments.into_iter().fold(text.to_owned(), retract))
    })
}

/// The site has accepted a solver that does not give the part's answer for this example. If that
/// answer is still our guess, it was wrong, and becomes a comment.
pub fn retire_guess(input: &Path, part: u8) -> Result<()> {
    let path = path_beside(input)?;
    files::edit(&path, |text| {
        let answers = Answers::parse(&shown(&path), text)?;
        let Some(guess) = answers.get(part).filter(|_| answers.is_guessed(part)) else {
            return Ok(text.to_owned());
        };
        let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
        let is_the_guess = |line: &String| {
            line.trim().strip_prefix(&format!("part{part}:")).map(str::trim) == Some(guess)
        };
        let at = lines.iter().position(is_the_guess).unwrap_or_default();
        let comment =
            lines[..at].iter().rposition(|line| !line.trim().is_empty()).unwrap_or_default();
        lines[comment] =
            "# This was guessed from the page, but the accepted solver does not give it.\n"
                .to_owned();
        lines[at].insert_str(0, "# ");
        note(format_args!(
            "note: the guess of {guess} in {} was wrong, so it is now a comment",
            shown(&path)
        ));
        Ok(lines.concat())
    })
}

fn add(input: &Path, part: u8, answer: &str, comment: &str) -> Result<()> {
    let path = path_beside(input)?;
    let name = shown(&path);
    files::edit(&path, |text| {
        let answers = Answers::parse(&name, text)?;
        if let Some(known) = answers.get(part) {
            let is_same = spelled(known) == spelled(answer);
            ensure!(is_same, "{name} has {known} for part {part}: remove that to record {answer}");
            return Ok(text.to_owned());
        }
        Ok(with_entry(text, part, format!("{comment}{}", entry(part, answer))))
    })
}

fn with_entry(text: &str, part: u8, entry: String) -> String {
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    let end = end_of_own_lines(&lines);
    match lines[..end].iter().rposition(|line| line.trim() == format!("part{part}:")) {
        Some(blank) => lines[blank] = entry,
        None => lines.insert(end, entry),
    }
    lines.concat()
}

/// Where the short examples begin, counting the comments just above the first as its own.
fn end_of_own_lines(lines: &[String]) -> usize {
    let Some(first) = lines.iter().position(|line| line.trim_start().starts_with("input:")) else {
        return lines.len();
    };
    let is_own = |line: &String| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    lines[..first].iter().rposition(is_own).map_or(0, |last| last + 1)
}

fn entry(part: u8, answer: &str) -> String {
    let answer = tidy(&answer.replace("\r\n", "\n").replace('\r', "\n"));
    if answer.contains('\n') || answer.is_empty() {
        format!("part{part}:\n| {}\n", answer.replace('\n', "\n| "))
    } else {
        format!("part{part}: {answer}\n")
    }
}
