//! A value for every tile of 16 × 16 plots, stored tile by tile.

use std::ops::Range;

use fearless_simd::{prelude::*, u16x16};

/// The plots along each side.
pub const PLOTS: usize = 16;

/// How far past its plot a round needs to see.
pub const HALO: usize = 2;

/// The same tile of every plot: a lane for each row of plots, and in it a bit for each column.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Tiles(pub [u16; PLOTS]);

impl Tiles {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, bits: u16x16<S>) {
        bits.store_array(&mut self.0);
    }

    /// For each plot, this tile of the plot to its north.
    #[inline(always)]
    pub fn of_north<S: Simd>(&self, simd: S) -> Self {
        Self(self.get(simd).shift_elements_right::<1>(0).to_array())
    }

    #[inline(always)]
    pub fn of_south<S: Simd>(&self, simd: S) -> Self {
        Self(self.get(simd).shift_elements_left::<1>(0).to_array())
    }

    #[inline(always)]
    pub fn of_west<S: Simd>(&self, simd: S) -> Self {
        Self((self.get(simd) << 1).to_array())
    }

    #[inline(always)]
    pub fn of_east<S: Simd>(&self, simd: S) -> Self {
        Self((self.get(simd) >> 1).to_array())
    }
}

/// A plot's tiles, row after row. Two slots between rows, and two rows above and below, are a halo
/// for copies of the neighbouring plots' tiles. So a whole pass is one flat loop with no edge
/// cases. What it writes to the halo is never used.
///
/// A capital is that tile of the next plot that way. One gap of two slots serves the end of a row
/// and the start of the next.
///
/// ```text
/// I  G H I  G     the last row of the plot to the north, with its own halo
/// C  a b c  A
/// F  d e f  D     in memory:  … C a b c A F d e f D I g h i G …
/// I  g h i  G
/// C  A B C  A     the first row of the plot to the south
/// ```
#[derive(Clone)]
pub struct Plane<T> {
    pub width: usize,
    pub height: usize,
    pub slots: Vec<T>,
}

impl<T: Clone + Default> Plane<T> {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            slots: vec![T::default(); (width + HALO) * (height + 2 * HALO) + HALO],
        }
    }

    /// The distance in `slots` from one row to the next.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.width + HALO
    }

    /// Where a row of the plot starts in `slots`.
    #[inline(always)]
    pub fn start(&self, y: usize) -> usize {
        (y + HALO) * self.pitch() + HALO
    }

    /// The slots from the plot's first tile to its last.
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.start(0)..self.start(self.height) - HALO
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[T] {
        &self.slots[self.start(y)..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        let start = self.start(y);
        &mut self.slots[start..][..self.width]
    }

    /// A row with the halo slots at both its ends.
    #[inline(always)]
    pub fn row_and_halo(&mut self, y: usize) -> &mut [T] {
        let start = self.start(y) - HALO;
        &mut self.slots[start..][..self.width + 2 * HALO]
    }

    /// The halo rows above the plot, and the last rows of the plot, which they copy.
    #[inline(always)]
    pub fn northern_halo(&mut self, rows: usize) -> impl Iterator<Item = (&mut T, &T)> {
        let (start, pitch) = (self.start(0) - 1, self.pitch());
        let (halo, last_rows) =
            self.slots[start - rows * pitch..].split_at_mut(self.height * pitch);
        halo[..rows * pitch].iter_mut().zip(&*last_rows)
    }

    /// The halo rows below the plot, and the first rows of the plot, which they copy.
    #[inline(always)]
    pub fn southern_halo(&mut self, rows: usize) -> impl Iterator<Item = (&mut T, &T)> {
        let (start, pitch) = (self.start(0) - 1, self.pitch());
        let (first_rows, halo) = self.slots[start..].split_at_mut(self.height * pitch);
        halo[..rows * pitch].iter_mut().zip(&*first_rows)
    }
}
