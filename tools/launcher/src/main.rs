//! `cargo aoc`: finds the day that is asked for, builds it, and hands it the command line.

mod cargo;
mod days;
mod program;
mod receipt;
mod scaffold;
mod site;
mod solve;

use std::process::ExitCode;

use base::options::{Command, Options, Program};

fn main() -> ExitCode {
    base::finish(Options::from_env(Program::Launcher).and_then(|options| match options.command {
        Command::Run | Command::Bench | Command::Check | Command::Show => solve::solve(&options),
        Command::New => scaffold::new_day(&options),
        Command::Input => site::input(&options),
        Command::Read => site::read(&options),
        Command::Submit => site::submit(&options),
        Command::Credentials => site::credentials(&options),
    }))
}
