//! # Regolith Reservoir
//!
//! Sand pours into a cave of rock paths, one grain at a time. A grain falls down, else down-left,
//! else down-right, else it rests. Part 1 counts the grains at rest before one falls past all rock.
//! Part 2 adds a floor, and counts them once the source is buried.
//!
//! The insight: neither part needs grains. Sand ends up on every tile that it can reach, so each row
//! of sand is the row above, spread by one, less the rock. With a bit to a tile, that is a few
//! operations for a whole row.
//!
//! ```text
//! above     . . o o o o o . .
//! spread    . o o o o o o o .
//! rock      . . . # # # . . .
//! below     . o o . . . o o .
//! ```
//!
//! That is all of part 2. For part 1, the same sweep run upwards finds the way out of the cave, and
//! the sand is what can be reached from the tiles that this way passes over.
//!
//! ## Reading order
//!
//! 1. `reference` is the rules, on the stretches of `rock` that `scan` reads into a `cave`.
//! 2. `fill` is the insight in one short function.
//! 3. `sweep` makes that quick for part 2, and `way_out` is part 1. Both work on `rows`.
//! 4. `path` drops grains quickly into a `solid`, for the `view`.
//! 5. `repeats` spares `scan` most of its lines.
//!
//! A *tile* is one square of the cave. A *band* is as many whole rows as are drawn at a time, for
//! the sweeps. A *strip* is 64 whole columns, for falling grains.

mod cave;
#[cfg(test)]
mod fill;
mod path;
mod reference;
mod repeats;
mod rock;
mod rows;
mod scan;
mod solid;
mod sweep;
#[cfg(test)]
mod tests;
mod view;
mod way_out;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::Error;
use fearless_simd::Level;

use cave::Bottom;
pub use cave::Cave;
pub use view::animation;

/// The scan's rock paths.
#[aoc_generator(day14)]
pub fn parse(input: &str) -> Result<Cave, Error> {
    scan::rocks(input).map(Cave::new)
}

/// The grains at rest before one falls past all rock.
#[aoc(day14, part1)]
pub fn part1(cave: &Cave) -> u64 {
    way_out::count_grains(Level::new(), cave)
}

/// The grains at rest on a floor, once the source is buried.
#[aoc(day14, part2)]
pub fn part2(cave: &Cave) -> u64 {
    sweep::count_grains(Level::new(), cave)
}

#[aoc(day14, part1, reference)]
fn part1_reference(cave: &Cave) -> Result<u64, Error> {
    reference::count_grains(cave, Bottom::Abyss, reference::MOST_MOVES)
}

#[aoc(day14, part2, reference)]
fn part2_reference(cave: &Cave) -> Result<u64, Error> {
    reference::count_grains(cave, Bottom::Floor, reference::MOST_MOVES)
}

#[aoc(day14, part1, path)]
fn part1_path(cave: &Cave) -> Result<u64, Error> {
    path::count_grains(cave, Bottom::Abyss)
}

#[aoc(day14, part2, path)]
fn part2_path(cave: &Cave) -> Result<u64, Error> {
    path::count_grains(cave, Bottom::Floor)
}

aoc_lib! { year = 2022 }
