//! Which tiles stop a grain, one bit to a tile.

use common::{Bounds, Point};

use crate::cave::{Cave, SOURCE};

/// What lies under the lowest rock.
#[derive(Clone, Copy, PartialEq)]
pub enum Bottom {
    Abyss,
    Floor,
}

/// The cave in upright strips, 64 tiles wide. A strip's rows follow each other in memory, so a
/// falling grain stays in the cache, and pages that nothing reaches are never touched.
pub struct Solid {
    first_strip: i64,
    rows: i64,
    words: Vec<u64>,
    /// A grain in this row has nothing left to land on.
    pub abyss: usize,
}

/// A grain's place, as the word and the bit that it would fill.
#[derive(Clone, Copy, Default)]
pub struct Grain {
    word: usize,
    bit: u64,
}

/// The strip that holds a column.
pub fn strip(x: i64) -> i64 {
    x >> 6
}

/// A column's bit within its strip.
pub fn bit(x: i64) -> u64 {
    1 << (x & 63)
}

impl Solid {
    pub fn new(cave: &Cave, bottom: Bottom) -> Self {
        let floor = cave.floor();
        let (left, right, abyss) = match bottom {
            Bottom::Floor => (SOURCE.x - floor, SOURCE.x + floor, floor),
            // Beside the outermost rock, a grain falls straight down.
            Bottom::Abyss => {
                let rock = rock_bounds(cave);
                (rock.min.x - 1, rock.max.x + 1, cave.lowest)
            }
        };
        let (first_strip, rows) = (strip(left), floor + 1);
        let words = vec![0; ((strip(right) - first_strip + 1) * rows) as usize];
        let mut solid = Self { first_strip, rows, words, abyss: abyss as usize };
        for rock in &cave.rocks {
            solid.draw(rock.left.into(), rock.right.into(), rock.top.into(), rock.bottom.into());
        }
        if bottom == Bottom::Floor {
            solid.draw(left, right, floor, floor);
        }
        solid
    }

    #[inline(always)]
    fn draw(&mut self, left: i64, right: i64, top: i64, bottom: i64) {
        let mut x = left;
        while x <= right {
            let last = right.min(x | 63);
            let tiles = (bit(last) - bit(x)) | bit(last);
            let (start, end) = (self.index(strip(x), top), self.index(strip(x), bottom));
            self.words[start..end + 1].iter_mut().for_each(|word| *word |= tiles);
            x = last + 1;
        }
    }

    #[inline(always)]
    fn index(&self, strip: i64, y: i64) -> usize {
        ((strip - self.first_strip) * self.rows + y) as usize
    }

    /// One row of one strip, for a `y` from the source's to the floor's. Far strips are all air.
    #[inline(always)]
    pub fn word(&self, strip: i64, y: i64) -> u64 {
        self.words.get(self.index(strip, y)).copied().unwrap_or(0)
    }

    pub fn is_air(&self, at: Point) -> bool {
        self.word(strip(at.x), at.y) & bit(at.x) == 0
    }

    /// A new grain, unless the source is blocked.
    #[inline(always)]
    pub fn new_grain(&self) -> Option<Grain> {
        self.if_air(Grain { word: self.index(strip(SOURCE.x), SOURCE.y), bit: bit(SOURCE.x) })
    }

    /// Where a grain moves next, unless it comes to rest.
    #[inline(always)]
    pub fn fall(&self, grain: Grain) -> Option<Grain> {
        let (word, rows) = (grain.word + 1, self.rows as usize);
        let left = || match grain.bit >> 1 {
            0 => Grain { word: word - rows, bit: 1 << 63 },
            bit => Grain { word, bit },
        };
        let right = || match grain.bit << 1 {
            0 => Grain { word: word + rows, bit: 1 },
            bit => Grain { word, bit },
        };
        self.if_air(Grain { word, ..grain })
            .or_else(|| self.if_air(left()))
            .or_else(|| self.if_air(right()))
    }

    #[inline(always)]
    fn if_air(&self, grain: Grain) -> Option<Grain> {
        (self.words[grain.word] & grain.bit == 0).then_some(grain)
    }

    #[inline(always)]
    pub fn rest(&mut self, grain: Grain) {
        self.words[grain.word] |= grain.bit;
    }

    pub fn place_of(&self, grain: Grain) -> Point {
        let (strip, y) =
            (grain.word as i64 / self.rows + self.first_strip, grain.word as i64 % self.rows);
        Point::new(strip * 64 + i64::from(grain.bit.trailing_zeros()), y)
    }
}

/// The rectangle around the source and the rock within its reach.
pub fn rock_bounds(cave: &Cave) -> Bounds {
    let source = SOURCE.x as i32;
    let left = cave.rocks.iter().fold(source, |left, rock| left.min(rock.left));
    let right = cave.rocks.iter().fold(source, |right, rock| right.max(rock.right));
    Bounds { min: Point::new(left.into(), SOURCE.y), max: Point::new(right.into(), cave.lowest) }
}
