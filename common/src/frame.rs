//! Lets `cargo aoc show` see inside any solver.

use std::borrow::Borrow;
use std::fmt::Display;
use std::sync::OnceLock;

use crate::Point;

/// Only `show` sets this.
static VIEWER: OnceLock<fn(Picture)> = OnceLock::new();

/// Within this distance of 0,0, the size of any picture fits the viewer's sums.
const FARTHEST: u64 = 1 << 60;

/// Only the harness and the viewer need this.
#[doc(hidden)]
pub enum Picture {
    Text(String),
    Points(Vec<Point>),
}

/// Adds a frame to what `cargo aoc show` plays. Under any other command, the picture is not even
/// formatted, so the call can stay in a solver.
///
/// ```
/// # let grid = yule_common::Grid::filled(3, 3, '.');
/// yule_common::frame(&grid);
/// ```
#[inline(always)]
pub fn frame(picture: &(impl Display + ?Sized)) {
    frame_with(|| picture);
}

/// Like [`frame`], for a picture that takes work to make. The closure is called only under `show`.
///
/// ```
/// yule_common::frame_with(|| "#".repeat(1_000_000));
/// ```
#[inline(always)]
pub fn frame_with<P: Display>(picture: impl FnOnce() -> P) {
    if let Some(viewer) = VIEWER.get() {
        viewer(Picture::Text(picture().to_string()));
    }
}

/// Adds a frame that has `#` at these points. They keep their coordinates from frame to frame, and are
/// not even looked at under any command but `show`.
///
/// ```
/// # use yule_common::Point;
/// let elves = vec![Point::new(-3, 0), Point::new(2, 1)];
/// yule_common::frame_points(&elves);
/// ```
#[inline(always)]
#[track_caller]
pub fn frame_points(points: impl IntoIterator<Item = impl Borrow<Point>>) {
    if let Some(viewer) = VIEWER.get() {
        let points: Vec<Point> = points.into_iter().map(|at| *at.borrow()).collect();
        let is_near = |at: &Point| at.chebyshev(Point::ZERO) <= FARTHEST;
        assert!(points.iter().all(is_near), "a point past 2⁶⁰ cannot be drawn");
        viewer(Picture::Points(points));
    }
}

/// Only the harness calls this.
#[doc(hidden)]
pub fn send_frames_to(viewer: fn(Picture)) {
    VIEWER.get_or_init(|| viewer);
}
