//! Turns the site's HTML into text that is safe to print.

use base::Failure;
use html2text::config;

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

/// Wrapped to `width`, with the emphasis marked.
pub fn text(html: &str, width: usize) -> Result<String, Failure> {
    let text = config::plain()
        .link_footnotes(false)
        .allow_width_overflow()
        .string_from_read(html.as_bytes(), width);
    text.map(|text| printable(&text))
        .map_err(|error| Failure::error(format_args!("cannot read the page: {error}")))
}

/// The words alone, on one line.
pub fn words(html: &str) -> String {
    let text = config::with_decorator(html2text::render::TrivialDecorator::new())
        .string_from_read(html.as_bytes(), 10_000);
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
