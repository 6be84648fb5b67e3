//! Makes grids from functions and from points, and turns them over.

use std::borrow::Borrow;

use super::Grid;
use crate::{Bounds, Point, cast};

/// Two points that are far apart would otherwise take all the memory.
const MOST_DRAWN_CELLS: u64 = 1 << 26;

impl<T> Grid<T> {
    /// A grid whose cells are computed in reading order. Panics if it would be empty.
    #[track_caller]
    pub fn from_fn(
        width: impl TryInto<usize>,
        height: impl TryInto<usize>,
        cell: impl FnMut(Point) -> T,
    ) -> Self {
        let (width, height): (usize, usize) = (cast(width), cast(height));
        assert!(width > 0 && height > 0, "a grid cannot be empty");
        let bounds = Bounds { min: Point::ZERO, max: Point::at(width - 1, height - 1) };
        Self { width, cells: bounds.points().map(cell).collect() }
    }
}

impl<T: Clone> Grid<T> {
    /// The grid after a quarter turn clockwise.
    pub fn rotated(&self) -> Self {
        let bottom = self.bounds().max.y;
        Self::from_fn(self.height(), self.width, |at| self[Point::new(at.y, bottom - at.x)].clone())
    }

    /// The grid's mirror image, with left and right swapped.
    pub fn flipped(&self) -> Self {
        let right = self.bounds().max.x;
        Self::from_fn(self.width, self.height(), |at| self[Point::new(right - at.x, at.y)].clone())
    }

    /// The grid with its rows as columns.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.height(), self.width, |at| self[Point::new(at.y, at.x)].clone())
    }
}

impl Grid<char> {
    /// Draws points as `#` on `.`, in the smallest rectangle around them. A part can return this, and
    /// any letters in it are read. Panics if there are no points, or if they span over 2²⁶ cells.
    #[track_caller]
    pub fn from_points(points: impl IntoIterator<Item = impl Borrow<Point>>) -> Self {
        let points: Vec<Point> = points.into_iter().map(|at| *at.borrow()).collect();
        let bounds = Bounds::around(points.iter().copied()).expect("there are no points to draw");
        let Bounds { min, max } = bounds;
        let side = |from: i64, to: i64| to.abs_diff(from).saturating_add(1);
        assert!(
            side(min.x, max.x).saturating_mul(side(min.y, max.y)) <= MOST_DRAWN_CELLS,
            "the points from {min} to {max} pass the limit of {MOST_DRAWN_CELLS} cells"
        );
        let mut grid = Self::filled(cast(bounds.width()), cast(bounds.height()), '.');
        points.into_iter().for_each(|at| grid[at - min] = '#');
        grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_is_turned_over() {
        let grid = Grid::from_fn(3, 2_u64, |at| at.x + 3 * at.y);
        let shapes = [grid.rotated(), grid.flipped(), grid.transposed(), grid];
        assert_eq!(
            shapes.map(|grid| grid.to_string()),
            ["30\n41\n52", "210\n543", "03\n14\n25", "012\n345"]
        );
    }

    #[test]
    fn points_are_drawn_within_their_bounds() {
        let points = [Point::new(-5, 7), Point::new(-3, 8), Point::new(-5, 7)];
        assert_eq!(Grid::from_points(points.iter()).to_string(), "#..\n..#");
    }

    #[test]
    #[should_panic = "pass the limit"]
    fn points_that_are_far_apart_are_refused() {
        Grid::from_points([Point::new(i64::MIN, 0), Point::new(i64::MAX, 0)]);
    }
}
