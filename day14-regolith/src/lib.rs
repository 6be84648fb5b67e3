//! # Regolith Reservoir
//!
//! Sand pours into a cave of rock paths, one grain at a time. A grain falls down, else down-left,
//! else down-right, else it rests. Part 1 counts the grains at rest before one falls past all rock.
//! Part 2 adds a floor, and counts them once the source is buried.
//!
//! The insight: part 2 needs no grains. Sand ends up on every tile that it can reach, so each row
//! of sand is the row above, spread by one, less the rock. With a bit to a tile, that is a few
//! operations for 64 tiles (`sweep`).
//!
//! ```text
//! above     . . o o o o o . .
//! spread    . o o o o o o o .
//! rock      . . . # # # . . .
//! below     . o o . . . o o .
//! ```
//!
//! In part 1 the order matters, but each grain follows the last one until just before that came to
//! rest. Keeping that path on a stack makes a grain cost two moves instead of its depth (`path`).

mod cave;
mod path;
mod reference;
mod repeats;
mod rock;
mod solid;
mod sweep;
#[cfg(test)]
mod tests;
mod view;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::Error;
use fearless_simd::Level;

pub use cave::Cave;
use solid::Bottom;
pub use view::animation;

/// The scan's rock paths.
#[aoc_generator(day14)]
pub fn parse(input: &str) -> Result<Cave, Error> {
    Cave::parse(input)
}

/// The grains at rest before one falls past all rock.
#[aoc(day14, part1)]
pub fn part1(cave: &Cave) -> u64 {
    path::count_grains(cave, Bottom::Abyss)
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
fn part1_path(cave: &Cave) -> u64 {
    path::count_grains(cave, Bottom::Abyss)
}

#[aoc(day14, part2, path)]
fn part2_path(cave: &Cave) -> u64 {
    path::count_grains(cave, Bottom::Floor)
}

aoc_lib! { year = 2022 }
