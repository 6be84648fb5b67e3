//! The cave as rows of bits, set for air, and the one operation that every sweep is made of.

use common::Bounds;
use fearless_simd::{Level, dispatch};

use crate::rock::Rock;

/// Real inputs are narrow enough for a row to be one word.
pub type Word = u128;
pub const BITS: usize = Word::BITS as usize;

/// The words in a band, 8 MB. All the rows of the largest cave would take 1.2 GB.
pub const BAND_WORDS: usize = 1 << 19;

/// How a cave is cut into rows and bands. The first and last column of a row never hold rock.
#[derive(Debug)]
pub struct Rows {
    /// The `x` of the first column, which is the lowest bit of the first word.
    left: i32,
    /// The words in each row.
    words: usize,
    /// The rows above the floor.
    height: usize,
    band_height: usize,
    /// The first band holds all of a puzzle-sized cave. Keeping it saves drawing it for each part.
    first_band: Vec<Word>,
}

impl Rows {
    pub fn new(rocks: &[Rock], bounds: Bounds, band_words: usize) -> Self {
        let (left, words) = (bounds.min.x as i32 - 1, (bounds.width() as usize + 2).div_ceil(BITS));
        let height = bounds.height() as usize + 1;
        // Each band looks at all the rock, so much rock calls for fewer bands.
        let band_height = band_words.max(rocks.len() / 4).div_ceil(words);
        let rows = Self { left, words, height, band_height, first_band: Vec::new() };
        let mut first_band = Vec::new();
        rows.draw(rocks, 0, &mut first_band);
        Self { first_band, ..rows }
    }

    /// The column that holds this `x`.
    pub fn column(&self, x: i64) -> usize {
        (x - i64::from(self.left)) as usize
    }

    pub fn bands(&self) -> usize {
        self.height.div_ceil(self.band_height)
    }

    /// The air in a band, row after row. Bands are counted from the top. A band is drawn in the
    /// caller's `buffer`, because fresh memory would cost more than the sweep over it.
    pub fn air<'a>(&'a self, rocks: &[Rock], band: usize, buffer: &'a mut Vec<Word>) -> &'a [Word] {
        if band == 0 {
            return &self.first_band;
        }
        self.draw(rocks, band, buffer);
        buffer
    }

    /// Like the sweeps, this is compiled apart for rows of one word.
    fn draw(&self, rocks: &[Rock], band: usize, tiles: &mut Vec<Word>) {
        match self.words {
            1 => self.draw_words(1, rocks, band, tiles),
            words => self.draw_words(words, rocks, band, tiles),
        }
    }

    #[inline(always)]
    fn draw_words(&self, words: usize, rocks: &[Rock], band: usize, tiles: &mut Vec<Word>) {
        let rows = band * self.band_height..self.height.min((band + 1) * self.band_height);
        tiles.clear();
        tiles.resize(words * rows.len(), Word::MAX);
        // Walls that run through the whole band are collected in one row, which is then applied to
        // every row. Drawing each of them would cost a write for every tile.
        let mut through = Vec::new();
        for rock in rocks {
            let top = rows.start.max(rock.top as usize);
            let end = rows.end.min(rock.bottom as usize + 1);
            if top >= end {
                continue;
            }
            let (left, right) =
                ((rock.left - self.left) as usize, (rock.right - self.left) as usize);
            let start = (top - rows.start) * words;
            if words == 1 && end - top < rows.len() {
                // In a puzzle-sized cave, one mask serves a wall or a shelf alike.
                let air = !((tile(right) - tile(left)) | tile(right));
                tiles[start..][..end - top].iter_mut().for_each(|row| *row &= air);
            } else if left < right {
                clear(&mut tiles[start..], left, right);
            } else if end - top < rows.len() {
                let (mut word, tile) = (start + left / BITS, tile(left));
                for _ in top..end {
                    tiles[word] &= !tile;
                    word += words;
                }
            } else {
                through.resize(words, Word::MAX);
                clear(&mut through, left, left);
            }
        }
        if !through.is_empty() {
            for row in tiles.chunks_exact_mut(words) {
                row.iter_mut().zip(&through).for_each(|(word, air)| *word &= air);
            }
        }
    }
}

/// Takes `row` on to the next: it spreads by one tile each way, and keeps what meets `air`.
#[inline(always)]
pub fn spread(row: &mut [Word], air: &[Word]) {
    let mut west = 0;
    for i in 0..air.len() {
        let (word, east) = (row[i], row.get(i + 1).copied().unwrap_or(0));
        row[i] =
            (word | (word << 1 | west >> (BITS - 1)) | (word >> 1 | east << (BITS - 1))) & air[i];
        west = word;
    }
}

#[inline(always)]
pub fn count(row: &[Word]) -> u64 {
    row.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// A column's bit in its word. Shifting 128 bits by a varying amount is slower than this look-up.
#[inline(always)]
fn tile(column: usize) -> Word {
    static TILES: [Word; BITS] = {
        let (mut tiles, mut bit) = ([0; BITS], 0);
        while bit < BITS {
            tiles[bit] = 1 << bit;
            bit += 1;
        }
        tiles
    };
    TILES[column % BITS]
}

#[inline(always)]
pub fn has(row: &[Word], column: usize) -> bool {
    row[column / BITS] & tile(column) != 0
}

#[inline(always)]
pub fn set(row: &mut [Word], column: usize) {
    row[column / BITS] |= tile(column);
}

/// Clears the columns from `left` to `right`.
#[inline(always)]
fn clear(row: &mut [Word], left: usize, right: usize) {
    let mut tiles = Word::MAX << (left % BITS);
    for word in &mut row[left / BITS..right / BITS] {
        *word &= !tiles;
        tiles = Word::MAX;
    }
    row[right / BITS] &= !(tiles & Word::MAX >> (BITS - 1 - right % BITS));
}

/// Runs a sweep, and tells it how many words a row has. The sweep is compiled once more for rows of
/// one word, which then stay in registers. It is also compiled for each vector level, because the
/// higher levels count bits in one instruction.
#[inline(always)]
pub fn specialise(level: Level, rows: &Rows, sweep: impl Fn(usize) -> u64) -> u64 {
    dispatch!(level, _ => if rows.words == 1 { sweep(1) } else { sweep(rows.words) })
}
