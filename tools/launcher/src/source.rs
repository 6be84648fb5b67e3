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

/// Removes each solver and generator of part 2, with the comments and attributes just above it. If
/// other code names the function, only its attribute goes.
pub fn without_part2(mut source: String) -> String {
    let all: Vec<(usize, &str)> = tokens(&source).collect();
    let is_marked = |at: &usize| {
        let ahead: String = all[*at..].iter().take(12).map(|(_, token)| *token).collect();
        let attribute = ahead.split(']').next().unwrap_or_default();
        all[*at].1 == "#" && attribute.contains("(day1,part2")
    };
    let Some(item) = (0..all.len()).find(is_marked).map(|at| &all[at..]) else { return source };
    let name = item.iter().skip_while(|(_, token)| *token != "fn").nth(1).map(|(_, name)| *name);
    let code: String = all.iter().map(|(_, token)| format!(" {token}")).collect();
    let is_used =
        code.replace("day1 , part2", "").split(' ').filter(|word| Some(*word) == name).count() > 1;
    let mut depth = 0;
    let last = item.iter().find(|(_, token)| {
        depth += i32::from(*token == "{") - i32::from(*token == "}");
        *token == if is_used { "]" } else { "}" } && depth == 0
    });
    let Some(&(end, _)) = last else { return source };
    let above = source[..item[0].0].split_inclusive('\n').rev();
    let is_its = |line: &&str| {
        !is_used && ["//", "#["].iter().any(|start| line.trim_start().starts_with(start))
    };
    let start = item[0].0 - above.take_while(is_its).map(str::len).sum::<usize>();
    let rest = source.len() - source[end + 1..].trim_start().len();
    source.replace_range(start..rest, "");
    without_part2(source)
}

/// The source without its comments, spaces and strings.
fn code(source: &str) -> String {
    tokens(source).map(|(_, token)| token).collect()
}

/// Each token that is no comment, space or string, with its offset.
fn tokens(source: &str) -> impl Iterator<Item = (usize, &str)> {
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
        Some((end - token.len, &source[end - token.len..end]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn part_2_goes_whole_unless_other_code_needs_it() {
        let part2 = "/// Two\n#[aoc(day1, part2)]\nfn part2() -> [u8; 1] { if a { \"}\" } }\n\n";
        assert_eq!(without_part2(format!("fn a() {{}}\n\n{part2}end")), "fn a() {}\n\nend");
        let tested = format!("{part2}fn test() {{ part2() }}");
        assert_eq!(without_part2(tested.clone()), tested.replace("#[aoc(day1, part2)]\n", ""));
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
                year_in(&code(&format!("{before}aoc_lib!(\n  year=2022\n);"))),
                Some(2022),
                "{before}"
            );
        }
        assert_eq!(year_in(&code("use aoc_runner_derive::aoc_lib;")), None);
    }
}
