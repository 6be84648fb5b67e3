//! Octopuses that glow brighter with their energy, and burst when they flash.

use common::view::{Animation, Part, Tile};
use common::{Bounds, Error, Point};
use fearless_simd::Level;

use crate::cavern::{Cavern, PART1_STEPS, Watch};
use crate::quilt::Quilt;

const WATER: Tile = Tile::new(' ', 0x050a18);
/// From a burst's core to its rim, by how many of the four octopuses next to it stay dark.
const BURST: [u32; 5] = [0xfffbea, 0xffe79a, 0xffd05c, 0xffbb3d, 0xffa62b];
const GLOW: [u32; 10] = [
    0x070d20, 0x0a1630, 0x0c2142, 0x0e2e54, 0x0f3e66, 0x105177, 0x116686, 0x147e93, 0x1c999e,
    0x35b8a8,
];

/// The frames for `cargo aoc show`.
pub fn animation(input: &str, part: Part) -> Result<Box<dyn Animation>, Error> {
    let grid = crate::parse(input)?;
    let watch = Watch::new(Quilt::new(Level::new(), &grid), &grid);
    Ok(Box::new(View { watch, bounds: grid.bounds(), part, flashes: 0, synchronised: false }))
}

struct View {
    watch: Watch<Quilt>,
    bounds: Bounds,
    part: Part,
    flashes: u64,
    synchronised: bool,
}

impl Animation for View {
    fn step(&mut self) -> Result<bool, Error> {
        match self.part {
            Part::One if self.watch.steps < PART1_STEPS => {
                self.flashes += self.watch.cavern.step();
                self.watch.steps += 1;
            }
            Part::Two if !self.synchronised => self.synchronised = self.watch.step()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn expected_steps(&self) -> Option<u64> {
        (self.part == Part::One).then_some(PART1_STEPS)
    }

    fn count(&self) -> (u64, &'static str) {
        match self.part {
            Part::One => (self.flashes, "flashes"),
            Part::Two => (self.watch.steps, "steps waited"),
        }
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn tile(&self, at: Point) -> Tile {
        let energy = |at: Point| self.bounds.contains(at).then(|| self.watch.cavern.energy(at));
        match energy(at) {
            None => WATER,
            Some(0) if self.watch.steps > 0 => {
                let dark = at.neighbours4().into_iter().filter(|&next| energy(next) > Some(0));
                Tile::new('0', BURST[dark.count()])
            }
            Some(energy) => Tile::new((b'0' + energy).into(), GLOW[usize::from(energy)]),
        }
    }
}
