//! The solver that reads like the puzzle: a set of elves and a map of proposals.

use std::collections::HashSet;

use common::{Bounds, Point};
use itertools::Itertools;

use crate::diffusion::Diffusion;
use crate::grove::Grove;

const DIRECTIONS: [Point; 4] = [Point::NORTH, Point::SOUTH, Point::WEST, Point::EAST];

pub struct Elves(pub HashSet<Point>);

impl Elves {
    pub fn new(grove: &Grove) -> Self {
        Self(grove.places().collect())
    }

    fn are_free(&self, tiles: &[Point]) -> bool {
        !tiles.iter().any(|tile| self.0.contains(tile))
    }

    fn proposal(&self, elf: Point, round: u64) -> Option<Point> {
        if self.are_free(&elf.neighbours8()) {
            return None;
        }
        let mut directions = DIRECTIONS.into_iter().cycle().skip(round as usize % 4).take(4);
        directions.find_map(|step| {
            let ahead = elf + step;
            self.are_free(&[ahead, ahead + step.turn_left(), ahead + step.turn_right()])
                .then_some(ahead)
        })
    }
}

impl Diffusion for Elves {
    fn play(&mut self, round: u64) -> bool {
        let proposals = self
            .0
            .iter()
            .filter_map(|&elf| Some((self.proposal(elf, round)?, elf)))
            .into_group_map();
        let mut moved = false;
        for (tile, proposers) in proposals {
            if let [elf] = proposers[..] {
                self.0.remove(&elf);
                self.0.insert(tile);
                moved = true;
            }
        }
        moved
    }

    fn bounds(&self) -> Bounds {
        Bounds::around(self.0.iter().copied()).expect("a grove has an elf")
    }
}
