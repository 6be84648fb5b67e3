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
//! part2: -
//! ```

mod parse;
mod write;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::verdicts::Verdicts;
use crate::workspace::shown;
use crate::{letters, text};
pub use parse::{Section, parse};
pub use write::{Edit, add_settings, add_short, edit, record, record_accepted};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    parts: [Entry; 2],
    guessed: [bool; 2],
    pub settings: BTreeMap<String, String>,
    /// The line of Rust that reads a setting, if our comment above the setting gives it.
    readers: BTreeMap<String, String>,
    /// What the site has said, if the text is the user's own input. The `.answers` file does not hold it.
    pub verdicts: Verdicts,
}

/// A setting that one of the page's examples needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub name: String,
    pub value: String,
    /// The line of Rust that reads it.
    pub reader: String,
}

/// What a file says of one part.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Entry {
    #[default]
    Blank,
    /// `?`: the part runs on this text, although its answer is not known.
    Unknown,
    /// `-`: the part never runs on this text. The user's old answer may stand above, as a comment.
    Dropped(Option<String>),
    Answer(String),
}

impl Answers {
    /// The answers beside `input`, which are none if there is no such file.
    pub fn load(input: &Path) -> Result<Self> {
        let path = path_beside(input)?;
        let is_example =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"example"));
        let mut sections = parse(&shown(&path), &text::read_if_there(&path)?)?;
        if let Some(line) = sections.get(1).and_then(|short| short.line).filter(|_| !is_example) {
            bail!("{}:{line}: `input:` belongs in an example's file", shown(&path));
        }
        Ok(sections.remove(0).answers)
    }

    /// Whether their files say the same. The site's verdicts do not count.
    pub fn reads_like(&self, other: &Self) -> bool {
        (&self.parts, self.guessed, &self.settings)
            == (&other.parts, other.guessed, &other.settings)
    }

    /// Takes an answer that has just been recorded.
    pub fn set(&mut self, part: u8, answer: &str) {
        self.parts[usize::from(part) - 1] = Entry::Answer(tidy(answer));
    }

    pub fn entry(&self, part: u8) -> &Entry {
        &self.parts[usize::from(part) - 1]
    }

    pub fn get(&self, part: u8) -> Option<&str> {
        if let Entry::Answer(answer) = self.entry(part) { Some(answer) } else { None }
    }

    pub fn is_dropped(&self, part: u8) -> bool {
        matches!(self.entry(part), Entry::Dropped(_))
    }

    /// Whether the part's entry is still the one that we guessed from the page.
    pub fn is_guessed(&self, part: u8) -> bool {
        self.guessed[usize::from(part) - 1]
    }

    /// How to read the page's settings that a solver has not read, if there are any.
    pub fn advice_on_settings(&self, has_read: impl Fn(&str) -> bool) -> Option<String> {
        let unread = self.readers.iter().filter(|(name, _)| !has_read(name));
        let lines: String = unread.map(|(_, reader)| format!("\n  {reader}")).collect();
        (!lines.is_empty())
            .then(|| format!("The example has settings. Have your solver read them:{lines}"))
    }
}

/// A part runs on every text that has an answer or a `?` for it. If none has, it runs on the first
/// that has not been dropped.
pub fn for_part<T>(texts: &[T], part: u8, answers: fn(&T) -> &Answers) -> Vec<&T> {
    let mut usable = texts.iter().filter(|text| !answers(text).is_dropped(part));
    let listed: Vec<&T> =
        usable.clone().filter(|text| *answers(text).entry(part) != Entry::Blank).collect();
    if listed.is_empty() { Vec::from_iter(usable.next()) } else { listed }
}

/// The comment above a guess. It repeats the answer, so that we can tell once the user corrects it.
fn guess_comment(answer: &str) -> String {
    match answer {
        "" => "# Guessed from the page, where no answer was found for it.".to_owned(),
        _ => format!("# Guessed from the page as {answer}. Correct it if it is wrong."),
    }
}

/// How the comment above one of the page's settings starts.
const READER: &str = "# A solver reads this with: ";

/// The comment above a guess that has been dropped.
const DROPPED_GUESS: &str = "# This guess from the page is not used.";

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
