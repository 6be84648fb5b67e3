//! Shows a place in a text: file, line, column, and a caret.

use std::fmt::Display;

/// The characters shown on each side of the caret.
const CONTEXT: usize = 36;

/// `message`, pointing at the byte `offset` of `text`. Lines and columns count from 1, in
/// characters.
pub fn locate(name: &str, text: &str, offset: usize, message: impl Display) -> String {
    let (before, after) = text.split_at(offset);
    let line = before.matches('\n').count() + 1;
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.split('\n').next().unwrap_or_default();
    let column = before.chars().count() + 1;

    let hidden = (column - 1).saturating_sub(CONTEXT);
    let ellipsis = |clipped: bool| if clipped { "…" } else { "" };
    let before = ellipsis(hidden > 0).to_owned() + &escape(before.chars().skip(hidden));
    let after =
        escape(after.chars().take(CONTEXT)) + ellipsis(after.chars().nth(CONTEXT).is_some());
    let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(before.chars().count()));
    format!("{name}:{line}:{column}: {message}\n {line} | {before}{after}\n {margin} | {indent}^")
}

/// Spells out whatever a terminal would obey or hide.
fn escape(text: impl Iterator<Item = char>) -> String {
    let spelling = |c: char| {
        if matches!(c, '\\' | '\'' | '"') { c.to_string() } else { c.escape_debug().to_string() }
    };
    text.map(spelling).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_follows_escapes_and_columns_count_characters() {
        let text = "first\n\té\x1b!\nlast";
        let shown = locate("in.txt", text, text.find('!').unwrap(), "no");
        assert_eq!(shown, "in.txt:2:4: no\n 2 | \\té\\u{1b}!\n   |          ^");
    }

    #[test]
    fn long_lines_are_clipped() {
        let text = format!("{0}!{0}", "a".repeat(5000));
        let shown = locate("in.txt", &text, 5000, "no");
        let lines: Vec<Vec<char>> = shown.lines().map(|line| line.chars().collect()).collect();
        assert!(shown.starts_with("in.txt:1:5001: no") && lines[1].len() <= 80);
        assert_eq!(lines[1][lines[2].len() - 1], '!');
    }
}
