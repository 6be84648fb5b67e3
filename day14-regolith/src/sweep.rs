//! Part 2 without grains, in one sweep down.
//!
//! The source is buried only when no grain can move, so sand ends up on every tile that it can
//! reach. Each row of sand is then the row above, spread by one, less the rock. `fill` says that
//! plainly, so read it first.
//!
//! Only the rock's columns, and a clear one on each side, need sweeping. Sand that reaches a clear
//! column stays in it down to the floor, and what lies beyond grows by one tile in each row.
//!
//! ```text
//!     |. . o . . . .|    beyond
//!     |. o o o . . .|    0
//!     |o # # # o . .|    0
//!   o |o o . o o o .|    1
//! o o |o o o o o o o|    2
//! ```

use fearless_simd::Level;

use crate::cave::{Cave, SOURCE};
use crate::rows::{BITS, count, has, set, specialise, spread};

pub fn count_grains(level: Level, cave: &Cave) -> u64 {
    specialise(
        level,
        &cave.rows,
        #[inline(always)]
        |words| sweep(cave, words),
    )
}

#[inline(always)]
fn sweep(cave: &Cave, words: usize) -> u64 {
    let (source, mut buffer) = (cave.rows.column(SOURCE.x), Vec::new());
    if !has(cave.air(0, &mut buffer), source) {
        return 0;
    }
    let mut sand = vec![0; words];
    set(&mut sand, source);
    let (mut grains, mut beyond) = (1, 0);
    for band in 0..cave.rows.bands() {
        // The source's row is counted already.
        for air in cave.air(band, &mut buffer).chunks_exact(words).skip(usize::from(band == 0)) {
            beyond += u64::from(has(&sand, 0)) + u64::from(has(&sand, words * BITS - 1));
            spread(&mut sand, air);
            grains += count(&sand) + beyond;
        }
    }
    grains
}
