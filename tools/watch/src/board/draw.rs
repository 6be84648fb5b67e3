//! Lays the board out as lines that fit a window.

use std::time::Instant;

use output::{printable, span, time};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::cells::Cell;
use super::{Board, Build, Offer, Posting};
use crate::job::Ran;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Quiet,
    Good,
    Bad,
    Star,
    /// Something that is ready for the user to act on.
    New,
}

pub type Line = Vec<Cell>;

/// The least widths of the first three columns, with the gaps after them.
const COLUMNS: [usize; 3] = [9, 18, 11];

impl Board {
    /// `clock` is in seconds since 1970. In a low window, the least useful lines are left out.
    pub fn lines(&self, width: usize, height: usize, now: Instant, clock: u64) -> Vec<Line> {
        let [heads, part1, part2] = self.table(width, now);
        let (first, second) = if self.part_to_post() == 1 { (1, 2) } else { (2, 1) };
        let mut ranked: Vec<(u8, Line)> =
            vec![(4, self.heading(width, now)), (5, heads), (first, part1), (second, part2)];
        ranked.extend(self.remarks().into_iter().map(|remark| (3, vec![remark])));
        ranked.push((0, self.last_line(width, clock)));
        while ranked.len() > height {
            let least_useful = (0..ranked.len()).max_by_key(|&line| ranked[line].0);
            ranked.remove(least_useful.unwrap_or_default());
        }
        ranked.into_iter().map(|(_, line)| cut(line, width)).collect()
    }

    fn heading(&self, width: usize, now: Instant) -> Line {
        let state = match &self.build {
            Build::Running { is_waiting: true, .. } => "waiting for cargo's lock".to_owned(),
            Build::Running { since, .. } => match now.duration_since(*since).as_secs() {
                0..2 => "building".to_owned(),
                seconds => format!("building, {seconds} s"),
            },
            _ if self.builds_site => "building the site client".to_owned(),
            Build::Failed(_) => "does not build".to_owned(),
            _ if self.is_stopped => "stopped".to_owned(),
            _ if self.hides_prints => "prints hidden until Enter".to_owned(),
            _ => String::new(),
        };
        let state = if state.is_empty() { state } else { format!(" {state} ──") };
        let title = vec![
            (Tone::Quiet, "── ".to_owned()),
            (Tone::Plain, format!("{}: {} ", self.puzzle, self.disk.title)),
        ];
        let mut line = cut(title, width.saturating_sub(state.width()));
        let rule = "─".repeat(width.saturating_sub(width_of(&line) + state.width()));
        line.extend([(Tone::Quiet, rule), (Tone::Plain, state)]);
        line
    }

    fn table(&self, width: usize, now: Instant) -> [Line; 3] {
        let quiet = |text: &str| (Tone::Quiet, text.to_owned());
        let row = |part: u8| {
            let name = (Tone::Plain, format!("part {part}"));
            if !self.is_shown(part) {
                return vec![name, quiet("off"), quiet(""), quiet("")];
            }
            let (input, time_ns) = self.input_cell(part, now);
            vec![
                name,
                self.examples_cell(part, now),
                input,
                quiet(&time_ns.map(time).unwrap_or_default()),
            ]
        };
        let mut rows = [["", "examples", "input", ""].map(quiet).to_vec(), row(1), row(2)];
        for (column, least) in COLUMNS.into_iter().enumerate() {
            let widest = rows.iter().map(|row| row[column].1.width() + 2).max().unwrap_or(0);
            // In a narrow window there is no room for generous gaps.
            let room = widest.max(if width < 50 { 0 } else { least }).min((width * 11 / 20).max(8));
            for row in &mut rows {
                let cell = cut(vec![row[column].clone()], room - 2).remove(0);
                row[column].1 = format!("{}{}", cell.1, " ".repeat(room - cell.1.width()));
            }
        }
        rows
    }

    fn remarks(&self) -> Vec<Cell> {
        let mut remarks: Vec<Cell> = self.verdict.clone().into_iter().collect();
        let error = if let Build::Failed(error) = &self.build { Some(error) } else { None };
        for problem in error.into_iter().chain(&self.stale).chain(self.disk.flaws()) {
            remarks.push((Tone::Bad, problem.lines().next().unwrap_or_default().to_owned()));
        }
        remarks.extend(self.unread_setting().map(|warning| (Tone::Star, warning)));
        if let Some(Posting::Asking(Offer { doubt: Some(doubt), .. })) = &self.posting {
            remarks.push((Tone::Bad, format!("In doubt, as {doubt}")));
        }
        remarks
    }

    /// A setting that no part reads is probably misspelt.
    fn unread_setting(&self) -> Option<String> {
        let is_settled = self.only_part.is_none() && self.jobs().is_empty();
        self.disk.examples.iter().chain(&self.disk.input).filter(|_| is_settled).find_map(|on| {
            let unread = |part: u8| match self.result(part, on) {
                Some(Ran::Answered { unread_settings, .. }) => Some(unread_settings),
                _ => None,
            };
            let is_unread = |name: &&String| {
                [1, 2].into_iter().all(|part| {
                    unread(part)
                        .map_or(on.answers.get(part).is_none(), |names| names.contains(name))
                })
            };
            let name = unread(1).or(unread(2))?.iter().find(is_unread)?;
            Some(format!("no part read the setting `{name}` of the {}", on.label))
        })
    }

    /// What to do next, and then as many of the keys as fit.
    fn last_line(&self, width: usize, clock: u64) -> Line {
        let is_busy = !self.running.is_empty() || matches!(self.build, Build::Running { .. });
        let limit =
            self.only_part.map_or("1 2 one part".to_owned(), |part| format!("{part} both parts"));
        let mut keys: Vec<&str> = match &self.posting {
            Some(Posting::Asking(_) | Posting::Sent(_)) => Vec::new(),
            Some(Posting::Waiting(_)) => vec!["x calls it off", "q quit"],
            None => {
                let examples =
                    if self.is_examples_only { "e input too" } else { "e examples only" };
                let first =
                    is_busy.then_some("x stop").or(self.is_stopped.then_some("Enter runs again"));
                first.into_iter().chain(["r read", examples, &limit, "q quit"]).collect()
            }
        };
        let mut line: Line = self.lead(clock).into_iter().collect();
        while keys.len() > 1
            && width_of(&line) + keys.iter().map(|key| key.width() + 3).sum::<usize>() > width
        {
            keys.remove(keys.len() - 2);
        }
        for key in keys {
            line.push((Tone::Quiet, format!("{}{key}", if line.is_empty() { "" } else { " · " })));
        }
        line
    }

    fn lead(&self, clock: u64) -> Option<Cell> {
        let has_star = |part: u8| self.disk.guesses.accepted(part).is_some();
        let text = match (&self.posting, self.offer(), self.wait(clock)) {
            (Some(Posting::Asking(offer)), ..) => format!("Send {offer} anyway? [y/N]"),
            (Some(Posting::Waiting(offer)), _, wait @ 1..) => {
                format!("sending {offer} in {}", span(wait))
            }
            (Some(Posting::Waiting(offer) | Posting::Sent(offer)), ..) => {
                format!("sending {offer}…")
            }
            (None, Some(offer), 0) => offer.words(),
            (None, Some(offer), wait) => format!("{} in {}", offer.words(), span(wait)),
            _ if has_star(2) => return Some((Tone::Star, "★★ both stars are yours".to_owned())),
            _ if self.has_unread_picture() => {
                format!("read it, and use `submit {} --answer`", self.puzzle.flags())
            }
            _ => return None,
        };
        Some((Tone::New, text))
    }

    fn has_unread_picture(&self) -> bool {
        let ran =
            self.disk.input.as_ref().and_then(|input| self.result(self.part_to_post(), input));
        matches!(ran, Some(Ran::Answered { answer, .. }) if answer.contains('\n'))
    }
}

impl Offer {
    /// How the last line starts while this is offered.
    pub fn words(&self) -> String {
        format!("s {} {self}", if self.answer.is_some() { "submits" } else { "sends" })
    }
}

impl std::fmt::Display for Offer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.answer {
            Some(answer) => write!(formatter, "{answer} for part {}", self.part),
            None => formatter.write_str("a claim to the last star"),
        }
    }
}

fn width_of(line: &Line) -> usize {
    line.iter().map(|(_, text)| text.width()).sum()
}

/// Makes a line safe to print, and no wider than `width`. A line that wrapped would break the redraw.
fn cut(mut line: Line, width: usize) -> Line {
    line.iter_mut().for_each(|(_, text)| *text = printable(&text).replace(['\n', '\t'], " "));
    if width_of(&line) <= width {
        return line;
    }
    let mut used = 0;
    for (_, text) in &mut line {
        let was_full = used >= width;
        text.retain(|c| {
            used += c.width().unwrap_or(0);
            used < width
        });
        if !was_full && used >= width {
            text.push('…');
        }
    }
    line
}
