//! The `.answers` file beside an input.
//!
//! ```text
//! # A comment.
//! part1: 24
//! part2:
//! | an answer of
//! | several lines
//! ```

use std::path::{Path, PathBuf};

use crate::files::{self, Readers};
use crate::workspace::shown;
use crate::{Failure, text};

#[derive(Debug, Default, PartialEq)]
pub struct Answers([Option<String>; 2]);

impl Answers {
    pub fn parse(name: &str, text: &str) -> Result<Self, Failure> {
        let mut answers = Self::default();
        // The part that `|` lines continue.
        let mut open: Option<usize> = None;
        for line in
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let refuse = |why: &str| {
                Failure::Error(text::locate(
                    name,
                    text,
                    line.as_ptr().addr() - text.as_ptr().addr(),
                    why,
                ))
            };
            if let (Some(part), Some(more)) = (open, line.strip_prefix('|')) {
                *answers.0[part].get_or_insert_default() +=
                    &format!("{}\n", more.strip_prefix(' ').unwrap_or(more));
                continue;
            }
            let (part, answer) = match line.split_once(':') {
                Some(("part1", answer)) => (0, answer.trim()),
                Some(("part2", answer)) => (1, answer.trim()),
                _ => return Err(refuse("expected `part1: ANSWER` or `part2: ANSWER`")),
            };
            if answers.0[part].is_some() {
                return Err(refuse("this part already has an answer"));
            }
            open = answer.is_empty().then_some(part);
            answers.0[part] = (!answer.is_empty()).then(|| answer.to_owned());
        }
        Ok(Self(answers.0.map(|answer| answer.as_deref().map(tidy))))
    }

    /// The answers beside `input`, which are none if there is no such file.
    pub fn load(input: &Path) -> Result<Self, Failure> {
        let path = path_beside(input);
        Self::parse(&shown(&path), &read_if_there(&path)?)
    }

    pub fn get(&self, part: u8) -> Option<&str> {
        self.0[usize::from(part) - 1].as_deref()
    }
}

pub fn path_beside(input: &Path) -> PathBuf {
    input.with_extension("answers")
}

/// An answer without the spaces that nobody can see, which is how answers are compared.
pub fn tidy(answer: &str) -> String {
    let lines: Vec<&str> =
        answer.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
    if let [line] = lines[..] { line.trim_start().to_owned() } else { lines.join("\n") }
}

/// Adds an answer to the file beside `input`, and keeps all that it holds.
pub fn record(input: &Path, part: u8, answer: &str) -> Result<(), Failure> {
    let (path, answer) = (path_beside(input), tidy(answer));
    let mut text = read_if_there(&path)?;
    match Answers::parse(&shown(&path), &text)?.get(part) {
        Some(known) if known == answer => return Ok(()),
        Some(known) => {
            let file = shown(&path);
            return Err(Failure::error(format_args!(
                "{file} has {known} for part {part}: remove that to record {answer}"
            )));
        }
        None => {}
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text += &if answer.contains('\n') || answer.is_empty() {
        format!("part{part}:\n| {}\n", answer.replace('\n', "\n| "))
    } else {
        format!("part{part}: {answer}\n")
    };
    files::replace(&path, text.as_bytes(), Readers::Usual)
}

fn read_if_there(path: &Path) -> Result<String, Failure> {
    if path.exists() { text::read_file(path) } else { Ok(String::new()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_may_be_missing_or_blank() {
        let answers = Answers::parse("a", "# mine\n\npart2:  a:b \npart1:\n").unwrap();
        assert_eq!((answers.get(1), answers.get(2)), (None, Some("a:b")));
    }

    #[test]
    fn other_lines_are_refused() {
        for text in ["part1: 1\n93", "part1: 1\npart1: 2", "part1: 1\n| more", "\npart3: 1"] {
            let failure = format!("{:?}", Answers::parse("a", text).unwrap_err());
            assert!(failure.contains("a:2:1"), "{failure}");
        }
    }

    #[test]
    fn recording_adds_but_never_replaces() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("day10.txt");
        std::fs::write(path_beside(&input), "# mine\npart1: 24").unwrap();
        record(&input, 2, "\n ## \n\n#  #\n").unwrap();
        record(&input, 1, "24").unwrap();
        assert!(record(&input, 1, "25").is_err());

        let answers = Answers::load(&input).unwrap();
        assert_eq!((answers.get(1), answers.get(2)), (Some("24"), Some(" ##\n\n#  #")));
        assert!(std::fs::read_to_string(path_beside(&input)).unwrap().starts_with("# mine\n"));
    }
}
