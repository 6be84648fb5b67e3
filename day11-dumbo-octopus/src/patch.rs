//! Flash waves on 16 × 10 octopuses, one byte each, held in five vectors.
//!
//! Vector `r` has row `r` in its low half and row `r + 5` in its high half. So the rows above and
//! below are simply the vectors before and after, and only the first and the last cross halves.

use common::Grid;
use fearless_simd::{i8x16, i8x32, prelude::*};
use itertools::izip;

use crate::unroll::each;

pub const WIDTH: usize = 16;
pub const HEIGHT: usize = 10;

/// A byte holds energy less eight. A flash is a mask of -1, so "energy, plus one, plus the flashes
/// around, is above nine" becomes "the byte is above the sum of the masks around".
pub const RESTED: i8 = -8;
/// A place with no octopus holds this, which is too low ever to flash.
pub const WALL: i8 = -64;

pub type Patch<S> = [i8x32<S>; HEIGHT / 2];

/// Loads the patch that starts at `cells[0]`, in rows of `pitch` bytes.
#[inline(always)]
pub fn load<S: Simd>(simd: S, cells: &[i8], pitch: usize) -> Patch<S> {
    each!(r in 0 1 2 3 4 => {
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

/// Plays waves until no more octopuses join, and returns a mask of those that flash.
#[inline(always)]
pub fn flash<S: Simd>(energy: Patch<S>) -> Patch<S> {
    let mut flashing = each!(r in 0 1 2 3 4 => energy[r].simd_gt(0).to_vector());
    let mut before = i8x32::splat(energy[0].token(), 0);
    // An octopus never stops flashing, so if the totals are unchanged, the masks are too.
    while total(flashing).simd_ne(before).any_true() {
        before = total(flashing);
        let around = sum_around(flashing);
        flashing = each!(r in 0 1 2 3 4 => energy[r].simd_gt(around[r]).to_vector());
    }
    flashing
}

/// The sum of the 3 × 3 square around each byte.
#[inline(always)]
fn sum_around<S: Simd>([a, b, c, d, e]: Patch<S>) -> Patch<S> {
    let zero = i8x32::splat(a.token(), 0);
    let (above_a, below_e) = (zero.slide::<WIDTH>(e), a.slide::<WIDTH>(zero));
    let columns = [(a + b) + above_a, (a + b) + c, b + (c + d), (c + d) + e, (d + e) + below_e];
    each!(r in 0 1 2 3 4 => {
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
    for (cells, row) in izip!(cells.chunks_mut(pitch), grid.rows()) {
        for (cell, &energy) in izip!(cells, row) {
            *cell = energy as i8 + RESTED;
        }
    }
}
