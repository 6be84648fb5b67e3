mod parse;

use std::ops::{Index, IndexMut};

use crate::{Bounds, Point};

/// A rectangle of cells, never empty, with 0,0 at the top left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with the same value everywhere. Panics if it would be empty.
    #[track_caller]
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        assert!(width > 0 && height > 0, "a grid cannot be empty");
        Self { width, cells: vec![value; width * height] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn bounds(&self) -> Bounds {
        let max = Point::new(self.width as i64 - 1, self.height() as i64 - 1);
        Bounds { min: Point::default(), max }
    }

    /// The cell at a point, or `None` outside the grid.
    pub fn get(&self, at: Point) -> Option<&T> {
        self.cells.get(self.index_of(at)?)
    }

    pub fn get_mut(&mut self, at: Point) -> Option<&mut T> {
        let index = self.index_of(at)?;
        self.cells.get_mut(index)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.width)
    }

    /// Every cell with its place, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.bounds().points().zip(&self.cells)
    }

    fn index_of(&self, at: Point) -> Option<usize> {
        let x = usize::try_from(at.x).ok().filter(|&x| x < self.width)?;
        usize::try_from(at.y).ok()?.checked_mul(self.width)?.checked_add(x)
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, at: Point) -> &T {
        self.get(at).expect("the point is outside the grid")
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, at: Point) -> &mut T {
        self.get_mut(at).expect("the point is outside the grid")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_outside_do_not_wrap() {
        let mut grid = Grid::filled(2, 2, 0);
        grid[Point::new(0, 1)] = 3;
        assert_eq!(grid.rows().collect::<Vec<_>>(), [[0, 0], [3, 0]]);
        for (x, y) in [(2, 0), (-1, 1), (0, 2), (0, -1), (1, i64::MAX)] {
            assert_eq!(grid.get(Point::new(x, y)), None);
        }
    }
}
