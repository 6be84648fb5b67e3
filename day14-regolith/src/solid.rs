//! Which tiles stop a grain, one bit to a tile.

use common::{Error, Point};

use crate::cave::{Cave, SOURCE};

/// The cave in upright strips, 64 tiles wide. A strip's rows follow each other in memory, so a
/// falling grain stays in the cache. A strip is empty until a grain comes to it.
pub struct Solid {
    /// The `x` of the first strip's first column.
    left: i64,
    floor: i64,
    /// Each from the floor up, and only as high as sand can be that far from the source.
    strips: Vec<Vec<u64>>,
}

impl Solid {
    pub fn new(cave: &Cave) -> Self {
        let floor = cave.floor();
        let strips = vec![Vec::new(); 2 * floor as usize / 64 + 1];
        Self { left: SOURCE.x - floor, floor, strips }
    }

    /// A tile's strip, its row in that, and its bit in that.
    #[inline(always)]
    fn locate(&self, at: Point) -> (usize, usize, u64) {
        let column = (at.x - self.left) as usize;
        (column / 64, (self.floor - at.y) as usize, 1 << (column % 64))
    }

    /// Whether a tile is solid, if its strip has been drawn.
    #[inline(always)]
    pub fn get(&self, at: Point) -> Option<bool> {
        let (strip, row, bit) = self.locate(at);
        Some(self.strips.get(strip)?.get(row)? & bit != 0)
    }

    /// Whether a tile that a grain tries is solid.
    #[inline(always)]
    pub fn stops(&mut self, cave: &Cave, at: Point) -> Result<bool, Error> {
        loop {
            match self.get(at) {
                Some(is_solid) => return Ok(is_solid),
                None => self.draw(cave, self.locate(at).0)?,
            }
        }
    }

    #[inline(always)]
    pub fn rest(&mut self, grain: Point) {
        let (strip, row, bit) = self.locate(grain);
        self.strips[strip][row] |= bit;
    }

    #[cold]
    fn draw(&mut self, cave: &Cave, strip: usize) -> Result<(), Error> {
        let left = self.left + 64 * strip as i64;
        let distance = SOURCE.x.abs_diff(SOURCE.x.clamp(left, left + 63));
        let (mut rows, height) = (Vec::new(), self.floor as usize + 1 - distance as usize);
        if rows.try_reserve_exact(height).is_err() {
            // Even the message needs some memory.
            self.strips.fill(Vec::new());
            return Err(Error::new(
                "ran out of memory: this cave is too large to fill grain by grain",
            ));
        }
        rows.resize(height, 0);
        rows[0] = u64::MAX;
        for mut rock in cave.rocks.iter().copied() {
            if rock.clip(left as i32, left as i32 + 63) {
                let ((_, top, first), (_, bottom, last)) =
                    (self.locate(rock.bounds().min), self.locate(rock.bounds().max));
                for row in rows.iter_mut().take(top + 1).skip(bottom) {
                    *row |= (last - first) | last;
                }
            }
        }
        self.strips[strip] = rows;
        Ok(())
    }
}
