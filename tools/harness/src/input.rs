//! Chooses the input, and refuses what is no day's input.

use std::borrow::Borrow;
use std::error::Error;
use std::io;
use std::path::Path;

use aoc_runner::ArcStr;
use base::options::{Command, Options};
use base::output::note;
use base::workspace::{self, shown};
use base::{Failure, site, text};

use crate::Day;

pub struct Input {
    /// What messages call it.
    pub name: String,
    pub text: ArcStr,
}

impl Input {
    pub fn choose(day: &Day, options: &Options) -> Result<Self, Failure> {
        if options.example {
            return Self::example(day);
        }
        if let Some(path) = options.input.clone().or_else(|| workspace::own_input(day.puzzle)) {
            return Self::file(&path);
        }
        let (own, sample) =
            (workspace::file(day.puzzle, ".txt"), workspace::file(day.puzzle, "-sample.txt"));
        let times_sample = options.command == Command::Bench && sample.is_file();
        let stand_in = if times_sample { "sample" } else { "example" };
        note(format_args!("note: using the {stand_in}. Your own input goes in {}", shown(&own)));
        if times_sample { Self::file(&sample) } else { Self::example(day) }
    }

    pub fn example(day: &Day) -> Result<Self, Failure> {
        let name = format!("{}/example.txt", day.package);
        let text = text::read(&name, day.example)?;
        // A new day starts so, and should still run.
        if text.trim().is_empty() {
            note(format_args!("note: {name} is empty: paste the puzzle's example there"));
        }
        Ok(Self { text: ArcStr::from(&text), name })
    }

    pub fn file(path: &Path) -> Result<Self, Failure> {
        let (name, text) = if path == Path::new("-") {
            ("<stdin>".to_owned(), text::read("standard input", io::stdin())?)
        } else {
            (shown(path), text::read_file(path)?)
        };
        let start = text.trim_start();
        if start.is_empty() {
            return Err(Failure::error(format_args!("{name} is empty")));
        }
        match site::stand_in_for_input(start) {
            Some(advice) => {
                Err(Failure::Error(text::locate(&name, &text, text.len() - start.len(), advice)))
            }
            None => Ok(Self { name, text: ArcStr::from(&text) }),
        }
    }

    pub fn as_str(&self) -> &str {
        self.text.borrow()
    }

    /// A generator's error, with its place in this input if it has one.
    pub fn explain(&self, error: &(dyn Error + 'static)) -> String {
        match error.downcast_ref::<common::Error>().and_then(|error| error.offset_in(self.as_str()))
        {
            Some(offset) => text::locate(&self.name, self.as_str(), offset, error),
            None => format!("{}: {error}", self.name),
        }
    }
}
