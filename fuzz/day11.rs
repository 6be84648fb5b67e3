#![no_main]

use day11_dumbo_octopus::{parse, part1};

libfuzzer_sys::fuzz_target!(|text: &str| match parse(text) {
    // Every octopus flashes at least every tenth step.
    Ok(grid) => assert!(part1(&grid) >= 10 * grid.bounds().area()),
    Err(error) => assert!(error.offset_in(text).is_some() || text.trim().is_empty()),
});
