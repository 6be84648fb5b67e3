//! The second pass of a round, which takes the steps to the north and the south.

use fearless_simd::prelude::*;
use itertools::izip;

use crate::plane::Plane;
use crate::sideways::Plan;
use crate::tiles::Tiles;

/// Writes the elves of some whole rows, from row `y` on. A tile flips if exactly one elf enters it,
/// or if its own elf leaves and meets no other. The rows follow each other in memory, so one flat
/// loop covers them all.
#[inline(always)]
pub fn step<S: Simd>(simd: S, plans: &Plane<Plan>, y: isize, elves: &mut [Tiles]) {
    let from = |rows: isize| plans.slots_from(y + rows);
    for (elves, two_up, up, here, down, two_down) in
        izip!(elves, from(-2), from(-1), from(0), from(1), from(2))
    {
        let enters = up.southward.get(simd) ^ down.northward.get(simd);
        let goes_north = here.northward.get(simd) & !two_up.southward.get(simd);
        let goes_south = here.southward.get(simd) & !two_down.northward.get(simd);
        elves.set(here.elves.get(simd) ^ enters ^ goes_north ^ goes_south);
    }
}

/// Whether the plans move any of these elves. In most rounds, the very first slot shows that they do.
#[inline(always)]
pub fn anyone_moves<S: Simd>(simd: S, elves: &Plane<Tiles>, plans: &Plane<Plan>) -> bool {
    let from = |y: isize| plans.slots_from(y);
    for (before, up, here, down) in izip!(elves.rows(), from(-1), from(0), from(1)) {
        let sideways = before.get(simd) ^ here.elves.get(simd);
        let upright = up.southward.get(simd) ^ down.northward.get(simd);
        if (sideways | upright).simd_ne(0).any_true() {
            return true;
        }
    }
    false
}
