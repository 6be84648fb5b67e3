//! The `.answers` file beside an input.
//!
//! ```text
//! # A comment.
//! set row: 10
//! part1: 24
//! part2:
//! | an answer of
//! | several lines
//!
//! input: a short example, with answers and settings of its own
//! part1: 3
//! ```

mod parse;
mod write;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::workspace::shown;
use crate::{letters, text};
pub use parse::{Short, parse};
pub use write::{record, record_accepted, record_guess, retire_guess, retract_guess};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    parts: [Option<String>; 2],
    guessed: [bool; 2],
    pub settings: BTreeMap<String, String>,
}

impl Answers {
    /// The answers and settings before the first `input:` line.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Ok(parse(name, text)?.0)
    }

    /// The answers beside `input`, which are none if there is no such file.
    pub fn load(input: &Path) -> Result<Self> {
        let path = path_beside(input)?;
        let is_example =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"example"));
        let (answers, shorts) = parse(&shown(&path), &text::read_if_there(&path)?)?;
        if let Some(Short { line, .. }) = shorts.first().filter(|_| !is_example) {
            bail!("{}:{line}: `input:` belongs in an example's file", shown(&path));
        }
        Ok(answers)
    }

    pub fn get(&self, part: u8) -> Option<&str> {
        self.parts[usize::from(part) - 1].as_deref()
    }

    /// Whether the part's answer is still the one that we guessed from the page.
    pub fn is_guessed(&self, part: u8) -> bool {
        self.guessed[usize::from(part) - 1]
    }
}

/// The comment above a guess. It repeats the answer, so that we can tell once the user corrects it.
fn guess_comment(answer: &str) -> String {
    format!("# Guessed from the page as {answer}. Correct it if it is wrong.")
}

/// The answers for `NAME.txt` are in `NAME.answers`. Any other file keeps its whole name, as in
/// `day14.small.answers`. An existing `day14.answers` is used instead if no `day14.txt` claims it.
pub fn path_beside(input: &Path) -> Result<PathBuf> {
    let is_claimed = |answers: &Path| answers.with_extension("txt").exists();
    let short = input.with_extension("answers");
    let mut long = input.to_owned();
    long.as_mut_os_string().push(".answers");
    if input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
        || short.exists() && !long.exists() && !is_claimed(&short)
    {
        return Ok(short);
    }
    ensure!(
        !is_claimed(&long),
        "{} would share its answers with the .txt file of that name: rename it",
        shown(input)
    );
    Ok(long)
}

/// An answer without the spaces that nobody can see.
pub fn tidy(answer: &str) -> String {
    let lines: Vec<&str> =
        answer.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
    if let [line] = lines[..] { line.trim_start().to_owned() } else { lines.join("\n") }
}

/// An answer as it is compared and posted: tidy, and as letters if it is a picture of them.
pub fn spelled(answer: &str) -> String {
    if !answer.contains('\n') {
        return answer.trim().to_owned();
    }
    letters::read(answer).unwrap_or_else(|| tidy(answer))
}
