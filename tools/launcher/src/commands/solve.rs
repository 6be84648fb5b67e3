//! The commands that a day's own program carries out.

use anyhow::{Result, ensure};
use cli::{Bench, BuildFlags, Check, Command, Show, Solve};
use output::note;
use serde::de::DeserializeOwned;
use store::answers::path_beside;
use store::inputs;
use store::records::{Benchmark, Checked, Row};
use yule_launcher::build::{self, Purpose};
use yule_launcher::cargo::Plain;
use yule_launcher::days::Day;
use yule_launcher::program::Program;
use yule_launcher::{code, days};

pub fn solve(flags: Solve) -> Result<()> {
    let run = |day: Program| day.run(Command::Solve(flags.clone()));
    if flags.days.all {
        each_day(&days::matching(flags.days.which)?, Purpose::Solve, flags.build, run)
    } else {
        let day = build::day(&days::pick(flags.days.which)?, Purpose::Solve, flags.build)?;
        let is_one_run = flags.solvers.part.is_some() && flags.source.input.is_some();
        if (flags.build.debug || flags.build.profile) && !is_one_run {
            note(
                "note: give it `-p 1 -i FILE`, since with several runs each gets a process of its own",
            );
        }
        run(day)
    }
}

pub fn check(flags: Check) -> Result<()> {
    let (which, build, source) = (flags.days.which, flags.build, &flags.source);
    let wants_inputs = source.input.is_none() && source.example.is_none() && !flags.record;
    let (days, outcome) = if which.day.is_some() || source.input.is_some() {
        let day = days::pick(which)?;
        let outcome = build::day(&day, Purpose::Solve, build)?.run(Command::Check(flags));
        (vec![day], outcome)
    } else {
        let order = || Command::Check(Check { json: true, ..flags.clone() });
        let days = days::matching(which)?;
        let outcome = tabulate::<Checked>(&days, Purpose::Solve, build, flags.json, order);
        (days, outcome)
    };
    let mut own = days.iter().filter_map(|day| inputs::own(day.puzzle().ok()?));
    if wants_inputs && own.any(|own| path_beside(&own).is_ok_and(|answers| !answers.exists())) {
        note(format_args!("note: {}", inputs::UNANSWERED));
    }
    outcome
}

pub fn bench(flags: Bench) -> Result<()> {
    let (which, build) =
        (flags.days.which, BuildFlags { profile: flags.profile, ..BuildFlags::default() });
    if !flags.days.all {
        return build::day(&days::pick(which)?, Purpose::Bench, build)?.run(Command::Bench(flags));
    }
    let order = || Command::Bench(Bench { json: true, ..flags.clone() });
    tabulate::<Benchmark>(&days::matching(which)?, Purpose::Bench, build, flags.json, order)
}

pub fn show(flags: &Show) -> Result<()> {
    let day = days::pick(flags.which)?;
    if code::lacks_animation(&day.folder()) {
        // A day with nothing to draw will only say so, which is not worth building the viewer for.
        let plain = build::folder(day.folder(), Purpose::Solve, BuildFlags::default(), &mut Plain);
        if plain.program.is_err() || !code::mentions_frame(&plain.source) {
            return plain.program?.hand_over(None);
        }
    }
    // The program takes this process's place so that signals reach it. The player can then restore
    // the terminal.
    build::day(&day, Purpose::Show, BuildFlags::default())?.hand_over(None)
}

/// Builds and runs each day, and goes on past a day that fails.
fn each_day(
    days: &[Day],
    purpose: Purpose,
    build: BuildFlags,
    mut run: impl FnMut(Program) -> Result<()>,
) -> Result<()> {
    let mut failed: Vec<String> = Vec::new();
    for (day, built) in days.iter().zip(build::days(days, purpose, build)?) {
        if let Err(error) = built.program.and_then(&mut run) {
            output::report(error);
            failed.push(day.to_string());
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Prints the records of all the days as one table, or with `json` as they come.
fn tabulate<T: Row + DeserializeOwned>(
    days: &[Day],
    purpose: Purpose,
    build: BuildFlags,
    json: bool,
    order: impl Fn() -> Command,
) -> Result<()> {
    let mut rows: Vec<T> = Vec::new();
    let run = |day: Program| if json { day.run(order()) } else { day.collect(order(), &mut rows) };
    let result = each_day(days, purpose, build, run);
    T::print(&rows);
    result
}
