//! The solver that reads like the puzzle: a grid, stepped wave by wave.

use common::{Grid, Point};
use itertools::Itertools;

use crate::cavern::Cavern;

#[derive(Clone)]
pub struct Octopuses {
    pub energy: Grid<u8>,
}

impl Octopuses {
    pub fn new(grid: &Grid<u8>) -> Self {
        Self { energy: grid.clone() }
    }

    /// Gives one energy to each, and returns those that this takes past nine.
    fn feed(&mut self, octopuses: impl Iterator<Item = Point>) -> Vec<Point> {
        let tips_over = |energy: &mut u8| {
            *energy += 1;
            *energy == 10
        };
        octopuses.filter(|&at| self.energy.get_mut(at).is_some_and(tips_over)).collect_vec()
    }
}

impl Cavern for Octopuses {
    fn step(&mut self) -> u64 {
        let mut flashed: Vec<Point> = Vec::new();
        let mut wave = self.feed(self.energy.bounds().points());
        while !wave.is_empty() {
            flashed.extend(&wave);
            wave = self.feed(wave.into_iter().flat_map(Point::neighbours8));
        }
        for &octopus in &flashed {
            self.energy[octopus] = 0;
        }
        flashed.len() as u64
    }

    fn has_same_energy(&self, other: &Self) -> bool {
        self.energy == other.energy
    }
}
