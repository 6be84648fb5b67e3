//! Grey rock, layers of resting sand, and the bright stream that feeds them.

use common::view::{Animation, Part, Tile};
use common::{Bounds, Error, Point};

use crate::cave::SOURCE;
use crate::path::Pour;
use crate::solid::{Bottom, Solid, rock_bounds};

const AIR: u32 = 0x0d1020;
const ROCK: u32 = 0x7c8aa8;
const STREAM: u32 = 0xfffbe8;
const LAYERS: [u32; 6] = [0xeab454, 0xe6ad4c, 0xe0a544, 0xda9d3e, 0xe0a544, 0xe6ad4c];

/// The frames for `cargo aoc show`.
pub fn animation(input: &str, part: Part) -> Result<Box<dyn Animation>, Error> {
    let cave = crate::parse(input)?;
    let mut bounds = rock_bounds(&cave);
    let bottom = if part == Part::One { Bottom::Abyss } else { Bottom::Floor };
    if bottom == Bottom::Floor {
        bounds.max.y = cave.floor();
    }
    let (pour, rock) = (Pour::new(&cave, bottom), Solid::new(&cave, Bottom::Abyss));
    Ok(Box::new(View { pour, rock, floor: cave.floor(), bounds, grains: 0, spilling: false }))
}

struct View {
    pour: Pour,
    rock: Solid,
    floor: i64,
    bounds: Bounds,
    grains: u64,
    spilling: bool,
}

impl Animation for View {
    fn step(&mut self) -> Result<bool, Error> {
        let Some(grain) = self.pour.next() else {
            self.spilling = true;
            let stream =
                self.pour.stream().iter().map(|&grain| self.pour.solid.place_of(grain).into());
            self.bounds = stream.fold(self.bounds, Bounds::union);
            return Ok(false);
        };
        self.bounds = self.bounds.union(self.pour.solid.place_of(grain).into());
        self.grains += 1;
        Ok(true)
    }

    fn count(&self) -> (u64, &'static str) {
        (self.grains, "grains at rest")
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn tile(&self, at: Point) -> Tile {
        if !(SOURCE.y..=self.bounds.max.y).contains(&at.y) {
            Tile::new('.', AIR)
        } else if at.y == self.floor || !self.rock.is_air(at) {
            Tile::new('#', ROCK)
        } else if !self.pour.solid.is_air(at) {
            Tile::new('o', LAYERS[at.y as usize / 3 % LAYERS.len()])
        } else if at == SOURCE {
            Tile::new('+', STREAM)
        } else if self
            .pour
            .stream()
            .get(at.y as usize)
            .is_some_and(|&grain| self.pour.solid.place_of(grain) == at)
        {
            // Worked examples draw the stream only once it spills into the abyss.
            Tile::new(if self.spilling { '~' } else { '.' }, STREAM)
        } else {
            Tile::new('.', AIR)
        }
    }
}
