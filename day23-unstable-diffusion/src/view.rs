//! Elves that have just moved shine gold, and those at rest are green.

use common::view::{Animation, Part, Tile};
use common::{Bounds, Error, Point};
use fearless_simd::Level;

use crate::diffusion::{Diffusion, PART1_ROUNDS, play_or_give_up};
use crate::plots::Plots;
use crate::round::BitGrove;

const GROUND: Tile = Tile::new('.', 0x0a1410);
const RESTING: Tile = Tile::new('#', 0x2f9e5b);
const MOVING: Tile = Tile::new('#', 0xffd166);

/// The frames for `cargo aoc show`.
pub fn animation(input: &str, part: Part) -> Result<Box<dyn Animation>, Error> {
    let grove = crate::parse(input)?;
    let now = BitGrove::new(Level::new(), &grove);
    Ok(Box::new(View {
        before: now.plots.clone(),
        now,
        elves: grove.elves,
        part,
        rounds: 0,
        settled: false,
    }))
}

struct View {
    now: BitGrove,
    before: Plots,
    elves: u64,
    part: Part,
    rounds: u64,
    settled: bool,
}

impl Animation for View {
    fn step(&mut self) -> Result<bool, Error> {
        let is_over = match self.part {
            Part::One => self.rounds == PART1_ROUNDS,
            Part::Two => self.settled,
        };
        if is_over {
            return Ok(false);
        }
        let before = self.now.plots.clone();
        self.settled = !play_or_give_up(&mut self.now, self.rounds)?;
        self.before = before;
        self.rounds += 1;
        Ok(true)
    }

    fn expected_steps(&self) -> Option<u64> {
        (self.part == Part::One).then_some(PART1_ROUNDS)
    }

    fn count(&self) -> (u64, &'static str) {
        match self.part {
            Part::One => (self.bounds().area() - self.elves, "empty tiles"),
            Part::Two => (self.rounds, "rounds"),
        }
    }

    fn bounds(&self) -> Bounds {
        self.now.bounds()
    }

    fn tile(&self, at: Point) -> Tile {
        // An elf only ever steps onto a tile that was free.
        match (self.before.has_elf(at), self.now.plots.has_elf(at)) {
            (_, false) => GROUND,
            (true, true) => RESTING,
            (false, true) => MOVING,
        }
    }
}
