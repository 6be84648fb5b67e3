//! Turns the site's HTML into text that is safe to print.

use base::Failure;
use html2text::config;
use html2text::render::{RichAnnotation, TrivialDecorator};

/// Each `<article>` element, whole.
pub fn articles(html: &str) -> Vec<&str> {
    let article = |(start, _): (usize, &str)| {
        html[start..]
            .split_inclusive("</article>")
            .next()
            .filter(|article| article.ends_with("</article>"))
    };
    html.match_indices("<article").filter_map(article).collect()
}

/// Wrapped to `width`. Emphasis is `bold` or unmarked, as any mark would shift the rows of a grid.
pub fn text(html: &str, width: usize, bold: bool) -> Result<String, Failure> {
    let style = |tags: &[RichAnnotation], text: &str| match printable(text) {
        text if bold && tags.contains(&RichAnnotation::Emphasis) => format!("\x1b[1m{text}\x1b[0m"),
        text => text,
    };
    let text = config::rich().allow_width_overflow().coloured(html.as_bytes(), width, style);
    text.map_err(|error| Failure::error(format_args!("cannot read the page: {error}")))
}

/// The words alone, on one line.
pub fn words(html: &str) -> String {
    let text =
        config::with_decorator(TrivialDecorator::new()).string_from_read(html.as_bytes(), 10_000);
    printable(&text.unwrap_or_default()).split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// The first words, for a message.
pub fn excerpt(html: &str) -> String {
    words(html).chars().take(400).collect()
}

/// Drops what a terminal would obey: control characters, and those that reverse the text.
pub fn printable(text: &str) -> String {
    text.replace(
        |c: char| {
            (c.is_control() && c != '\n')
                || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        },
        "",
    )
}
