//! Reads an `.answers` file.

use anyhow::{Result, anyhow, bail, ensure};

use super::{Answers, guess_comment, tidy};
use crate::text;

/// An example whose text stands in the `.answers` file, after `input:`.
#[derive(Debug)]
pub struct Short {
    pub line: usize,
    pub text: String,
    pub answers: Answers,
}

/// What a line that starts with `|` continues.
#[derive(Clone, Copy)]
enum Open {
    Text,
    Answer(usize),
}

/// Returns the answers before the first `input:` line, and the examples from there on. Any bad line is
/// an error, because it may be a setting that would change the answer.
pub fn parse(name: &str, text: &str) -> Result<(Answers, Vec<Short>)> {
    let new = |line: usize, text: &str| Short {
        line,
        text: text.to_owned(),
        answers: Answers::default(),
    };
    let (mut done, mut current) = (Vec::new(), new(0, ""));
    let (mut open, mut comment): (Option<Open>, &str) = (None, "");
    for (number, whole) in (1..).zip(text.lines().map(str::trim_start)) {
        let line = whole.trim_end();
        let here =
            |why: &str| text::locate(name, text, line.as_ptr().addr() - text.as_ptr().addr(), why);
        let answers = &mut current.answers;
        if line.is_empty() {
            continue;
        } else if line.starts_with('#') {
            comment = line;
            continue;
        } else if let Some(rest) = after(whole, "input:") {
            open = rest.trim().is_empty().then_some(Open::Text);
            done.push(std::mem::replace(
                &mut current,
                new(number, if open.is_some() { "" } else { rest }),
            ));
        } else if let (Some(open), Some(more)) = (open, after(whole, "|")) {
            *match open {
                Open::Text => &mut current.text,
                Open::Answer(part) => answers.parts[part].get_or_insert_default(),
            } += &format!("{more}\n");
        } else if line
            .split_whitespace()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("set"))
        {
            let Some((name, value)) = line[3..].split_once([':', '=']) else {
                bail!(here("expected `set NAME: VALUE`"));
            };
            let earlier = answers.settings.insert(name.trim().to_owned(), value.trim().to_owned());
            ensure!(earlier.is_none(), here("this name is set already"));
        } else {
            open = take_answer(answers, line, if done.is_empty() { comment } else { "" })
                .map_err(|why| anyhow!(here(why)))?;
        }
        comment = "";
    }
    done.push(current);
    for Short { answers, .. } in &mut done {
        answers.parts = answers.parts.each_ref().map(|answer| answer.as_deref().map(tidy));
    }
    Ok((done.remove(0).answers, done))
}

/// All that follows a prefix and one space.
fn after<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    line.strip_prefix(prefix).map(|rest| rest.strip_prefix(' ').unwrap_or(rest))
}

/// Takes a `partN:` line, which has this comment above it.
fn take_answer(
    answers: &mut Answers,
    line: &str,
    comment: &str,
) -> Result<Option<Open>, &'static str> {
    let (part, answer) = match line.split_once(':') {
        Some(("part1", answer)) => (0, answer.trim()),
        Some(("part2", answer)) => (1, answer.trim()),
        _ => {
            return Err(
                "expected `part1: ANSWER`, `part2: ANSWER`, `set NAME: VALUE` or `input: TEXT`",
            );
        }
    };
    if answers.parts[part].is_some() {
        return Err("this part already has an answer");
    }
    answers.parts[part] = (!answer.is_empty()).then(|| answer.to_owned());
    answers.guessed[part] = comment == guess_comment(answer);
    Ok(answer.is_empty().then_some(Open::Answer(part)))
}
