use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::view::{Animation, Part, Tile};
use common::{Bounds, Error, Point, parse};

#[aoc_generator(day1)]
fn parse(input: &str) -> Result<Vec<u32>, Error> {
    parse::lines(input).map(parse::number).collect()
}

#[aoc(day1, part1)]
fn part1(numbers: &[u32]) -> u32 {
    numbers.iter().sum()
}

#[aoc(day1, part1, folded)]
fn part1_folded(numbers: &[u32]) -> u32 {
    numbers.iter().fold(0, |sum, number| sum + number)
}

#[aoc(day1, part2)]
fn part2(numbers: &[u32]) -> u32 {
    numbers.iter().product()
}

/// A walker that goes east by the sum.
pub fn animation(input: &str, _part: Part) -> Result<Box<dyn Animation>, Error> {
    Ok(Box::new(Walk(0, part1(&parse(input)?).into())))
}

struct Walk(i64, i64);

impl Animation for Walk {
    fn step(&mut self) -> Result<bool, Error> {
        Ok((self.0 < self.1).then(|| self.0 += 1).is_some())
    }

    fn count(&self) -> (u64, &'static str) {
        (self.0 as u64, "tiles")
    }

    fn bounds(&self) -> Bounds {
        Bounds { min: Point::new(0, 0), max: Point::new(self.1, 0) }
    }

    fn tile(&self, at: Point) -> Tile {
        if at.x == self.0 { Tile::new('@', 0xff8000) } else { Tile::new('.', 0) }
    }
}

aoc_lib! { year = 2020 }
