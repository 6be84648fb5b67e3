//! The two questions, asked of any way to move the elves.

use common::{Bounds, Error};

use crate::Grove;

pub const PART1_ROUNDS: u64 = 10;

/// Nothing proves that elves always settle. A full 1000 × 1000 grove needs 60,679 rounds.
const MOST_ROUNDS: u64 = 1_000_000;

/// Elves that can spread.
pub trait Diffusion {
    /// Plays a round, counted from 0, and says whether any elf moved.
    fn play(&mut self, round: u64) -> bool;

    /// The smallest rectangle around the elves.
    fn bounds(&self) -> Bounds;
}

pub fn empty_ground(mut elves: impl Diffusion, grove: &Grove) -> u64 {
    for round in 0..PART1_ROUNDS {
        elves.play(round);
    }
    elves.bounds().area() - grove.elves
}

pub fn first_still_round(mut elves: impl Diffusion) -> Result<u64, Error> {
    let mut round = 0;
    while play_or_give_up(&mut elves, round)? {
        round += 1;
    }
    Ok(round + 1)
}

/// Plays a round and says whether any elf moved, unless too many have been played.
pub fn play_or_give_up(elves: &mut impl Diffusion, round: u64) -> Result<bool, Error> {
    if round < MOST_ROUNDS {
        Ok(elves.play(round))
    } else {
        Err(Error::new(format_args!(
            "gave up after {MOST_ROUNDS} rounds: the elves are still moving"
        )))
    }
}
