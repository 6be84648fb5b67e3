//! The only program that speaks HTTP. The launcher starts it with the year and the day filled in.

mod address;
mod client;
mod guesses;
mod input;
mod page;
mod read;
mod submit;
mod throttle;
mod token;
mod unlock;
mod verdict;

use std::process::ExitCode;

use base::Failure;
use base::options::{Command, Options, Program};
use base::puzzle::Puzzle;
use directories::ProjectDirs;

fn main() -> ExitCode {
    base::finish(Options::from_env(Program::Launcher).and_then(|options| run(&options)))
}

fn run(options: &Options) -> Result<(), Failure> {
    match (options.command, options.year.zip(options.day), options.part) {
        (Command::Credentials, ..) => token::store(options.word.as_deref()),
        (Command::Input, Some((year, day)), _) => {
            input::download(Puzzle::new(year, day)?, options.wait)
        }
        (Command::Read, Some((year, day)), _) => read::read(Puzzle::new(year, day)?, options),
        (Command::Submit, Some((year, day)), Some(part)) => {
            submit::submit(Puzzle::new(year, day)?, part, options.answer.as_deref())
        }
        _ => Err(Failure::usage("this program is started by `cargo aoc`")),
    }
}

/// Our folders in the user's home.
fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "yule")
}
