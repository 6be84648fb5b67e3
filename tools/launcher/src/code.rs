//! Reads facts off a day's source without building it, even while it is half written.

use std::fs;
use std::path::Path;

use rustc_lexer::{LiteralKind, TokenKind};

use crate::snapshot::Snapshot;

/// The year in `aoc_lib! { year = 2022 }`.
pub fn year(library: &Path) -> Option<u32> {
    // One bad byte must not hide the year. The compiler will point at that byte.
    year_in(&words(&String::from_utf8_lossy(&fs::read(library).ok()?)))
}

/// Whether a day's `main` calls `day!()`, with no animation.
pub fn lacks_animation(day: &Path) -> bool {
    fs::read_to_string(day.join("src/main.rs")).is_ok_and(|main| words(&main).contains("day ! ( )"))
}

/// Whether any file may call `common::frame`, under any name.
pub fn mentions_frame(source: &Snapshot) -> bool {
    users_code(source)
        .any(|(file, code)| !file.ends_with("common/src/lib.rs") && code.contains("frame"))
}

/// The words of each Rust file, apart from the two behind `common::frame` and `common::setting`.
fn users_code(source: &Snapshot) -> impl Iterator<Item = (&Path, String)> {
    source.0.iter().filter_map(|(file, bytes)| {
        let is_ours =
            file.ends_with("common/src/frame.rs") || file.ends_with("common/src/setting.rs");
        let bytes =
            bytes.as_ref().filter(|_| !is_ours && file.extension() == Some("rs".as_ref()))?;
        Some((&**file, words(&String::from_utf8_lossy(bytes))))
    })
}

/// A file that has state which outlives a call, and may therefore hold a memo.
pub fn with_state(source: &Snapshot) -> Option<&Path> {
    let files: Vec<(&Path, String)> = users_code(source).collect();
    // A `static` that is not `mut` can change only through one of these, perhaps inside a type of the user's.
    let cells = ["Mutex", "RwLock", "Atomic", "Once", "Lazy", "Cell <", "DashMap", "DashSet"];
    let has_cells = files.iter().any(|(_, code)| cells.iter().any(|cell| code.contains(cell)));
    let marks = [
        " static mut ",
        " thread_local ! ",
        " lazy_static ! ",
        "# [ cached ",
        "# [ memoize ",
        "# [ once ",
    ];
    let has_state = |code: &str| {
        // A table of numbers or strings has no capital in its type, apart from a constant for its length.
        let names_a_type = |item: &str| {
            let mut kind = item.split('=').next().unwrap_or_default().split(' ').skip(1);
            kind.any(|word| {
                word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
            })
        };
        marks.iter().any(|mark| code.contains(mark))
            || has_cells && code.split(" static ").skip(1).any(names_a_type)
    };
    files.iter().find(|(_, code)| has_state(code)).map(|(file, _)| *file)
}

fn year_in(code: &str) -> Option<u32> {
    let year = |after: &str| after.get(1..)?.strip_prefix(" year = ")?.get(..4)?.parse().ok();
    code.split(" aoc_lib ! ").skip(1).find_map(year)
}

/// The source without its comments and strings, and with one space around each token.
fn words(source: &str) -> String {
    let (mut words, mut end) = (" ".to_owned(), 0);
    for token in rustc_lexer::tokenize(source) {
        end += token.len;
        match token.kind {
            TokenKind::Literal { kind: LiteralKind::Int { .. }, .. } => {}
            TokenKind::Literal { .. }
            | TokenKind::Whitespace
            | TokenKind::LineComment
            | TokenKind::BlockComment { .. } => continue,
            _ => {}
        }
        words.extend([&source[end - token.len..end], " "]);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn state_is_what_can_change_between_calls() {
        let has_state = |code: &str| {
            let files =
                [("day/src/lib.rs", code), ("common/src/frame.rs", "static A: OnceLock<u8> = a;")];
            with_state(&Snapshot(files.map(|(file, code)| (file.into(), Some(code.into()))).into()))
                .is_some()
        };
        for code in [
            "static mut SEEN: [u8; 9] = [0; 9];",
            "pub static MEMO: LazyLock<Mutex<Map>> = a();",
            "struct Memo(RwLock<u8>); static MEMO: Memo = Memo::new();",
            "static HITS: [AtomicU64; N] = a();",
            "std::thread_local!(static A: u8 = slow());",
            "lazy_static! { static ref A: u8 = slow(); }",
            "#[cached::proc_macro::cached] fn a() {}",
            "#[memoize(Capacity: 9)] fn a() {}",
        ] {
            assert!(has_state(code), "{code}");
        }
        for code in [
            "static STEPS: [Point; 4] = a();",
            "static NAMES: [&'static str; COUNT] = a(); fn b(c: Mutex<u8>, d: &'static Grid) {}",
            "// static mut A\nconst B: &str = \"thread_local!\"; fn cached() {}",
        ] {
            assert!(!has_state(code), "{code}");
        }
    }

    #[test]
    fn the_year_is_read_in_any_style_but_from_code_alone() {
        for before in [
            "// aoc_lib! { year = 2015 }\n",
            "/* /* */ aoc_lib! { year = 2015 } */",
            r##"const A: &str = r#"" aoc_lib! { year = 2015 }"#;"##,
            r#"const A: (char, &str) = ('"', "/* // é");"#,
            "fn half_written<'a>( {",
        ] {
            assert_eq!(
                year_in(&words(&format!("{before}aoc_lib!(\n  year=2022\n);"))),
                Some(2022),
                "{before}"
            );
        }
        assert_eq!(year_in(&words("use aoc_runner_derive::aoc_lib;")), None);
    }
}
