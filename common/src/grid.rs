mod display;
mod parse;
mod shape;

use std::ops::{Index, IndexMut};

use crate::{Bounds, Point, cast};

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

    /// The width and the height, for sums with other points.
    pub fn size(&self) -> Point {
        Point::at(self.width, self.height())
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

    /// One row, by any kind of integer. Panics outside the grid.
    #[track_caller]
    pub fn row(&self, y: impl TryInto<i64>) -> &[T] {
        &self.cells[self.start_of(Point::new(0, cast(y)))..][..self.width]
    }

    /// One column from the top down, by any kind of integer. Panics outside the grid.
    #[track_caller]
    pub fn column<X: TryInto<i64>>(
        &self,
        x: X,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone + use<'_, T, X> {
        self.cells[self.start_of(Point::new(cast(x), 0))..].iter().step_by(self.width)
    }

    #[track_caller]
    fn start_of(&self, at: Point) -> usize {
        let Some(index) = self.index_of(at).filter(|&index| index < self.cells.len()) else {
            outside(at, self.width, self.cells.len())
        };
        index
    }

    /// Every cell with its place, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.bounds().points().zip(&self.cells)
    }

    /// The first place that holds `wanted`, in reading order.
    pub fn find(&self, wanted: T) -> Option<Point>
    where
        T: PartialEq,
    {
        self.positions(wanted).next()
    }

    /// Every place that holds `wanted`, in reading order.
    pub fn positions(&self, wanted: T) -> impl Iterator<Item = Point>
    where
        T: PartialEq,
    {
        self.iter().filter_map(move |(at, cell)| (*cell == wanted).then_some(at))
    }

    /// A grid of the same shape, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, cells: self.cells.iter().map(convert).collect() }
    }

    /// Those of [`Point::neighbours4`] that lie inside. The grid may be changed meanwhile.
    pub fn neighbours4(&self, at: Point) -> impl Iterator<Item = Point> + use<T> {
        let bounds = self.bounds();
        at.neighbours4().into_iter().filter(move |&next| bounds.contains(next))
    }

    /// Those of [`Point::neighbours8`] that lie inside. The grid may be changed meanwhile.
    pub fn neighbours8(&self, at: Point) -> impl Iterator<Item = Point> + use<T> {
        let bounds = self.bounds();
        at.neighbours8().into_iter().filter(move |&next| bounds.contains(next))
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
        let Some(cell) = self.get(at) else { outside(at, self.width, self.cells.len()) };
        cell
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, at: Point) -> &mut T {
        let (width, cells) = (self.width, self.cells.len());
        let Some(cell) = self.get_mut(at) else { outside(at, width, cells) };
        cell
    }
}

#[cold]
#[track_caller]
fn outside(Point { x, y }: Point, width: usize, cells: usize) -> ! {
    panic!("the point {x},{y} is outside the {width} × {} grid", cells / width)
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

    #[test]
    #[should_panic = "the point 3,-1 is outside the 4 × 2 grid"]
    fn reading_outside_names_the_point() {
        let _ = Grid::filled(4, 2, 0)[Point::new(3, -1)];
    }

    #[test]
    #[should_panic = "the point 4,0 is outside the 4 × 2 grid"]
    fn writing_outside_names_the_point() {
        Grid::filled(4, 2, 0)[Point::new(4, 0)] = 1;
    }

    #[test]
    fn the_first_match_is_found() {
        let grid = Grid::parse("..S\nS..", "anything", Some).unwrap();
        assert_eq!((grid.find('S'), grid.find('E')), (Some(Point::new(2, 0)), None));
    }

    #[test]
    fn rows_columns_and_positions_are_picked_out() {
        let grid = Grid::parse("abS\nSde", "anything", Some).unwrap();
        assert_eq!((grid.row(1_usize), grid.size()), (&['S', 'd', 'e'][..], Point::new(3, 2)));
        assert_eq!(grid.column(2_i64).rev().collect::<String>(), "eS");
        assert!(grid.positions('S').eq([Point::new(2, 0), Point::new(0, 1)]));
    }

    #[test]
    #[should_panic = "the point 4,0 is outside the 4 × 2 grid"]
    fn a_column_outside_does_not_wrap() {
        let _ = Grid::filled(4, 2, 0).column(4);
    }

    #[test]
    fn neighbours_stop_at_the_edges() {
        let mut grid = Grid::filled(3, 2, 0);
        grid.neighbours4(Point::new(0, 0)).for_each(|at| grid[at] += 1);
        grid.neighbours8(Point::new(2, 1)).for_each(|at| grid[at] += 2);
        assert_eq!(grid.to_string(), "032\n120");
    }
}
