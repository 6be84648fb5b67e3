//! A puzzle-sized cavern in three vectors, which stay in registers from the first step to the last.
//!
//! A row is one 64-bit lane, with a 5-bit field for each octopus, so west and east are a shift
//! away. Rows are dealt out to the vectors in turn, so north and south are the vectors before and
//! after, and only the first and the last have to move lanes.
//!
//! ```text
//!          lanes
//! a    0   3   6   9     north of a is c, moved one lane on
//! b    1   4   7  10
//! c    2   5   8   -     south of c is a, moved one lane back
//! ```

use common::Grid;
use fearless_simd::{prelude::*, u64x4};

use crate::cavern::Cavern;
use crate::unroll::each;

const BITS: u32 = 5;
const WIDTH: usize = 12;
/// The twelfth row stays empty, to part the last row from the first when lanes wrap around.
const HEIGHT: usize = 11;

/// A one in every field.
const ONES: u64 = ((1 << (BITS as usize * WIDTH)) - 1) / ((1 << BITS) - 1);
/// Added to an energy, this sets the field's top bit just when the step's one energy takes it past
/// nine. Nine flashes on top of that still fit the field.
const BIAS: u64 = 7 * ONES;
const TOP: u32 = BITS - 1;

type Rows<S> = [u64x4<S>; 3];

pub fn holds(grid: &Grid<u8>) -> bool {
    grid.width() <= WIDTH && grid.height() <= HEIGHT
}

#[derive(Clone)]
pub struct Packed<S: Simd> {
    /// With the bias.
    energy: Rows<S>,
    /// The top bit of each field that has an octopus.
    octopuses: Rows<S>,
}

impl<S: Simd> Packed<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &Grid<u8>) -> Self {
        let (mut energy, mut octopuses) = ([[0; 4]; 3], [[0; 4]; 3]);
        for (y, row) in grid.rows().enumerate() {
            let (vector, lane) = (y % 3, y / 3);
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
        let (mut fed, mut dark) = (self.energy, self.octopuses);
        loop {
            let wave @ [a, b, c] = each!(r in 0 1 2 => fed[r] & dark[r]);
            let total = (a + b) + c;
            if total.simd_eq(0).all_true() {
                break;
            }
            let (north, south) = (c.rotate_elements_right::<1>(), a.rotate_elements_left::<1>());
            let columns = [(a + b) + north, total, (b + c) + south];
            // A sum stands at its field's top bit, and feeds that field and the two beside it.
            fed = each!(r in 0 1 2 => {
                let sums = columns[r];
                (fed[r] + (sums >> TOP)) + ((sums << (BITS - TOP)) + (sums >> (BITS + TOP)))
            });
            dark = each!(r in 0 1 2 => dark[r] ^ wave[r]);
        }
        // The dark gain the step's one energy, and all other fields start again from nothing.
        self.energy = each!(r in 0 1 2 => {
            let below_top = dark[r] - (dark[r] >> TOP);
            ((fed[r] - (BIAS - ONES)) & below_top) + BIAS
        });
        dark
    }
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
