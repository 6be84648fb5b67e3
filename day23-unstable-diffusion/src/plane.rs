//! One bit for every tile of 16 × 16 plots, stored tile by tile.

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
}

/// The tiles of a plot, with a halo around them for copies of the neighbouring plots' tiles.
#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub tiles: Vec<Tiles>,
}

impl Plane {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            tiles: vec![Tiles::default(); (width + 2 * HALO) * (height + 2 * HALO)],
        }
    }

    /// The distance in `tiles` from one row to the next.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.width + 2 * HALO
    }

    /// Where a row of the plot starts in `tiles`.
    #[inline(always)]
    pub fn start(&self, y: usize) -> usize {
        (y + HALO) * self.pitch() + HALO
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[Tiles] {
        &self.tiles[self.start(y)..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [Tiles] {
        let start = self.start(y);
        &mut self.tiles[start..][..self.width]
    }

    /// Fills `DEPTH` columns of the western halo.
    #[inline(always)]
    pub fn copy_from_west<S: Simd, const DEPTH: usize>(&mut self, simd: S) {
        let (width, pitch) = (self.width, self.pitch());
        for row in self.tiles[HALO * pitch..].chunks_exact_mut(pitch).take(self.height) {
            for x in HALO - DEPTH..HALO {
                let bits = row[x + width].get(simd);
                row[x].set(bits << 1);
            }
        }
    }

    /// Fills `DEPTH` columns of the eastern halo.
    #[inline(always)]
    pub fn copy_from_east<S: Simd, const DEPTH: usize>(&mut self, simd: S) {
        let (width, pitch) = (self.width, self.pitch());
        for row in self.tiles[HALO * pitch..].chunks_exact_mut(pitch).take(self.height) {
            for x in HALO..HALO + DEPTH {
                let bits = row[x].get(simd);
                row[x + width].set(bits >> 1);
            }
        }
    }

    /// Fills `DEPTH` rows of the northern halo.
    #[inline(always)]
    pub fn copy_from_north<S: Simd, const DEPTH: usize>(&mut self, simd: S) {
        let pitch = self.pitch();
        let rows = &mut self.tiles[(HALO - DEPTH) * pitch..];
        let (halo, last_rows) = rows.split_at_mut(self.height * pitch);
        for (halo, tiles) in halo[..DEPTH * pitch].iter_mut().zip(last_rows) {
            halo.set(tiles.get(simd).shift_elements_right::<1>(0));
        }
    }

    /// Fills `DEPTH` rows of the southern halo.
    #[inline(always)]
    pub fn copy_from_south<S: Simd, const DEPTH: usize>(&mut self, simd: S) {
        let pitch = self.pitch();
        let (first_rows, halo) = self.tiles[HALO * pitch..].split_at_mut(self.height * pitch);
        for (halo, tiles) in halo[..DEPTH * pitch].iter_mut().zip(first_rows) {
            halo.set(tiles.get(simd).shift_elements_left::<1>(0));
        }
    }
}
