//! Changes one part's entry in an `.answers` file. An answer that the user wrote is kept as a comment,
//! unless the site has overruled it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use output::note;

use super::{
    DROPPED_GUESS, Entry, READER, Section, Setting, guess_comment, parse, path_beside, spelled,
    tidy,
};
use crate::files;
use crate::workspace::shown;

#[derive(Clone, Copy, PartialEq)]
pub enum Edit<'a> {
    /// The user's own word. An empty answer is one that is not known.
    Use(&'a str),
    /// A guess from the page. It is empty if the page gave no answer.
    Guess(&'a str),
    /// What the site has accepted.
    Accept(&'a str),
    Drop,
    /// Drops a text that is only our guess.
    DropGuess,
    Blank,
}

impl Edit<'_> {
    fn lines(self, part: u8) -> String {
        match self {
            Self::Use(answer) | Self::Accept(answer) => answer_lines(part, answer),
            Self::Guess("") => format!("{}\npart{part}:\n", guess_comment("")),
            Self::Guess(answer) => {
                format!("{}\n{}", guess_comment(answer), answer_lines(part, answer))
            }
            Self::Drop | Self::DropGuess => format!("part{part}: -\n"),
            Self::Blank => format!("part{part}:\n"),
        }
    }
}

/// Changes a part of the file beside `input`, or of its short example on this `line`. `choose` sees
/// the section as it is at that moment.
pub fn edit<'a>(
    input: &Path,
    line: Option<usize>,
    part: u8,
    choose: impl FnOnce(&Section) -> Result<Option<Edit<'a>>>,
) -> Result<()> {
    let path = path_beside(input)?;
    files::edit(&path, |text| {
        let section = parse(&shown(&path), text)?.into_iter().find(|section| section.line == line);
        let section = section.with_context(|| format!("{} has just changed", shown(&path)))?;
        Ok(choose(&section)?.map_or(text.to_owned(), |edit| section.edited(text, part, edit)))
    })
}

/// Adds an answer to the file beside `input`. It never replaces one.
pub fn record(input: &Path, part: u8, answer: &str) -> Result<()> {
    edit(input, None, part, |section| {
        let Some(known) = section.answers.get(part) else { return Ok(Some(Edit::Use(answer))) };
        ensure!(spelled(known) == spelled(answer), "{known} is on record for part {part}");
        Ok(None)
    })
}

/// Records an answer that the site has accepted, in place of any other. An answer that `was_typed`
/// may have been read off a picture on record, so that picture stays. So does a `-`.
pub fn record_accepted(input: &Path, part: u8, answer: &str, was_typed: bool) -> Result<()> {
    let mut replaced: Option<String> = None;
    edit(input, None, part, |section| {
        let old = section.answers.get(part).map(spelled);
        let stays = |old: &String| old == answer || was_typed && old.contains('\n');
        if old.as_ref().is_some_and(stays) || section.answers.is_dropped(part) {
            return Ok(None);
        }
        replaced = old;
        Ok(Some(Edit::Accept(answer)))
    })?;
    if let Some(old) = replaced {
        note(format_args!(
            "note: {} had {old} for part {part}. The site has accepted {answer}, which replaces it",
            shown(&path_beside(input)?)
        ));
    }
    Ok(())
}

/// Adds a short example of one line to the file beside `example`, with an entry for some of the parts.
pub fn add_short(
    example: &Path,
    text: &str,
    settings: &[Setting],
    entries: &[(u8, Edit<'_>)],
) -> Result<()> {
    let entries = entries.iter().map(|&(part, edit)| edit.lines(part));
    let lines: String = settings.iter().map(setting_lines).chain(entries).collect();
    files::edit(&path_beside(example)?, |old| {
        let gap = if old.is_empty() {
            ""
        } else if old.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        Ok(format!("{old}{gap}input: {text}\n{lines}"))
    })
}

/// Adds settings at the top of the file beside `example`, unless it has those names already.
pub fn add_settings(example: &Path, settings: &[Setting]) -> Result<()> {
    let path = path_beside(example)?;
    files::edit(&path, |old| {
        let own = parse(&shown(&path), old)?.remove(0).answers.settings;
        let new = settings.iter().filter(|setting| !own.contains_key(&setting.name));
        Ok(new.map(setting_lines).collect::<String>() + old)
    })
}

fn setting_lines(Setting { name, value, reader }: &Setting) -> String {
    format!("{READER}{reader}\nset {name}: {value}\n")
}

impl Section {
    /// Whether the part was dropped along with a guess, and not by the user.
    pub fn is_dropped_guess(&self, part: u8) -> bool {
        self.answers.is_dropped(part) && !self.places[usize::from(part) - 1].remarks.is_empty()
    }

    fn edited(&self, text: &str, part: u8, edit: Edit<'_>) -> String {
        let (place, is_guess) =
            (&self.places[usize::from(part) - 1], self.answers.is_guessed(part));
        let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
        lines.push(String::new());
        let keeps_old = match (self.answers.entry(part), edit) {
            (_, Edit::Accept(_)) => false,
            (Entry::Answer(old), Edit::Use(new)) => !is_guess && *old != tidy(new),
            (Entry::Answer(_), edit) => !is_guess || matches!(edit, Edit::Drop | Edit::DropGuess),
            (Entry::Dropped(Some(old)), Edit::Use(new)) if *old == tidy(new) => {
                place.old_answer.iter().for_each(|&at| lines[at].clear());
                false
            }
            _ => false,
        };
        place.remarks.iter().for_each(|&at| lines[at].clear());
        for &at in &place.entry {
            lines[at] = match lines[at].trim().split_once(':') {
                _ if !keeps_old => String::new(),
                // On the key's own line, these words would be read as a remark.
                Some((key, words))
                    if place.entry.len() == 1 && words.trim().contains(char::is_whitespace) =>
                {
                    format!("# {key}:\n# | {}\n", words.trim())
                }
                _ => format!("# {}", lines[at]),
            };
        }
        let first = place.entry.first().map_or(self.end, |&at| at);
        let last = place.entry.last().map_or(self.end, |at| at + 1);
        lines[last].insert_str(0, &edit.lines(part));
        if edit == Edit::DropGuess {
            lines[first].insert_str(0, &format!("{DROPPED_GUESS}\n"));
        }
        lines.concat()
    }
}

fn answer_lines(part: u8, answer: &str) -> String {
    match &*tidy(&answer.replace("\r\n", "\n").replace('\r', "\n")) {
        "" => format!("part{part}: ?\n"),
        // After `|`, these two marks are answers like any other.
        answer if answer.contains('\n') || answer == "-" || answer == "?" => {
            format!("part{part}:\n| {}\n", answer.replace('\n', "\n| "))
        }
        answer => format!("part{part}: {answer}\n"),
    }
}
