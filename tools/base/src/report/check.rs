use serde::{Deserialize, Serialize};

use super::Record;
use super::table::{align, time};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Right,
    Wrong,
    /// The solver gave no answer.
    Failed,
    /// No answer is on record.
    Unchecked,
    /// The answer has just been saved.
    Recorded,
}

#[derive(Serialize, Deserialize)]
pub struct CheckedPart {
    pub part: u8,
    pub verdict: Verdict,
}

/// How one solver did on one input.
#[derive(Serialize, Deserialize)]
pub struct Checked {
    pub year: u32,
    pub day: u32,
    pub solver: String,
    pub input: String,
    pub parts: Vec<CheckedPart>,
    pub time_ns: u64,
}

impl Checked {
    pub fn passed(&self) -> bool {
        !self.parts.iter().any(|part| matches!(part.verdict, Verdict::Wrong | Verdict::Failed))
    }

    fn stars(&self) -> String {
        let star = |part: u8| match self
            .parts
            .iter()
            .find(|checked| checked.part == part)
            .map(|checked| checked.verdict)
        {
            Some(Verdict::Right | Verdict::Recorded) => '*',
            Some(Verdict::Wrong | Verdict::Failed) => 'x',
            Some(Verdict::Unchecked) | None => '-',
        };
        String::from_iter([1, 2].map(star))
    }
}

impl Record for Checked {
    fn table(records: &[Self]) -> String {
        let mut rows: Vec<[String; 5]> =
            vec![["Day", "Input", "Solver", "Stars", "Time"].map(str::to_owned)];
        for record in records {
            let day = format!("{} day {}", record.year, record.day);
            rows.push([
                day,
                record.input.clone(),
                record.solver.clone(),
                record.stars(),
                time(record.time_ns),
            ]);
        }
        align(&rows, 4)
    }
}
