//! Flash waves on 16 × 10 octopuses, one byte each, held in five vectors.
//!
//! Vector `r` has row `r` in its low half and row `r + 5` in its high half. So the rows above and
//! below are simply the vectors before and after, and only the first and the last cross halves.

use common::Grid;
use fearless_simd::{i8x16, i8x32, prelude::*};

use crate::cavern::Cavern;

pub const WIDTH: usize = 16;
pub const HEIGHT: usize = 10;

/// A byte holds energy less eight. A flash is a mask of -1, so "energy, plus one, plus the flashes
/// around, is above nine" becomes "the byte is above the sum of the masks around".
pub const RESTED: i8 = -8;
/// A place with no octopus, too low to ever flash.
pub const WALL: i8 = -64;

pub type Patch<S> = [i8x32<S>; HEIGHT / 2];

/// `[body(0), …, body(4)]`. Unlike `array::from_fn` it is sure to be inlined, and code that is not
/// inlined loses the vector level chosen at run time.
macro_rules! each_pair {
    ($r:ident => $body:expr) => {
        each_pair!($r => $body; 0 1 2 3 4)
    };
    ($r:ident => $body:expr; $($index:literal)*) => {
        [$({ let $r: usize = $index; $body }),*]
    };
}
pub(crate) use each_pair;

/// Loads the patch that starts at `cells[0]`, in rows of `pitch` bytes.
#[inline(always)]
pub fn load<S: Simd>(simd: S, cells: &[i8], pitch: usize) -> Patch<S> {
    each_pair!(r => {
        let low = i8x16::from_slice(simd, &cells[r * pitch..][..WIDTH]);
        low.combine(i8x16::from_slice(simd, &cells[(r + 5) * pitch..][..WIDTH]))
    })
}

#[inline(always)]
pub fn store<S: Simd>(patch: Patch<S>, cells: &mut [i8], pitch: usize) {
    for (r, pair) in patch.into_iter().enumerate() {
        let (low, high) = pair.split();
        low.store_slice(&mut cells[r * pitch..][..WIDTH]);
        high.store_slice(&mut cells[(r + 5) * pitch..][..WIDTH]);
    }
}

/// Plays waves until no more join. Returns who flashes, and the sum of those masks around each.
#[inline(always)]
pub fn flash<S: Simd>(energy: Patch<S>) -> (Patch<S>, Patch<S>) {
    let mut flashing = each_pair!(r => energy[r].simd_gt(0).to_vector());
    loop {
        let before = total(flashing);
        let around = sum_around(flashing);
        flashing = each_pair!(r => energy[r].simd_gt(around[r]).to_vector());

        // No octopus stops flashing, so equal totals mean equal masks.
        if total(flashing).simd_eq(before).all_true() {
            return (flashing, around);
        }
    }
}

/// The sum of the 3 × 3 square around each byte.
#[inline(always)]
fn sum_around<S: Simd>([a, b, c, d, e]: Patch<S>) -> Patch<S> {
    let zero = i8x32::splat(a.token(), 0);
    let (above_a, below_e) = (zero.slide::<WIDTH>(e), a.slide::<WIDTH>(zero));
    let columns = [(a + b) + above_a, (a + b) + c, b + (c + d), (c + d) + e, (d + e) + below_e];
    each_pair!(r => {
        let west = zero.slide_within_blocks::<{ WIDTH - 1 }>(columns[r]);
        let east = columns[r].slide_within_blocks::<1>(zero);
        west + columns[r] + east
    })
}

#[inline(always)]
fn total<S: Simd>([a, b, c, d, e]: Patch<S>) -> i8x32<S> {
    (a + b) + ((c + d) + e)
}

/// Copies the energies into rows of `pitch` bytes.
pub fn fill(cells: &mut [i8], pitch: usize, grid: &Grid<u8>) {
    for (cells, row) in cells.chunks_mut(pitch).zip(grid.rows()) {
        for (cell, &energy) in cells.iter_mut().zip(row) {
            *cell = energy as i8 + RESTED;
        }
    }
}

/// Whether one patch is enough for the grid.
pub fn holds(grid: &Grid<u8>) -> bool {
    grid.width() <= WIDTH && grid.height() <= HEIGHT
}

/// A cavern of one patch, which stays in registers from the first step to the last.
#[derive(Clone)]
pub struct SmallCavern<S: Simd> {
    energy: Patch<S>,
    /// Holds the walls down, as they are fed like any other byte.
    ceiling: Patch<S>,
}

impl<S: Simd> SmallCavern<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &Grid<u8>) -> Self {
        let mut cells = [WALL; WIDTH * HEIGHT];
        fill(&mut cells, WIDTH, grid);
        let energy = load(simd, &cells, WIDTH);
        let ceiling =
            load(simd, &cells.map(|cell| if cell == WALL { WALL } else { i8::MAX }), WIDTH);
        Self { energy, ceiling }
    }
}

impl<S: Simd> Cavern for SmallCavern<S> {
    #[inline(always)]
    fn step(&mut self) -> u64 {
        let (flashing, around) = flash(self.energy);
        self.energy = each_pair!(r => {
            let fed = (self.energy[r] + 1 - around[r]).min(self.ceiling[r]);
            (fed & !flashing[r]) | (flashing[r] & RESTED)
        });
        total(flashing).reduce_sum().wrapping_neg().cast_unsigned().into()
    }

    #[inline(always)]
    fn has_same_energy(&self, other: &Self) -> bool {
        for r in 0..HEIGHT / 2 {
            if self.energy[r].simd_ne(other.energy[r]).any_true() {
                return false;
            }
        }
        true
    }
}
