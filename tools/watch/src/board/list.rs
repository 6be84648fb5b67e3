//! The list of examples, which `a` shows in place of the board.

mod draw;

use judge::rows::{Change, OnPage, Row, rows};
use output::is_obeyed;
use store::examples::Example;

use super::{Board, Request};
use crate::keys::Key;

#[derive(Default)]
pub struct List {
    /// The page's rows, and the part that they are for. The site client brings them.
    page: Option<(u8, Vec<OnPage>)>,
    cursor: usize,
    /// The first row in view.
    top: usize,
    /// The answer that is being typed.
    draft: Option<String>,
}

impl Board {
    fn part_in_hand(&self) -> u8 {
        self.desk().facts().verdicts.part_in_hand(self.desk().choices().part)
    }

    /// The part whose rows the list is waiting for.
    pub fn wants_rows(&self) -> Option<u8> {
        let (page, part) = (&self.list.as_ref()?.page, self.part_in_hand());
        page.as_ref().is_none_or(|(own, _)| *own != part).then_some(part)
    }

    pub fn take_rows(&mut self, part: u8, page: Vec<OnPage>) {
        if let Some(list) = &mut self.list {
            *list = List { page: Some((part, page)), ..List::default() };
        }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let page = self.list.as_ref().and_then(|list| list.page.as_ref());
        let page = page.filter(|_| self.wants_rows().is_none());
        page.map(|(part, page)| rows(page, self.desk().facts(), *part)).unwrap_or_default()
    }

    pub(super) fn is_typing(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.draft.is_some())
    }

    /// Returns the key back if the list has no use for it.
    pub(super) fn press_in_list(&mut self, key: Key) -> Result<Option<Request>, Key> {
        let Some(list) = &self.list else { return Err(key) };
        let (mut cursor, mut draft) = (list.cursor, list.draft.clone());
        let (rows, part) = (self.rows(), self.part_in_hand());
        cursor = cursor.min(rows.len().saturating_sub(1));
        let (row, mut change) = (rows.get(cursor), None);
        match (key, &mut draft) {
            (Key::Enter, Some(answer)) => {
                (change, draft) = (row.map(|row| using(row, answer)), None)
            }
            (Key::Escape, Some(_)) => draft = None,
            (Key::Char(letter), Some(answer)) => answer.push(letter),
            (Key::Paste(text), Some(answer)) => {
                *answer += &text
                    .replace("\r\n", "\n")
                    .replace('\r', "\n")
                    .trim_matches('\n')
                    .replace(is_obeyed, "");
            }
            (Key::Backspace, Some(answer)) => drop(answer.pop()),
            (Key::EraseLine, Some(answer)) => answer.clear(),
            (_, Some(_)) | (Key::Char('s'), None) => {}
            (Key::Up | Key::Char('k'), None) => cursor = cursor.saturating_sub(1),
            (Key::Down | Key::Char('j'), None) => cursor += 1,
            (Key::Enter, None) => draft = row.map(|row| row.answer.unwrap_or_default().to_owned()),
            (Key::Char(' '), None) => {
                change = row.map(|row| {
                    if row.is_used {
                        dropping(row)
                    } else {
                        using(row, row.answer.unwrap_or_default())
                    }
                });
                cursor += 1;
            }
            (Key::Char('o'), None) => {
                let example = row.map(example_of);
                self.driver.run_only(example);
                self.wants_clear |= self.desk().choices().only.is_some();
                return Ok(None);
            }
            (Key::Char('a') | Key::Escape, None) => {
                self.list = None;
                return Ok(None);
            }
            (key, None) => return Err(key),
        }
        cursor = cursor.min(rows.len().saturating_sub(1));
        if let Some(list) = &mut self.list {
            (list.cursor, list.draft) = (cursor, draft);
        }
        Ok(change.map(|change| Request::Edit(Box::new(change), part)))
    }
}

fn using(row: &Row<'_>, answer: &str) -> Change {
    let answer = answer.to_owned();
    match row.example {
        Some(example) => Change::Use { example: example.clone(), answer },
        None => Change::Add { text: row.text.to_owned(), answer },
    }
}

fn dropping(row: &Row<'_>) -> Change {
    Change::Drop { example: example_of(row), is_on_page: row.on_page.is_some() }
}

/// A row that is in no file can still be run.
fn example_of(row: &Row<'_>) -> Example {
    row.example.cloned().unwrap_or_else(|| Example {
        name: "the page's example".to_owned(),
        label: "example".to_owned(),
        text: row.text.into(),
        ..Example::default()
    })
}
