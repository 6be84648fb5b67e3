use output::{table, time};
use serde::{Deserialize, Serialize};

use super::{Grade, Row};

#[derive(Serialize, Deserialize)]
pub struct CheckedPart {
    pub part: u8,
    #[serde(rename = "verdict")]
    pub grade: Grade,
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
    pub fn grade(&self, part: u8) -> Grade {
        let checked = self.parts.iter().find(|checked| checked.part == part);
        checked.map_or(Grade::Unchecked, |checked| checked.grade)
    }

    pub fn fails(&self, part: u8) -> bool {
        self.grade(part).is_failure()
    }
}

impl Row for Checked {
    fn table(rows: &[Self]) -> String {
        let mut cells =
            vec![["Day", "Input", "Solver", "Stars", "Time"].map(str::to_owned).to_vec()];
        for row in rows {
            let stars = [1, 2].map(|part| match row.grade(part) {
                Grade::Right | Grade::Recorded => "*",
                Grade::Wrong | Grade::Failed => "x",
                Grade::Unchecked => "-",
            });
            let day = format!("{} day {}", row.year, row.day);
            cells.push(vec![
                day,
                row.input.clone(),
                row.solver.clone(),
                stars.concat(),
                if row.time_ns > 0 { time(row.time_ns) } else { String::new() },
            ]);
        }
        table(&cells, 4)
    }
}
