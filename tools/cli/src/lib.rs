//! The grammar of `cargo aoc`, which every program reads alike. This crate is internal.

mod flags;
mod help;
mod order;
mod site;
mod solving;

use std::ffi::OsString;

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{FromArgMatches, Subcommand};
use output::{Stop, usage};

pub use flags::*;
pub use site::*;
pub use solving::*;

#[derive(Debug, Subcommand)]
pub enum Command {
    Credentials(Credentials),
    Start(Start),
    Watch(Watch),
    Submit(Submit),
    New(New),
    Input(Input),
    Read(Read),
    Example(Example),
    Solve(Solve),
    Check(Check),
    Bench(Bench),
    Show(Show),
    Stars(Stars),
    Leaderboard(Leaderboard),
    Report(Report),
}

/// One of our programs starts another with this and its own process id as the first word.
pub const STARTED_BY: &str = "--started-by=";
/// What a day's program can do, and the flags there that only the launcher can obey.
const DAY_COMMANDS: [&str; 4] = ["solve", "check", "bench", "show"];
const LAUNCHER_FLAGS: [&str; 5] = ["day", "year", "all", "debug", "profile"];

/// Reads the words after the program's name. `day` is that name, in a day's own program. Returns
/// the command, and the process that handed it on.
pub fn parse(day: Option<&str>, mut words: Vec<OsString>) -> Result<(Command, Option<u32>)> {
    let parent =
        words.first().and_then(|word| word.to_str()?.strip_prefix(STARTED_BY)?.parse().ok());
    words.drain(..usize::from(parent.is_some()));
    let day = day.filter(|_| parent.is_none());

    let grammar = help::grammar(day);
    let words = order::command_first(&grammar, words);
    let matches = grammar.try_get_matches_from(words).map_err(|error| {
        let text = error.to_string();
        let text = text.trim_start_matches("error: ").trim_end().to_owned();
        if error.use_stderr() { Stop::Usage(text) } else { Stop::Help(text) }
    })?;
    if let (Some(_), Some((name, flags))) = (day, matches.subcommand()) {
        let mut given = flags.ids().map(clap::Id::as_str);
        let is_typed = |flag: &str| flags.value_source(flag) == Some(ValueSource::CommandLine);
        if !DAY_COMMANDS.contains(&name) {
            return Err(usage(format_args!("only `cargo aoc` has the command `{name}`")));
        } else if let Some(flag) =
            given.find(|flag| LAUNCHER_FLAGS.contains(flag) && is_typed(flag))
        {
            return Err(usage(format_args!("only `cargo aoc` takes --{flag}")));
        }
    }
    Ok((Command::from_arg_matches(&matches)?, parent))
}
