use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A place on a plane, or a step across it. As in the puzzles' pictures, `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

// Inlined arithmetic checks for overflow only if the calling day does, and then names its line.
impl Point {
    pub const NORTH: Self = Self::new(0, -1);
    pub const SOUTH: Self = Self::new(0, 1);
    pub const WEST: Self = Self::new(-1, 0);
    pub const EAST: Self = Self::new(1, 0);

    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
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
    fn neighbours_are_one_step_away() {
        let centre = Point::new(3, -7);
        assert_eq!(centre.neighbours4().map(|p| p.manhattan(centre)), [1; 4]);
        assert_eq!(centre.neighbours8().map(|p| p.chebyshev(centre)), [1; 8]);
        assert!(centre.neighbours8().is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x)));
    }

    #[test]
    fn steps_add_up() {
        let mut at = Point::new(1, 1);
        at += Point::EAST * 3 - Point::NORTH;
        at -= -Point::SOUTH;
        assert_eq!(at, Point::new(4, 3));
    }
}
