//! The idea of part 2, one tile at a time. `sweep` does the same to a whole row at once, and only the
//! tests run this one.

use std::collections::HashSet;

use common::Point;
use itertools::iproduct;

use crate::cave::SOURCE;

/// A tile fills if it is no rock and one of the three above it is filled.
pub fn count_grains(rock: &HashSet<Point>, floor: i64) -> u64 {
    let mut sand: HashSet<Point> = HashSet::new();
    for (y, x) in iproduct!(0..floor, SOURCE.x - floor..=SOURCE.x + floor) {
        let tile = Point::new(x, y);
        let is_under_sand = (-1..=1).any(|side| sand.contains(&Point::new(x + side, y - 1)));
        if !rock.contains(&tile) && (is_under_sand || tile == SOURCE) {
            sand.insert(tile);
        }
    }
    sand.len() as u64
}
