//! Straight stretches of rock.

use common::{Bounds, Point};

/// Drawing this many costs little even if all overlap, and less than sorting them if none do.
pub const FEW: usize = 4096;

/// A wall in one column, or a shelf in one row, ends included.
#[derive(Clone, Copy, Debug)]
pub struct Rock {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
}

impl Rock {
    pub fn between((x1, y1): (i32, i32), (x2, y2): (i32, i32)) -> Self {
        Self { left: x1.min(x2), right: x1.max(x2), top: y1.min(y2), bottom: y1.max(y2) }
    }

    /// The rectangle around both. It is no stretch, but 32 bits are quicker to fold than `Bounds`.
    pub fn around(self, other: &Self) -> Self {
        let (left, right) = (self.left.min(other.left), self.right.max(other.right));
        Self { left, right, top: self.top.min(other.top), bottom: self.bottom.max(other.bottom) }
    }

    pub fn bounds(self) -> Bounds {
        let min = Point::new(self.left.into(), self.top.into());
        Bounds { min, max: Point::new(self.right.into(), self.bottom.into()) }
    }

    /// Cuts off what lies outside these columns, and says whether anything is left.
    pub fn clip(&mut self, left: i32, right: i32) -> bool {
        (self.left, self.right) = (self.left.max(left), self.right.min(right));
        self.left <= self.right
    }

    /// Whether it is a wall, the column or row that it lies on, and where it starts along that.
    fn start(&self) -> (bool, i64, i64) {
        let Point { x, y } = self.bounds().min;
        if self.left == self.right { (true, x, y) } else { (false, y, x) }
    }
}

/// Sorts the stretches and joins those that overlap along a line, so that drawing them costs no
/// more than the cave's area.
pub fn merge(rocks: &mut Vec<Rock>) {
    rocks.sort_unstable_by_key(Rock::start);
    rocks.dedup_by(|next, first| {
        let overlaps =
            first.start().0 == next.start().0 && first.bounds().contains(next.bounds().min);
        if overlaps {
            (first.right, first.bottom) =
                (first.right.max(next.right), first.bottom.max(next.bottom));
        }
        overlaps
    });
    rocks.shrink_to_fit();
}

/// Whether merged stretches cover a tile. Only the last wall and shelf to start by then can.
pub fn covers(merged: &[Rock], at: Point) -> bool {
    [(true, at.x, at.y), (false, at.y, at.x)].into_iter().any(|start| {
        let started = &merged[..merged.partition_point(|rock| rock.start() <= start)];
        started.last().is_some_and(|rock| rock.bounds().contains(at))
    })
}
