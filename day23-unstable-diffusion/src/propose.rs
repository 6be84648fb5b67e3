//! Each elf looks around, and picks a side.

use fearless_simd::prelude::*;

use crate::tiles::Bits;

pub const NORTH: usize = 0;
pub const SOUTH: usize = 1;
pub const WEST: usize = 2;
pub const EAST: usize = 3;

/// A tile with the tiles above and below it, from the top down.
pub type Column<S> = [Bits<S>; 3];

/// The elves on a tile, and those of them that propose to go to each side.
#[derive(Clone, Copy)]
pub struct Proposals<S: Simd> {
    pub elves: Bits<S>,
    pub to: [Bits<S>; 4],
}

/// Moves along a row from west to east. It keeps the two columns behind it in registers, so each
/// tile costs three loads and not nine.
///
/// ```text
/// nw  n  |  ne
/// w  elf |  e      kept | new
/// sw  s  |  se
/// ```
///
/// `FIRST` is the side that is tried first. It is a constant so that the order costs nothing.
pub struct Window<S: Simd, const FIRST: usize> {
    columns: [Column<S>; 2],
    /// Whether each of those columns has an elf. A column serves two tiles, so this is kept too.
    is_taken: [Bits<S>; 2],
}

#[inline(always)]
fn has_elf<S: Simd>([above, level, below]: Column<S>) -> Bits<S> {
    above | level | below
}

impl<S: Simd, const FIRST: usize> Window<S, FIRST> {
    #[inline(always)]
    pub fn new(west: Column<S>, here: Column<S>) -> Self {
        Self { columns: [west, here], is_taken: [has_elf(west), has_elf(here)] }
    }

    /// Takes the next column, and returns the proposals for the tile just west of it.
    #[inline(always)]
    pub fn slide(&mut self, next: Column<S>) -> Proposals<S> {
        let ([[nw, _, sw], [n, elves, s]], [ne, _, se]) = (self.columns, next);
        let taken = [nw | n | ne, sw | s | se, self.is_taken[0], has_elf(next)];
        (self.columns, self.is_taken) = ([self.columns[1], next], [self.is_taken[1], taken[EAST]]);

        let [first, second, third, last] =
            [FIRST, (FIRST + 1) % 4, (FIRST + 2) % 4, (FIRST + 3) % 4];
        let has_company = taken[second] | taken[third] | taken[last];
        let mut to = [elves & !taken[first] & has_company; 4];
        let mut undecided = elves & taken[first];
        for side in [second, third, last] {
            to[side] = undecided & !taken[side];
            undecided &= taken[side];
        }
        Proposals { elves, to }
    }
}
