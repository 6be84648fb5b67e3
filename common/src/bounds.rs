use crate::Point;

/// A rectangle that includes both of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// The smallest rectangle around the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(Self::from).reduce(Self::union)
    }

    /// The smallest rectangle around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    #[inline]
    #[track_caller]
    pub fn width(self) -> u64 {
        self.max.x.abs_diff(self.min.x) + 1
    }

    #[inline]
    #[track_caller]
    pub fn height(self) -> u64 {
        self.max.y.abs_diff(self.min.y) + 1
    }

    #[inline]
    #[track_caller]
    pub fn area(self) -> u64 {
        self.width() * self.height()
    }

    #[inline]
    pub fn contains(self, at: Point) -> bool {
        (self.min.x..=self.max.x).contains(&at.x) && (self.min.y..=self.max.y).contains(&at.y)
    }

    /// Every point inside, in reading order.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        let row = move |y: i64| (self.min.x..=self.max.x).map(move |x| Point::new(x, y));
        (self.min.y..=self.max.y).flat_map(row)
    }
}

impl From<Point> for Bounds {
    #[inline]
    fn from(at: Point) -> Self {
        Self { min: at, max: at }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_include_their_corners() {
        let bounds = Bounds::around([Point::new(2, -1), Point::new(-1, 1)]).unwrap();
        assert_eq!((bounds.width(), bounds.height(), bounds.area()), (4, 3, 12));
        assert_eq!(bounds.points().filter(|&at| bounds.contains(at)).count(), 12);
        assert!(!bounds.contains(Point::new(3, 0)));
        assert_eq!(Bounds::around([]), None);
    }
}
