//! Straight stretches of rock.

use itertools::Itertools;

/// Drawing this many costs little even if all overlap, and less than sorting them if none do.
const FEW: usize = 4096;

/// One column or one row of rock, ends included.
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

    /// Cuts off what lies outside these columns, and says whether anything is left.
    pub fn clip(&mut self, left: i32, right: i32) -> bool {
        (self.left, self.right) = (self.left.max(left), self.right.min(right));
        self.left <= self.right
    }

    /// The column or row that it lies on, then where it starts and ends along that.
    fn span(&self) -> ((bool, i32), i32, i32) {
        if self.left == self.right {
            ((true, self.left), self.top, self.bottom)
        } else {
            ((false, self.top), self.left, self.right)
        }
    }
}

/// Joins overlapping stretches, so that drawing them costs no more than the cave's area.
pub fn merge_if_many(mut rocks: Vec<Rock>) -> Vec<Rock> {
    if rocks.len() <= FEW {
        return rocks;
    }
    rocks.sort_unstable_by_key(Rock::span);
    let join = |first: Rock, next: Rock| {
        let ((line, _, end), (next_line, start, _)) = (first.span(), next.span());
        if line == next_line && start <= end {
            Ok(Rock {
                right: first.right.max(next.right),
                bottom: first.bottom.max(next.bottom),
                ..first
            })
        } else {
            Err((first, next))
        }
    };
    rocks.into_iter().coalesce(join).collect()
}
