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
    draft: Option<Draft>,
}

/// An answer that is being typed.
#[derive(Clone)]
struct Draft {
    /// An editor may move the rows meanwhile, so its row is known by its text.
    row: Example,
    answer: String,
    /// Whether it is still the old answer, which the first character replaces.
    is_old: bool,
}

impl Draft {
    fn edit(&mut self, key: Key) {
        if matches!(key, Key::Char(_) | Key::Paste(_)) && self.is_old || key == Key::EraseLine {
            self.answer.clear();
        }
        match key {
            Key::Char(letter) => self.answer.push(letter),
            Key::Paste(text) => {
                let lines = text.replace("\r\n", "\n").replace('\r', "\n");
                self.answer += &lines.trim_matches('\n').replace(is_obeyed, "");
            }
            Key::Backspace => drop(self.answer.pop()),
            _ => return,
        }
        self.is_old = false;
    }
}

impl List {
    fn cursor(&self, rows: &[Row<'_>]) -> usize {
        let typed_on = self.draft.as_ref().and_then(|draft| {
            let is_its = |row: &Row<'_>| example_of(row).is_like(&draft.row);
            rows.get(self.cursor)
                .is_some_and(is_its)
                .then_some(self.cursor)
                .or(rows.iter().position(is_its))
        });
        typed_on.unwrap_or(self.cursor).min(rows.len().saturating_sub(1))
    }
}

impl Board {
    fn part_in_hand(&self) -> u8 {
        self.desk().facts.verdicts().part_in_hand(self.desk().choices.part)
    }

    /// The part whose rows the list is waiting for.
    pub fn wants_rows(&self) -> Option<u8> {
        let (page, part) = (&self.list.as_ref()?.page, self.part_in_hand());
        page.as_ref().is_none_or(|(own, _)| *own != part).then_some(part)
    }

    pub fn take_rows(&mut self, part: u8, page: Vec<OnPage>) {
        let rows = rows(&page, &self.driver.desk().facts, part);
        let cursor = rows.iter().position(|row| row.is_used).unwrap_or(0);
        if let Some(list) = &mut self.list {
            *list = List { cursor, page: Some((part, page)), ..List::default() };
        }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let page = self.list.as_ref().and_then(|list| list.page.as_ref());
        let page = page.filter(|_| self.wants_rows().is_none());
        page.map(|(part, page)| rows(page, &self.desk().facts, *part)).unwrap_or_default()
    }

    pub(super) fn is_typing(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.draft.is_some())
    }

    /// Returns the key back if the list has no use for it.
    pub(super) fn press_in_list(&mut self, key: Key) -> Result<Option<Request>, Key> {
        let Some(list) = &self.list else { return Err(key) };
        let (rows, part) = (self.rows(), self.part_in_hand());
        let (mut cursor, mut draft) = (list.cursor(&rows), list.draft.clone());
        let (row, mut change) = (rows.get(cursor), None);
        match (key, &mut draft) {
            (Key::Enter, Some(typed)) => {
                let row = row.filter(|row| example_of(row).is_like(&typed.row));
                (change, draft) = (row.map(|row| using(row, &typed.answer)), None)
            }
            (Key::Escape, Some(_)) => draft = None,
            (key, Some(draft)) => draft.edit(key),
            (Key::Char('s'), None) => {}
            (Key::Up | Key::Char('k'), None) => cursor = cursor.saturating_sub(1),
            (Key::Down | Key::Char('j'), None) => cursor += 1,
            (Key::Enter, None) => {
                draft = row.map(|row| Draft {
                    row: example_of(row),
                    answer: row.answer.or(row.unused_answer()).unwrap_or_default().to_owned(),
                    is_old: true,
                })
            }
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
                self.wants_clear |= self.desk().choices.only.is_some();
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
        None => Change::Add { row: row.on_page.cloned().unwrap_or_default(), answer },
    }
}

fn dropping(row: &Row<'_>) -> Change {
    Change::Drop { example: example_of(row), is_no_example: row.on_page.is_some() }
}

/// A row that is in no file can still be run.
fn example_of(row: &Row<'_>) -> Example {
    row.example.cloned().or_else(|| row.on_page.map(OnPage::example)).unwrap_or_default()
}
