//! The solver that reads like the puzzle: a grid, and one flash at a time.

use common::{Grid, Point};

use crate::cavern::Cavern;

#[derive(Clone)]
pub struct Octopuses {
    pub energy: Grid<u8>,
}

impl Octopuses {
    pub fn new(grid: &Grid<u8>) -> Self {
        Self { energy: grid.clone() }
    }

    /// Gives an octopus one energy, if there is one there, and notes if that makes it flash.
    fn feed(&mut self, octopus: Point, flashing: &mut Vec<Point>) {
        if let Some(energy) = self.energy.get_mut(octopus) {
            *energy += 1;
            if *energy == 10 {
                flashing.push(octopus);
            }
        }
    }
}

impl Cavern for Octopuses {
    fn step(&mut self) -> u64 {
        let mut flashing = Vec::new();
        for octopus in self.energy.bounds().points() {
            self.feed(octopus, &mut flashing);
        }

        let mut flashes = 0;
        while let Some(octopus) = flashing.pop() {
            flashes += 1;
            for neighbour in octopus.neighbours8() {
                self.feed(neighbour, &mut flashing);
            }
        }

        for octopus in self.energy.bounds().points() {
            if self.energy[octopus] > 9 {
                self.energy[octopus] = 0;
            }
        }
        flashes
    }

    fn has_same_energy(&self, other: &Self) -> bool {
        self.energy == other.energy
    }
}
