//! What a day implements to be drawn by `cargo aoc show`.

use crate::{Bounds, Error, Point};

/// A simulation that can be watched. It must play the same way each time it is started, because
/// the viewer rehearses it once to learn its length and size.
pub trait Animation {
    /// Plays one step, or returns `false` if none is left. An error also ends the animation, and
    /// says why the part has no answer.
    fn step(&mut self) -> Result<bool, Error>;

    /// The running count, which ends on the part's answer, and what it counts.
    fn count(&self) -> (u64, &'static str);

    /// The rectangle that holds all there is to see now.
    fn bounds(&self) -> Bounds;

    /// How a point looks now. It may lie outside [`Animation::bounds`].
    fn tile(&self, at: Point) -> Tile;

    /// About how many steps there are in all, if that is known without playing them. With it, the
    /// viewer can refuse at once what would take hours.
    fn expected_steps(&self) -> Option<u64> {
        None
    }
}

/// The look of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// The puzzle's own character, for plain text.
    pub symbol: char,
    /// Red, green and blue.
    pub colour: [u8; 3],
}

impl Tile {
    /// Takes the colour as `0xRRGGBB`.
    pub const fn new(symbol: char, colour: u32) -> Self {
        let [_, red, green, blue] = colour.to_be_bytes();
        Self { symbol, colour: [red, green, blue] }
    }
}

/// The half of a puzzle to animate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    One,
    Two,
}
