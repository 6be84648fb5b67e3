//! Looks a past puzzle's examples up in `past-examples.txt`, whose head describes its format.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use judge::rows::OnPage;
use scraper::ElementRef;
use store::answers::Setting;
use store::calendar::Puzzle;

use crate::page::{Page, select, text, words};

/// The end-to-end tests put a table for their made-up pages here.
pub static TABLE: OnceLock<String> = OnceLock::new();

/// A part's examples, which may be none. Returns `None` if the table does not know this page, or the
/// part is not shown.
pub fn rows(puzzle: Puzzle, page: &Page, part: u8) -> Option<Vec<OnPage>> {
    look_up(table(), puzzle, page.articles().get(..usize::from(part))?, part)
}

/// The other part's examples among the pieces that the page shows, even if that part is not shown yet.
pub fn other_parts_rows(puzzle: Puzzle, page: &Page, part: u8) -> Vec<OnPage> {
    look_up(table(), puzzle, &page.articles(), 3 - part).unwrap_or_default()
}

fn table() -> &'static str {
    TABLE.get_or_init(|| include_str!("../past-examples.txt").to_owned())
}

fn look_up(
    table: &str,
    puzzle: Puzzle,
    articles: &[ElementRef<'_>],
    part: u8,
) -> Option<Vec<OnPage>> {
    let head = format!("{puzzle} {}", digest(&words(*select(articles[0], "p").first()?)));
    let mut lines = table.lines().map(str::trim);
    lines.find(|line| *line == head)?;
    let key = format!("part{part} ");
    let entry = lines.take_while(|line| !line.starts_with(|c: char| c.is_ascii_digit()));
    let own: Vec<&str> = entry.filter_map(|line| line.strip_prefix(&key)).collect();
    let pieces = articles.iter().flat_map(|&article| pieces(article));
    let pieces: BTreeMap<String, String> = pieces.map(|piece| (digest(&piece), piece)).collect();
    let rows: Vec<OnPage> = own.iter().filter_map(|line| row(line, &pieces)).collect();
    (own.is_empty() || !rows.is_empty()).then_some(rows)
}

/// Each block, each piece of code, and for each list the first piece of code in each item.
fn pieces(article: ElementRef<'_>) -> Vec<String> {
    let first_code =
        |item: ElementRef<'_>| select(item, "code:not(pre *)").into_iter().next().map(text);
    let piece = |element: ElementRef<'_>| match element.value().name() {
        "ul" | "ol" => Vec::from_iter(element.child_elements().filter_map(first_code)).join("\n"),
        _ => text(element),
    };
    select(article, ":is(pre, code, ul, ol):not(pre *)").into_iter().map(piece).collect()
}

/// The start of what `sha256sum` gives for a file with this text.
fn digest(text: &str) -> String {
    judge::sha256(&format!("{}\n", text.trim_end_matches('\n')))[..8].to_owned()
}

/// Reads `PIECE[:LINES] ANSWER [NAME=VALUE/REAL]…`, if that piece is on the page.
fn row(line: &str, pieces: &BTreeMap<String, String>) -> Option<OnPage> {
    let mut words = line.split_whitespace();
    let (name, answer) = (words.next()?, words.next()?);
    let text = match name.split_once(':') {
        None => pieces.get(name)?.trim_end_matches('\n').to_owned(),
        Some((digest, ranges)) => {
            let lines: Vec<&str> = pieces.get(digest)?.lines().collect();
            let taken = ranges.split(',').map(|range| take(&lines, range));
            taken.collect::<Option<Vec<String>>>()?.join("\n")
        }
    };
    Some(OnPage {
        text: text + "\n",
        answer: (answer != "?").then(|| answer.to_owned()),
        block: None,
        settings: words.map(setting).collect::<Option<Vec<Setting>>>()?,
    })
}

/// Takes the lines `2` or `2-4`. With `2~4`, they are one line of the input that the page has wrapped.
fn take(lines: &[&str], range: &str) -> Option<String> {
    let (first, last) = range.split_once(['-', '~']).unwrap_or((range, range));
    let lines = lines.get(first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?)?;
    if !range.contains('~') {
        return Some(lines.join("\n"));
    }
    let gap = if lines.concat().contains(' ') { " " } else { "" };
    Some(Vec::from_iter(lines.iter().map(|line| line.trim())).join(gap))
}

fn setting(word: &str) -> Option<Setting> {
    let (name, values) = word.split_once('=')?;
    let (value, real) = values.split_once('/')?;
    let reader = match real.parse::<usize>() {
        Ok(real) => format!("let {name}: usize = common::setting({name:?}, {real});"),
        Err(_) => format!("let {name}: String = common::setting({name:?}, {real:?}.to_owned());"),
    };
    Some(Setting { name: name.to_owned(), value: value.to_owned(), reader })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "<article><h2>Day 1</h2><p>Feed <em>the</em>\n reindeer.</p>
        <pre><code>Before:\n <em>a</em>&amp;\nb \n\nAfter:\n</code></pre><p><code>x<br/>y</code></p>
        <ul><li><code>up</code> to <code>1</code></li><li>Rest.</li><li><code>down</code><pre><code>z</code></pre></li></ul>
        </article><article><p><code>later</code></p></article>";

    fn found(entry: &str, html: &str, part: u8) -> Option<String> {
        let mut table = format!(
            "# 2015 day 1\n2015 day 1 {}\n{entry}\n\n2015 day 2 0\npart1 UP 9",
            digest("Feed the reindeer.")
        );
        for (name, piece) in [
            ("BLOCK", "Before:\n a&\nb \n\nAfter:"),
            ("BROKEN", "x\ny"),
            ("LIST", "up\ndown"),
            ("UP", "up"),
            ("LATER", "later"),
        ] {
            table = table.replace(name, &digest(piece));
        }
        let (page, puzzle) = (Page::parse(html).unwrap(), Puzzle { year: 2015, day: 1 });
        let rows = look_up(&table, puzzle, page.articles().get(..part.into())?, part)?;
        Some(
            rows.into_iter()
                .map(|row| format!("{}={};", row.text, row.answer.unwrap_or_default()))
                .collect(),
        )
    }

    #[test]
    fn a_row_is_a_block_some_of_its_lines_a_piece_of_code_or_a_list() {
        for (entry, part, rows) in [
            ("part1 BLOCK 1", 1, "Before:\n a&\nb \n\nAfter:\n=1;"),
            ("part1 BLOCK:2-3 1\n# A remark.\n\npart1 BLOCK:3 -2", 1, " a&\nb \n=1;b \n=-2;"),
            ("part1 BROKEN 1\r\npart1 LIST 3,4\r\npart2 UP 5", 1, "x\ny\n=1;up\ndown\n=3,4;"),
            ("part1 LIST 1\npart2 UP ?\npart2 LATER 2", 2, "up\n=;later\n=2;"),
            ("part1 LATER 1\npart1 BLOCK:5-6 2\npart1 UP 3", 1, "up\n=3;"),
            (
                "part1 BLOCK:1~3,4-5 1\npart1 LIST:1~2 2",
                1,
                "Before: a& b\n\nAfter:\n=1;updown\n=2;",
            ),
            ("part2 UP 1", 1, ""),
        ] {
            assert_eq!(found(entry, PAGE, part).as_deref(), Some(rows), "{entry}");
        }
    }

    #[test]
    fn an_entry_is_for_its_own_page_alone() {
        for entry in ["", "part1 UP 1"] {
            assert_eq!(found(entry, &PAGE.replace("Feed", "Wash"), 1), None);
        }
        assert_eq!(found("part1 UP 1", &PAGE.replace("up", "out"), 1), None);
    }

    #[test]
    fn a_digest_is_what_sha256sum_gives() {
        assert_eq!([digest("abc"), digest("abc\n\n")], ["edeaaff3"; 2]);
    }

    #[test]
    fn a_setting_brings_the_line_that_reads_it() {
        let reader = |word| setting(word).unwrap().reader;
        assert_eq!(reader("steps=4/100"), r#"let steps: usize = common::setting("steps", 100);"#);
        assert_eq!(
            reader("wire=d/a"),
            r#"let wire: String = common::setting("wire", "a".to_owned());"#
        );
    }

    #[test]
    fn every_line_of_the_table_can_be_read() {
        let is_digest =
            |word: &str| word.len() == 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        let mut puzzles: Vec<Puzzle> = Vec::new();
        for line in include_str!("../past-examples.txt").lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] | ["#", ..] => {}
                [year, "day", day, page] => {
                    let puzzle = Puzzle::new(year.parse().unwrap(), day.parse().unwrap()).unwrap();
                    assert!(line == format!("{puzzle} {page}") && is_digest(page), "{line}");
                    assert!(puzzles.last() < Some(&puzzle), "{line} is out of order");
                    puzzles.push(puzzle);
                }
                ["part1" | "part2", piece, ..] if is_digest(&piece[..8]) => {
                    let pieces = BTreeMap::from([(piece[..8].to_owned(), "x\n".repeat(999))]);
                    assert!(row(&line[6..], &pieces).is_some_and(|row| row.text != "\n"), "{line}");
                }
                _ => panic!("{line}"),
            }
        }
        assert!(!puzzles.is_empty());
    }
}
