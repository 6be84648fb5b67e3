//! Prints a puzzle: prose wrapped to the window, and blocks never wrapped.

use std::io;

use anyhow::{Context, Result};
use cli::Window;
use html2text::render::RichAnnotation;
use output::{has_colour, is_obeyed, say, say_to};

use crate::guess::blocks;
use crate::page::Page;

/// Holds a block's place while the prose around it is wrapped. It is from a private use area.
const PLACE: char = '\u{f8fe}';
/// Wider than any page.
const UNWRAPPED: usize = 1 << 24;

/// Prints one part, or all that are open.
pub fn print(page: &Page, part: Option<u8>, window: Option<Window>) -> Result<()> {
    let Window { width, has_colour: bold } = window.unwrap_or_else(|| Window {
        width: console::Term::stdout().size_checked().map_or(80, |(_, width)| width),
        has_colour: has_colour(&io::stdout()),
    });
    let width = usize::from(width).clamp(20, 100);
    let (mut html, mut shown) = (String::new(), Vec::new());
    for (article, own_part) in page.articles().into_iter().zip(1_usize..) {
        if part.is_none_or(|part| usize::from(part) == own_part) {
            let whole = article.html().replace(PLACE, "");
            let mut rest = whole.as_str();
            for block in blocks(article).iter().map(|block| block.html().replace(PLACE, "")) {
                let (before, after) = rest.split_once(&block).context("cannot read the page")?;
                (html, rest) = (format!("{html}{before}<pre>{PLACE}</pre>"), after);
                shown.push(text(&block, UNWRAPPED, bold)?);
            }
            html += rest;
        }
    }
    let mut shown = shown.iter();
    let line = |line: &str| match line.split_once(PLACE) {
        Some((before, _)) => {
            // Inside a list, the rows line up under the first, which may follow a bullet.
            let indent = before.replace(|c: char| c != '>', " ");
            let rows = shown.next().map(|block| block.trim_end_matches('\n')).unwrap_or_default();
            format!("{before}{}\n", rows.replace('\n', &format!("\n{indent}")))
        }
        None => format!("{line}\n"),
    };
    show(text(&html, width, bold)?.lines().map(line).collect::<String>().trim_end(), window);
    Ok(())
}

/// Prints text that is safe already. Under the board, standard output is kept for records.
pub fn show(text: &str, window: Option<Window>) {
    if window.is_some() { say_to(io::stderr(), text) } else { say(text) }
}

/// Emphasis is shown in bold or not at all, because a mark such as `*` would shift a row of a grid.
fn text(html: &str, width: usize, bold: bool) -> Result<String> {
    let style = |tags: &[RichAnnotation], text: &str| match text.replace(is_obeyed, "") {
        text if bold && tags.contains(&RichAnnotation::Emphasis) => format!("\x1b[1m{text}\x1b[0m"),
        text => text,
    };
    html2text::config::rich()
        .allow_width_overflow()
        .coloured(html.as_bytes(), width, style)
        .context("cannot read the page")
}
