//! # Unstable Diffusion
//!
//! Elves spread over an endless plane. In each round, an elf with a neighbour proposes a step to
//! the first side that is clear, and takes it unless another proposes the same tile. Part 1
//! measures the empty ground after ten rounds, and part 2 finds the first round with no move.
//!
//! The insight: cut the grove into 16 × 16 plots, and let one vector hold the same tile of all 256,
//! a bit each. The tiles next to all of those are then just the next vector, with no shifting.
//!
//! ```text
//! a b c | a b c      vector a: one bit from each plot
//! d e f | d e f      east of a is b, and south of a is d
//! ------+------      east of c is a, shifted by one plot
//! a b c | a b c
//! d e f | d e f
//! ```
//!
//! A round is some thirty bitwise operations for 256 tiles.
//!
//! ## Reading order
//!
//! 1. `reference` is the rules, and `diffusion` asks the two questions of any solver.
//! 2. `rows` gives each elf a bit, and plays 64 tiles at a time with shifts.
//! 3. `tiles` and `plane` are the layout above, which does away with nearly all those shifts.
//! 4. `round` plays on it in two passes, `sideways` and `upright`. `propose` serves the first.
//! 5. `plots` cuts the grove, and cuts it again into larger plots when an elf reaches the edge.
//! 6. `halves` shares a large grove between two threads.
//!
//! `cargo aoc bench -d 23 --all-solvers` shows what each step buys.
//!
//! A *tile* is one square of the grove, and a *plot* is one of the 256 equal rectangles of tiles.
//! A *lane* is 16 bits of a vector, for one row of plots. A *slot* is a place in memory for one
//! tile of every plot. The *halo* is the rows above and below a plot, which copy its neighbours'.

mod diffusion;
mod grove;
mod halves;
mod plane;
mod plots;
mod propose;
mod reference;
mod round;
mod rows;
mod sideways;
#[cfg(test)]
mod tests;
mod tiles;
mod upright;
mod view;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::Error;
use fearless_simd::Level;

use diffusion::{empty_ground, first_still_round};
pub use grove::Grove;
use reference::Elves;
use round::BitGrove;
use rows::Rows;
pub use view::animation;

/// Where the elves start.
#[aoc_generator(day23)]
pub fn parse(input: &str) -> Result<Grove, Error> {
    Grove::parse(input)
}

/// The empty tiles among the elves after ten rounds.
#[aoc(day23, part1)]
pub fn part1(grove: &Grove) -> u64 {
    empty_ground(BitGrove::new(Level::new(), grove), grove)
}

/// The first round in which no elf moves.
#[aoc(day23, part2)]
pub fn part2(grove: &Grove) -> Result<u64, Error> {
    halves::with_two_threads(grove, || first_still_round(BitGrove::new(Level::new(), grove)))
}

#[aoc(day23, part1, rows)]
fn part1_rows(grove: &Grove) -> u64 {
    empty_ground(Rows::new(grove.places()), grove)
}

#[aoc(day23, part2, rows)]
fn part2_rows(grove: &Grove) -> Result<u64, Error> {
    first_still_round(Rows::new(grove.places()))
}

#[aoc(day23, part1, reference)]
fn part1_reference(grove: &Grove) -> u64 {
    empty_ground(Elves::new(grove), grove)
}

#[aoc(day23, part2, reference)]
fn part2_reference(grove: &Grove) -> Result<u64, Error> {
    first_still_round(Elves::new(grove))
}

aoc_lib! { year = 2022 }
