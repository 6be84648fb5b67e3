//! Lays the board out as lines that fit a window.

use std::time::Instant;

use judge::{BuildState, Doubt, Ending, InputRuns, Judgement, LONGEST_ANSWER};
use judge::{Post, Posted, Stage, Trial, failing_guess};
use output::{printable, span};
use store::verdicts::Verdict;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::cells::{Cell, quiet};
use super::{Board, offer};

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
    /// The lines to draw now. `clock` is in seconds since 1970. In a low window, the least useful lines
    /// are left out.
    pub fn draw(&mut self, width: usize, height: usize, now: Instant, clock: u64) -> Vec<Line> {
        // A question may come after the list has been opened, and it needs the keys.
        self.list.take_if(|_| self.driver.stage() == Some(Stage::Asking));
        if self.list.is_some() {
            self.seen.update(None, None, now);
            return self.draw_list(width, height, now, clock);
        }
        let (judgement, puzzle) = (self.driver.desk().judge(), self.desk().facts.puzzle);
        let [heads, part1, part2] = self.table(&judgement, width, now);
        let mut ranked: Vec<(u8, Line)> = vec![
            (4, self.heading(&judgement, &format!("{puzzle}: {}", self.status.title), width, now)),
            (5, heads),
            (judgement.part, part1),
            (3 - judgement.part, part2),
        ];
        ranked.extend(self.remarks(&judgement, width).into_iter().map(|remark| (3, vec![remark])));
        ranked.push((0, self.last_line(&judgement, width, clock)));
        while ranked.len() > height {
            let least_useful = (0..ranked.len()).max_by_key(|&line| ranked[line].0);
            ranked.remove(least_useful.unwrap_or_default());
        }
        let lines: Vec<Line> = ranked.into_iter().map(|(_, line)| cut(line, width)).collect();

        // A window may be too small to show the answer, and then `s` must not post it.
        let lead = lines.last().and_then(|line| line.first()).map_or("", |(_, text)| text);
        let legible = offer(&judgement).filter(|offer| {
            self.driver.post().is_none()
                && lead.contains(offer.answer.as_deref().unwrap_or("claim"))
        });
        self.seen.update(legible, self.driver.stage(), now);
        lines
    }

    fn is_stopped(&self, judgement: &Judgement<'_>) -> bool {
        self.desk().is_stopped
            && (self.desk().build == BuildState::Wanted || !judgement.wanted.is_empty())
    }

    pub(super) fn heading(
        &self,
        judgement: &Judgement<'_>,
        title: &str,
        width: usize,
        now: Instant,
    ) -> Line {
        let state = match &self.desk().build {
            BuildState::Running(..) if self.status.waits_for_lock => {
                "waiting for cargo's lock".to_owned()
            }
            BuildState::Running(_, since) => match now.duration_since(*since).as_secs() {
                0..2 => "building".to_owned(),
                seconds => format!("building, {seconds} s"),
            },
            _ if self.status.builds_site => "building the site client".to_owned(),
            BuildState::Failed(_) => "does not build".to_owned(),
            _ if self.is_stopped(judgement) => "stopped".to_owned(),
            _ if self.status.hides_prints => "prints hidden until Enter".to_owned(),
            _ => String::new(),
        };
        let state = if state.is_empty() { state } else { format!(" {state} ──") };
        let title = vec![(Tone::Quiet, "── ".to_owned()), (Tone::Plain, format!("{title} "))];
        let mut line = cut(title, width.saturating_sub(state.width()));
        let rule = "─".repeat(width.saturating_sub(width_of(&line) + state.width()));
        line.extend([(Tone::Quiet, rule), (Tone::Plain, state)]);
        line
    }

    fn table(&self, judgement: &Judgement<'_>, width: usize, now: Instant) -> [Line; 3] {
        let row = |part: u8| {
            let [input, time] = self.input_cells(judgement, part, now);
            vec![
                (Tone::Plain, format!("part {part}")),
                self.examples_cell(judgement, part, now),
                input,
                time,
            ]
        };
        let mut rows = [["", "examples", "input", ""].map(quiet).to_vec(), row(1), row(2)];
        for (column, least) in COLUMNS.into_iter().enumerate() {
            let widest = rows.iter().map(|row| row[column].1.width() + 2).max().unwrap_or(0);
            // In a narrow window there is no room for generous gaps.
            let room = widest.max(if width < 50 { 0 } else { least }).min((width * 11 / 20).max(8));
            for row in &mut rows {
                row[column] = padded(row[column].clone(), room, 2);
            }
        }
        rows
    }

    pub(super) fn remarks(&self, judgement: &Judgement<'_>, width: usize) -> Vec<Cell> {
        let mut remarks: Vec<Cell> = self.driver.ending().map(ending).into_iter().collect();
        let error =
            if let BuildState::Failed(error) = &self.desk().build { Some(error) } else { None };
        for problem in error.into_iter().chain(&self.desk().facts.faults) {
            remarks.push((Tone::Bad, problem.lines().next().unwrap_or_default().to_owned()));
        }
        let edit_problem = self.status.edit_problem.clone().filter(|_| self.list.is_some());
        remarks.extend(edit_problem.map(|problem| (Tone::Bad, problem)));
        remarks.extend(judgement.warning().map(|warning| (Tone::Star, warning)));
        if self.list.is_some() {
            return remarks;
        }
        let doubts = offer(judgement).map_or(&[][..], |offer| &offer.doubts);
        let guesses = [1, 2].into_iter().filter_map(|part| failing_guess(judgement, part));
        let mut lines: Vec<(Tone, String)> = Vec::new();
        for Doubt { what, advice } in doubts {
            lines.extend([
                (Tone::Bad, format!("In doubt, as {what}.")),
                (Tone::Plain, advice.clone()),
            ]);
        }
        for Doubt { what, advice } in guesses.filter(|guess| !doubts.contains(guess)) {
            lines.retain(|(_, said)| *said != advice);
            lines.extend([(Tone::Star, format!("{what}.")), (Tone::Plain, advice)]);
        }
        // Only a post stops a run that the user has not stopped.
        let has_posted = self.driver.post().is_some() || self.driver.ending().is_some();
        let stopped = if has_posted { judgement.given_up() } else { Vec::new() };
        let notes = stopped.into_iter().chain(self.status.shipped.clone());
        lines.extend(notes.map(|note| (Tone::Star, note)));
        for (tone, text) in &lines {
            remarks.extend(text.lines().flat_map(|line| wrapped(*tone, line, width)));
        }
        remarks
    }

    /// What to do next, and then as many of the keys as fit.
    fn last_line(&self, judgement: &Judgement<'_>, width: usize, clock: u64) -> Line {
        let choices = &self.desk().choices;
        let limit =
            choices.part.map_or("1 2 one part".to_owned(), |part| format!("{part} both parts"));
        let mut keys: Vec<&str> = match self.driver.stage() {
            Some(Stage::Asking | Stage::Sent) => Vec::new(),
            Some(Stage::Waiting) => vec!["x calls it off", "q quit"],
            None => {
                let (anyway, examples) = match choices.input {
                    InputRuns::Never => (None, "e input too"),
                    InputRuns::Anyway => (Some("i examples first"), "e examples only"),
                    _ => (
                        judgement.trials.iter().any(Trial::holds_back).then_some("i input anyway"),
                        "e examples only",
                    ),
                };
                let again = self.is_stopped(judgement).then_some("Enter runs again");
                // Some cures are no save, such as mending a conflict in Cargo.lock.
                let is_broken = matches!(&self.desk().build, BuildState::Failed(_));
                let again = is_broken.then_some("Enter tries again").or(again);
                let first = self.desk().is_busy().then_some("x stop").or(again);
                let all = choices.only.as_ref().map(|_| "o runs all again");
                first
                    .into_iter()
                    .chain(all)
                    .chain(anyway)
                    .chain(["a pick examples", "r read", examples, &limit, "q quit"])
                    .collect()
            }
        };
        let mut line: Line = self.lead(judgement, clock).into_iter().collect();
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

    pub(super) fn lead(&self, judgement: &Judgement<'_>, clock: u64) -> Option<Cell> {
        let (facts, wait) = (&self.desk().facts, self.desk().facts.wait(clock));
        let after = if wait > 0 { format!(" in {}", span(wait)) } else { String::new() };
        let answer = judgement.input(judgement.part).and_then(Trial::answer).unwrap_or_default();
        let text = match (self.driver.post(), offer(judgement)) {
            (Some(Post { offer, stage: Stage::Asking, .. }), _) => {
                format!("Send {offer} anyway? [y/N]")
            }
            (Some(Post { offer, stage: Stage::Waiting, .. }), _) if wait > 0 => {
                format!("sending {offer}{after}")
            }
            (Some(Post { offer, .. }), _) => format!("sending {offer}…"),
            (None, Some(offer)) if offer.answer.is_none() => format!("s sends {offer}{after}"),
            (None, Some(offer)) if offer.doubts.is_empty() => format!("s submits {offer}{after}"),
            (None, Some(offer)) => {
                return Some((Tone::Bad, format!("s submits {offer}{after}, in doubt")));
            }
            _ if facts.verdicts().accepted(2).is_some() => {
                return Some((Tone::Star, "★★ both stars are yours".to_owned()));
            }
            _ if answer.contains('\n') => {
                format!("read it, and use `submit {} --answer`", facts.puzzle.flags())
            }
            _ if answer.chars().count() > LONGEST_ANSWER => {
                "the answer is too long to post".to_owned()
            }
            _ => return None,
        };
        Some((Tone::New, text))
    }
}

fn ending(ending: &Ending) -> Cell {
    let text = match ending {
        Ending::Tried(offer, Posted::Verdict(Verdict::Right)) => {
            return (Tone::Star, format!("★ The site has accepted {offer}"));
        }
        Ending::Tried(
            offer,
            Posted::Verdict(Verdict::Wrong | Verdict::TooHigh | Verdict::TooLow),
        ) => {
            format!("The site did not accept {offer}: see above")
        }
        Ending::Tried(offer, Posted::NotSent | Posted::InputFetched) => {
            format!("Nothing was sent, so there is no verdict on {offer}: see above")
        }
        Ending::Tried(offer, _) => format!("There is no verdict on {offer}: see above"),
        Ending::Dropped(offer, why) => format!("{offer} was not sent, because {why}"),
    };
    (Tone::Bad, text)
}

/// A sentence that must be read whole, on as many lines as it needs.
pub fn wrapped(tone: Tone, text: &str, width: usize) -> Vec<Cell> {
    let mut lines: Vec<Cell> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some((_, line)) if line.width() + word.width() < width => *line += &format!(" {word}"),
            _ => lines.push((tone, word.to_owned())),
        }
    }
    lines
}

fn width_of(line: &Line) -> usize {
    line.iter().map(|(_, text)| text.width()).sum()
}

/// A cell that fills `room`, of which at least `gap` is blank.
pub fn padded(cell: Cell, room: usize, gap: usize) -> Cell {
    let (tone, text) = cut(vec![cell], room.saturating_sub(gap)).remove(0);
    (tone, format!("{text}{}", " ".repeat(room.saturating_sub(text.width()))))
}

/// Makes a line safe to print, and no wider than `width`. A line that wrapped would break the redraw.
pub fn cut(mut line: Line, width: usize) -> Line {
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
