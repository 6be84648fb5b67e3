//! The only program that speaks HTTP. The launcher hands it a whole command.

mod account;
mod address;
mod choose;
mod client;
mod download;
mod guess;
mod guessing;
mod kept;
mod new_day;
mod page;
mod prompt;
mod render;
mod rows;
mod settle;
mod table;
mod throttle;
mod token;
mod verdict;
mod wait;

mod commands {
    pub mod credentials;
    pub mod example;
    pub mod input;
    pub mod leaderboard;
    pub mod post;
    pub mod read;
    pub mod stars;
    pub mod start;
    pub mod submit;
}

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use cli::Command;
use commands::*;
use directories::ProjectDirs;
pub use table::TABLE;

pub fn main() -> ExitCode {
    output::finish(launcher::command().and_then(|command| match command {
        Command::Credentials(flags) => credentials::credentials(&flags),
        Command::Start(flags) => start::start(&flags),
        Command::Submit(flags) => submit::submit(&flags),
        Command::Post(order) => post::post(&order),
        Command::Input(flags) => input::input(&flags),
        Command::Read(flags) => read::read(&flags),
        Command::Example(flags) => example::example(&flags),
        Command::Stars(flags) => stars::stars(&flags),
        Command::Leaderboard(flags) => leaderboard::leaderboard(&flags),
        _ => Err(output::usage("this program is started by `cargo aoc`")),
    }))
}

/// Our folders in the user's home.
fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "yule")
}

/// Whether there is someone to ask.
fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}
