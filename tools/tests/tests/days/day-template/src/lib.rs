//! # Untitled

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::Error;
use itertools::Itertools;

#[aoc_generator(day1)]
fn parse(input: &str) -> Result<Vec<String>, Error> {
    Ok(input.lines().map(str::to_owned).collect_vec())
}

#[aoc(day1, part1)]
fn part1(_lines: &[String]) -> Result<u64, Error> {
    Err(Error::unsolved())
}

#[aoc(day1, part2)]
fn part2(_lines: &[String]) -> Result<u64, Error> {
    Err(Error::unsolved())
}

aoc_lib! { year = 2015 }
