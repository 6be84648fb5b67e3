#![no_main]

use day23_unstable_diffusion::{parse, part2};

libfuzzer_sys::fuzz_target!(|text: &str| match parse(text) {
    Ok(grove) => assert!(part2(&grove).is_ok()),
    Err(error) => assert!(error.offset_in(text).is_some() || !text.contains('#')),
});
