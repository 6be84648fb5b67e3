//! Each grain resumes from the path of the one before.

use common::Point;

use crate::cave::{Cave, SOURCE};
use crate::solid::{Bottom, Solid};

pub fn count_grains(cave: &Cave, bottom: Bottom) -> u64 {
    Pour::new(cave, bottom).count() as u64
}

/// Yields the tile on which each grain comes to rest.
pub struct Pour {
    pub solid: Solid,
    /// The stream of falling sand: its `x` in each row, from the source down.
    pub path: Vec<i64>,
}

impl Pour {
    pub fn new(cave: &Cave, bottom: Bottom) -> Self {
        let solid = Solid::new(cave, bottom);
        let mut path = Vec::with_capacity(cave.floor() as usize);
        path.extend(solid.is_air(SOURCE).then_some(SOURCE.x));
        Self { solid, path }
    }
}

impl Iterator for Pour {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        let mut grain = Point::new(*self.path.last()?, self.path.len() as i64 - 1);
        while !self.solid.is_lost(grain) {
            let Some(next) = self.solid.fall(grain) else {
                self.solid.rest(grain);
                self.path.pop();
                return Some(grain);
            };
            self.path.push(next.x);
            grain = next;
        }
        None
    }
}
