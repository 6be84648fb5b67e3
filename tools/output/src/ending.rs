//! Exit statuses: 0 for success, 1 for any plain error, and those of a [`Stop`].

use std::fmt::{self, Display};
use std::process::ExitCode;

use anyhow::{Error, Result};

use crate::{note, say};

#[derive(Debug, PartialEq)]
pub enum Stop {
    /// The help or the version was asked for: status 0.
    Help(String),
    /// Bad usage: status 2.
    Usage(String),
    /// The user has been told already, and only this status is left.
    Told(u8),
}

impl Stop {
    /// Success, or status 1 for failures that were reported as they came.
    pub fn unless(succeeded: bool) -> Result<()> {
        if succeeded { Ok(()) } else { Err(Self::Told(1).into()) }
    }
}

impl Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Help(text) | Self::Usage(text) => formatter.write_str(text),
            Self::Told(status) => write!(formatter, "exit status {status}"),
        }
    }
}

impl std::error::Error for Stop {}

/// Reports each failure only once, since every part refuses a bad input in the same words.
#[derive(Default)]
pub struct Faults(Vec<String>);

impl Faults {
    pub fn report(&mut self, message: &str) {
        if !self.0.iter().any(|told| told == message) {
            note(format_args!("error: {message}"));
            self.0.push(message.to_owned());
        }
    }

    pub fn into_result(self) -> Result<()> {
        Stop::unless(self.0.is_empty())
    }
}

pub fn usage(message: impl Display) -> Error {
    Stop::Usage(message.to_string()).into()
}

/// Tells the user, and returns the exit status.
pub fn report(error: Error) -> u8 {
    let status = match error.downcast_ref() {
        Some(Stop::Told(status)) => return *status,
        Some(Stop::Help(text)) => {
            say(text);
            return 0;
        }
        Some(Stop::Usage(_)) => 2,
        None => 1,
    };
    note(format_args!("error: {error:#}"));
    status
}

/// The last line of a `main`.
pub fn finish(result: Result<()>) -> ExitCode {
    result.err().map_or(0, report).into()
}

/// On Unix, ends this process soon after the one that started it, even if that is killed.
pub fn end_with_parent(parent: Option<u32>) {
    // A program that has replaced its parent has the same id.
    #[cfg(unix)]
    if let Some(parent) = parent.filter(|&parent| parent != std::process::id()) {
        std::thread::spawn(move || {
            while std::os::unix::process::parent_id() == parent {
                std::thread::sleep(std::time::Duration::from_millis(50));
            }
            std::process::exit(1);
        });
    }
    #[cfg(not(unix))]
    let _ = parent;
}
