//! The list that examples are picked from: what the page offers, and what the day's files hold.
//! A row is unused, guessed, or the user's. Only a `Change` takes it from one to another.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use store::answers::{self, Edit, Entry, Section, Setting};
use store::examples::{self, Example};
use store::{files, text};

use crate::Facts;

/// Something on the page that may be an example.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OnPage {
    pub text: String,
    pub answer: Option<String>,
    /// Its number among the page's blocks, if it is a whole block.
    pub block: Option<u32>,
    pub settings: Vec<Setting>,
}

impl OnPage {
    /// Spaces and line ends at the very end make no new text.
    pub fn holds(&self, text: &str) -> bool {
        self.text.trim_end() == text.trim_end()
    }

    /// The row as an example that is in no file.
    pub fn example(&self) -> Example {
        let (name, label) = ("the page's example".to_owned(), "example".to_owned());
        let mut example =
            Example { name, label, text: self.text.as_str().into(), ..Example::default() };
        example
            .answers
            .settings
            .extend(self.settings.iter().map(|own| (own.name.clone(), own.value.clone())));
        example
    }

    /// Which of these examples is this row. If the row has no settings, the user may have added some.
    pub fn among(&self, own: &[&Example]) -> Option<usize> {
        let (row, has_text) = (self.example(), |example: &&Example| self.holds(&example.text));
        let same = own.iter().position(|example| example.is_like(&row));
        same.or_else(|| own.iter().position(has_text).filter(|_| self.settings.is_empty()))
    }

    /// Its settings and the start of its text, on one line.
    pub fn preview(&self) -> String {
        let settings = self.settings.iter().map(|own| format!("({} {}) ", own.name, own.value));
        settings.collect::<String>() + &preview(&self.text)
    }
}

fn preview(text: &str) -> String {
    text.trim_end_matches('\n').chars().take(200).collect::<String>().replace('\n', "⏎")
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub text: &'a str,
    pub answer: Option<&'a str>,
    pub is_used: bool,
    pub on_page: Option<&'a OnPage>,
    #[serde(skip)]
    pub example: Option<&'a Example>,
}

/// What the board reads of a `Row` that the site client has listed.
#[derive(Deserialize)]
pub struct Listed {
    pub on_page: Option<OnPage>,
}

/// The page's rows in its order, and then the user's own.
pub fn rows<'a>(page: &'a [OnPage], facts: &'a Facts, part: u8) -> Vec<Row<'a>> {
    let mut own: Vec<&Example> = facts.examples.iter().collect();
    let mut pairs: Vec<(Option<&OnPage>, Option<&Example>)> = Vec::new();
    for row in page {
        pairs.push((Some(row), row.among(&own).map(|at| own.remove(at))));
    }
    pairs.extend(own.into_iter().map(|example| (None, Some(example))));

    let first_run = facts.examples_for(part).first().copied();
    let row = |(on_page, example): (Option<&'a OnPage>, Option<&'a Example>)| {
        let offered = on_page.and_then(|row| row.answer.as_deref());
        let is_used = example.is_some_and(|example| match example.answers.entry(part) {
            Entry::Answer(_) | Entry::Unknown => true,
            Entry::Dropped(_) => false,
            // It runs for want of any other. If the page has its answer, space should take that.
            Entry::Blank => {
                first_run == Some(example)
                    && (offered.is_none() || example.answers.is_guessed(part))
            }
        });
        let answer = example.and_then(|example| users_answer(example, part));
        let text = on_page.map(|row| &*row.text).or(example.map(|example| &*example.text));
        let answer = answer.or(offered.filter(|_| !is_used));
        Row { text: text.unwrap_or_default(), answer, is_used, on_page, example }
    };
    pairs.into_iter().map(row).collect()
}

fn users_answer(example: &Example, part: u8) -> Option<&str> {
    match example.answers.entry(part) {
        Entry::Dropped(old) => old.as_deref(),
        _ => example.answers.get(part),
    }
}

impl Row<'_> {
    /// The page's answer, if the row is in use without one.
    pub fn unused_answer(&self) -> Option<&str> {
        self.on_page?.answer.as_deref().filter(|_| self.answer.is_none())
    }

    pub fn preview(&self) -> String {
        self.on_page.map_or_else(|| preview(self.text), OnPage::preview)
    }

    pub fn size(&self) -> String {
        let lines = self.text.lines().count();
        if lines > 1 { format!("{lines} lines") } else { String::new() }
    }
}

/// What a key or a guess does to the files.
#[derive(Debug, PartialEq)]
pub enum Change {
    /// An empty answer is one that is not known.
    Add {
        row: OnPage,
        answer: String,
    },
    /// Adds a row of the table as a guess, and drops it from the other part if it does not suit that.
    Tick {
        row: OnPage,
        suits_both: bool,
    },
    /// The file must be empty, or hold nothing but a row of the page.
    Guess {
        file: PathBuf,
        row: OnPage,
    },
    Use {
        example: Example,
        answer: String,
    },
    Drop {
        example: Example,
        /// Whether it is a text of the page that is no example at all.
        is_no_example: bool,
    },
}

impl Change {
    pub fn apply(&self, day: &str, part: u8) -> Result<()> {
        match self {
            Self::Add { row, answer } => {
                add(day, row, row.text.lines().count() == 1, &[(part, Edit::Use(answer))])
            }
            Self::Tick { row, suits_both } => tick(day, row, part, *suits_both),
            Self::Guess { file, row } => guess(day, file, row, part),
            Self::Use { example, answer } => {
                edit(day, example, part, |_| Some(Edit::Use(answer)))?;
                edit(day, example, 3 - part, |now| {
                    now.is_dropped_guess(3 - part).then_some(Edit::Blank)
                })
            }
            Self::Drop { example, is_no_example } if example.answers.is_guessed(part) => {
                edit(day, example, part, |_| Some(Edit::DropGuess))?;
                // If the other part has no claim to the text, it would run there for want of any other.
                edit(day, example, 3 - part, |now| {
                    let is_free = *now.answers.entry(3 - part) == Entry::Blank
                        || part == 1 && now.answers.is_guessed(2);
                    (*is_no_example && is_free).then_some(Edit::DropGuess)
                })
            }
            Self::Drop { example, .. } => edit(day, example, part, |_| Some(Edit::Drop)),
        }
    }
}

fn add(day: &str, row: &OnPage, is_short: bool, entries: &[(u8, Edit<'_>)]) -> Result<()> {
    if is_short {
        let text = row.text.trim_end_matches('\n');
        return answers::add_short(&examples::path(day, 1), text, &row.settings, entries);
    }
    let path = examples::free_path(day)?;
    files::replace(&path, &row.text)?;
    answers::add_settings(&path, &row.settings)?;
    entries
        .iter()
        .try_for_each(|&(part, edit)| answers::edit(&path, None, part, |_| Ok(Some(edit))))
}

/// Changes nothing that the user has written for this row, and so leaves it dropped if it is.
fn tick(day: &str, row: &OnPage, part: u8, suits_both: bool) -> Result<()> {
    let guess = Edit::Guess(row.answer.as_deref().unwrap_or_default());
    let entries = &[(part, guess), (3 - part, Edit::Drop)][..if suits_both { 1 } else { 2 }];
    let own = examples::load(day, None)?;
    // With other settings, a text may be there for the other part alone.
    let may_be_it = |own: &&Example| own.is_like(&row.example()) || !own.answers.is_dropped(part);
    let own: Vec<&Example> = own.iter().filter(may_be_it).collect();
    let Some(at) = row.among(&own) else {
        return add(day, row, row.block.is_none() && row.text.lines().count() == 1, entries);
    };
    entries.iter().try_for_each(|&(part, entry)| {
        edit(day, own[at], part, |now| (*now.answers.entry(part) == Entry::Blank).then_some(entry))
    })
}

fn guess(day: &str, file: &Path, row: &OnPage, part: u8) -> Result<()> {
    let is_ours =
        |now: &Section, part: u8| now.answers.is_guessed(part) || now.is_dropped_guess(part);
    if !row.holds(&text::read_if_there(file)?) {
        // What we guessed for the old text says nothing of the new. The user's own answers stay.
        for own in [1, 2] {
            answers::edit(file, None, own, |now| Ok(is_ours(now, own).then_some(Edit::Blank)))?;
        }
        files::replace(file, &row.text)?;
    }
    answers::add_settings(file, &row.settings)?;
    // If part 2's answer was first guessed for part 1's text, it belongs to this row instead.
    answers::edit(&examples::path(day, 1), None, 2, |now| {
        let is_misplaced = now.answers.is_guessed(2) && now.answers.get(2) == row.answer.as_deref();
        Ok((part == 2 && is_misplaced).then_some(Edit::Blank))
    })?;
    answers::edit(file, None, part, |now| {
        let is_free = is_ours(now, part) || *now.answers.entry(part) == Entry::Blank;
        Ok(is_free.then_some(Edit::Guess(row.answer.as_deref().unwrap_or_default())))
    })
}

fn edit<'a>(
    day: &str,
    example: &Example,
    part: u8,
    choose: impl FnOnce(&Section) -> Option<Edit<'a>>,
) -> Result<()> {
    answers::edit(&example.path(day), example.line, part, |now| {
        // Another save may have put a different short example on that line.
        ensure!(
            now.line.is_none() || example.holds(&now.text),
            "{} has just changed",
            example.name
        );
        Ok(choose(now))
    })
}
