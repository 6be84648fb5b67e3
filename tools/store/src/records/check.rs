use output::{table, time};
use serde::{Deserialize, Serialize};

use super::{Row, Verdict};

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
    pub fn verdict(&self, part: u8) -> Verdict {
        let checked = self.parts.iter().find(|checked| checked.part == part);
        checked.map_or(Verdict::Unchecked, |checked| checked.verdict)
    }

    pub fn fails(&self, part: u8) -> bool {
        matches!(self.verdict(part), Verdict::Wrong | Verdict::Failed)
    }
}

impl Row for Checked {
    fn table(rows: &[Self]) -> String {
        let mut cells =
            vec![["Day", "Input", "Solver", "Stars", "Time"].map(str::to_owned).to_vec()];
        for row in rows {
            let stars = [1, 2].map(|part| match row.verdict(part) {
                Verdict::Right | Verdict::Recorded => "*",
                Verdict::Wrong | Verdict::Failed => "x",
                Verdict::Unchecked => "-",
            });
            let day = format!("{} day {}", row.year, row.day);
            cells.push(vec![
                day,
                row.input.clone(),
                row.solver.clone(),
                stars.concat(),
                time(row.time_ns),
            ]);
        }
        table(&cells, 4)
    }
}
