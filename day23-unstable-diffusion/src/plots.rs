//! Lays the elves out in plots, and again in larger ones when they run out of room.

use common::{Bounds, Point};
use fearless_simd::{prelude::*, u8x16, u16x16};
use itertools::Itertools;

use crate::grove::{ELF, Grove};
use crate::plane::Plane;
use crate::sideways::LEAST_WIDTH;
use crate::tiles::{PLOTS, Tiles};

/// A plane of elves, and where in the grove it lies.
#[derive(Clone)]
pub struct Plots {
    pub elves: Plane<Tiles>,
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
    /// about ten rounds, so the margin is small. The 6 is three tiles on each side, which puts off
    /// the next cut even when rounding up to whole plots adds nothing. The 64th makes a large
    /// grove grow by a share of its size, so that it is cut less often.
    fn around(first: i64, last: i64) -> Self {
        let span = (last - first + 1) as usize;
        let size = (span + 6 + span / 64).div_ceil(PLOTS).max(LEAST_WIDTH);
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
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, grove: &Grove) -> Self {
        let Bounds { min, max } = grove.tiles.bounds();
        let (across, down) = (Cut::around(min.x, max.x), Cut::around(min.y, max.y));
        // Sixteen tiles in a row are quick to pack into a lane. Their columns are dealt out after.
        let mut packed = Plane::<Tiles>::new(grove.tiles.width().div_ceil(16), down.size);
        for (row, (lane, y)) in grove.tiles.rows().zip(down.walk_from(min.y)) {
            for (tiles, sixteen) in packed.row_mut(y).iter_mut().zip(row.chunks(16)) {
                let mut padded = [0; 16];
                let sixteen = sixteen.first_chunk().unwrap_or_else(|| {
                    padded[..sixteen.len()].copy_from_slice(sixteen);
                    &padded
                });
                tiles.0[lane] =
                    u8x16::load_array_ref(simd, sixteen).simd_eq(ELF).to_bitmask() as u16;
            }
        }
        let columns = (0..grove.tiles.width()).map(|x| (x % 16, x / 16));
        Self { elves: deal_columns(simd, &packed, columns, across, min.x), across, down }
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

    /// Cuts the grove again along each axis on which an elf could step off it. In the west, two
    /// columns must be empty, because `sideways` has the plot to the west take their steps for them.
    #[inline(always)]
    pub fn make_room<S: Simd>(&mut self, simd: S) {
        let Plane { width, height, .. } = self.elves;
        let [mut north, mut south, mut west, mut east] = [u16x16::splat(simd, 0); 4];
        for (first, last) in self.elves.row(0).iter().zip(self.elves.row(height - 1)) {
            (north, south) = (north | first.get(simd), south | last.get(simd));
        }
        for row in self.elves.rows().chunks_exact(width) {
            (west, east) =
                (west | row[0].get(simd) | row[1].get(simd), east | row[width - 1].get(simd));
        }
        let (north, south) = (north.simd_ne(0).to_bitmask(), south.simd_ne(0).to_bitmask());
        if (north & 1) | (south >> (PLOTS - 1)) != 0 {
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
        let mut elves = Plane::<Tiles>::new(self.across.size, down.size);
        let moves = self.down.walk_from(top).zip(down.walk_from(top));
        for ((old_lane, old_y), (lane, y)) in moves.take((bottom - top + 1) as usize) {
            for (tiles, old) in elves.row_mut(y).iter_mut().zip(self.elves.row(old_y)) {
                tiles.0[lane] = old.0[old_lane];
            }
        }
        (self.elves, self.down) = (elves, down);
    }

    #[inline(always)]
    fn cut_columns<S: Simd>(&mut self, simd: S, left: i64, right: i64) {
        let columns = self.across.walk_from(left).take((right - left + 1) as usize);
        self.across = Cut::around(left, right);
        self.elves = deal_columns(simd, &self.elves, columns, self.across, left);
    }
}

/// A column of the grove is one bit of one column of a plane. Copies these `columns` of `old` to a
/// new plane, from `left` on.
#[inline(always)]
fn deal_columns<S: Simd>(
    simd: S,
    old: &Plane<Tiles>,
    columns: impl Iterator<Item = (usize, usize)>,
    across: Cut,
    left: i64,
) -> Plane<Tiles> {
    let mut new = Plane::<Tiles>::new(across.size, old.height);
    for ((old_bit, old_x), (bit, x)) in columns.zip(across.walk_from(left)) {
        for y in 0..old.height {
            let column = (old.row(y)[old_x].get(simd) >> old_bit as u32) & 1;
            let tiles = &mut new.row_mut(y)[x];
            tiles.set(tiles.get(simd) | column << bit as u32);
        }
    }
    new
}
