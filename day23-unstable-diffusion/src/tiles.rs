//! One tile of all 256 plots, as a vector.

use fearless_simd::{prelude::*, u16x16};

/// The plots along each side.
pub const PLOTS: usize = 16;

/// The same tile of every plot. There is a lane for each row of plots, and in each lane a bit for
/// each column of plots.
pub type Bits<S> = u16x16<S>;

/// Those bits in memory, where they do not depend on the CPU's vector level.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Tiles(pub [u16; PLOTS]);

impl Tiles {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Bits<S> {
        u16x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, bits: Bits<S>) {
        bits.store_array(&mut self.0);
    }
}

/// Gives each plot the bit of the plot to its north. The other three do the same for their sides.
#[inline(always)]
pub fn from_north<S: Simd>(bits: Bits<S>) -> Bits<S> {
    bits.shift_elements_right::<1>(0)
}

#[inline(always)]
pub fn from_south<S: Simd>(bits: Bits<S>) -> Bits<S> {
    bits.shift_elements_left::<1>(0)
}

#[inline(always)]
pub fn from_west<S: Simd>(bits: Bits<S>) -> Bits<S> {
    bits << 1
}

#[inline(always)]
pub fn from_east<S: Simd>(bits: Bits<S>) -> Bits<S> {
    bits >> 1
}
