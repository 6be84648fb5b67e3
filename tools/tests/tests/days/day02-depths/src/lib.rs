use aoc_runner_derive::{aoc, aoc_lib};
use common::{Error, parse};

#[aoc(day2, part1)]
fn part1(input: &str) -> usize {
    input.lines().count()
}

#[aoc(day2, part2)]
fn part2(input: &str) -> Result<u32, Error> {
    parse::lines(input).try_fold(0, |most: u32, line| Ok(most.max(parse::number(line)?)))
}

aoc_lib! { year = 2021 }
