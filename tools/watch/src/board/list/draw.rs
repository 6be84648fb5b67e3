//! Lays the list out as lines that fit a window.

use std::time::Instant;

use judge::rows::Row;
use store::answers::spelled;
use unicode_width::UnicodeWidthStr;

use super::example_of;
use crate::board::cells::{Cell, quiet, short};
use crate::board::draw::{cut, padded, wrapped};
use crate::board::{Board, Line, Tone};

/// A tall window gives half its rows to the list, so that the solver's prints stay in view.
const LEAST_ROWS: usize = 8;

impl Board {
    pub(in crate::board) fn draw_list(
        &mut self,
        width: usize,
        height: usize,
        now: Instant,
        clock: u64,
    ) -> Vec<Line> {
        let Some(list) = &self.list else { return Vec::new() };
        let (judgement, rows) = (self.desk().judge(), self.rows());
        let cursor = list.cursor(&rows);
        let mut remarks = self.remarks(&judgement, width);
        remarks.extend(self.driver.post().and_then(|_| self.lead(&judgement, clock)));
        if rows.iter().any(|row| row.unused_answer().is_some()) {
            let legend =
                "An answer in brackets is the page's, and is not in use. Enter starts from it.";
            remarks.extend(wrapped(Tone::Plain, legend, width));
        }
        remarks.truncate(height.saturating_sub(6));
        let room = height.saturating_sub(3 + remarks.len()).clamp(1, LEAST_ROWS.max(height / 2));
        let top = list
            .top
            .clamp((cursor + 1).saturating_sub(room), cursor)
            .min(rows.len().saturating_sub(room));

        let place = if rows.len() > room {
            format!(", {} of {}", cursor + 1, rows.len())
        } else {
            String::new()
        };
        let title = format!("Examples for part {}{place}", judgement.part);
        let mut lines = vec![self.heading(&judgement, &title, width, now)];
        let in_view = rows.iter().enumerate().skip(top).take(room);
        lines.extend(self.list_table(in_view.map(|(at, row)| (at == cursor, row)), width, now));
        if rows.is_empty() {
            let why = if self.wants_rows().is_some() {
                "reading the page…"
            } else {
                "there are no examples to pick from"
            };
            lines[1] = vec![quiet(why)];
        }
        lines.extend(remarks.into_iter().map(|remark| vec![remark]));
        lines.push(match &list.draft {
            Some(draft) => draft_line(&draft.answer, width),
            None if width < 79 => vec![quiet("space tick, ↓ · Enter edit · o only · a back")],
            None => {
                vec![quiet(
                    "space use or drop, and go down · Enter edit the answer · o only this · a back",
                )]
            }
        });
        lines.drain(..lines.len().saturating_sub(height));
        if let Some(list) = &mut self.list {
            list.top = top;
        }
        lines.into_iter().map(|line| cut(line, width)).collect()
    }

    fn list_table<'a>(
        &self,
        rows: impl Iterator<Item = (bool, &'a Row<'a>)>,
        width: usize,
        now: Instant,
    ) -> Vec<Line> {
        // A narrow window has no room for the number of lines.
        let [size, answer, result] =
            if width < 60 { [0, width / 5, width / 5] } else { [10, width / 7, width / 4] };
        let text = width.saturating_sub(6 + size + answer + result).min(60);
        let heads =
            ["", "", "", "answer", if width < 60 { "solver" } else { "your solver" }].map(quiet);
        let cells = |(is_cursor, row): (bool, &Row<'_>)| {
            let tone = if is_cursor {
                Tone::New
            } else if row.is_used {
                Tone::Plain
            } else {
                Tone::Quiet
            };
            let is_alone = self
                .desk()
                .choices
                .only
                .as_ref()
                .is_some_and(|only| only.is_like(&example_of(row)));
            let mark = if is_alone {
                'o'
            } else if row.is_used {
                'x'
            } else {
                ' '
            };
            let unused = row.unused_answer().map(|answer| format!("({})", short(answer)));
            [
                (tone, format!("{} [{mark}]", if is_cursor { '>' } else { ' ' })),
                (tone, row.preview()),
                quiet(&row.size()),
                (tone, unused.unwrap_or(row.answer.map(short).unwrap_or_default().to_owned())),
                self.result_cell(row, is_alone, now),
            ]
        };
        let line = |[mark, preview, lines, expected, given]: [Cell; 5]| {
            vec![
                padded(mark, 6, 1),
                padded(preview, text, 1),
                padded(lines, size, 1),
                padded(expected, answer, 1),
                given,
            ]
        };
        [heads].into_iter().chain(rows.map(cells)).map(line).collect()
    }

    fn result_cell(&self, row: &Row<'_>, is_alone: bool, now: Instant) -> Cell {
        let on = example_of(row);
        let trial = self.desk().trial(self.part_in_hand(), &on);
        match (trial.ran, trial.answer(), row.answer.map(spelled)) {
            _ if !is_alone && !row.is_used => quiet(""),
            (None, ..) if !is_alone && self.desk().choices.only.is_some() => quiet("off"),
            (None, ..) => self.progress(&trial, now),
            (Some(ran), None, _) => {
                let tone = if ran.is_unwritten() { Tone::Quiet } else { Tone::Bad };
                (tone, self.failure(ran))
            }
            (_, Some(answer), None) => (Tone::Plain, format!("? {}", short(answer))),
            (_, Some(answer), Some(expected)) if answer == expected => (Tone::Good, "✓".to_owned()),
            (_, Some(answer), _) => (Tone::Bad, format!("✗ {}", short(answer))),
        }
    }
}

/// The end of a long answer stays in view, since that is where the keys act.
fn draft_line(draft: &str, width: usize) -> Line {
    let draft = draft.replace('\n', "⏎");
    let mut end = &draft[draft.char_indices().rev().nth(width).map_or(0, |(at, _)| at)..];
    while end.width() > width.saturating_sub(10) {
        end = &end[end.chars().next().map_or(0, char::len_utf8)..];
    }
    vec![(Tone::New, format!("answer: {end}█")), quiet("  Enter saves · Esc leaves it")]
}
