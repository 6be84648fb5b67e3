//! # Dumbo Octopus
//!
//! Each step gives every octopus one energy. One that passes nine flashes, feeds its eight
//! neighbours, and ends the step at zero. Part 1 counts the flashes in 100 steps, and part 2 finds
//! the first step in which all flash.
//!
//! The insight: who flashes depends only on who else flashes, not on the order. So start from the
//! nines, and ask every octopus at once whether its energy and its flashing neighbours make nine.
//! That is a *wave*. Repeat until no more join.
//!
//! ```text
//! energy     wave 1     wave 2     wave 3
//! 9 8 6      * . .      * * .      * * .
//! 2 7 1      . . .      . . .      . * .
//! ```
//!
//! A wave is a few shifts and additions, and a whole puzzle fits in three vector registers.
//!
//! ## Reading order
//!
//! 1. `reference` is the rules, and `cavern` asks the two questions of any solver.
//! 2. `packed` solves a puzzle-sized cavern.
//! 3. `patch` and `quilt` solve a larger one.
//!
//! A *lane* is one number in a vector, and a *field* is the bits of a lane that hold one octopus.
//! A *patch* is 16 × 10 octopuses, a byte each, and a *quilt* is the patches that cover a cavern.

mod cavern;
mod packed;
mod patch;
mod quilt;
mod reference;
#[cfg(test)]
mod tests;
mod unroll;
mod view;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::{Error, Grid};
use fearless_simd::{Level, dispatch};

use cavern::{count_flashes, first_synchronised_step};
use packed::Packed;
use quilt::Quilt;
use reference::Octopuses;
pub use view::animation;

const LONGEST_SIDE: usize = 4096;

/// The octopuses' energies.
#[aoc_generator(day11)]
pub fn parse(input: &str) -> Result<Grid<u8>, Error> {
    let energy = |digit: char| digit.to_digit(10).map(|energy| energy as u8);
    Grid::parse_up_to(LONGEST_SIDE, input, "a digit", energy)
}

/// The flashes in 100 steps.
#[aoc(day11, part1)]
pub fn part1(grid: &Grid<u8>) -> u64 {
    part1_at(Level::new(), grid)
}

/// The first step in which all flash, or why there is none.
#[aoc(day11, part2)]
pub fn part2(grid: &Grid<u8>) -> Result<u64, Error> {
    part2_at(Level::new(), grid)
}

#[aoc(day11, part1, reference)]
fn part1_reference(grid: &Grid<u8>) -> u64 {
    count_flashes(Octopuses::new(grid))
}

#[aoc(day11, part2, reference)]
fn part2_reference(grid: &Grid<u8>) -> Result<u64, Error> {
    first_synchronised_step(Octopuses::new(grid), grid)
}

aoc_lib! { year = 2021 }

fn part1_at(level: Level, grid: &Grid<u8>) -> u64 {
    if packed::holds(grid) {
        dispatch!(level, simd => count_flashes(Packed::new(simd, grid)))
    } else {
        count_flashes(Quilt::new(level, grid))
    }
}

fn part2_at(level: Level, grid: &Grid<u8>) -> Result<u64, Error> {
    if packed::holds(grid) {
        dispatch!(level, simd => first_synchronised_step(Packed::new(simd, grid), grid))
    } else {
        first_synchronised_step(Quilt::new(level, grid), grid)
    }
}
