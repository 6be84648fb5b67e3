//! The solver that reads like the puzzle: grain by grain, each from the source.

use common::Error;

use crate::cave::Cave;
use crate::solid::{Bottom, Solid};

/// Moves grow with the cube of the depth, so the deepest caves would take days.
pub const MOST_MOVES: u64 = 5_000_000_000;

pub fn count_grains(cave: &Cave, bottom: Bottom, most_moves: u64) -> Result<u64, Error> {
    let mut solid = Solid::new(cave, bottom);
    let (mut grains, mut moves) = (0, 0);
    while let Some(mut grain) = solid.new_grain() {
        for y in 0.. {
            if y == solid.abyss {
                return Ok(grains);
            }
            let Some(next) = solid.fall(grain) else { break };
            grain = next;
            moves += 1;
        }
        solid.rest(grain);
        grains += 1;
        if moves > most_moves {
            return Err(Error::new(format_args!(
                "gave up after {most_moves} moves: this cave is too deep to fill from the source, so use the default solver"
            )));
        }
    }
    Ok(grains)
}
