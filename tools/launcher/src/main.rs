//! `cargo aoc`: reads the command, and carries it out or passes it to another of our programs.

mod commands {
    pub mod new;
    pub mod report;
    pub mod solve;
    pub mod update;
}

use std::process::ExitCode;

use cli::Command::*;
use commands::{new, report, solve, update};
use yule_launcher::build;

fn main() -> ExitCode {
    output::finish(yule_launcher::command().and_then(|command| match command {
        Solve(flags) => solve::solve(flags),
        Check(flags) => solve::check(flags),
        Bench(flags) => solve::bench(flags),
        Show(flags) => solve::show(&flags),
        New(flags) => new::new(&flags),
        Report(flags) => report::report(flags.which),
        Update(flags) => update::update(&flags),
        // These programs are built on first use, so that solving never waits for their libraries.
        Watch(_) => build::watch()?.hand_over(None),
        Credentials(_) | Start(_) | Submit(_) | Post(_) | Input(_) | Read(_) | Example(_)
        | Stars(_) | Leaderboard(_) => build::tool("site", Default::default())?.hand_over(None),
    }))
}
