//! # Untitled

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::Error;
#[allow(unused_imports)]
use itertools::Itertools;

type Input = Vec<String>;

#[aoc_generator(day1)]
fn parse(input: &str) -> Result<Input, Error> {
    Ok(input.lines().map(str::to_owned).collect())
}

#[aoc(day1, part1)]
fn part1(_input: &Input) -> Result<u64, Error> {
    Err(Error::unsolved())
}

#[aoc(day1, part2)]
fn part2(_input: &Input) -> Result<u64, Error> {
    Err(Error::unsolved())
}

aoc_lib! { year = 2015 }
