//! A value for every tile of a plot, row after row.

/// A round looks this many tiles past the edge of a plot.
pub const HALO: usize = 2;

/// Above and below the plot are spare rows, the halo, for copies of the neighbouring plots' rows.
/// With them, the first and last rows need no special case. A capital here is a row of another plot:
///
/// ```text
/// C   the last two rows of the plot to the north
/// D
/// a
/// b   the plot itself
/// c
/// d
/// A   the first two rows of the plot to the south
/// B
/// ```
#[derive(Clone)]
pub struct Plane<T> {
    pub width: usize,
    pub height: usize,
    slots: Vec<T>,
}

impl<T: Clone + Default> Plane<T> {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, slots: vec![T::default(); width * (height + 2 * HALO)] }
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[T] {
        &self.slots[(y + HALO) * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        &mut self.slots[(y + HALO) * self.width..][..self.width]
    }

    /// All the plot's own rows.
    #[inline(always)]
    pub fn rows(&self) -> &[T] {
        &self.slots[HALO * self.width..][..self.height * self.width]
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [T] {
        &mut self.slots[HALO * self.width..][..self.height * self.width]
    }

    /// The slots from the start of a row to the end of the halo. Row -1 is the halo's row just above
    /// the plot.
    #[inline(always)]
    pub fn slots_from(&self, y: isize) -> &[T] {
        &self.slots[HALO.wrapping_add_signed(y) * self.width..]
    }

    /// Pairs each slot in this many rows above the plot with the slot that it copies.
    #[inline(always)]
    pub fn northern_halo(&mut self, rows: usize) -> impl Iterator<Item = (&mut T, &T)> {
        let (halo, last_rows) =
            self.slots[(HALO - rows) * self.width..].split_at_mut(self.height * self.width);
        halo[..rows * self.width].iter_mut().zip(&*last_rows)
    }

    /// Pairs each slot in this many rows below the plot with the slot that it copies.
    #[inline(always)]
    pub fn southern_halo(&mut self, rows: usize) -> impl Iterator<Item = (&mut T, &T)> {
        let (first_rows, halo) =
            self.slots[HALO * self.width..].split_at_mut(self.height * self.width);
        halo[..rows * self.width].iter_mut().zip(&*first_rows)
    }
}
