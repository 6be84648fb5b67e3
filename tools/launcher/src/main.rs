//! `cargo aoc`: reads the command, and passes it whole to the program that carries it out.

mod commands {
    pub mod new;
    pub mod report;
    pub mod solve;
}

use std::process::ExitCode;

use anyhow::Result;
use cli::Command::*;
use commands::{new, report, solve};
use yule_launcher::{build, program};

fn main() -> ExitCode {
    output::finish(yule_launcher::command().and_then(|command| match command {
        Solve(flags) => solve::solve(&flags),
        Check(flags) => solve::check(&flags),
        Bench(flags) => solve::bench(&flags),
        Show(flags) => solve::show(&flags),
        New(flags) => new::new(&flags),
        Report(flags) => report::report(flags.which),
        // These are built on first use, so that solving never waits for their libraries.
        Watch(_) => hand_over("watch"),
        Credentials(_) | Start(_) | Submit(_) | Input(_) | Read(_) | Example(_) | Stars(_)
        | Leaderboard(_) => hand_over("site"),
    }))
}

fn hand_over(tool: &str) -> Result<()> {
    build::tool(tool)?.args(program::own_words()).hand_over()
}
