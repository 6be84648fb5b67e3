//! Part 1 without grains, in one sweep up and one down.
//!
//! **Up.** A tile *leaks* if it is not rock and one of the three below it leaks. Under the lowest
//! rock, all do. That is the sweep of part 2 upside down: the abyss spreads up, less the rock.
//!
//! **Down.** The *way out* starts at the source, and always takes the first of down, left and right
//! that leaks. The tiles that it tries and passes over are seeds, and the sand is all that can be
//! reached from them. A source that does not leak is the only seed.
//!
//! ```text
//! leaks (:)           way out (~), seeds (s)     sand (o)
//! : : : : : : :       . . . ~ . . .              . . . ~ . . .
//! : : : : : : :       . . . ~ . . .              . . . ~ . . .
//! : : : . . : :       . . ~ s . . .              . . ~ o . . .
//! : : . . . # :       . ~ s . . # .              . ~ o o o # .
//! : # # # # # :       ~ # # # # # .              ~ # # # # # .
//! ```
//!
//! Why that is right:
//!
//! 1. A grain rests only on three solid tiles. So, by induction, never on a tile that leaks.
//! 2. A grain that enters a tile that does not leak can only move to others like it, so it rests.
//! 3. So grains follow the way out, but turn off at the first seed that is still air. The first to
//!    escape is the first that finds every seed filled.
//! 4. A tile is filled only after the three below it. So all that a seed can reach is filled by
//!    then, and nothing else is, because every grain so far went through a seed.

use fearless_simd::Level;
use itertools::izip;

use crate::cave::{Cave, SOURCE};
use crate::rows::{Word, count, has, set, specialise, spread};

pub fn count_grains(level: Level, cave: &Cave) -> u64 {
    specialise(
        level,
        &cave.rows,
        #[inline(always)]
        |words| sweep_down(cave, words),
    )
}

#[inline(always)]
fn sweep_down(cave: &Cave, words: usize) -> u64 {
    let mut way_out = Some(cave.rows.column(SOURCE.x));
    let (mut sand, mut grains) = (vec![0; words], 0);
    let (mut buffer, mut leaks) = (Vec::new(), Vec::new());
    for (band, below) in leaks_below_each_band(cave, words, &mut buffer).iter().enumerate() {
        let air = cave.air(band, &mut buffer);
        sweep_up(air, &below[..words], &mut leaks);
        for (y, air, leaks) in izip!(0.., air.chunks_exact(words), leaks.chunks_exact(words)) {
            spread(&mut sand, air);
            // A tile that leaks carries the way out on. Air that does not is a seed.
            let mut enter = |column: usize| {
                let is_open = has(leaks, column);
                if !is_open && has(air, column) {
                    set(&mut sand, column);
                }
                is_open.then_some(column)
            };
            way_out = match way_out {
                Some(source) if (band, y) == (0, 0) => enter(source),
                Some(x) => enter(x).or_else(|| enter(x - 1)).or_else(|| enter(x + 1)),
                None => None,
            };
            grains += count(&sand);
        }
    }
    grains
}

/// Leaks are found going up but needed going down, and a large cave's do not fit in memory. So one
/// row is kept for each band, from which the band is swept again.
#[inline(always)]
fn leaks_below_each_band(cave: &Cave, words: usize, buffer: &mut Vec<Word>) -> Vec<Vec<Word>> {
    let mut below = vec![vec![Word::MAX; words]; cave.rows.bands()];
    for band in (1..below.len()).rev() {
        let mut row = below[band].clone();
        for air in cave.air(band, buffer).rchunks_exact(words) {
            spread(&mut row, air);
        }
        below[band - 1] = row;
    }
    below
}

/// Finds the tiles of a band that leak, given those of the row below it.
#[inline(always)]
fn sweep_up(air: &[Word], below: &[Word], leaks: &mut Vec<Word>) {
    leaks.resize(air.len(), 0);
    let (mut row, words) = (vec![0; below.len()], below.len());
    row.iter_mut().zip(below).for_each(|(word, &below)| *word = below);
    for (leaks, air) in leaks.rchunks_exact_mut(words).zip(air.rchunks_exact(words)) {
        spread(&mut row, air);
        // `copy_from_slice` would take the row out of its registers.
        leaks.iter_mut().zip(&row).for_each(|(leaks, &word)| *leaks = word);
    }
}
