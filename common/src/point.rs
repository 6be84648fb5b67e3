use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::cast;

/// A place on a plane, or a step across it. As in the puzzles' pictures, `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

// The arithmetic is inlined into each day. So it checks for overflow if that day does, and a panic
// then names the day's own line.
impl Point {
    pub const ZERO: Self = Self::new(0, 0);
    pub const NORTH: Self = Self::new(0, -1);
    pub const SOUTH: Self = Self::new(0, 1);
    pub const WEST: Self = Self::new(-1, 0);
    pub const EAST: Self = Self::new(1, 0);

    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Like [`Point::new`], but takes any kinds of integer, such as the indices from `enumerate`.
    #[inline]
    #[track_caller]
    pub fn at(x: impl TryInto<i64>, y: impl TryInto<i64>) -> Self {
        Self::new(cast(x), cast(y))
    }

    /// The step that one of `^v<>`, `UDLR` or `NSWE` stands for.
    pub const fn direction(symbol: char) -> Option<Self> {
        match symbol {
            '^' | 'U' | 'N' => Some(Self::NORTH),
            'v' | 'D' | 'S' => Some(Self::SOUTH),
            '<' | 'L' | 'W' => Some(Self::WEST),
            '>' | 'R' | 'E' => Some(Self::EAST),
            _ => None,
        }
    }

    /// The four points that share a side with this one: north, south, west, east.
    #[inline]
    pub fn neighbours4(self) -> [Self; 4] {
        [Self::NORTH, Self::SOUTH, Self::WEST, Self::EAST].map(|step| self + step)
    }

    /// The eight points around this one, in reading order.
    #[inline]
    pub fn neighbours8(self) -> [Self; 8] {
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
            .map(|(x, y)| self + Self::new(x, y))
    }

    /// This step after a quarter turn anticlockwise.
    #[inline]
    #[track_caller]
    pub const fn turn_left(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// This step after a quarter turn clockwise.
    #[inline]
    #[track_caller]
    pub const fn turn_right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This step after some quarter turns clockwise. A negative number turns anticlockwise.
    #[inline]
    #[track_caller]
    pub fn turn(self, quarters: impl TryInto<i128>) -> Self {
        match cast::<i128>(quarters).rem_euclid(4) {
            0 => self,
            1 => self.turn_right(),
            2 => -self,
            _ => self.turn_left(),
        }
    }

    /// This step with each coordinate cut down to -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// A key that sorts points by row, and then by column. `Point` itself sorts by column first.
    #[inline]
    pub const fn reading_order(self) -> (i64, i64) {
        (self.y, self.x)
    }

    /// The distance in horizontal and vertical steps.
    #[inline]
    #[track_caller]
    pub const fn manhattan(self, other: Self) -> u64 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The distance when diagonal steps are allowed too.
    #[inline]
    pub fn chebyshev(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

impl AddAssign for Point {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, step: Self) {
        *self = *self + step;
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, step: Self) -> Self {
        Self::new(self.x - step.x, self.y - step.y)
    }
}

impl SubAssign for Point {
    #[inline]
    #[track_caller]
    fn sub_assign(&mut self, step: Self) {
        *self = *self - step;
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn mul(self, times: i64) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl Sum for Point {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(steps: I) -> Self {
        steps.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Point> for Point {
    #[inline]
    fn sum<I: Iterator<Item = &'a Self>>(steps: I) -> Self {
        steps.copied().sum()
    }
}

/// Writes `x,y`, which is how puzzles ask for a place.
impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_follow_the_compass() {
        assert_eq!(Point::NORTH.turn_right(), Point::EAST);
        assert_eq!(Point::EAST.turn_right(), Point::SOUTH);
        assert_eq!(Point::NORTH.turn_left(), Point::WEST);
    }

    #[test]
    fn any_number_of_turns_is_allowed() {
        let step = Point::new(10, -4);
        assert_eq!(
            [0, 1, -2, 7, i64::MIN].map(|n| step.turn(n).to_string()),
            ["10,-4", "4,10", "-10,4", "-4,-10", "10,-4"]
        );
        assert_eq!(step.turn(usize::MAX), step.turn_left());
    }

    #[test]
    fn directions_are_read_and_summed() {
        for symbols in ["^v<>", "UDLR", "NSWE"] {
            assert!(symbols.chars().filter_map(Point::direction).eq(Point::ZERO.neighbours4()));
        }
        assert_eq!(
            ">>^x".chars().filter_map(Point::direction).sum::<Point>(),
            Point::at(2_usize, -1)
        );
    }

    #[test]
    fn neighbours_are_one_step_away() {
        let centre = Point::new(3, -7);
        assert_eq!(centre.neighbours4().map(|p| p.manhattan(centre)), [1; 4]);
        assert_eq!(centre.neighbours8().map(|p| p.chebyshev(centre)), [1; 8]);
        assert!(centre.neighbours8().is_sorted_by_key(|at| at.reading_order()));
        assert_eq!(centre.reading_order(), (-7, 3));
    }

    #[test]
    fn steps_add_up() {
        let mut at = Point::new(1, 1);
        at += Point::EAST * 3 - Point::NORTH;
        at -= -Point::SOUTH;
        assert_eq!(at, Point::new(4, 3));
        assert_eq!([Point::new(-7, 0), at].map(Point::signum), [Point::WEST, Point::new(1, 1)]);
    }
}
