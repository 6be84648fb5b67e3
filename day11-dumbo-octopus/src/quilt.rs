//! A cavern of any size, covered with overlapping patches.
//!
//! Patches overlap by two, so every octopus has one that holds all its neighbours. A patch marks
//! its flashes in the shared bytes, and wakes the patches that overlap the new ones. A long chain
//! of flashes therefore costs its length, not its length times the cavern.
//!
//! ```text
//! column    0  1 … 13 14 15 16 … 28 29
//! patch 0   -  o …  o  o  -                o: all its neighbours are in this patch
//! patch 1              -  o  o …  o  -     -: some are not, so the other patch decides
//! ```
//!
//! At its rim a patch sees too few flashes, never too many, so what it marks there is right too.
//! No energy is added until the step ends, so playing a patch twice does no harm.

use std::collections::VecDeque;

use common::{Grid, Point};
use fearless_simd::{Level, dispatch, i8x32, prelude::*};

use crate::cavern::Cavern;
use crate::patch::{self, HEIGHT, RESTED, WALL, WIDTH};
use crate::unroll::each;

/// The distance from one patch to the next.
const ACROSS: usize = WIDTH - 2;
const DOWN: usize = HEIGHT - 2;
const LANES: usize = 32;

#[derive(Clone)]
pub struct Quilt {
    level: Level,
    /// The number of patches each way. Sizes are kept in a small type and widened for use, so the
    /// compiler can see that no offset overflows, and leaves out its checks.
    columns: u16,
    rows: u16,
    /// Energies as a patch holds them, inside a wall. A positive byte flashes in this step.
    cells: Vec<i8>,
    pitch: u16,
    next_cells: Vec<i8>,
    /// The patches to play again, by row and column.
    awake: VecDeque<(u16, u16)>,
    is_awake: Vec<bool>,
}

impl Quilt {
    pub fn new(level: Level, grid: &Grid<u8>) -> Self {
        let (columns, rows) = (grid.width().div_ceil(ACROSS), grid.height().div_ceil(DOWN));
        let pitch = columns * ACROSS + 2;
        // The spare vector lets the last one in `end_step` run past the wall.
        let mut cells = vec![WALL; pitch * (rows * DOWN + 2) + LANES + 2];
        patch::fill(&mut cells[pitch + 1..], pitch, grid);
        let (awake, is_awake) = (VecDeque::new(), vec![false; columns * rows]);
        let [columns, rows, pitch] = [columns, rows, pitch].map(|size| size as u16);
        Self { level, columns, rows, next_cells: cells.clone(), cells, pitch, awake, is_awake }
    }

    /// The energy of an octopus inside the grid.
    pub fn energy(&self, at: Point) -> u8 {
        (self.cells[(at.y as usize + 1) * usize::from(self.pitch) + at.x as usize + 1] - RESTED)
            as u8
    }

    #[inline(always)]
    fn spread_flashes<S: Simd>(&mut self, simd: S) {
        // All are about to be played, so none needs waking before its turn.
        self.is_awake.fill(true);
        for row in 0..self.rows {
            for column in 0..self.columns {
                self.flash_patch(simd, row, column);
            }
        }
        while let Some((row, column)) = self.awake.pop_front() {
            self.flash_patch(simd, row, column);
        }
    }

    #[inline(always)]
    fn flash_patch<S: Simd>(&mut self, simd: S, row: u16, column: u16) {
        let [row, column, rows, columns, pitch] =
            [row, column, self.rows, self.columns, self.pitch].map(usize::from);
        let cells = &mut self.cells[row * DOWN * pitch + column * ACROSS..];
        let energy = patch::load(simd, cells, pitch);
        let flashing = patch::flash(energy);
        let new = each!(r in 0 1 2 3 4 => flashing[r].simd_lt(0) & energy[r].simd_le(0));
        patch::store(
            each!(r in 0 1 2 3 4 => new[r].select(i8x32::splat(simd, 1), energy[r])),
            cells,
            pitch,
        );

        // The low 16 bits of each are rows 0 to 4, and the high 16 are rows 5 to 9.
        let [a, b, c, d, e] = each!(r in 0 1 2 3 4 => new[r].to_bitmask());
        let any_row = a | b | c | d | e;
        // A new flash within two of a side lies in the next patch too.
        let north = usize::from((a | b) & 0xffff != 0);
        let south = usize::from((d | e) >> 16 != 0);
        let west = usize::from(any_row & 0x0003_0003 != 0);
        let east = usize::from(any_row & 0xc000_c000 != 0);
        for row in row.saturating_sub(north)..rows.min(row + south + 1) {
            for column in column.saturating_sub(west)..columns.min(column + east + 1) {
                if !std::mem::replace(&mut self.is_awake[row * columns + column], true) {
                    self.awake.push_back((row as u16, column as u16));
                }
            }
        }
        self.is_awake[row * columns + column] = false;
    }

    /// Feeds those that did not flash, rests those that did, and counts the latter.
    #[inline(always)]
    fn end_step<S: Simd>(&mut self, simd: S) -> u64 {
        let pitch = usize::from(self.pitch);
        let mut flashes = 0;
        for corner in (0..pitch * usize::from(self.rows) * DOWN).step_by(LANES) {
            let square = &self.cells[corner..][..2 * pitch + 2 + LANES];
            let energy = i8x32::from_slice(simd, &square[pitch + 1..][..LANES]);
            let mut fed = energy + 1;
            for row in [0, pitch, 2 * pitch] {
                for x in 0..3 {
                    fed -=
                        i8x32::from_slice(simd, &square[row + x..][..LANES]).simd_gt(0).to_vector();
                }
            }
            let flashed = energy.simd_gt(0);
            let next = flashed
                .select(i8x32::splat(simd, RESTED), energy.simd_eq(WALL).select(energy, fed));
            next.store_slice(&mut self.next_cells[corner..][pitch + 1..][..LANES]);
            flashes += u64::from(flashed.to_bitmask().count_ones());
        }
        std::mem::swap(&mut self.cells, &mut self.next_cells);
        flashes
    }
}

impl Cavern for Quilt {
    fn step(&mut self) -> u64 {
        dispatch!(self.level, simd => {
            self.spread_flashes(simd);
            self.end_step(simd)
        })
    }

    fn has_same_energy(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}
