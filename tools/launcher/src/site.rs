//! The commands that need the site. Its client is a program of its own, built on first use, so
//! that solving never waits for HTTP and TLS to compile.

use std::process::Command;

use base::Failure;
use base::options::Options;
use base::puzzle::{self, Puzzle};
use base::report::Solved;
use base::site::{NEEDS_TOKEN, SOLVED_ANSWER};
use base::workspace::{self, shown};

use crate::days::{self, Day};
use crate::{cargo, program};

pub fn credentials(options: &Options) -> Result<(), Failure> {
    program::hand_over(client(None)?.args(&options.forwarded))
}

pub fn read(options: &Options) -> Result<(), Failure> {
    plain_status(program::run(client(Some(any_puzzle(options)?))?.args(&options.forwarded)))
}

pub fn input(options: &Options) -> Result<(), Failure> {
    let puzzles = if options.all {
        days::matching(options)?.iter().map(puzzle_of).collect()
    } else {
        vec![any_puzzle(options)]
    };
    let mut result = Ok(());
    for puzzle in puzzles {
        match puzzle.and_then(|puzzle| program::run(client(Some(puzzle))?.args(&options.forwarded)))
        {
            Ok(()) => {}
            // The other days would only be refused too.
            Err(Failure::Reported(NEEDS_TOKEN)) => return Err(Failure::Reported(1)),
            Err(failure) => result = Err(Failure::Reported(failure.report())),
        }
    }
    result
}

pub fn submit(options: &Options) -> Result<(), Failure> {
    let part = options
        .part
        .ok_or_else(|| Failure::usage("say which part to submit, with -p 1 or -p 2"))?;
    let (puzzle, solved) = if options.answer.is_some() {
        (any_puzzle(options)?, String::new())
    } else {
        let day = days::latest(options)?;
        let puzzle = puzzle_of(&day)?;
        (puzzle, solve_own_input(&day, puzzle, part, options)?)
    };
    plain_status(program::run(
        client(Some(puzzle))?.args(&options.forwarded).env(SOLVED_ANSWER, solved),
    ))
}

fn solve_own_input(
    day: &Day,
    puzzle: Puzzle,
    part: u8,
    options: &Options,
) -> Result<String, Failure> {
    let missing = || {
        format!(
            "only your own input is submitted, and there is no {}. `cargo aoc input` downloads it",
            shown(&workspace::file(puzzle, ".txt"))
        )
    };
    let input = workspace::own_input(puzzle).ok_or_else(missing).map_err(Failure::Error)?;
    let mut program = cargo::build(&day.folder(), &[])?;
    program.args(["--part", &part.to_string(), "--input"]).arg(input);
    program.args(options.solver.iter().flat_map(|solver| ["--solver", solver]));

    let mut records: Vec<Solved> = Vec::new();
    program::collect(&mut program, &mut records)?;
    let solved =
        records.pop().filter(|solved| (solved.year, solved.day) == (puzzle.year, puzzle.day));
    solved
        .and_then(|solved| solved.answer)
        .ok_or_else(|| Failure::error(format_args!("{} gave no answer for {puzzle}", day.name)))
}

fn client(puzzle: Option<Puzzle>) -> Result<Command, Failure> {
    let mut client = cargo::build(&workspace::root().join("tools/site"), &[])?;
    client.args(
        puzzle.iter().flat_map(|puzzle| {
            [format!("--year={}", puzzle.year), format!("--day={}", puzzle.day)]
        }),
    );
    Ok(client)
}

fn plain_status(result: Result<(), Failure>) -> Result<(), Failure> {
    result.map_err(|failure| {
        if failure == Failure::Reported(NEEDS_TOKEN) { Failure::Reported(1) } else { failure }
    })
}

/// The puzzle that the options pick, which need not have a crate yet.
fn any_puzzle(options: &Options) -> Result<Puzzle, Failure> {
    match (options.year, options.day) {
        (Some(year), Some(day)) => Puzzle::new(year, day),
        (None, Some(day)) if !days::all()?.iter().any(|own| own.number == day) => {
            Puzzle::new(puzzle::latest_year(puzzle::now()), day)
        }
        _ => puzzle_of(&days::latest(options)?),
    }
}

fn puzzle_of(day: &Day) -> Result<Puzzle, Failure> {
    let unknown =
        || Failure::error(format_args!("{}/src/lib.rs has no `aoc_lib! {{ year = … }}`", day.name));
    Puzzle::new(day.year.ok_or_else(unknown)?, day.number)
}
