//! Grey rock, layers of resting sand, and the bright stream that feeds them.

use common::view::{Animation, Part, Tile};
use common::{Bounds, Error, Point};

use crate::cave::{Bottom, Cave, SOURCE};
use crate::path::Pour;
use crate::rock;

const AIR: u32 = 0x0d1020;
const ROCK: u32 = 0x7c8aa8;
const STREAM: u32 = 0xfffbe8;
const LAYERS: [u32; 6] = [0xeab454, 0xe6ad4c, 0xe0a544, 0xda9d3e, 0xe0a544, 0xe6ad4c];

/// The frames for `cargo aoc show`.
pub fn animation(input: &str, part: Part) -> Result<Box<dyn Animation>, Error> {
    let mut cave = crate::parse(input)?;
    // Looking rock up, not drawing it, lets the largest cave start at once.
    rock::merge(&mut cave.rocks);
    let mut bounds = cave.bounds;
    let bottom = if part == Part::One { Bottom::Abyss } else { Bottom::Floor };
    if bottom == Bottom::Floor {
        bounds.max.y = cave.floor();
    }
    let pour = Pour::new(&cave, bottom)?;
    Ok(Box::new(View { cave, part, pour, bounds, grains: 0, spilling: false }))
}

struct View {
    cave: Cave,
    part: Part,
    pour: Pour,
    bounds: Bounds,
    grains: u64,
    spilling: bool,
}

impl Animation for View {
    fn step(&mut self) -> Result<bool, Error> {
        let Some(grain) = self.pour.next_grain(&self.cave)? else {
            self.spilling = true;
            let stream = self.pour.stream.iter().map(|&grain| grain.into());
            self.bounds = stream.fold(self.bounds, Bounds::union);
            return Ok(false);
        };
        self.bounds = self.bounds.union(grain.into());
        self.grains += 1;
        Ok(true)
    }

    fn expected_steps(&self) -> Option<u64> {
        Some(match self.part {
            Part::One => crate::part1(&self.cave),
            Part::Two => crate::part2(&self.cave),
        })
    }

    fn count(&self) -> (u64, &'static str) {
        (self.grains, "grains at rest")
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn tile(&self, at: Point) -> Tile {
        if !(SOURCE.y..=self.bounds.max.y).contains(&at.y) {
            return Tile::new('.', AIR);
        }
        let is_solid = self.pour.solid.get(at);
        let is_rock = is_solid != Some(false) && rock::covers(&self.cave.rocks, at);
        if is_rock || at.y == self.cave.floor() {
            Tile::new('#', ROCK)
        } else if is_solid == Some(true) {
            Tile::new('o', LAYERS[at.y as usize / 3 % LAYERS.len()])
        } else if at == SOURCE {
            Tile::new('+', STREAM)
        } else if self.pour.stream.get(at.y as usize) == Some(&at) {
            // Worked examples draw the stream only once it spills into the abyss.
            Tile::new(if self.spilling { '~' } else { '.' }, STREAM)
        } else {
            Tile::new('.', AIR)
        }
    }
}
