//! The commands that a day's own program carries out.

use std::process;

use base::Failure;
use base::options::{Command, Options};
use base::report::{Benchmark, Checked, Record};

use crate::days::{self, Day};
use crate::{cargo, program};

pub fn solve(options: &Options) -> Result<(), Failure> {
    let checks_all =
        options.command == Command::Check && options.day.is_none() && options.input.is_none();
    match options.command {
        Command::Show => program::hand_over(&mut prepare(&days::latest(options)?, options)?),
        _ if !options.all && !checks_all => {
            program::run(&mut prepare(&days::latest(options)?, options)?)
        }
        Command::Bench if !options.json => tabulate::<Benchmark>(options),
        Command::Check if !options.json => tabulate::<Checked>(options),
        _ => each_day(options, program::run),
    }
}

fn prepare(day: &Day, options: &Options) -> Result<process::Command, Failure> {
    let features: &[&str] = if options.command == Command::Show { &["harness/show"] } else { &[] };
    let mut program = cargo::build(&day.folder(), features)?;
    program.args(&options.forwarded);
    Ok(program)
}

/// Goes on past a day that fails.
fn each_day(
    options: &Options,
    mut run: impl FnMut(&mut process::Command) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut failed: Vec<String> = Vec::new();
    for day in days::matching(options)? {
        if let Err(failure) = prepare(&day, options).and_then(|mut program| run(&mut program)) {
            failure.report();
            failed.push(day.to_string());
        }
    }
    if failed.is_empty() {
        Ok(())
    } else {
        Err(Failure::error(format_args!("failed: {}", failed.join(", "))))
    }
}

fn tabulate<T: Record>(options: &Options) -> Result<(), Failure> {
    let mut records: Vec<T> = Vec::new();
    let result = each_day(options, |program| program::collect(program, &mut records));
    T::print(&records, false);
    result
}
