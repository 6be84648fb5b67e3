//! The grammar of `cargo aoc`, which every program reads alike. This crate is internal.

mod flags;
mod help;
mod order;
mod reorder;
mod site;
mod solving;

use std::ffi::OsString;

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{FromArgMatches, Subcommand};
use output::{Stop, usage};
use serde::{Deserialize, Serialize};

pub use flags::*;
pub use order::{Order, UNFINISHED};
pub use site::*;
pub use solving::*;

// The variants that serde skips are only ever typed by the user, and never sent in an order.
#[derive(Debug, Subcommand, Serialize, Deserialize)]
pub enum Command {
    #[serde(skip)]
    Credentials(Credentials),
    #[serde(skip)]
    Start(Start),
    Watch(Watch),
    #[serde(skip)]
    Submit(Submit),
    #[command(skip)]
    Post(PostOrder),
    #[serde(skip)]
    New(New),
    #[serde(skip)]
    Input(Input),
    Read(Read),
    Example(Example),
    Solve(Solve),
    Check(Check),
    Bench(Bench),
    #[serde(skip)]
    Show(Show),
    #[serde(skip)]
    Stars(Stars),
    #[serde(skip)]
    Leaderboard(Leaderboard),
    #[serde(skip)]
    Report(Report),
    #[serde(skip)]
    Update(Update),
}

/// The commands that a day's own program has.
const DAY_COMMANDS: [&str; 4] = ["solve", "check", "bench", "show"];
/// The flags of those commands that only the launcher can obey.
const LAUNCHER_FLAGS: [&str; 5] = ["day", "year", "all", "debug", "profile"];

/// Reads the words after a program's name. In a day's own program, `day` is that name. Returns the
/// command, and the rest of the order that it came with.
pub fn parse(day: Option<&str>, mut words: Vec<OsString>) -> Result<(Command, Order)> {
    let Some(mut order) = Order::take(&mut words)? else {
        return Ok((parse_typed(day, words)?, Order::default()));
    };
    let command = order.command.take().map_or_else(|| parse_typed(None, words), Ok)?;
    Ok((command, order))
}

fn parse_typed(day: Option<&str>, words: Vec<OsString>) -> Result<Command> {
    let grammar = help::grammar(day);
    let words = reorder::command_first(&grammar, words);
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
    Ok(Command::from_arg_matches(&matches)?)
}
