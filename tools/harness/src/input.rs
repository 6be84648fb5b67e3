//! Reads an input with its answers and settings, and refuses what is no day's input.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use aoc_runner::ArcStr;
use output::{note, warn};
use store::answers::Answers;
use store::examples::Example;
use store::records::Run;
use store::verdicts::Verdicts;
use store::workspace::{self, shown};
use store::{examples, inputs, text};

use crate::Solution;

#[derive(Clone)]
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// What tables call it.
    pub label: String,
    pub text: ArcStr,
    pub answers: Answers,
    /// A new day's example starts out empty. It is never run, since a solver may not cope with that.
    pub is_blank: bool,
    /// The settings that come from the command line.
    typed: Vec<String>,
    /// The settings that no solver has read. This is `None` until a solver has run.
    unread: RefCell<Option<BTreeSet<String>>>,
}

impl Input {
    pub fn file(day: &Solution, path: &Path, source: &cli::Source) -> Result<Self> {
        let (name, text, answers) = if path == Path::new("-") {
            ("<stdin>".to_owned(), text::read("standard input", io::stdin())?, Answers::default())
        } else {
            (shown(path), text::read_file(path)?, Answers::load(path)?)
        };
        inputs::ensure_genuine(day.puzzle, &name, &text)?;
        let mut input = Self::new(name.clone(), name, &text, answers, &source.set);
        // The site's verdicts hold for any copy of the user's own input that has the same settings.
        if let Some(own) = inputs::own(day.puzzle)
            && Answers::load(&own).is_ok_and(|own| own.settings == input.answers.settings)
            && (own == path
                || text::read_file(&own).is_ok_and(|own| own.trim_end() == text.trim_end()))
        {
            input.answers.verdicts = Verdicts::load(day.puzzle).map_err(warn).unwrap_or_default();
        }
        Ok(input)
    }

    /// All the day's examples, or the one with this number. They are read from the checkout if we
    /// stand in it, so that a file added since the last build counts.
    pub fn examples(
        day: &Solution,
        only: Option<u32>,
        set: &[(String, String)],
    ) -> Result<Vec<Self>> {
        let found = if workspace::root().join(day.folder).join("Cargo.toml").is_file() {
            examples::load(day.folder, only)?
        } else {
            let files: Vec<PathBuf> = day.embedded.iter().map(|(file, _)| file.into()).collect();
            examples::read(day.folder, files, only, |file| {
                let found = day.embedded.iter().find(|(own, _)| *own == file);
                text::read(file, found.map_or(&[][..], |(_, bytes)| bytes))
            })?
        };
        let missing =
            || format!("there is no {}/{}.txt", day.folder, examples::stem(only.unwrap_or(1)));
        found.first().with_context(|| output::Stop::Usage(missing()))?;
        let input = |found: Example| Self {
            is_blank: found.is_empty(),
            ..Self::new(found.name, found.label, &found.text, found.answers, set)
        };
        Ok(found.into_iter().map(input).collect())
    }

    pub fn new(
        name: String,
        label: String,
        text: &str,
        mut answers: Answers,
        set: &[(String, String)],
    ) -> Self {
        answers.settings.extend(set.iter().cloned());
        let typed = set.iter().map(|(name, _)| name.clone()).collect();
        Self {
            name,
            label,
            text: ArcStr::from(text),
            answers,
            is_blank: false,
            typed,
            unread: RefCell::default(),
        }
    }

    pub fn as_str(&self) -> &str {
        self.text.borrow()
    }

    pub fn advice_if_empty(&self) -> String {
        format!("{} is empty: paste the puzzle's example there", self.name)
    }

    /// Sets a run's answer beside the one on record, and says what to do if the example is only a guess.
    pub fn account_of(&self, run: &Run) -> String {
        let (account, part) = (run.account(&self.name, &self.answers), run.part);
        if !self.answers.is_guessed(part) {
            return account;
        }
        format!(
            "{account}\nThat example is only a guess from the page. To drop it, change its line in the .answers file to `part{part}: -`, or press `a` on the board."
        )
    }

    pub fn unread(&self) -> Option<BTreeSet<String>> {
        self.unread.borrow().clone()
    }

    /// Takes note of a run that read these settings.
    pub fn note_reading(&self, names: &BTreeSet<String>) {
        let all = || self.answers.settings.keys().cloned().collect();
        self.unread.borrow_mut().get_or_insert_with(all).retain(|name| !names.contains(name));
    }

    /// Does the work with this input's settings in force, and returns the names of those that it read.
    /// It must not panic.
    pub fn with_settings<T>(
        &self,
        mut work: impl FnMut() -> Result<T, String>,
    ) -> (Result<T, String>, BTreeSet<String>) {
        let (mut result, mut read) = (Err(String::new()), BTreeSet::new());
        let overrides = common::with_settings(&self.answers.settings, &mut || result = work());
        for setting in overrides.iter().filter(|setting| setting.was_read.get().is_some()) {
            let (name, value) = (&setting.name, &setting.value);
            read.insert(name.clone());
            if let Some(wanted) = setting.misfit.get() {
                result = Err(format!(
                    "{}: the setting `{name}` is {value:?}, which does not parse as {wanted}",
                    self.name
                ));
            }
        }
        self.note_reading(&read);
        (result, read)
    }

    /// Warns of settings that were not read. Call it after the run, with the part if only one ran.
    pub fn remark(&self, only: Option<u8>) {
        let Some(unread) = &*self.unread.borrow() else { return };
        // The file's settings may be meant for its other part.
        let skipped_a_part = only.is_some_and(|part| self.answers.get(3 - part).is_some());
        for name in unread.iter().filter(|name| !skipped_a_part || self.typed.contains(name)) {
            warn(format_args!("no solver that ran on {} read the setting `{name}`", self.name));
            self.answers.advice_on_settings(|other| other != name).into_iter().for_each(note);
        }
    }

    /// An error with its place in this input if it has one, and else with `subject`.
    pub fn explain(
        &self,
        subject: &dyn std::fmt::Display,
        error: &(dyn Error + 'static),
    ) -> String {
        match error.downcast_ref::<common::Error>().and_then(|error| error.offset_in(self.as_str()))
        {
            Some(offset) => text::locate(&self.name, self.as_str(), offset, error),
            // aoc-runner turns a `None` into one of these strings, and has no type for it.
            None => match &*error.to_string() {
                "runner produce no value" => format!("{subject} returned None"),
                "generator produce no value" => format!("{subject}: the generator returned None"),
                error => format!("{subject}: {error}"),
            },
        }
    }
}
