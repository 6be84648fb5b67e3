//! A day's examples: `example.txt`, `example2.txt` and so on, each with its `.answers`. Those files
//! may hold short examples too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::answers::{self, Answers, Section};
use crate::calendar::Puzzle;
use crate::text;
use crate::workspace::{self, list, root};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Example {
    /// What messages call it.
    pub name: String,
    /// What tables call it.
    pub label: String,
    pub text: Arc<str>,
    pub answers: Answers,
    /// What its files are called, without their endings.
    pub stem: String,
    /// Where its text stands in the `.answers` file, if it is a short example.
    pub line: Option<usize>,
}

/// A short example's name quotes up to this many characters of its text.
const QUOTED: usize = 200;

impl Example {
    /// A new day's example starts out empty, and never runs. But an `input:` with no text is meant.
    pub fn is_empty(&self) -> bool {
        self.line.is_none() && self.text.trim().is_empty()
    }

    /// The text file that its `.answers` file is beside.
    pub fn path(&self, day: &str) -> PathBuf {
        root().join(day).join(format!("{}.txt", self.stem))
    }

    /// Whether this is its text. Spaces and line ends at the very end do not count.
    pub fn holds(&self, text: &str) -> bool {
        self.text.trim_end() == text.trim_end()
    }

    /// Whether a solver would give the same for both.
    pub fn is_like(&self, other: &Self) -> bool {
        self.holds(&other.text) && self.answers.settings == other.answers.settings
    }

    /// The name holds the text, so that every message about a failure shows it.
    fn short(file: &str, stem: &str, Section { line: place, text, answers, .. }: Section) -> Self {
        let line = place.unwrap_or_default();
        let whole = text.trim_end_matches('\n').replace('\n', "\\n");
        let quoted: String = whole.chars().take(QUOTED).collect();
        let more = if quoted.len() < whole.len() { "…" } else { "" };
        Self {
            name: format!("{file}:{line} (`{quoted}{more}`)"),
            label: format!("{stem}:{line}"),
            text: text.into(),
            answers,
            stem: stem.to_owned(),
            line: place,
        }
    }
}

/// The examples in a day's folder, or only the one with this number.
pub fn load(day: &str, only: Option<u32>) -> Result<Vec<Example>> {
    let folder = root().join(day);
    read(day, list(&folder)?, only, |file| text::read_if_there(&folder.join(file)))
}

/// Like `load`, for a day that has these `files`, which `contents` reads by name.
pub fn read(
    day: &str,
    files: Vec<PathBuf>,
    only: Option<u32>,
    contents: impl Fn(&str) -> Result<String>,
) -> Result<Vec<Example>> {
    let mut examples: Vec<Example> = Vec::new();
    for (number, stem) in among(files) {
        if only.is_none_or(|only| only == number) {
            let (text, answers) = (format!("{stem}.txt"), format!("{stem}.answers"));
            let file = format!("{day}/{answers}");
            let mut shorts = answers::parse(&file, &contents(&answers)?)?;
            let answers = shorts.remove(0).answers;
            let own = Example {
                name: format!("{day}/{text}"),
                label: stem.clone(),
                text: contents(&text)?.into(),
                answers,
                stem: stem.clone(),
                line: None,
            };
            // A day that has only short examples is not missing anything.
            if shorts.is_empty() || !own.is_empty() || own.answers != Answers::default() {
                examples.push(own);
            }
            examples.extend(shorts.into_iter().map(|short| Example::short(&file, &stem, short)));
        }
    }
    Ok(examples)
}

/// This file has a line for each part whose example has been guessed from the page.
pub fn guessed_parts(puzzle: Puzzle) -> PathBuf {
    workspace::file(puzzle, ".guessed")
}

/// What example `number`'s files are called, without their endings.
pub fn stem(number: u32) -> String {
    if number == 1 { "example".to_owned() } else { format!("example{number}") }
}

/// The text file of example `number`.
pub fn path(day: &str, number: u32) -> PathBuf {
    root().join(day).join(stem(number) + ".txt")
}

/// The text file for a new example. That is the first if it is still as the template has it.
pub fn free_path(day: &str) -> Result<PathBuf> {
    let first = path(day, 1);
    if text::read_if_there(&first)?.trim().is_empty()
        && Answers::load(&first)? == Answers::default()
    {
        return Ok(first);
    }
    let last = among(list(&root().join(day))?).pop().map_or(1, |(number, _)| number);
    Ok(path(day, last.saturating_add(1)))
}

/// The files that look as if they were meant to be examples, but whose names make them none.
pub fn misnamed(day: &str) -> Vec<PathBuf> {
    let mut files = list(&root().join(day)).unwrap_or_default();
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_named_well =
            numbered(file).is_some() || name == "example.txt" || name == "example.answers";
        name.to_lowercase().starts_with("example")
            && !is_named_well
            && file.extension().is_none_or(|ending| {
                ["txt", "answers"].iter().any(|own| ending.eq_ignore_ascii_case(own))
            })
            && file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
    });
    files
}

/// The number and the stem of each example among `files`, in order. The first is always listed.
/// Another is listed if it has either of its two files, so that a missing one is noticed.
pub fn among(files: impl IntoIterator<Item = PathBuf>) -> Vec<(u32, String)> {
    let mut examples = vec![(1, stem(1))];
    examples.extend(files.into_iter().filter_map(|file| numbered(&file)));
    examples.sort();
    examples.dedup();
    examples
}

fn numbered(file: &Path) -> Option<(u32, String)> {
    let name = file.file_name()?.to_str()?;
    let stem = name.strip_suffix(".txt").or(name.strip_suffix(".answers"))?;
    Some((stem.strip_prefix("example")?.parse().ok()?, stem.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_come_in_the_order_of_their_numbers() {
        let files = "example10.txt example2.txt example2.answers example3.answers example2.txt~ examples.txt";
        let stems: Vec<String> =
            among(files.split(' ').map(PathBuf::from)).into_iter().map(|(_, stem)| stem).collect();
        assert_eq!(stems, ["example", "example2", "example3", "example10"]);
    }
}
