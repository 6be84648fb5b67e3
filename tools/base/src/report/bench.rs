use serde::{Deserialize, Serialize};

use super::Record;
use super::table::{align, time};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Timing {
    pub min_ns: u64,
    pub median_ns: u64,
}

/// The times of one solver on one input.
#[derive(Serialize, Deserialize)]
pub struct Benchmark {
    pub year: u32,
    pub day: u32,
    pub solver: String,
    pub input: String,
    pub runs: usize,
    pub generator: Timing,
    /// Missing if the part was not asked for, or failed.
    pub part1: Option<Timing>,
    pub part2: Option<Timing>,
    pub total_min_ns: u64,
    pub total_median_ns: u64,
}

impl Record for Benchmark {
    fn table(records: &[Self]) -> String {
        let first_of_day = |record: &Self| {
            records.iter().find(|first| (first.year, first.day) == (record.year, record.day))
        };
        let is_first = |record: &&Self| {
            first_of_day(record).is_some_and(|first| first.solver == record.solver)
        };
        let days: Vec<&Self> = records.iter().filter(is_first).collect();
        let compares = days.len() < records.len();

        let heads = [
            "Day",
            "Solver",
            "",
            "Generator",
            "Part 1",
            "Part 2",
            "Total",
            if compares { "Ratio" } else { "" },
        ];
        let mut rows: Vec<[String; 8]> = vec![heads.map(str::to_owned)];
        for record in records {
            let total = Timing { min_ns: record.total_min_ns, median_ns: record.total_median_ns };
            let mut pair =
                timing_rows([Some(record.generator), record.part1, record.part2, Some(total)], "-");
            pair[0][0] = format!("{} day {}", record.year, record.day);
            pair[0][1] = record.solver.clone();
            if let Some(first) = first_of_day(record).filter(|_| compares) {
                pair[0][7] =
                    format!("{:.1}×", total.min_ns as f64 / first.total_min_ns.max(1) as f64);
            }
            rows.extend(pair);
        }
        if days.len() > 1 {
            let min_ns = days.iter().map(|day| day.total_min_ns).sum();
            let median_ns = days.iter().map(|day| day.total_median_ns).sum();
            let mut pair = timing_rows([None, None, None, Some(Timing { min_ns, median_ns })], "");
            pair[0][0] = "Total".to_owned();
            rows.extend(pair);
        }
        align(&rows, 3)
    }
}

/// A row of minimums over a row of medians.
fn timing_rows(timings: [Option<Timing>; 4], missing: &str) -> [[String; 8]; 2] {
    let row = |label: &str, pick: fn(Timing) -> u64| {
        let [generator, part1, part2, total] =
            timings.map(|timing| timing.map(pick).map_or(missing.to_owned(), time));
        [
            String::new(),
            String::new(),
            label.to_owned(),
            generator,
            part1,
            part2,
            total,
            String::new(),
        ]
    };
    [row("min", |timing| timing.min_ns), row("median", |timing| timing.median_ns)]
}
