//! `cargo aoc watch`: solves a day again at every save.
//!
//! The judge's driver decides what to run and what may be posted, and `engine` brings it the saves and
//! the signals. On a terminal, `session` shows the results on the `board`. Without one, `piped` prints a log.

mod board;
mod engine;
mod keys;
mod memory;
mod piped;
mod saves;
mod screen;
mod session;
mod signals;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use launcher::days;
use output::{obeys_escapes, usage};

pub use memory::MOST_MEMORY;

pub fn main() -> ExitCode {
    output::finish(launcher::command().and_then(|command| match command {
        cli::Command::Watch(flags) => watch(&flags),
        _ => Err(usage("this program is started by `cargo aoc watch`")),
    }))
}

fn watch(flags: &cli::Watch) -> Result<()> {
    let day = days::pick(flags.which)?;
    let puzzle = day.puzzle()?;
    let has_terminal =
        io::stdin().is_terminal() && io::stderr().is_terminal() && obeys_escapes(&io::stdout());
    let signal = if has_terminal && signals::is_in_foreground() {
        session::watch(&day, puzzle, flags)?
    } else {
        Some(piped::watch(&day, puzzle, flags)?)
    };
    signal.map_or(Ok(()), signals::die_of)
}
