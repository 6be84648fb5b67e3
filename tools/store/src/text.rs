//! Turns a file, however it was saved, into text with `\n` line ends.

mod excerpt;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::workspace::shown;
pub use excerpt::locate;

const MOST_BYTES: u64 = 64 << 20;

pub fn read_file(path: &Path) -> Result<String> {
    let name = shown(path);
    ensure!(!path.is_dir(), "{name} is a folder, not a file");
    read(&name, File::open(path).with_context(|| format!("cannot read {name}"))?)
}

/// A missing file reads as an empty one. A broken link is an error.
pub fn read_if_there(path: &Path) -> Result<String> {
    if path.symlink_metadata().is_ok() { read_file(path) } else { Ok(String::new()) }
}

/// Reads to the end, or to the limit if there is no end. Messages call the source `name`.
pub fn read(name: &str, source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let length = source
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        length as u64 <= MOST_BYTES,
        "{name} is longer than the limit of {} MiB",
        MOST_BYTES >> 20
    );

    // A byte order mark overrides the encoding.
    let (text, _, is_damaged) = UTF_8.decode(&bytes);
    ensure!(
        !text.contains('\0'),
        "{name} is binary data, or UTF-16 with no byte order mark. Save it as UTF-8 text"
    );
    let text = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
    ensure!(!is_damaged, {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        locate(name, &text, offset, "this is not UTF-8 or UTF-16 text")
    });
    Ok(text)
}

/// `new` as it should be saved over `old`: as UTF-8, with a byte order mark and CRLF if that has them.
pub fn saved_like(old: &[u8], new: &str) -> String {
    let mark = if Encoding::for_bom(old).is_some() { "\u{feff}" } else { "" };
    let line_end = if UTF_8.decode(old).0.contains("\r\n") { "\r\n" } else { "\n" };
    mark.to_owned() + &new.replace('\n', line_end)
}

fn with_plain_line_ends(text: &str) -> String {
    if !text.contains('\r') {
        return text.to_owned();
    }
    // Converting CRLF to CRLF once more leaves CR CR LF.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> Result<String> {
        read("in.txt", bytes)
    }

    fn refusal(bytes: &[u8]) -> String {
        decoded(bytes).unwrap_err().to_string()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = " aé\n\nb \n";
        for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
            for mark in ["", "\u{feff}"] {
                let text = mark.to_owned() + &clean.replace('\n', line_end);
                let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                assert_eq!(decoded(text.as_bytes()).unwrap(), clean);
                for bytes in [little, big] {
                    if mark.is_empty() {
                        assert!(refusal(&bytes).contains("UTF-16 with no byte order mark"));
                    } else {
                        assert_eq!(decoded(&bytes).unwrap(), clean, "{bytes:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_changed_text_is_saved_as_the_old_one_was() {
        assert_eq!(saved_like(b"a\n", "a\nb\n"), "a\nb\n");
        assert_eq!(saved_like(b"a\r\n", "a\nb\n"), "a\r\nb\r\n");
        assert_eq!(saved_like(b"\xff\xfea\0\r\0\n\0", "é\n"), "\u{feff}é\r\n");
    }

    #[test]
    fn other_bytes_are_refused() {
        assert!(refusal(b"ab\r\ncd\xff").contains("in.txt:2:3: this is not UTF-8"));
        assert!(refusal(b"\xff\xfea\0b").contains("in.txt:1:2: this is not UTF-8"));
        assert!(refusal(b"\x7fELF\x02\x01\0\0").contains("binary data"));
    }

    #[test]
    fn endless_input_is_refused() {
        let failure = read("standard input", std::io::repeat(b'1')).unwrap_err();
        assert_eq!(failure.to_string(), "standard input is longer than the limit of 64 MiB");
    }

    #[test]
    fn any_bytes_give_clean_text_or_a_refusal() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let pick = |_| random.choice(*b"a\r\n\0\xff\xfe\xef\xbb\xbf\xd8\xdc").unwrap();
            let bytes: Vec<u8> = (0..8).map(pick).collect();
            if let Ok(text) = decoded(&bytes[random.usize(..8)..]) {
                assert!(!text.contains(['\r', '\0']) && !text.starts_with('\u{feff}'));
            }
        }
    }
}
