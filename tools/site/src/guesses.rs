//! Remembers what the site has said, so that nothing known to fail is sent.

use std::path::PathBuf;

use base::files::{self, Readers};
use base::puzzle::Puzzle;
use base::workspace::{self, shown};
use base::{Failure, text};
use serde::{Deserialize, Serialize};

use crate::verdict::Verdict;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Guesses {
    version: u32,
    /// Seconds since 1970.
    pub wait_until: u64,
    guesses: Vec<Guess>,
}

#[derive(Serialize, Deserialize)]
struct Guess {
    part: u8,
    answer: String,
    verdict: Verdict,
}

impl Guesses {
    pub fn path(puzzle: Puzzle) -> PathBuf {
        workspace::file(puzzle, ".guesses.json")
    }

    pub fn load(puzzle: Puzzle) -> Result<Self, Failure> {
        let path = Self::path(puzzle);
        if !path.exists() {
            return Ok(Self { version: VERSION, wait_until: 0, guesses: Vec::new() });
        }
        match serde_json::from_str::<Self>(&text::read_file(&path)?) {
            Ok(guesses) if guesses.version == VERSION => Ok(guesses),
            Ok(_) => Err(Failure::error(format_args!("{} is from a later release", shown(&path)))),
            Err(error) => Err(Failure::error(format_args!(
                "{} is damaged ({error}): mend or delete it",
                shown(&path)
            ))),
        }
    }

    pub fn save(&self, puzzle: Puzzle) -> Result<(), Failure> {
        let json = serde_json::to_string_pretty(self)
            .expect("guesses hold only strings and numbers")
            + "\n";
        files::replace(&Self::path(puzzle), json.as_bytes(), Readers::Usual)
    }

    pub fn add(&mut self, part: u8, answer: &str, verdict: Verdict) {
        self.guesses.push(Guess { part, answer: answer.to_owned(), verdict });
    }

    fn of(&self, part: u8) -> impl Iterator<Item = &Guess> {
        self.guesses.iter().filter(move |guess| guess.part == part)
    }

    pub fn is_right(&self, part: u8, answer: &str) -> bool {
        self.of(part).any(|guess| guess.verdict == Verdict::Right && guess.answer == answer)
    }

    pub fn may_be_solved(&self, part: u8) -> bool {
        self.of(part).any(|guess| matches!(guess.verdict, Verdict::Right | Verdict::WrongLevel))
    }

    /// Why the answer cannot be right, if an earlier guess shows that.
    pub fn objection(&self, part: u8, answer: &str) -> Option<String> {
        self.of(part).find_map(|Guess { answer: earlier, verdict, .. }| {
            let numbers = answer.parse::<i128>().ok().zip(earlier.parse::<i128>().ok());
            let same = answer == earlier;
            let why = match verdict {
                Verdict::Right if !same => "the right answer",
                Verdict::Wrong if same => "wrong",
                Verdict::TooHigh if same || numbers.is_some_and(|(new, old)| new >= old) => {
                    "too high"
                }
                Verdict::TooLow if same || numbers.is_some_and(|(new, old)| new <= old) => {
                    "too low"
                }
                _ => return None,
            };
            Some(format!("{earlier} was {why}"))
        })
    }
}
