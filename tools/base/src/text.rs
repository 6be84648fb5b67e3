//! Turns a file, however it was saved, into text with `\n` line ends.

mod excerpt;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Failure;
use crate::workspace::shown;
pub use excerpt::locate;

const MOST_BYTES: u64 = 64 << 20;

pub fn read_file(path: &Path) -> Result<String, Failure> {
    let cannot = Failure::cannot("read", path);
    if path.is_dir() {
        return Err(Failure::error(format_args!("{} is a folder, not a file", shown(path))));
    }
    let file = File::open(path).map_err(&cannot)?;
    if file.metadata().map_err(&cannot)?.len() > MOST_BYTES {
        return Err(too_long(&shown(path)));
    }
    read(&shown(path), file)
}

/// Reads to the end, or to the limit if there is no end. Messages call the source `name`.
pub fn read(name: &str, source: impl Read) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    source
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(Failure::cannot("read", Path::new(name)))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(too_long(name));
    }
    decode(name, bytes)
}

fn too_long(name: &str) -> Failure {
    Failure::error(format_args!("{name} is longer than the limit of {} MiB", MOST_BYTES >> 20))
}

fn decode(name: &str, bytes: Vec<u8>) -> Result<String, Failure> {
    let decoded = match bytes[..] {
        // Without a byte order mark, UTF-16 shows in the zero half of its first character.
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .map_err(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    };
    let is_whole = decoded.is_ok();
    let (Ok(mut text) | Err(mut text)) = decoded;
    if text.contains('\0') {
        return Err(Failure::error(format_args!(
            "{name} is binary data, not UTF-8 or UTF-16 text"
        )));
    }
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') {
        // Converting CRLF to CRLF once more leaves CR CR LF.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    if is_whole {
        return Ok(text);
    }
    let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    Err(Failure::Error(locate(name, &text, offset, "this is not UTF-8 or UTF-16 text")))
}

/// The text, as an error if any of it had to be replaced.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    const HALF_A_PAIR: u16 = 0xd800;
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(HALF_A_PAIR, unit));
    let units: Vec<u16> = units.collect();
    String::from_utf16(&units).map_err(|_| String::from_utf16_lossy(&units))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> Result<String, Failure> {
        read("in.txt", bytes)
    }

    fn refusal(bytes: &[u8]) -> String {
        format!("{:?}", decoded(bytes).unwrap_err())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = " aé\n\nb \n";
        for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
            for mark in ["", "\u{feff}"] {
                let text = mark.to_owned() + &clean.replace('\n', line_end);
                let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [text.as_bytes(), &little, &big] {
                    assert_eq!(decoded(bytes).unwrap(), clean, "{bytes:?}");
                }
            }
        }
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
        assert_eq!(failure, Failure::error("standard input is longer than the limit of 64 MiB"));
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
