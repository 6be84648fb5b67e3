//! Lets `cargo aoc show` see inside any solver.

use std::fmt::Display;
use std::sync::OnceLock;

/// Only `show` sets this.
static VIEWER: OnceLock<fn(&dyn Display)> = OnceLock::new();

/// Adds a frame to what `cargo aoc show` plays. Under any other command, the picture is not even
/// formatted, so the call can stay in a solver.
///
/// ```
/// # let grid = yule_common::Grid::filled(3, 3, '.');
/// yule_common::frame(&grid);
/// ```
#[inline(always)]
pub fn frame(picture: &(impl Display + ?Sized)) {
    if let Some(viewer) = VIEWER.get() {
        viewer(&picture);
    }
}

/// Only the harness calls this.
#[doc(hidden)]
pub fn send_frames_to(viewer: fn(&dyn Display)) {
    VIEWER.get_or_init(|| viewer);
}
