//! The first pass of a round. It finds every proposal, and takes the steps to the west and the east
//! at once, while those are still in registers.
//!
//! Two elves can propose the same tile only if they face each other across it. One that came from
//! the side would have seen the other, and gone elsewhere. So steps along a row never clash with
//! steps along a column, and each kind can be settled by itself.

use fearless_simd::prelude::*;

use crate::plane::Plane;
use crate::propose::{Column, EAST, NORTH, Proposals, SOUTH, WEST, Window};
use crate::tiles::{Bits, Tiles, from_east, from_west};

/// A row's first two tiles and its last one are each treated apart.
pub const LEAST_WIDTH: usize = 3;

/// What this pass leaves for the second.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    /// The elves after their steps to the west and the east.
    pub elves: Tiles,
    pub northward: Tiles,
    pub southward: Tiles,
}

/// Makes the plans for some whole rows, from row `y` on.
#[inline(always)]
pub fn step<S: Simd, const FIRST: usize>(
    simd: S,
    elves: &Plane<Tiles>,
    y: isize,
    plans: &mut [Plan],
) {
    let width = elves.width;
    assert!(width >= LEAST_WIDTH);
    for (y, plans) in (y..).zip(plans.chunks_exact_mut(width)) {
        let row = |y: isize| &elves.slots_from(y)[..width];
        step_row::<S, FIRST>(simd, [row(y - 1), row(y), row(y + 1)], plans);
    }
}

#[inline(always)]
fn step_row<S: Simd, const FIRST: usize>(simd: S, rows: [&[Tiles]; 3], plans: &mut [Plan]) {
    // West of the first column is the last column of the next plot that way, and so on the east.
    let last = plans.len() - 1;
    let ([nw, w, sw], [ne, e, se]) = (column(simd, rows, last), column(simd, rows, 0));
    let before_first = [from_west(nw), from_west(w), from_west(sw)];
    let after_last = [from_east(ne), from_east(e), from_east(se)];
    let mut window = Window::<S, FIRST>::new(before_first, column(simd, rows, 0));

    // A tile is settled only once the tile two further east has proposed, so `behind` runs two late.
    let first = plans[0].keep(window.slide(column(simd, rows, 1)));
    let second = plans[1].keep(window.slide(column(simd, rows, 2)));
    let mut behind =
        Behind { elves: [first.elves, second.elves], eastward: [first.to[EAST], second.to[EAST]] };
    for x in 2..last {
        let tile = plans[x].keep(window.slide(column(simd, rows, x + 1)));
        plans[x - 2].elves.set(behind.meet(tile));
    }
    let tile = plans[last].keep(window.slide(after_last));
    plans[last - 2].elves.set(behind.meet(tile));

    // The row's last two tiles meet the first two of the plot to the east. That flips some bits of
    // those two, which are then handed over to their own plot.
    plans[last - 1].elves.set(behind.meet(first.as_seen_from_the_west()));
    plans[last].elves.set(behind.meet(second.as_seen_from_the_west()));
    for (plan, flips) in plans.iter_mut().zip(behind.elves) {
        plan.elves.set(plan.elves.get(simd) ^ from_west(flips));
    }
}

#[inline(always)]
fn column<S: Simd>(simd: S, [above, level, below]: [&[Tiles]; 3], x: usize) -> Column<S> {
    [above[x].get(simd), level[x].get(simd), below[x].get(simd)]
}

impl Plan {
    /// Stores the proposals that the second pass needs, and passes them all on.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, proposals: Proposals<S>) -> Proposals<S> {
        self.northward.set(proposals.to[NORTH]);
        self.southward.set(proposals.to[SOUTH]);
        proposals
    }
}

impl<S: Simd> Proposals<S> {
    /// All that the plot to the west needs to know of this tile, which is who is coming its way.
    #[inline(always)]
    fn as_seen_from_the_west(self) -> Self {
        let none = Bits::splat(self.elves.token(), 0);
        let mut to = [none; 4];
        to[WEST] = from_east(self.to[WEST]);
        Self { elves: none, to }
    }
}

/// The two tiles to the west of the one that is proposing.
struct Behind<S: Simd> {
    elves: [Bits<S>; 2],
    eastward: [Bits<S>; 2],
}

impl<S: Simd> Behind<S> {
    /// Settles who enters the tile between `far` and the new one, and returns `far`, which is now
    /// final. A step flips the tile that is left and the tile that is entered.
    ///
    /// ```text
    ///            far middle new    far middle new    far middle new
    /// proposals   >    .     .      .    .     <      >    .     <
    /// flips       x    x     .      .    x     x      .    .     .
    /// ```
    #[inline(always)]
    fn meet(&mut self, new: Proposals<S>) -> Bits<S> {
        let ([far, middle], eastward, westward) = (self.elves, self.eastward[0], new.to[WEST]);
        self.elves = [middle ^ eastward ^ westward, new.elves ^ (westward & !eastward)];
        self.eastward = [self.eastward[1], new.to[EAST]];
        far ^ (eastward & !westward)
    }
}
