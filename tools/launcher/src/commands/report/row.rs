//! Checks and times one day.

use anyhow::Result;
use cli::{Bench, Check, Command, Source};
use serde::{Deserialize, Serialize};
use store::records::{Benchmark, Checked, Verdict};
use store::{answers, inputs, workspace};
use yule_launcher::days::Day;
use yule_launcher::program::Program;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    pub year: Option<u32>,
    pub day: u32,
    pub name: String,
    pub stars: usize,
    pub time_ns: Option<u64>,
    /// If the user has no input, this says what was timed instead: "sample" or "example".
    pub stand_in: Option<String>,
    pub failed: bool,
}

impl Row {
    pub fn untimed(day: &Day) -> Self {
        Self { year: day.year, day: day.number, name: day.name.clone(), ..Self::default() }
    }

    pub fn measure(day: &Day, to_check: Result<Program>, to_time: Result<Program>) -> Self {
        let mut row = Self::untimed(day);
        let checked =
            to_check.and_then(|program| row.count_stars(day, program)).map_err(output::report);
        let timed = to_time.and_then(|program| row.time(day, program)).map_err(output::report);
        Self { failed: checked.is_err() || timed.is_err(), ..row }
    }

    fn count_stars(&mut self, day: &Day, program: Program) -> Result<()> {
        let own = inputs::own(day.puzzle()?);
        let Some(own) = own.filter(|own| answers::path_beside(own).is_ok_and(|file| file.exists()))
        else {
            return Ok(());
        };
        let source = Source { input: Some(own), ..Source::default() };
        let check = Check { source, json: true, ..Check::default() };
        let mut rows: Vec<Checked> = Vec::new();
        let result = program.collect(Command::Check(check), &mut rows);
        let is_right = |&part: &u8| rows.iter().any(|row| row.verdict(part) == Verdict::Right);
        self.stars = (1..=2).filter(is_right).count();
        result
    }

    fn time(&mut self, day: &Day, program: Program) -> Result<()> {
        let (puzzle, mut rows) = (day.puzzle()?, Vec::new());
        let stand_in =
            if workspace::file(puzzle, "-sample.txt").is_file() { "sample" } else { "example" };
        self.stand_in = inputs::own(puzzle).is_none().then(|| stand_in.to_owned());
        let result =
            program.collect(Command::Bench(Bench { json: true, ..Bench::default() }), &mut rows);
        self.time_ns = Benchmark::total_of(&rows).map(|total| total.median_ns);
        result
    }

    /// The time, and what must be said beside it.
    pub fn result(&self) -> String {
        let remarks: Vec<&str> = self
            .stand_in
            .as_deref()
            .into_iter()
            .chain(self.failed.then_some("a part failed"))
            .collect();
        match self.time_ns.map(output::time) {
            None => if self.failed { "failed" } else { "not timed" }.to_owned(),
            Some(time) if remarks.is_empty() => time,
            Some(time) => format!("{time} ({})", remarks.join(", ")),
        }
    }

    pub fn year_name(&self) -> String {
        self.year.map_or("Unknown year".to_owned(), |year| year.to_string())
    }
}

/// Groups the rows by year, with the latest year first.
pub fn by_year(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|one, other| one.year == other.year).rev()
}
