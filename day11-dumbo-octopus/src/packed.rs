//! A puzzle-sized cavern in three vectors, which stay in registers from the first step to the last.
//!
//! A row is one 64-bit lane, with a 5-bit field for each octopus, so west and east are a shift
//! away. The rows are folded like a letter, so north and south of `b` are the same lanes of `a` and
//! `c`. Beyond those two lie the folds, so each is its own outer neighbour, with its lanes swapped.
//!
//! ```text
//!          lanes
//! a    0   5   -   6     beyond a is a, with its halves swapped
//! b    1   4  10   7
//! c    2   3   9   8     beyond c is c, with the lanes of each half swapped
//! ```
//!
//! Every wave waits for those two moves, and the one within each half is cheap.

use common::Grid;
use fearless_simd::{prelude::*, u64x4};

use crate::cavern::Cavern;
use crate::unroll::each;

const BITS: u32 = 5;
const WIDTH: usize = 12;
/// The twelfth row stays empty, to part the last row from the first.
const HEIGHT: usize = 11;
/// The vector and the lane of each row, as in the diagram.
const PLACES: [(usize, usize); HEIGHT] =
    [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (0, 3), (1, 3), (2, 3), (2, 2), (1, 2)];

/// A one in every field.
const ONES: u64 = ((1 << (BITS as usize * WIDTH)) - 1) / ((1 << BITS) - 1);
/// A field holds its energy plus 7. So its top bit, worth 16, is set from an energy of 9, which is
/// just when the step's one energy will make it flash. Nine more flashes still fit the field.
const BIAS: u64 = 7 * ONES;
const TOP: u32 = BITS - 1;

type Rows<S> = [u64x4<S>; 3];

pub fn holds(grid: &Grid<u8>) -> bool {
    grid.width() <= WIDTH && grid.height() <= HEIGHT
}

#[derive(Clone)]
pub struct Packed<S: Simd> {
    /// Each field includes the bias.
    energy: Rows<S>,
    /// The top bit of each field that has an octopus.
    octopuses: Rows<S>,
}

impl<S: Simd> Packed<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &Grid<u8>) -> Self {
        let (mut energy, mut octopuses) = ([[0; 4]; 3], [[0; 4]; 3]);
        for (row, (vector, lane)) in grid.rows().zip(PLACES) {
            for &octopus in row {
                energy[vector][lane] = energy[vector][lane] << BITS | u64::from(octopus);
                octopuses[vector][lane] = octopuses[vector][lane] << BITS | 1 << TOP;
            }
        }
        Self {
            energy: each!(r in 0 1 2 => u64x4::load_array(simd, energy[r]) + BIAS),
            octopuses: each!(r in 0 1 2 => u64x4::load_array(simd, octopuses[r])),
        }
    }

    /// Plays a step, and returns the top bits of those that stayed dark.
    #[inline(always)]
    fn play(&mut self) -> Rows<S> {
        let (mut energy, mut dark) = (self.energy, self.octopuses);
        loop {
            // An octopus joins the wave if its top bit is set and it has not flashed yet.
            let wave @ [a, b, c] = each!(r in 0 1 2 => energy[r] & dark[r]);
            if ((a + b) + c).simd_eq(0).all_true() {
                break;
            }
            let flashes = in_each_column(wave);
            energy = each!(r in 0 1 2 => feed(energy[r], flashes[r]));
            dark = each!(r in 0 1 2 => dark[r] ^ wave[r]);
        }
        self.energy = each!(r in 0 1 2 => end_step(energy[r], dark[r]));
        dark
    }
}

/// For each octopus, the flashes of itself and of those above and below it: from 0 to 3.
#[inline(always)]
fn in_each_column<S: Simd>([a, b, c]: Rows<S>) -> Rows<S> {
    let ((a_low, a_high), (c_low, c_high)) = (a.split(), c.split());
    let (beyond_a, beyond_c) = (a_high.combine(a_low), c_low.reverse().combine(c_high.reverse()));
    [(a + b) + beyond_a, (a + b) + c, (b + c) + beyond_c]
}

/// Adds each column's flashes to its own field and to the fields on both sides. The flashes were
/// top bits, so their count starts at its field's top bit, and may spill into the field above.
///
/// ```text
///                higher  own     lower
/// flashes        ....n   n....   .....
/// to_own         .....   ...nn   .....     >> 4
/// to_higher      ...nn   .....   .....     << 1
/// to_lower       .....   .....   ...nn     >> 9
/// ```
#[inline(always)]
fn feed<S: Simd>(energy: u64x4<S>, flashes: u64x4<S>) -> u64x4<S> {
    let (to_own, to_higher, to_lower) =
        (flashes >> TOP, flashes << (BITS - TOP), flashes >> (BITS + TOP));
    (energy + to_own) + (to_higher + to_lower)
}

/// Those that stayed dark gain the step's one energy. Every other field starts again from zero.
#[inline(always)]
fn end_step<S: Simd>(energy: u64x4<S>, dark: u64x4<S>) -> u64x4<S> {
    // 10000 - 00001 is 01111, so this masks the four low bits of each dark octopus's field.
    let dark_fields = dark - (dark >> TOP);
    let unbiased_plus_one = energy - (BIAS - ONES);
    (unbiased_plus_one & dark_fields) + BIAS
}

impl<S: Simd> Cavern for Packed<S> {
    #[inline(always)]
    fn step(&mut self) -> u64 {
        let dark = self.play();
        let [a, b, c] = each!(r in 0 1 2 => self.octopuses[r] ^ dark[r]);
        (a | b >> 1 | c >> 2).count_ones().reduce_sum()
    }

    #[inline(always)]
    fn step_as_one(&mut self, _: u64) -> bool {
        let [a, b, c] = self.play();
        (a | b | c).simd_eq(0).all_true()
    }

    #[inline(always)]
    fn has_same_energy(&self, other: &Self) -> bool {
        let [a, b, c] = each!(r in 0 1 2 => self.energy[r] ^ other.energy[r]);
        (a | b | c).simd_eq(0).all_true()
    }
}
