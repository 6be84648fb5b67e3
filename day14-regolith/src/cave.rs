//! The parsed input.

use common::{Bounds, Point};

use crate::rock::{self, Rock};
use crate::rows::{BAND_WORDS, Rows, Word};

pub const SOURCE: Point = Point::new(500, 0);

/// What lies under the lowest rock.
#[derive(Clone, Copy, PartialEq)]
pub enum Bottom {
    Abyss,
    Floor,
}

/// The rock that the scan found.
#[derive(Debug)]
pub struct Cave {
    /// Only what is near enough to the source to meet sand.
    pub(crate) rocks: Vec<Rock>,
    /// The rectangle around those rocks and the source. It reaches down as far as the lowest rock in
    /// the scan, even if that rock is too far to the side to be among them.
    pub(crate) bounds: Bounds,
    pub(crate) rows: Rows,
}

impl Cave {
    pub(crate) fn new(mut rocks: Vec<Rock>) -> Self {
        let around = |rocks: &[Rock]| {
            let source = (SOURCE.x as i32, SOURCE.y as i32);
            rocks.iter().fold(Rock::between(source, source), Rock::around).bounds()
        };
        let mut bounds = around(&rocks);

        // Sand moves at most one column for each row that it falls.
        let (lowest, reach) = (bounds.max.y, bounds.max.y + 2);
        let (left, right) = (SOURCE.x - reach, SOURCE.x + reach);
        if bounds.min.x < left || bounds.max.x > right {
            rocks.retain_mut(|rock| rock.clip(left as i32, right as i32));
            bounds = around(&rocks);
            bounds.max.y = lowest;
        }
        if rocks.len() > rock::FEW {
            rock::merge(&mut rocks);
        }
        Self { rows: Rows::new(&rocks, bounds, BAND_WORDS), rocks, bounds }
    }

    /// The air in one band of rows.
    pub(crate) fn air<'a>(&'a self, band: usize, buffer: &'a mut Vec<Word>) -> &'a [Word] {
        self.rows.air(&self.rocks, band, buffer)
    }

    pub(crate) fn floor(&self) -> i64 {
        self.bounds.max.y + 2
    }
}
