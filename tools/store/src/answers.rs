//! The `.answers` file beside an input.
//!
//! ```text
//! # A comment.
//! set row: 10
//! part1: 24
//! part2:
//! | an answer of
//! | several lines
//! ```

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::workspace::shown;
use crate::{files, letters, text};

const GUESSED: &str = "# Guessed from the page. Correct it if it is wrong.\n";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    parts: [Option<String>; 2],
    pub settings: BTreeMap<String, String>,
    /// Why the file could not be read whole. A plain solve goes on with a warning, but a check or a
    /// post stops, because the unread lines may hold a setting.
    pub flaw: Option<String>,
}

impl Answers {
    /// Fails for a bad setting, which would change the answer. Any other bad line is a `flaw`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut answers = Self::default();
        // The part that `|` lines continue.
        let mut open: Option<usize> = None;
        for line in
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let here = |why: &str| {
                text::locate(name, text, line.as_ptr().addr() - text.as_ptr().addr(), why)
            };
            if let (Some(part), Some(more)) = (open, line.strip_prefix('|')) {
                let more = more.strip_prefix(' ').unwrap_or(more);
                *answers.parts[part].get_or_insert_default() += &format!("{more}\n");
            } else if line
                .split_whitespace()
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case("set"))
            {
                let Some((name, value)) = line[3..].split_once([':', '=']) else {
                    bail!(here("expected `set NAME: VALUE`"));
                };
                let earlier =
                    answers.settings.insert(name.trim().to_owned(), value.trim().to_owned());
                ensure!(earlier.is_none(), here("this name is set already"));
            } else {
                match answers.take_answer(line) {
                    Ok(opened) => open = opened,
                    Err(why) => drop(answers.flaw.get_or_insert_with(|| here(why))),
                }
            }
        }
        let is_whole = answers.flaw.is_none();
        answers.parts =
            answers.parts.map(|answer| answer.filter(|_| is_whole).as_deref().map(tidy));
        Ok(answers)
    }

    /// Takes a `partN:` line, and returns the part if its answer is still to come.
    fn take_answer(&mut self, line: &str) -> Result<Option<usize>, &'static str> {
        let (part, answer) = match line.split_once(':') {
            Some(("part1", answer)) => (0, answer.trim()),
            Some(("part2", answer)) => (1, answer.trim()),
            _ => return Err("expected `part1: ANSWER`, `part2: ANSWER` or `set NAME: VALUE`"),
        };
        if self.parts[part].is_some() {
            return Err("this part already has an answer");
        }
        self.parts[part] = (!answer.is_empty()).then(|| answer.to_owned());
        Ok(answer.is_empty().then_some(part))
    }

    /// The answers beside `input`, which are none if there is no such file.
    pub fn load(input: &Path) -> Result<Self> {
        match path_beside(input).and_then(|path| Ok((text::read_if_there(&path)?, path))) {
            Ok((text, path)) => Self::parse(&shown(&path), &text),
            Err(error) => Ok(Self {
                flaw: Some(format!("{error:#}\nNone of its answers or settings can be used")),
                ..Self::default()
            }),
        }
    }

    pub fn ensure_whole(&self) -> Result<()> {
        self.flaw.as_ref().map_or(Ok(()), |flaw| bail!("{flaw}"))
    }

    pub fn get(&self, part: u8) -> Option<&str> {
        self.parts[usize::from(part) - 1].as_deref()
    }
}

/// `NAME.answers` for `NAME.txt`. Another file keeps its whole name, as in `day14.small.answers`,
/// unless it has a `NAME.answers` that no `NAME.txt` claims.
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
    letters::read(answer).unwrap_or_else(|| tidy(answer))
}

/// Adds an answer to the file beside `input`, and keeps all that it holds.
pub fn record(input: &Path, part: u8, answer: &str) -> Result<()> {
    add(input, part, answer, "")
}

/// The same, under a comment that calls it a guess.
pub fn record_guess(input: &Path, part: u8, answer: &str) -> Result<()> {
    add(input, part, answer, GUESSED)
}

/// Takes back a guess that the user has not touched.
pub fn retract_guess(input: &Path, part: u8, answer: &str) -> Result<()> {
    let guess = format!("{GUESSED}{}", entry(part, answer));
    files::edit(&path_beside(input)?, |text| Ok(text.replace(&guess, &format!("part{part}:\n"))))
}

fn add(input: &Path, part: u8, answer: &str, comment: &str) -> Result<()> {
    let path = path_beside(input)?;
    let name = shown(&path);
    files::edit(&path, |text| {
        let answers = Answers::parse(&name, text)?;
        answers.ensure_whole()?;
        if let Some(known) = answers.get(part) {
            let is_same = spelled(known) == spelled(answer);
            ensure!(is_same, "{name} has {known} for part {part}: remove that to record {answer}");
            return Ok(text.to_owned());
        }
        let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
        let entry = format!("{comment}{}", entry(part, answer));
        match lines.iter().rposition(|line| line.trim() == format!("part{part}:")) {
            Some(blank) => lines[blank] = entry,
            None => lines.push(entry),
        }
        Ok(lines.concat())
    })
}

fn entry(part: u8, answer: &str) -> String {
    let answer = tidy(&answer.replace("\r\n", "\n").replace('\r', "\n"));
    if answer.contains('\n') || answer.is_empty() {
        format!("part{part}:\n| {}\n", answer.replace('\n', "\n| "))
    } else {
        format!("part{part}: {answer}\n")
    }
}
