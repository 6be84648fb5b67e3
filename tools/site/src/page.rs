//! What a page of the site holds.

use anyhow::{Result, ensure};
use html5ever::tendril::TendrilSink;
use output::is_obeyed;
use scraper::{ElementRef, Html, HtmlTreeSink, Node, Selector};

/// Real pages are under 100 kB, and a dozen elements deep.
const MOST_BYTES: usize = 512 << 10;
const DEEPEST: usize = 40;

pub struct Page(Html);

impl Page {
    pub fn parse(html: &str) -> Result<Self> {
        ensure!(html.len() <= MOST_BYTES, "the page passes the limit of {} KiB", MOST_BYTES >> 10);
        // Parsing takes time in the square of the depth, so the depth is checked after each tag.
        let sink = HtmlTreeSink::new(Html::new_document());
        let (mut parser, mut checked) = (html5ever::parse_document(sink, Default::default()), 0);
        for tag in html.split_inclusive('>') {
            parser.process(tag.into());
            let tree = &parser.tokenizer.sink.sink.0.borrow().tree;
            let count = tree.nodes().len();
            let mut added = tree.nodes().rev().take(count - std::mem::replace(&mut checked, count));
            ensure!(
                added.all(|node| node.ancestors().count() <= DEEPEST),
                "the page's elements pass the limit of {DEEPEST} deep"
            );
        }
        // The parser would close an unfinished article without telling us.
        ensure!(html.rfind("<article") <= html.rfind("</article>"), "the page was cut short");
        Ok(Self(parser.finish()))
    }

    pub fn select(&self, css: &str) -> Vec<ElementRef<'_>> {
        select(self.0.root_element(), css)
    }

    /// One for each open part, or one for a verdict.
    pub fn articles(&self) -> Vec<ElementRef<'_>> {
        self.select("article:not(article *)")
    }

    pub fn is_logged_out(&self) -> bool {
        !self.select("a[href*='/auth/login']:not(article *)").is_empty()
    }

    /// From the heading `--- Day 9: Title ---`.
    pub fn title(&self) -> Option<String> {
        let heading = words(*self.select("article h2").first()?);
        let title = heading.split_once(':')?.1.trim_end_matches('-').trim();
        Some(title.chars().take(200).collect())
    }

    /// The answers that the site has accepted. Each follows its part's article.
    pub fn accepted(&self) -> Vec<(u8, String)> {
        let answer = |(part, article): (u8, ElementRef<'_>)| {
            let after = article.next_siblings().filter_map(ElementRef::wrap);
            let mut after = after.take_while(|element| element.value().name() != "article");
            let said =
                after.find(|&element| words(element).starts_with("Your puzzle answer was"))?;
            Some((part, words(*select(said, "code").first()?)))
                .filter(|(_, answer)| !answer.is_empty())
        };
        (1..=2).zip(self.articles()).filter_map(answer).collect()
    }

    /// The words of its articles.
    pub fn message(&self) -> String {
        self.articles().into_iter().map(words).collect::<Vec<String>>().join(" ")
    }

    /// The first words, for an error.
    pub fn excerpt(&self) -> String {
        let text = Some(self.message()).filter(|text| !text.is_empty());
        text.unwrap_or_else(|| words(self.0.root_element())).chars().take(400).collect()
    }
}

pub fn select<'a>(within: ElementRef<'a>, css: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(css).expect("our selectors are valid")).collect()
}

/// An element's text, without what a terminal would obey.
pub fn text(element: ElementRef<'_>) -> String {
    let pieces = element.descendants().map(|node| match node.value() {
        Node::Text(text) => text,
        Node::Element(tag) if tag.name() == "br" => "\n",
        _ => "",
    });
    pieces.collect::<String>().replace(is_obeyed, "")
}

/// The same, on one line.
pub fn words(element: ElementRef<'_>) -> String {
    text(element).split_whitespace().collect::<Vec<&str>>().join(" ")
}
