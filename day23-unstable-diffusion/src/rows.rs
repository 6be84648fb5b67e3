//! The step between the reference and the plots: one bit to an elf, and 64 tiles of a row at a time.
//! A shift lines each tile up with its neighbour, so one AND can ask 64 elves about that neighbour.
//!
//! ```text
//! row            . # # . #
//! to the east    # # . # .     the row, shifted
//! both           . # . . .     the elves with a neighbour to the east
//! ```

use std::iter::successors;

use common::{Bounds, Point};

use crate::diffusion::Diffusion;

/// The elves are laid out afresh after this many rounds, with room for as many steps on each side.
const ROUNDS_PER_LAYOUT: u64 = 16;
/// A round looks two tiles past the last that an elf can reach.
const MARGIN: i64 = ROUNDS_PER_LAYOUT as i64 + 2;

pub struct Rows {
    /// Row after row. The lowest bit of a word is its westernmost tile.
    elves: Vec<u64>,
    words_per_row: usize,
    top_left: Point,
}

impl Rows {
    pub fn new(elves: impl Iterator<Item = Point>) -> Self {
        let elves: Vec<Point> = elves.collect();
        let Bounds { min, max } =
            Bounds::around(elves.iter().copied()).expect("a grove has an elf");
        let top_left = min - Point::new(MARGIN, MARGIN);
        let size = max - top_left + Point::new(MARGIN + 1, MARGIN + 1);
        let words_per_row = (size.x as usize).div_ceil(64);
        let mut words = vec![0; words_per_row * size.y as usize];
        for Point { x, y } in elves.into_iter().map(|elf| elf - top_left) {
            words[y as usize * words_per_row + x as usize / 64] |= 1 << (x % 64);
        }
        Self { elves: words, words_per_row, top_left }
    }

    pub fn elves(&self) -> impl Iterator<Item = Point> {
        self.elves.iter().enumerate().flat_map(move |(i, &word)| {
            let (x, y) = (i % self.words_per_row * 64, i / self.words_per_row);
            // Each step clears the lowest bit that is set.
            let rests = successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            let bits = rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros);
            bits.map(move |bit| self.top_left + Point::at(x + bit as usize, y))
        })
    }
}

/// For each tile of word `i`, the bit that lies this many tiles to its west.
fn west_of(words: &[u64], i: usize, tiles: u32) -> u64 {
    words[i] << tiles | words[i - 1] >> (64 - tiles)
}

fn east_of(words: &[u64], i: usize, tiles: u32) -> u64 {
    words[i] >> tiles | words[i + 1] << (64 - tiles)
}

impl Diffusion for Rows {
    fn play(&mut self, round: u64) -> bool {
        if round > 0 && round.is_multiple_of(ROUNDS_PER_LAYOUT) {
            *self = Self::new(self.elves());
        }
        let (elves, row) = (&mut self.elves, self.words_per_row);
        let inside = 2 * row..elves.len() - 2 * row;
        let mut proposals: [Vec<u64>; 4] = std::array::from_fn(|_| vec![0; elves.len()]);
        for i in inside.clone() {
            let [nw, w, sw] = [i - row, i, i + row].map(|i| west_of(elves, i, 1));
            let [ne, e, se] = [i - row, i, i + row].map(|i| east_of(elves, i, 1));
            let (n, s) = (elves[i - row], elves[i + row]);
            let taken = [nw | n | ne, sw | s | se, nw | w | sw, ne | e | se];
            let mut undecided = elves[i] & (taken[0] | taken[1] | taken[2] | taken[3]);
            for side in (0..4).map(|turn| (round as usize + turn) % 4) {
                proposals[side][i] = undecided & !taken[side];
                undecided &= taken[side];
            }
        }

        // Only two elves that face each other can want the same tile, and XOR then leaves it empty.
        let ([north, south, west, east], mut moved) = (&proposals, 0);
        for i in inside {
            let come = south[i - row] ^ north[i + row] ^ west_of(east, i, 1) ^ east_of(west, i, 1);
            let leave_column = (north[i] & !south[i - 2 * row]) | (south[i] & !north[i + 2 * row]);
            let leave_row = (west[i] & !west_of(east, i, 2)) | (east[i] & !east_of(west, i, 2));
            elves[i] ^= come | leave_column | leave_row;
            moved |= come;
        }
        moved != 0
    }

    fn bounds(&self) -> Bounds {
        Bounds::around(self.elves()).expect("a grove has an elf")
    }
}
