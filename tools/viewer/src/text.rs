//! Writes the last frame in the puzzle's own characters, one to a cell.

use std::io::{self, BufWriter, Write};

use common::Point;

use crate::film::Film;
use crate::playback::printable;

/// About a quarter of an hour's writing.
const MOST_CELLS: u64 = 50_000_000_000;

impl Film<'_> {
    pub fn text(&self, output: impl Write) -> io::Result<()> {
        let (bounds, mut output) = (self.end.animation.bounds(), BufWriter::new(output));
        let (width, height) = (bounds.width(), bounds.height());
        if width.saturating_mul(height) > MOST_CELLS {
            return Err(io::Error::other(format!(
                "a frame of {width} × {height} passes the limit of {MOST_CELLS} cells for text. \
                 Draw it with --png FILE, or stop earlier with --step N"
            )));
        }
        for y in bounds.min.y..=bounds.max.y {
            for x in bounds.min.x..=bounds.max.x {
                write!(output, "{}", printable(self.end.animation.tile(Point::new(x, y)).symbol))?;
            }
            writeln!(output)?;
        }
        output.flush()
    }
}
