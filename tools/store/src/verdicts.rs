//! `dayNN.guesses.json`: what the site has said, so that nothing known to fail is sent.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::calendar::Puzzle;
use crate::workspace::{self, shown};
use crate::{files, text};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Right,
    Wrong,
    TooHigh,
    TooLow,
    /// Not judged: the last wait was not over.
    TooSoon,
    /// Not judged: the part is solved already, or not open yet.
    WrongLevel,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdicts {
    version: u32,
    /// Seconds since 1970.
    pub wait_until: u64,
    #[serde(rename = "guesses")]
    tried: Vec<Tried>,
    /// The kept page has part 2 once part 1 is solved.
    #[serde(skip)]
    page_has_part2: bool,
    #[serde(skip)]
    is_last_day: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Tried {
    part: u8,
    answer: String,
    verdict: Verdict,
}

impl Verdicts {
    pub fn path(puzzle: Puzzle) -> PathBuf {
        workspace::file(puzzle, ".guesses.json")
    }

    pub fn load(puzzle: Puzzle) -> Result<Self> {
        let page = text::read_if_there(&workspace::file(puzzle, ".html")).unwrap_or_default();
        let (path, page_has_part2) = (Self::path(puzzle), page.matches("</article>").count() > 1);
        if !path.exists() {
            return Ok(Self { version: VERSION, page_has_part2, ..Self::default() });
        }
        let verdicts: Self = serde_json::from_str(&text::read_file(&path)?)
            .map_err(|error| anyhow!("{} is damaged ({error}): mend or delete it", shown(&path)))?;
        ensure!(verdicts.version == VERSION, "{} is from a later release", shown(&path));
        Ok(Self { page_has_part2, is_last_day: !puzzle.has_part2(), ..verdicts })
    }

    /// Adds a verdict, and the time before which the site takes no other answer.
    pub fn add(
        puzzle: Puzzle,
        part: u8,
        answer: &str,
        verdict: Verdict,
        wait_until: u64,
    ) -> Result<()> {
        files::edit(&Self::path(puzzle), |_| {
            let mut verdicts = Self::load(puzzle)?;
            verdicts.take_note(part, answer, verdict, wait_until);
            verdicts.to_json()
        })
    }

    /// Fails now if a verdict on this answer could not be added later.
    pub fn rehearse(puzzle: Puzzle, part: u8, answer: &str) -> Result<()> {
        let path = Self::path(puzzle);
        files::edit(&path, |old| {
            let mut longest = Self::load(puzzle)?;
            longest.take_note(part, answer, Verdict::WrongLevel, u64::MAX);
            files::rehearse(&path, &longest.to_json()?)?;
            Ok(old.to_owned())
        })
    }

    /// Like `add`, but stores nothing.
    pub fn take_note(&mut self, part: u8, answer: &str, verdict: Verdict, wait_until: u64) {
        if verdict != Verdict::Right || self.accepted(part) != Some(answer) {
            self.tried.push(Tried { part, answer: answer.to_owned(), verdict });
        }
        self.wait_until = self.wait_until.max(wait_until);
    }

    fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    fn of(&self, part: u8) -> impl Iterator<Item = &Tried> {
        self.tried.iter().filter(move |tried| tried.part == part)
    }

    /// The answer that the site has accepted.
    pub fn accepted(&self, part: u8) -> Option<&str> {
        self.of(part)
            .filter(|tried| tried.verdict == Verdict::Right)
            .last()
            .map(|tried| &*tried.answer)
    }

    /// The part that was picked, or else the first without a star.
    pub fn part_in_hand(&self, picked: Option<u8>) -> u8 {
        // Part 1 is always open, so if the site calls it the wrong level, it must be solved already.
        let is_solved =
            |tried: &Tried| matches!(tried.verdict, Verdict::Right | Verdict::WrongLevel);
        picked.unwrap_or(if self.page_has_part2 || self.of(1).any(is_solved) { 2 } else { 1 })
    }

    /// Why the answer cannot be right, if an earlier verdict shows that.
    pub fn objection(&self, part: u8, answer: &str) -> Option<String> {
        self.ruling(part, answer).map(|(earlier, verdict)| format!("{earlier} was {verdict}"))
    }

    /// The earlier verdict that rules this answer out, and what the site said of it.
    pub fn ruling(&self, part: u8, answer: &str) -> Option<(&str, &'static str)> {
        if part == 2 && self.is_last_day {
            // The last star has no answer, whatever was posted to claim it.
            return None;
        } else if let Some(accepted) = self.accepted(part) {
            return (answer != accepted).then_some((accepted, "the right answer"));
        }
        self.of(part).find_map(|Tried { answer: earlier, verdict, .. }| {
            let numbers = answer.parse::<i128>().ok().zip(earlier.parse::<i128>().ok());
            let same = answer == earlier;
            let why = match verdict {
                Verdict::Wrong if same => "wrong",
                Verdict::TooHigh if same || numbers.is_some_and(|(new, old)| new >= old) => {
                    "too high"
                }
                Verdict::TooLow if same || numbers.is_some_and(|(new, old)| new <= old) => {
                    "too low"
                }
                _ => return None,
            };
            Some((&**earlier, why))
        })
    }
}
