//! Reads facts off a day's source without building it, even while it is half written.

use std::fs;
use std::path::Path;

use rustc_lexer::{LiteralKind, TokenKind};

/// The year in `aoc_lib! { year = 2022 }`.
pub fn year(library: &Path) -> Option<u32> {
    // One bad byte must not hide the year. The compiler will point at that byte.
    year_in(&code(&String::from_utf8_lossy(&fs::read(library).ok()?)))
}

/// Whether `main` calls `day!()`, with no animation.
pub fn lacks_animation(main: &Path) -> bool {
    fs::read_to_string(main).is_ok_and(|source| code(&source).contains("day!()"))
}

/// Whether this file may call `common::frame`, under any name.
pub fn mentions_frame(file: &Path) -> bool {
    let defines_it = file.ends_with("common/src/lib.rs") || file.ends_with("common/src/frame.rs");
    !defines_it && fs::read_to_string(file).is_ok_and(|source| code(&source).contains("frame"))
}

fn year_in(code: &str) -> Option<u32> {
    let year = |after: &str| after.get(1..)?.strip_prefix("year=")?.get(..4)?.parse().ok();
    code.split("aoc_lib!").skip(1).find_map(year)
}

/// The source without its comments, spaces and strings.
fn code(source: &str) -> String {
    tokens(source).collect()
}

/// Each token that is no comment, space or string.
fn tokens(source: &str) -> impl Iterator<Item = &str> {
    let mut end = 0;
    rustc_lexer::tokenize(source).filter_map(move |token| {
        end += token.len;
        match token.kind {
            TokenKind::Literal { kind: LiteralKind::Int { .. }, .. } => {}
            TokenKind::Literal { .. }
            | TokenKind::Whitespace
            | TokenKind::LineComment
            | TokenKind::BlockComment { .. } => return None,
            _ => {}
        }
        Some(&source[end - token.len..end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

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
                year_in(&code(&format!("{before}aoc_lib!(\n  year=2022\n);"))),
                Some(2022),
                "{before}"
            );
        }
        assert_eq!(year_in(&code("use aoc_runner_derive::aoc_lib;")), None);
    }
}
