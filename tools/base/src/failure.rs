use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::output::note;
use crate::workspace::shown;

/// Why a command did not succeed.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// Bad input, a part with no answer, a failed check or request: exit status 1.
    Error(String),
    /// Bad usage: exit status 2.
    Usage(String),
    /// The user has been told already, and only this exit status is left.
    Reported(u8),
}

impl Failure {
    pub fn error(message: impl Display) -> Self {
        Self::Error(message.to_string())
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// For `map_err`: "cannot read FILE: why".
    pub fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::error(format_args!("cannot {verb} {}: {error}", shown(path)))
    }

    /// Success, or status 1 for failures that were reported as they came.
    pub fn unless(succeeded: bool) -> Result<(), Self> {
        if succeeded { Ok(()) } else { Err(Self::Reported(1)) }
    }

    /// Tells the user, and returns the exit status.
    pub fn report(self) -> u8 {
        let (message, status) = match self {
            Self::Error(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::Reported(status) => return status,
        };
        note(format_args!("error: {message}"));
        status
    }
}

/// The last line of a `main`.
pub fn finish(result: Result<(), Failure>) -> ExitCode {
    result.err().map_or(0, Failure::report).into()
}
