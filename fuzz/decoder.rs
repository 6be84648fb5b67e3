#![no_main]

use store::text::{locate, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = read("input", bytes) {
        assert!(!text.contains(['\r', '\0']));
        let middle =
            text.char_indices().nth(text.chars().count() / 2).map_or(0, |(offset, _)| offset);
        let message = locate("input", &text, middle, "fault");
        assert!(message.len() < 1500 && !message.contains(|c: char| c.is_control() && c != '\n'));
    }
});
