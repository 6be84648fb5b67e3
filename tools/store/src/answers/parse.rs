//! Reads an `.answers` file.

use anyhow::{Result, anyhow, bail, ensure};

use super::{Answers, DROPPED_GUESS, Entry, READER, guess_comment, tidy};
use crate::text;

/// The lines for the file beside this one, or those of a short example.
#[derive(Debug, Default)]
pub struct Section {
    /// A short example's `input:` line, counted from 1, and its text.
    pub line: Option<usize>,
    pub text: String,
    pub answers: Answers,
    pub(super) places: [Place; 2],
    /// Where a new line would go.
    pub(super) end: usize,
}

/// The lines that belong to a part, counted from 0.
#[derive(Debug, Default)]
pub(super) struct Place {
    pub entry: Vec<usize>,
    /// Our own comments about a guess.
    pub remarks: Vec<usize>,
    /// The comments that hold the user's answer from before it was dropped.
    pub old_answer: Vec<usize>,
}

/// What a line that starts with `|` continues.
#[derive(Clone, Copy)]
enum Open {
    Text,
    Answer(usize),
}

/// Returns the section before the first `input:` line, and then the short examples. Any bad line is
/// an error, because it may be a setting that would change the answer.
pub fn parse(name: &str, text: &str) -> Result<Vec<Section>> {
    let (mut done, mut current) = (Vec::new(), Section::default());
    let (mut open, mut comments): (Option<Open>, Vec<(usize, &str)>) = (None, Vec::new());
    for (at, whole) in text.lines().map(str::trim_start).enumerate() {
        let line = whole.trim_end();
        let here =
            |why: &str| text::locate(name, text, line.as_ptr().addr() - text.as_ptr().addr(), why);
        if line.is_empty() {
            continue;
        } else if line.starts_with('#') {
            comments.push((at, line));
            continue;
        } else if let Some(rest) = after(whole, "input:") {
            open = rest.trim().is_empty().then_some(Open::Text);
            let text = if open.is_some() { "" } else { rest }.to_owned();
            let short = Section { line: Some(at + 1), text, ..Section::default() };
            done.push(std::mem::replace(&mut current, short));
        } else if let (Some(open), Some(more)) = (open, after(whole, "|")) {
            match open {
                Open::Text => current.text += &format!("{more}\n"),
                Open::Answer(index) => current.continue_answer(index, at, more),
            }
        } else if line
            .split_whitespace()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("set"))
        {
            let Some((name, value)) = line[3..].split_once([':', '=']) else {
                bail!(here("expected `set NAME: VALUE`"));
            };
            let settings = &mut current.answers.settings;
            let earlier = settings.insert(name.trim().to_owned(), value.trim().to_owned());
            ensure!(earlier.is_none(), here("this name is set already"));
            let reader = comments.last().and_then(|(_, comment)| comment.strip_prefix(READER));
            // If the user has renamed the setting, that line no longer reads it.
            let reader = reader.filter(|reader| reader.contains(&format!("{:?}", name.trim())));
            current
                .answers
                .readers
                .extend(reader.map(|own| (name.trim().to_owned(), own.to_owned())));
        } else {
            open = current.take_entry(at, line, &comments).map_err(|why| anyhow!(here(why)))?;
        }
        comments.clear();
        current.end = at + 1;
    }
    if done.is_empty() {
        current.end = text.lines().count();
    }
    done.push(current);
    for entry in done.iter_mut().flat_map(|section| &mut section.answers.parts) {
        if let Entry::Answer(answer) = entry {
            *answer = tidy(answer);
        }
    }
    Ok(done)
}

/// All that follows a prefix and one space.
fn after<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    line.strip_prefix(prefix).map(|rest| rest.strip_prefix(' ').unwrap_or(rest))
}

impl Section {
    /// Takes a `partN:` line, which has these comments above it.
    fn take_entry(
        &mut self,
        at: usize,
        line: &str,
        comments: &[(usize, &str)],
    ) -> Result<Option<Open>, &'static str> {
        let (index, value) = match line.split_once(':') {
            Some(("part1", value)) => (0, value.trim()),
            Some(("part2", value)) => (1, value.trim()),
            _ => {
                return Err(
                    "expected `part1: ANSWER`, `part2: ANSWER`, `set NAME: VALUE` or `input: TEXT`",
                );
            }
        };
        if self.answers.parts[index] != Entry::Blank {
            return Err("this part already has an answer");
        }
        let guess = comments.last().filter(|(_, comment)| *comment == guess_comment(value));
        let remarks = Vec::from_iter(guess.map(|&(at, _)| at));
        self.answers.guessed[index] = !remarks.is_empty();
        self.places[index] = Place { entry: vec![at], remarks, old_answer: Vec::new() };
        self.answers.parts[index] = match value {
            "" => Entry::Blank,
            "?" => Entry::Unknown,
            "-" => Entry::Dropped(self.places[index].take_old_answer(&line[..6], comments)),
            answer => Entry::Answer(answer.to_owned()),
        };
        Ok(value.is_empty().then_some(Open::Answer(index)))
    }

    fn continue_answer(&mut self, index: usize, at: usize, more: &str) {
        match &mut self.answers.parts[index] {
            Entry::Answer(so_far) => *so_far += &format!("\n{more}"),
            blank => *blank = Entry::Answer(more.to_owned()),
        }
        self.answers.guessed[index] = false;
        self.places[index].entry.push(at);
    }
}

impl Place {
    /// Finds the entry that starts with `key` among the last of the comments. A guess does not count.
    fn take_old_answer(&mut self, key: &str, comments: &[(usize, &str)]) -> Option<String> {
        let bare = |index: usize| comments[index].1[1..].trim_start();
        let first = (0..comments.len()).rfind(|&index| !bare(index).starts_with('|'));
        // With more than one word after the key, it is a remark of the user's.
        let is_entry = |rest: &str| !rest.trim().contains(char::is_whitespace);
        let start = first
            .filter(|&first| bare(first).strip_prefix(key).is_some_and(is_entry))
            .unwrap_or(comments.len());
        let lines_from = |start: usize| comments[start..].iter().map(|&(at, _)| at).collect();
        if start > 0 && comments[start - 1].1 == DROPPED_GUESS {
            self.remarks = lines_from(start - 1);
            return None;
        }
        self.old_answer = lines_from(start);
        let rows =
            (start..comments.len()).filter_map(|at| after(bare(at), key).or(after(bare(at), "|")));
        Some(tidy(&rows.collect::<Vec<&str>>().join("\n"))).filter(|old| !old.is_empty())
    }
}
