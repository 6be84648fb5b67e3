//! Part 2 without grains: a row of sand is the row above, spread by one, less the rock.

use std::cell::Cell;

use fearless_simd::{Level, dispatch};

use crate::cave::{Cave, SOURCE};
use crate::solid::{Bottom, Solid, bit, strip};

pub fn count_grains(level: Level, cave: &Cave) -> u64 {
    // The sweep stops above the floor, so only the rock needs drawing.
    let rock = Solid::new(cave, Bottom::Abyss);
    if !rock.is_air(SOURCE) {
        return 0;
    }
    // The higher levels count bits in one instruction.
    dispatch!(level, _ => sweep(&rock, cave.floor()))
}

#[inline(always)]
fn sweep(rock: &Solid, floor: i64) -> u64 {
    let first = strip(SOURCE.x - floor);
    let slot = |strip: i64| (strip - first) as usize;
    let mut sand: Vec<u64> = vec![0; slot(strip(SOURCE.x + floor)) + 2];
    sand[slot(strip(SOURCE.x))] = bit(SOURCE.x);

    let mut grains = 1;
    for y in 1..floor {
        let (left, right) = (strip(SOURCE.x - y), strip(SOURCE.x + y));
        // Cells let the row be rewritten in place while each word looks at the next.
        let row = Cell::from_mut(&mut sand[slot(left)..slot(right) + 2]).as_slice_of_cells();
        let (mut west, mut above) = (0, row[0].get());
        for (strip, pair) in (left..).zip(row.windows(2)) {
            let east = pair[1].get();
            let spread = above | (above << 1 | west >> 63) | (above >> 1 | east << 63);
            let below = spread & !rock.word(strip, y);
            grains += u64::from(below.count_ones());
            pair[0].set(below);
            (west, above) = (above, east);
        }
    }
    grains
}
