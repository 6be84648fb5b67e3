//! Finds the report's section in a README, and keeps every byte outside it.

use std::borrow::Cow;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use store::workspace::shown;

const START: &str = "<!-- yule:report:start -->";
const END: &str = "<!-- yule:report:end -->";

pub struct Readme {
    /// The whole file. If it had no markers, they have been added.
    bytes: Vec<u8>,
    section: Range<usize>,
    line_end: &'static str,
}

impl Readme {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = if path.exists() { fs::read(path) } else { Ok(Vec::new()) };
        bytes.map_err(anyhow::Error::from).and_then(Self::new).with_context(|| shown(path))
    }

    fn new(mut bytes: Vec<u8>) -> Result<Self> {
        ensure!(!bytes.contains(&0), "it looks like UTF-16: save it as UTF-8");
        let line_end = if bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        let unpaired =
            || format!("it needs one line `{START}` and after it one line `{END}`, or neither");
        match (&lines_of(&bytes, START)[..], &lines_of(&bytes, END)[..]) {
            ([start], [end]) if start.end <= end.start => {
                Ok(Self { section: start.end..end.start, bytes, line_end })
            }
            ([start, second], [end, last])
                if start.end <= end.start
                    && end.end <= second.start
                    && second.end <= last.start =>
            {
                Self::new(joined(&bytes, [start, end, second, last]).with_context(unpaired)?)
            }
            ([], []) => {
                let gap =
                    bytes.last().map_or("", |&last| if last == b'\n' { "\n" } else { "\n\n" });
                bytes.extend(format!("{gap}{START}\n{END}\n").replace('\n', line_end).bytes());
                ensure!(
                    !lines_of(&bytes, START).is_empty(),
                    "it ends inside a code fence: close that"
                );
                Self::new(bytes)
            }
            _ => bail!(unpaired()),
        }
    }

    pub fn section(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes[self.section.clone()])
    }

    pub fn has_conflict(&self) -> bool {
        self.section().lines().any(|line| line.starts_with("======="))
    }

    pub fn with_section(mut self, section: &str) -> Vec<u8> {
        self.bytes.splice(self.section, section.replace('\n', self.line_end).into_bytes());
        self.bytes
    }
}

/// If two machines have each added the section, git's diff3 style puts both whole into one conflict.
/// This makes them one section, unless the conflict holds any of the user's text too.
fn joined(bytes: &[u8], [start, end, second, last]: [&Range<usize>; 4]) -> Option<Vec<u8>> {
    let before = bytes[..start.start].trim_ascii_end();
    let opening = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let closing = bytes[last.end..].split_inclusive(|&byte| byte == b'\n').next()?;
    let between = &bytes[end.end..second.start];
    let is_gits = |line: &str| line.is_empty() || line == "=======" || line.starts_with("|||||||");
    let is_conflict = before[opening..].starts_with(b"<<<<<<<")
        && closing.starts_with(b">>>>>>>")
        && String::from_utf8_lossy(between).lines().all(is_gits);
    let gap = bytes[before.len()..start.start].splitn(2, |&byte| byte == b'\n').nth(1)?;
    let kept = [
        &bytes[..opening],
        gap,
        &bytes[start.start..end.start],
        between,
        &bytes[second.end..last.end],
        &bytes[last.end + closing.len()..],
    ];
    is_conflict.then(|| kept.concat())
}

/// Finds the lines that hold nothing but the marker, outside code fences.
fn lines_of(bytes: &[u8], marker: &str) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    let mut open_fence: Option<String> = None;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let text = String::from_utf8_lossy(line);
        let text = text.trim_start_matches('\u{feff}').trim();
        let (fence, rest) = text.split_at(text.len() - text.trim_start_matches(['`', '~']).len());
        match &open_fence {
            Some(open) if fence.starts_with(open) && rest.is_empty() => open_fence = None,
            None if fence.len() >= 3 && !rest.contains('`') => open_fence = Some(fence.to_owned()),
            None if text == marker => found.push(start..start + line.len()),
            _ => {}
        }
        start += line.len();
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(old: &[u8], section: &str) -> Result<Vec<u8>> {
        Ok(Readme::new(old.to_vec())?.with_section(section))
    }

    #[test]
    fn no_byte_outside_the_markers_changes() {
        let mine = b"\xef\xbb\xbfCaf\xe9 `<!-- yule:report:end -->`\r\nlast";
        let with = |section: &str| {
            [mine, format!("\r\n\r\n{START}\r\n{section}{END}\r\n").as_bytes()].concat()
        };
        assert_eq!(rewritten(mine, "one\n").unwrap(), with("one\r\n"));
        let followed = |section: &str| [with(section), b"after \xff".to_vec()].concat();
        assert_eq!(rewritten(&followed("one\r\n"), "two\n").unwrap(), followed("two\r\n"));
    }

    #[test]
    fn markers_in_a_code_fence_are_only_text() {
        let mine = format!("````md\n```\n{START}\n{END}\n````\n~~~\n{START}\n~~~\n```a```\n");
        let expected = format!("{mine}\n{START}\nnew\n{END}\n");
        assert_eq!(rewritten(mine.as_bytes(), "new\n").unwrap(), expected.as_bytes());
        assert!(rewritten(b"```", "").is_err());
    }

    #[test]
    fn two_sections_in_one_conflict_become_one_unless_it_holds_the_users_text() {
        let both = |mine: &str| {
            format!(
                "Mine\n<<<<<<< a\n\n{START}\n1\n{END}\n||||||| b\n{mine}=======\n\n{START}\n2\n{END}\n>>>>>>> c\nAfter"
            )
        };
        assert_eq!(
            rewritten(both("").as_bytes(), "3\n").unwrap(),
            format!("Mine\n\n{START}\n3\n{END}\nAfter").as_bytes()
        );
        assert!(rewritten(both("Old\n").as_bytes(), "").is_err());
    }

    #[test]
    fn markers_that_do_not_pair_are_refused() {
        for old in [
            START.to_owned(),
            format!("{END}\n{START}"),
            format!("{START}\n{END}\n{START}\n{END}"),
            "a\0".to_owned(),
        ] {
            assert!(rewritten(old.as_bytes(), "").is_err(), "{old}");
        }
    }
}
