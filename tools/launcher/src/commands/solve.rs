//! The commands that a day's own program carries out.

use anyhow::{Result, ensure};
use cli::{Build, Which};
use serde::de::DeserializeOwned;
use store::records::{Benchmark, Checked, Row};
use yule_launcher::build::{self, Purpose};
use yule_launcher::days;
use yule_launcher::program::{Program, own_words};

pub fn solve(flags: &cli::Solve) -> Result<()> {
    match flags.days.all {
        true => each_day(flags.days.which, Purpose::Solve, flags.build, Program::run),
        false => one_day(flags.days.which, Purpose::Solve, flags.build),
    }
}

pub fn check(flags: &cli::Check) -> Result<()> {
    let which = flags.days.which;
    match which.day.is_none() && flags.source.input.is_none() {
        true => tabulate::<Checked>(which, Purpose::Solve, flags.build, flags.json),
        false => one_day(which, Purpose::Solve, flags.build),
    }
}

pub fn bench(flags: &cli::Bench) -> Result<()> {
    let build = Build { profile: flags.profile, ..Build::default() };
    match flags.days.all {
        true => tabulate::<Benchmark>(flags.days.which, Purpose::Bench, build, flags.json),
        false => one_day(flags.days.which, Purpose::Bench, build),
    }
}

pub fn show(flags: &cli::Show) -> Result<()> {
    let day = days::pick(flags.which)?;
    // Without an animation the plain program has only that to say, and needs no viewer to say it.
    let purpose = if day.lacks_animation() { Purpose::Solve } else { Purpose::Show };
    // Becoming the program lets signals reach it, so that the player can restore the terminal.
    build::day(&day, purpose, Build::default())?.args(own_words()).hand_over()
}

fn one_day(which: Which, purpose: Purpose, build: Build) -> Result<()> {
    build::day(&days::pick(which)?, purpose, build)?.args(own_words()).run()
}

/// Goes on past a day that fails.
fn each_day(
    which: Which,
    purpose: Purpose,
    build: Build,
    mut run: impl FnMut(Program) -> Result<()>,
) -> Result<()> {
    let (days, mut failed) = (days::matching(which)?, Vec::new());
    for (day, program) in days.iter().zip(build::days(&days, purpose, build)?) {
        if let Err(error) = program.and_then(|program| run(program.args(own_words()))) {
            output::report(error);
            failed.push(day.to_string());
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// One table for all the days.
fn tabulate<T: Row + DeserializeOwned>(
    which: Which,
    purpose: Purpose,
    build: Build,
    json: bool,
) -> Result<()> {
    let mut rows: Vec<T> = Vec::new();
    let result =
        each_day(
            which,
            purpose,
            build,
            |day| if json { day.run() } else { day.collect(&mut rows) },
        );
    T::print(&rows);
    result
}
