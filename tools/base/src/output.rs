//! Printing that cannot panic, as `println!` does under `| head`.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use serde::Serialize;

/// Writes a line to standard output.
pub fn say(line: impl Display) {
    // With the reader gone the work goes on, so that the exit status stays true.
    if let Err(error) = writeln!(io::stdout(), "{line}")
        && error.kind() != ErrorKind::BrokenPipe
    {
        note(format_args!("error: cannot write to standard output: {error}"));
        std::process::exit(1);
    }
}

/// Writes a record to standard output as one line of JSON.
pub fn say_json(record: &impl Serialize) {
    say(serde_json::to_string(record).expect("records hold only strings and numbers"));
}

/// Writes a line to standard error.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Whether the user allows colour and bold, by the `NO_COLOR` convention.
pub fn allows_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A line of standard error that is rewritten in place, and erased when dropped. It shows only on
/// a terminal.
#[derive(Default)]
pub struct LiveLine {
    showing: bool,
}

impl LiveLine {
    pub fn show(&mut self, line: impl Display) {
        if io::stderr().is_terminal() {
            self.showing = true;
            let _ = write!(io::stderr(), "\r{line}\x1b[K");
        }
    }
}

impl Drop for LiveLine {
    fn drop(&mut self) {
        if self.showing {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}
