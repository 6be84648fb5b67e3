//! Lays the elves out in plots, and again in larger ones when they run out of room.

use common::{Bounds, Point};
use fearless_simd::{prelude::*, u16x16};
use itertools::Itertools;

use crate::Grove;
use crate::plane::{HALO, PLOTS, Plane, Tiles};

/// A plane of elves, and where in the grove it lies.
#[derive(Clone)]
pub struct Plots {
    pub elves: Plane,
    across: Cut,
    down: Cut,
}

/// How one axis is cut into plots.
#[derive(Clone, Copy)]
struct Cut {
    start: i64,
    /// The tiles in each plot.
    size: usize,
}

impl Cut {
    /// Centres `first..=last`. Every spare tile costs time in each round, and cutting again costs
    /// about ten rounds, so the margin is small.
    fn around(first: i64, last: i64) -> Self {
        let span = (last - first + 1) as usize;
        let size = (span + 6 + span / 64).div_ceil(PLOTS).max(HALO);
        Self { start: first - (size * PLOTS - span) as i64 / 2, size }
    }

    /// A coordinate's plot, and its tile in that plot.
    fn locate(self, coordinate: i64) -> Option<(usize, usize)> {
        let offset = usize::try_from(coordinate - self.start).ok()?;
        (offset < self.size * PLOTS).then(|| (offset / self.size, offset % self.size))
    }

    /// The same for `first` and each coordinate after it, without dividing for each.
    fn walk_from(self, first: i64) -> impl Iterator<Item = (usize, usize)> {
        let next = move |&(plot, tile): &(usize, usize)| {
            Some(if tile + 1 < self.size { (plot, tile + 1) } else { (plot + 1, 0) })
        };
        std::iter::successors(self.locate(first), next)
    }

    /// The first and last coordinate in use, given for each tile the plots that use it as bits.
    fn extent(self, plots_by_tile: impl Iterator<Item = u16>) -> (i64, i64) {
        let ends = |(tile, plots): (usize, u16)| {
            [plots.trailing_zeros(), plots.ilog2()]
                .map(|plot| self.start + (plot as usize * self.size + tile) as i64)
        };
        let used = plots_by_tile.enumerate().filter(|&(_, plots)| plots != 0);
        used.flat_map(ends).minmax().into_option().expect("a grove has an elf")
    }
}

impl Plots {
    pub fn new(grove: &Grove) -> Self {
        let Bounds { min, max } = grove.has_elf.bounds();
        let (across, down) = (Cut::around(min.x, max.x), Cut::around(min.y, max.y));
        let mut elves = Plane::new(across.size, down.size);
        for (row, (lane, y)) in grove.has_elf.rows().zip(down.walk_from(min.y)) {
            let tiles = elves.row_mut(y);
            for (&elf, (bit, x)) in row.iter().zip(across.walk_from(min.x)) {
                tiles[x].0[lane] |= u16::from(elf) << bit;
            }
        }
        Self { elves, across, down }
    }

    pub fn has_elf(&self, at: Point) -> bool {
        let place = self.across.locate(at.x).zip(self.down.locate(at.y));
        place.is_some_and(|((bit, x), (lane, y))| self.elves.row(y)[x].0[lane] >> bit & 1 == 1)
    }

    #[inline(always)]
    pub fn bounds<S: Simd>(&self, simd: S) -> Bounds {
        let mut columns = vec![Tiles::default(); self.across.size];
        let mut rows: Vec<u16> = Vec::with_capacity(self.down.size);
        for y in 0..self.down.size {
            let mut row = u16x16::splat(simd, 0);
            for (column, tiles) in columns.iter_mut().zip(self.elves.row(y)) {
                column.set(column.get(simd) | tiles.get(simd));
                row |= tiles.get(simd);
            }
            rows.push(row.simd_ne(0).to_bitmask() as u16);
        }
        let (left, right) = self
            .across
            .extent(columns.iter().map(|column| column.0.iter().fold(0, |all, lane| all | lane)));
        let (top, bottom) = self.down.extent(rows.into_iter());
        Bounds { min: Point::new(left, top), max: Point::new(right, bottom) }
    }

    /// Cuts the grove again along each axis on which an elf could step off it.
    #[inline(always)]
    pub fn make_room<S: Simd>(&mut self, simd: S) {
        let Plane { width, height, .. } = self.elves;
        let [mut north, mut south, mut west, mut east] = [u16x16::splat(simd, 0); 4];
        for (first, last) in self.elves.row(0).iter().zip(self.elves.row(height - 1)) {
            (north, south) = (north | first.get(simd), south | last.get(simd));
        }
        for y in 0..height {
            let row = self.elves.row(y);
            (west, east) = (west | row[0].get(simd), east | row[width - 1].get(simd));
        }
        if north[0] | south[PLOTS - 1] != 0 {
            let Bounds { min, max } = self.bounds(simd);
            self.cut_rows(min.y, max.y);
        }
        if (west << 15 | east >> 15).simd_ne(0).any_true() {
            let Bounds { min, max } = self.bounds(simd);
            self.cut_columns(simd, min.x, max.x);
        }
    }

    /// A row of the grove is one lane of one row of the plane.
    fn cut_rows(&mut self, top: i64, bottom: i64) {
        let down = Cut::around(top, bottom);
        let mut elves = Plane::new(self.across.size, down.size);
        let moves = self.down.walk_from(top).zip(down.walk_from(top));
        for ((old_lane, old_y), (lane, y)) in moves.take((bottom - top + 1) as usize) {
            for (tiles, old) in elves.row_mut(y).iter_mut().zip(self.elves.row(old_y)) {
                tiles.0[lane] = old.0[old_lane];
            }
        }
        (self.elves, self.down) = (elves, down);
    }

    /// A column of the grove is one bit of one column of the plane.
    #[inline(always)]
    fn cut_columns<S: Simd>(&mut self, simd: S, left: i64, right: i64) {
        let across = Cut::around(left, right);
        let mut elves = Plane::new(across.size, self.down.size);
        let moves = self.across.walk_from(left).zip(across.walk_from(left));
        for ((old_bit, old_x), (bit, x)) in moves.take((right - left + 1) as usize) {
            for y in 0..self.down.size {
                let column = (self.elves.row(y)[old_x].get(simd) >> old_bit as u32) & 1;
                let tiles = &mut elves.row_mut(y)[x];
                tiles.set(tiles.get(simd) | column << bit as u32);
            }
        }
        (self.elves, self.across) = (elves, across);
    }
}
