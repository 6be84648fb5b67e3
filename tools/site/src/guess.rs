//! Guesses which block is a part's example, from the way that puzzles are written.

use scraper::ElementRef;

use crate::page::{select, text, words};

/// An article's `<pre>` elements.
pub fn blocks(article: ElementRef<'_>) -> Vec<ElementRef<'_>> {
    select(article, "pre:not(pre *)")
}

/// A block as the contents of a file.
pub fn contents(block: ElementRef<'_>) -> String {
    format!("{}\n", text(block).trim_end_matches('\n'))
}

/// All the emphasised code outside blocks.
pub fn emphasised(within: ElementRef<'_>) -> Vec<ElementRef<'_>> {
    let mut found = select(within, "code > em:not(pre *), em > code:not(pre *)");
    found.retain(|&inner| {
        let (whole, own) = (
            inner.parent().and_then(ElementRef::wrap).map(words).unwrap_or_default(),
            words(inner),
        );
        // It may end a sum, as in `2 * 3 = 6`. But code within an emphasised question is no answer.
        !own.is_empty()
            && if inner.value().name() == "em" { whole.ends_with(&own) } else { whole == own }
    });
    found
}

/// The first block that is called an example, or else the first. A later one wins if it is
/// announced, since an answer belongs to the example just before it.
pub fn example(part1: ElementRef<'_>) -> Option<ElementRef<'_>> {
    let blocks = blocks(part1);
    let is_called_one = |&block: &ElementRef<'_>| {
        ["example", "suppose"].iter().any(|word| introduction(block).contains(word))
    };
    let first = blocks.iter().copied().find(is_called_one).or(blocks.first().copied())?;
    Some(announced(part1).pop().filter(|later| later.id() > first.id()).unwrap_or(first))
}

/// Whether the paragraph before or after a block says that its line was wrapped to fit the page.
pub fn is_said_to_be_wrapped(block: ElementRef<'_>) -> bool {
    let after = block.next_siblings().find_map(ElementRef::wrap).map(words).unwrap_or_default();
    [introduction(block), after.to_lowercase()].iter().any(|said| said.contains("wrapped"))
}

/// Part 2's own example, if it brings one that is laid out like `first`. Such a block is announced,
/// or else it follows "Suppose".
pub fn second_example<'a>(part2: ElementRef<'a>, first: &str) -> Option<ElementRef<'a>> {
    let layout = |text: &str| (text.contains("\n\n"), text.starts_with(' '));
    let fits = |&block: &ElementRef<'_>| layout(&contents(block)) == layout(first);
    let supposed = || new_inputs(part2, |sentence| sentence.contains("suppose "));
    let second =
        announced(part2).into_iter().rfind(fits).or_else(|| supposed().into_iter().rfind(fits));
    second.filter(|&second| contents(second) != first)
}

/// The blocks that are introduced with words such as "Here is a larger example".
fn announced(article: ElementRef<'_>) -> Vec<ElementRef<'_>> {
    new_inputs(article, |sentence| {
        let rest = sentence.trim_start_matches("for example, ");
        let says = |words: &[&str]| words.iter().any(|word| sentence.contains(word));
        let starts = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
        sentence == "for example:"
            || starts(&["here", "consider"])
                && says(&[
                    "larger example",
                    "complex example",
                    "another example",
                    "second example",
                    "interesting example",
                ])
            || starts(&[
                "consider the following",
                "given the following",
                "suppose you have the following",
            ]) && !rest.contains(',')
    })
}

/// The blocks before the answer that the sentence just above them `presents` as an input. A sentence
/// that looks back to an earlier input does not count.
fn new_inputs(article: ElementRef<'_>, presents: fn(&str) -> bool) -> Vec<ElementRef<'_>> {
    let answer = emphasised(article).last().map(|answer| answer.id());
    let is_new = |&block: &ElementRef<'_>| {
        let introduction = introduction(block);
        let sentence = introduction.rsplit(". ").next().unwrap_or_default();
        let looks_back = ["above", "again", "same"].iter().any(|word| sentence.contains(word));
        Some(block.id()) < answer && presents(sentence) && !looks_back
    };
    blocks(article).into_iter().filter(is_new).collect()
}

/// The paragraph before a block, in lower case.
fn introduction(block: ElementRef<'_>) -> String {
    let paragraph = block
        .prev_siblings()
        .filter_map(ElementRef::wrap)
        .find(|element| element.value().name() == "p");
    paragraph.map(words).unwrap_or_default().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Page;

    fn article(html: &str) -> Page {
        let html = html.replace('[', "<pre><code>").replace(']', "\n</code></pre>");
        Page::parse(&format!("<article>{html}</article>")).unwrap()
    }

    #[test]
    fn the_example_and_its_answer_are_found_among_look_alikes() {
        for (html, expected_example, expected_answer) in [
            (
                "<p>A sleigh:</p>[o=o]<p>Suppose a list:</p>[ 1 &lt; <em>2</em>]<p><em><code>7</code></em></p>",
                Some(" 1 < 2\n"),
                Some("7"),
            ),
            (
                "[a][b]<p><code>2 * 3 = <em>6</em></code>. <em>What is <code>x</code>?</em></p>",
                Some("a\n"),
                Some("6"),
            ),
            (
                "<p>For example:</p>[a]<p>Here is a larger example:</p>[b]<p><code><em>9</em></code></p>",
                Some("b\n"),
                Some("9"),
            ),
            (
                "<p>For example:</p>[a]<p><code><em>9</em></code></p><p>Here is another example:</p>[<em>b</em>]",
                Some("a\n"),
                Some("9"),
            ),
            ("<p>Only <code>prose</code>.</p>", None, None),
        ] {
            let page = article(html);
            assert_eq!(
                example(page.articles()[0]).map(contents).as_deref(),
                expected_example,
                "{html}"
            );
            assert_eq!(
                emphasised(page.articles()[0]).pop().map(words).as_deref(),
                expected_answer,
                "{html}"
            );
        }
    }

    #[test]
    fn part_2_has_its_own_example_only_if_it_announces_one() {
        for (html, expected) in [
            ("<p>Now words count. For example:</p>[one]", Some("one\n")),
            ("<p>Consider the following steps for the same list:</p>[one]", None),
            ("<p>For example:</p>[a\n\nb]", None),
            ("<p>For example:</p>[1]", None),
            ("<p>Suppose the list were this one:</p>[one]", Some("one\n")),
            ("<p>Suppose you take the same list:</p>[one]", None),
        ] {
            let page = article(&format!("{html}<p><code><em>2</em></code></p>"));
            assert_eq!(
                second_example(page.articles()[0], "1\n").map(contents).as_deref(),
                expected,
                "{html}"
            );
        }
    }
}
