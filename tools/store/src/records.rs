//! What a day's program reports, as JSON or as a table.
//!
//! The JSON is also how the other programs hear from a day. These types are here and not in the
//! harness, so that a mistake in `common` cannot break those programs.

mod bench;
mod check;
mod run;

use serde::{Deserialize, Serialize};

pub use bench::{Benchmark, Timed, Timing, left_out};
pub use check::{Checked, CheckedPart};
pub use run::Run;

/// What the default solver is called, where it needs a name.
pub const DEFAULT_SOLVER: &str = "default";

/// A record that is a row of a table.
pub trait Row: Sized {
    fn table(rows: &[Self]) -> String;

    fn print(rows: &[Self]) {
        if !rows.is_empty() {
            output::say(Self::table(rows));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Right,
    Wrong,
    /// The solver gave no answer.
    Failed,
    /// No answer is on record.
    Unchecked,
    /// The answer has just been saved.
    Recorded,
}

impl Grade {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Wrong | Self::Failed)
    }
}

/// How a run of a part ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Answered,
    /// The part returned `Error::unsolved()`, as the template's parts do.
    Unwritten,
    Failed,
    Panicked,
}

/// A run as `--json` prints it. It has an answer or an error.
#[derive(Serialize)]
pub struct Solved {
    pub year: u32,
    pub day: u32,
    pub part: u8,
    pub solver: String,
    pub answer: Option<String>,
    pub error: Option<String>,
    pub generator_ns: u64,
    pub runner_ns: u64,
    pub input: String,
    /// What the answer spells, if it is a picture of letters.
    pub letters: Option<String>,
    /// The answer on record.
    pub expected: Option<String>,
    /// Whether that answer was guessed from the page.
    pub is_guessed: bool,
    #[serde(rename = "verdict")]
    pub grade: Grade,
    pub outcome: Outcome,
    /// The file, line and column of a panic.
    pub panicked_at: Option<String>,
    /// The settings that no solver has read so far.
    pub unread_settings: Vec<String>,
}
