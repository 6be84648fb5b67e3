use output::{table, time};
use serde::{Deserialize, Serialize};

use super::Row;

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
    /// Whether the day was timed on the user's own input, with every part, and none failed or was wrong.
    pub is_whole: bool,
    /// Whether any answer of the day was wrong, by its record or by what the site has said.
    pub is_wrong: bool,
}

/// What `report` hears from `bench`. A day whose parts all fail has no row.
#[derive(Default, Serialize, Deserialize)]
pub struct Timed {
    pub rows: Vec<Benchmark>,
    /// The parts that gave no answer, or a wrong one.
    pub failed_parts: Vec<u8>,
}

impl Benchmark {
    /// A day's time is its first solver's total. If that solver lacks a part, the next solver that
    /// has the part is added, with its generator.
    pub fn total_of(day: &[Self]) -> Option<Timing> {
        let first = day.first()?;
        let lacking = (0..2).filter(|&part| first.parts()[part].is_none());
        let with_generator = |row: &Self, part: usize| Some(row.parts()[part]?.plus(row.generator));
        let others =
            lacking.filter_map(|part| day.iter().find_map(|row| with_generator(row, part)));
        Some(others.fold(first.total(), Timing::plus))
    }

    pub fn parts(&self) -> [Option<Timing>; 2] {
        [self.part1, self.part2]
    }

    fn total(&self) -> Timing {
        Timing { min_ns: self.total_min_ns, median_ns: self.total_median_ns }
    }

    /// This solver's time as a multiple of the first solver's. Only the generator and the parts that
    /// this solver has are compared.
    fn ratio(&self, first: &Self) -> Option<f64> {
        let (mut own, mut theirs) = (self.generator.min_ns, first.generator.min_ns);
        for (part, same_part) in self.parts().into_iter().zip(first.parts()) {
            if let Some(part) = part {
                (own, theirs) = (own + part.min_ns, theirs + same_part?.min_ns);
            }
        }
        Some(own as f64 / theirs.max(1) as f64)
    }
}

impl Timing {
    fn plus(self, other: Self) -> Self {
        Self { min_ns: self.min_ns + other.min_ns, median_ns: self.median_ns + other.median_ns }
    }
}

impl Row for Benchmark {
    fn table(rows: &[Self]) -> String {
        let same_day = |one: &Self, other: &Self| (one.year, one.day) == (other.year, other.day);
        let days: Vec<&[Self]> = rows.chunk_by(same_day).collect();
        let compares = days.len() < rows.len();
        let ratio = if compares { "Ratio" } else { "" };
        let heads = ["Day", "Solver", "", "Generator", "Part 1", "Part 2", "Total", ratio];
        let mut cells = vec![heads.map(str::to_owned).to_vec()];
        for (day, row) in days.iter().flat_map(|day| day.iter().map(move |row| (day, row))) {
            let ratio = row.ratio(&day[0]).filter(|_| compares).map(times);
            let labels = [
                format!("{} day {}", row.year, row.day),
                row.solver.clone(),
                ratio.unwrap_or_default(),
            ];
            cells.extend(pair(
                labels,
                [Some(row.generator), row.part1, row.part2, Some(row.total())],
                "-",
            ));
        }
        if days.len() < 2 {
            return table(&cells, 3);
        }
        let (whole, others): (Vec<&[Self]>, Vec<&[Self]>) =
            days.into_iter().partition(|day| day[0].is_whole);
        let total = whole.into_iter().filter_map(Self::total_of).reduce(Timing::plus);
        if total.is_some() {
            cells.extend(pair(["Total", "", ""].map(str::to_owned), [None, None, None, total], ""));
        }
        let names = others.iter().map(|day| format!("{} day {}", day[0].year, day[0].day));
        table(&cells, 3) + &left_out(names.collect())
    }
}

/// The paragraph under a total, if it leaves out any days.
pub fn left_out(days: Vec<String>) -> String {
    if days.is_empty() {
        return String::new();
    }
    format!(
        "\n\nA total counts only whole days on real inputs, so it leaves out {}.",
        days.join(", ")
    )
}

/// A ratio below one gets two digits that count, however small it is.
fn times(ratio: f64) -> String {
    let decimals = (1.0 - ratio.log10().floor()).clamp(1.0, 9.0) as usize;
    format!("{ratio:.decimals$}×")
}

/// A row of minimums over a row of medians.
fn pair(labels: [String; 3], timings: [Option<Timing>; 4], missing: &str) -> [Vec<String>; 2] {
    let row = |[day, solver, ratio]: [String; 3], kind: &str, pick: fn(Timing) -> u64| {
        let times = timings.map(|timing| timing.map(pick).map_or(missing.to_owned(), time));
        [day, solver, kind.to_owned()].into_iter().chain(times).chain([ratio]).collect()
    };
    [
        row(labels, "min", |timing| timing.min_ns),
        row(Default::default(), "median", |timing| timing.median_ns),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timed(part1: Option<u64>, part2: Option<u64>) -> Benchmark {
        let timing = |min_ns| Timing { min_ns, median_ns: min_ns };
        let total = 10 + part1.unwrap_or(0) + part2.unwrap_or(0);
        Benchmark {
            year: 2022,
            day: 1,
            solver: String::new(),
            input: String::new(),
            runs: 1,
            generator: timing(10),
            part1: part1.map(timing),
            part2: part2.map(timing),
            total_min_ns: total,
            total_median_ns: total,
            is_whole: part2.is_some(),
            is_wrong: false,
        }
    }

    #[test]
    fn a_ratio_compares_the_same_parts() {
        assert_eq!(timed(Some(50), None).ratio(&timed(Some(20), Some(900))), Some(2.0));
        assert_eq!(timed(None, Some(50)).ratio(&timed(Some(20), None)), None);
    }

    #[test]
    fn a_far_quicker_solver_has_a_ratio_above_zero() {
        let table = Benchmark::table(&[13_990, 10, 6_990, 27_990].map(|ns| timed(Some(ns), None)));
        let ratios = table.lines().filter_map(|line| line.strip_suffix('×')?.rsplit(' ').next());
        assert_eq!(ratios.collect::<Vec<_>>(), ["1.0", "0.0014", "0.50", "2.0"]);
    }

    #[test]
    fn a_days_total_has_each_part_once() {
        let day = [timed(Some(20), None), timed(Some(99), Some(300)), timed(None, Some(5))];
        assert_eq!(Benchmark::total_of(&day).unwrap().min_ns, 340);
    }

    #[test]
    fn a_total_leaves_out_what_is_no_whole_day() {
        let days = [timed(Some(20), Some(30)), Benchmark { day: 2, ..timed(Some(700), None) }];
        let table = Benchmark::table(&days);
        assert!(table.lines().any(|line| line.starts_with("Total") && line.ends_with(" 60 ns")));
        assert!(table.ends_with("leaves out 2022 day 2."), "{table}");
    }
}
