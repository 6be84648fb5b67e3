#![no_main]

use day14_regolith::{parse, part1, part2};

libfuzzer_sys::fuzz_target!(|text: &str| match parse(text) {
    // Solving a deep cave would starve the parser of runs.
    Ok(_) if text.as_bytes().windows(4).any(|four| four.iter().all(u8::is_ascii_digit)) => {}
    Ok(cave) => assert!(part1(&cave) <= part2(&cave)),
    Err(error) => assert!(error.offset_in(text).is_some() || text.trim().is_empty()),
});
