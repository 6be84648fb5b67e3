//! Lists what may be a page's examples. Many rows are none, which costs nothing when a person picks.

use judge::rows::OnPage;
use scraper::ElementRef;
use store::calendar::Puzzle;

use crate::examples::text_of;
use crate::guess::{blocks, emphasised};
use crate::page::{Page, select, text, words};

/// The rows for a part, in the page's order. Part 2 has part 1's too, since it often reuses them.
pub fn of(puzzle: Puzzle, page: &Page, part: u8) -> Vec<OnPage> {
    let articles = page.articles();
    let first = articles.first().map(|&article| in_article(puzzle, article, 1)).unwrap_or_default();
    let Some(&second) = articles.get(1).filter(|_| part == 2) else {
        return first
            .into_iter()
            .map(|row| OnPage { answer: row.answer.filter(|_| part == 1), ..row })
            .collect();
    };
    let own = in_article(puzzle, second, blocks(articles[0]).len() as u32 + 1);
    // A block of part 1 is treated as if it stood at the top of part 2.
    let answer = answer_after(second, second, blocks(second).first().copied());
    let mut rows: Vec<OnPage> = Vec::new();
    for row in first {
        if rows.iter().chain(&own).all(|other| other.text != row.text) {
            rows.push(OnPage { answer: row.block.and(answer.clone()), ..row });
        }
    }
    [rows, own].concat()
}

fn in_article(puzzle: Puzzle, article: ElementRef<'_>, first_block: u32) -> Vec<OnPage> {
    let (blocks, mut rows) = (blocks(article), Vec::new());
    for element in select(article, "pre:not(pre *), li:not(pre *)") {
        let row = match blocks.iter().position(|&block| block == element) {
            Some(index) => Some(OnPage {
                text: text_of(puzzle, element),
                answer: answer_above(element)
                    .or_else(|| answer_after(article, element, blocks.get(index + 1).copied())),
                block: Some(first_block + index as u32),
            }),
            None => of_item(element),
        };
        rows.extend(row.filter(|row| !row.text.trim().is_empty()));
    }
    rows
}

fn answer_above(block: ElementRef<'_>) -> Option<String> {
    let above = block.prev_siblings().find_map(ElementRef::wrap)?;
    emphasised(above).pop().filter(|_| above.value().name() == "p").map(words)
}

/// The last emphasised code before the `next` block, or else after it, or else the last number in code.
fn answer_after(
    article: ElementRef<'_>,
    start: ElementRef<'_>,
    next: Option<ElementRef<'_>>,
) -> Option<String> {
    let mut answers = emphasised(article);
    answers.retain(|answer| answer.id() > start.id());
    let before_next =
        answers.iter().rfind(|answer| next.is_some_and(|next| answer.id() < next.id()));
    before_next.or(answers.last()).copied().map(words).or_else(|| {
        let code =
            select(article, "code:not(pre *)").into_iter().filter(|code| code.id() > start.id());
        code.map(words).rfind(|code| code.parse::<i128>().is_ok())
    })
}

/// An item of a list, such as "`(())` gives `0`".
fn of_item(item: ElementRef<'_>) -> Option<OnPage> {
    let [first, rest @ ..] = &select(item, "code:not(pre *)")[..] else { return None };
    let later = emphasised(item)
        .pop()
        .filter(|answer| rest.first().is_some_and(|second| answer.id() >= second.id()));
    let answer = words(later.or(rest.last().copied())?);
    Some(OnPage { text: text(*first), answer: Some(answer), block: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(html: &str, part: u8) -> String {
        let html = html.replace('[', "<pre><code>").replace(']', "\n</code></pre>");
        let html = html.replace('{', "<code><em>").replace('}', "</em></code>");
        let page = Page::parse(&format!("<article>{html}</article>")).unwrap();
        let show = |row: OnPage| format!("{}={}", row.text.trim(), row.answer.unwrap_or_default());
        let rows = of(Puzzle { year: 2015, day: 1 }, &page, part).into_iter().map(show);
        rows.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_block_and_item_brings_its_own_answer() {
        for (html, rows) in [
            (
                "[a][b]<p>{1} {2}</p><p>Or:</p>[c]<p>{3}</p><p>This has {4}:</p>[d]",
                "a=4 b=2 c=4 d=4",
            ),
            ("<p><code>9</code></p>[a]<p><code>5</code>, <code>x</code></p>[b]", "a=5 b="),
            (
                "<ul><li><code>x</code></li><li>{a} {1} <code>b</code></li><li>{c} <code>2</code></li></ul>",
                "a=1 c=2",
            ),
        ] {
            assert_eq!(listed(html, 1), rows, "{html}");
        }
    }

    #[test]
    fn part_2_has_part_1s_rows_but_not_their_answers() {
        let html = "[a][b]<li><code>c</code>{1}</li></article><article><p>{2}</p><p>Again:</p>[b]<p>{3}</p>";
        assert_eq!([listed(html, 1), listed(html, 2)], ["a=1 b=1 c=1", "a=2 c= b=3"]);
    }
}
