//! Lists what may be a page's examples, and pairs each text with an answer. Many rows are no examples,
//! which costs nothing when a person picks.

use judge::rows::OnPage;
use scraper::ElementRef;
use store::calendar::Puzzle;
use store::{inputs, text};

use crate::guess::{self, blocks, emphasised};
use crate::page::{Page, select, text, words};
use crate::table;

/// The rows for a part: those that the table knows, and then the rest of the page's.
pub fn of(puzzle: Puzzle, page: &Page, part: u8) -> Vec<OnPage> {
    let mut rest = paired(puzzle, page, part);
    let known = numbered(table::rows(puzzle, page, part).unwrap_or_default(), &rest);
    rest.retain(|row| !known.iter().any(|known| known.holds(&row.text)));
    [known, rest].concat()
}

/// The table's rows, if it knows the page.
pub fn known(puzzle: Puzzle, page: &Page, part: u8) -> Option<Vec<OnPage>> {
    Some(numbered(table::rows(puzzle, page, part)?, &paired(puzzle, page, part)))
}

/// Gives each of the table's rows its number, if it is a block.
fn numbered(known: Vec<OnPage>, paired: &[OnPage]) -> Vec<OnPage> {
    let block = |row: &OnPage| paired.iter().find(|own| own.holds(&row.text))?.block;
    known.into_iter().map(|row| OnPage { block: block(&row), ..row }).collect()
}

/// The rows for a part, in the page's order, with each text once. Part 2 has part 1's rows too, since
/// it often reuses them.
fn paired(puzzle: Puzzle, page: &Page, part: u8) -> Vec<OnPage> {
    let articles = page.articles();
    let main = guess::example(articles[0]);
    let mut rows = in_article(puzzle, articles[0], 1, main);
    let Some(&second) = articles.get(1).filter(|_| part == 2) else {
        rows.iter_mut().for_each(|row| drop(row.answer.take_if(|_| part == 2)));
        return rows;
    };
    let first = main.map(guess::contents).unwrap_or_default();
    let shown_again = blocks(second).into_iter().find(|&block| guess::contents(block) == first);
    let brought = guess::second_example(second, &first);
    let own =
        in_article(puzzle, second, blocks(articles[0]).len() as u32 + 1, brought.or(shown_again));
    // A block of part 1 is treated as if it stood at the top of part 2.
    let answer = answer_after(second, second, brought);
    rows.retain(|row| !own.iter().any(|other| other.holds(&row.text)));
    rows.iter_mut().for_each(|row| row.answer = row.block.and(answer.clone()));
    [rows, own].concat()
}

/// The row that starts out ticked. Part 2 goes on with the text that is `in_use`, unless it brings its
/// own. A number that the page does not emphasise is wrong more often than right, so it is left out.
pub fn guessed(puzzle: Puzzle, page: &Page, part: u8, in_use: &str) -> Option<OnPage> {
    let article = *page.articles().get(usize::from(part) - 1)?;
    let block =
        if part == 1 { guess::example(article) } else { guess::second_example(article, in_use) };
    let text = block.map_or(in_use.to_owned(), |block| text_of(puzzle, block));
    let pasted = || OnPage {
        answer: answer_after(article, article, None),
        text: text.clone(),
        ..OnPage::default()
    };
    let row = paired(puzzle, page, part).into_iter().find(|row| row.holds(&text));
    let row = row.or_else(|| (part == 2).then(pasted))?;
    let is_emphasised =
        |answer: &String| emphasised(article).into_iter().any(|own| words(own) == *answer);
    Some(OnPage { answer: row.answer.filter(is_emphasised), ..row })
}

/// The article is about its `main` block, so that one takes the last answer, whatever lies between.
fn in_article(
    puzzle: Puzzle,
    article: ElementRef<'_>,
    first_block: u32,
    main: Option<ElementRef<'_>>,
) -> Vec<OnPage> {
    let (blocks, mut rows): (_, Vec<OnPage>) = (blocks(article), Vec::new());
    for element in select(article, "pre:not(pre *), li:not(pre *)") {
        let row = match blocks.iter().position(|&block| block == element) {
            Some(index) => {
                let next = blocks.get(index + 1).copied().filter(|_| main != Some(element));
                let above = answer_above(element).filter(|_| main != Some(element));
                Some(OnPage {
                    text: text_of(puzzle, element),
                    answer: above.or_else(|| answer_after(article, element, next)),
                    block: Some(first_block + index as u32),
                    settings: Vec::new(),
                })
            }
            None => of_item(element),
        };
        let is_new = |row: &OnPage| !rows.iter().any(|earlier| earlier.holds(&row.text));
        rows.extend(row.filter(|row| !row.text.trim().is_empty() && is_new(row)));
    }
    rows
}

/// A block as an example's text. One that the page has only wrapped becomes one line again, if the
/// user's input is one line too.
fn text_of(puzzle: Puzzle, block: ElementRef<'_>) -> String {
    let is_one_line = |input: String| input.trim().lines().count() == 1;
    let input = || inputs::own(puzzle).and_then(|input| text::read_file(&input).ok());
    let contents = guess::contents(block);
    if guess::is_said_to_be_wrapped(block) && input().is_some_and(is_one_line) {
        contents.replace('\n', "") + "\n"
    } else {
        contents
    }
}

fn answer_above(block: ElementRef<'_>) -> Option<String> {
    let above = block.prev_siblings().find_map(ElementRef::wrap)?;
    emphasised(above).pop().filter(|_| above.value().name() == "p").map(words)
}

/// The last emphasised code before the `next` block, or else after it, or else the last number in code.
/// What lies in a list item that is a row belongs to that row, and to a block only within that item.
fn answer_after(
    article: ElementRef<'_>,
    start: ElementRef<'_>,
    next: Option<ElementRef<'_>>,
) -> Option<String> {
    let is_free = |code: &ElementRef<'_>| {
        let mut around = code.ancestors().filter_map(ElementRef::wrap);
        let item = around.find(|&item| item.value().name() == "li" && of_item(item).is_some());
        code.id() > start.id() && item.is_none_or(|item| start.ancestors().any(|own| own == *item))
    };
    let answers: Vec<ElementRef<'_>> = emphasised(article).into_iter().filter(is_free).collect();
    let before_next =
        answers.iter().rfind(|answer| next.is_some_and(|next| answer.id() < next.id()));
    before_next.or(answers.last()).copied().map(words).or_else(|| {
        let code = select(article, "code:not(pre *)").into_iter().filter(is_free);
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
    Some(OnPage { text: text(*first), answer: Some(answer), ..OnPage::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: Puzzle = Puzzle { year: 2015, day: 1 };

    fn page(html: &str) -> Page {
        let html = html.replace('[', "<pre><code>").replace(']', "\n</code></pre>");
        let html = html.replace('{', "<code><em>").replace('}', "</em></code>");
        Page::parse(&format!("<article>{html}</article>")).unwrap()
    }

    fn listed(html: &str, part: u8) -> String {
        let show = |row: OnPage| format!("{}={}", row.text.trim(), row.answer.unwrap_or_default());
        let rows = of(PUZZLE, &page(html), part).into_iter().map(show);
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
        assert_eq!([listed(html, 1), listed(html, 2)], ["a= b= c=1", "a=3 c= b=3"]);
    }

    const ITEMS: &str =
        "<ul><li><code>bbb</code> has {3}</li><li><code>cccc</code> has {4}</li></ul>";

    #[test]
    fn an_items_number_is_no_answer_for_a_block_outside_it() {
        assert_eq!(listed(&format!("[aa]<p>That is {{2}}</p>{ITEMS}"), 1), "aa=2 bbb=3 cccc=4");
        assert_eq!(listed(&format!("[aa]{ITEMS}"), 1), "aa= bbb=3 cccc=4");
        assert_eq!(
            listed("<ul><li>{5} from <code>x</code>:[aa]</li></ul><p>{6}</p>", 1),
            "5=x aa=6"
        );
        assert_eq!(listed("<ul><li><code>x</code>:[aa]{5}</li></ul>", 1), "x=5 aa=5");
    }

    #[test]
    fn a_text_is_listed_once() {
        let part2 = "</article><article><ul><li><code>aa</code> has {19}</li><li><code>d</code> {23}</li></ul>";
        assert_eq!(listed(&format!("[aa]<p>{{2}}</p>[aa]{part2}"), 2), "aa=19 d=23");
    }

    #[test]
    fn the_guess_is_a_row_but_takes_no_plain_number() {
        for (html, answer) in
            [("[aa]<p>{2}</p>[b]<p>{7}</p>", Some("7")), ("[aa]<code>255</code>", None)]
        {
            let guess = guessed(PUZZLE, &page(html), 1, "").unwrap();
            assert_eq!((&*guess.text, guess.answer.as_deref()), ("aa\n", answer));
        }
    }
}
