//! Checks and times one day.

use anyhow::Result;
use cli::{Bench, Check, Command, Source};
use output::note;
use serde::{Deserialize, Serialize};
use store::examples::Example;
use store::records::{Benchmark, Checked, Verdict};
use store::{answers, examples, inputs, workspace};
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
    /// The day's row among `rows`, or else a blank one. A day whose source is broken has no year.
    pub fn of(day: &Day, rows: &[Self]) -> Self {
        let is_its = |row: &&Self| {
            row.name == day.name && row.year.zip(day.year).is_none_or(|(old, new)| old == new)
        };
        let row = rows.iter().find(is_its).cloned().unwrap_or_default();
        Self { year: day.year.or(row.year), day: day.number, name: day.name.clone(), ..row }
    }

    /// Measures what it can. Whatever cannot be measured again stays as it was, and so does its
    /// mark of a failure. Returns whether this run went well.
    pub fn measure(
        &mut self,
        day: &Day,
        to_check: Result<Program>,
        to_time: Result<Program>,
    ) -> bool {
        let checked =
            to_check.and_then(|program| self.count_stars(day, program)).map_err(output::report);
        let timed = to_time.and_then(|program| self.time(day, program)).map_err(output::report);
        let went_well = checked.is_ok() && timed.is_ok();
        let keeps_its_failure = self.failed && timed == Ok(false);
        self.failed = !went_well || keeps_its_failure;
        went_well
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
        let has = |part: u8, verdict: Verdict| rows.iter().any(|row| row.verdict(part) == verdict);
        let has_star = |&part: &u8| {
            let had_it = usize::from(part) <= self.stars;
            has(part, Verdict::Right)
                || had_it && !has(part, Verdict::Wrong) && !has(part, Verdict::Failed)
        };
        self.stars = (1..=2).filter(has_star).count();
        result
    }

    /// Returns whether there was anything to time.
    fn time(&mut self, day: &Day, program: Program) -> Result<bool> {
        let (puzzle, mut rows) = (day.puzzle()?, Vec::new());
        let stand_in = if inputs::own(puzzle).is_some() {
            None
        } else if self.time_ns.is_some() && self.stand_in.is_none() {
            note(format_args!("note: {puzzle} has no input here, so its row is kept"));
            return Ok(false);
        } else if workspace::file(puzzle, "-sample.txt").is_file() {
            Some("sample")
        } else if examples::load(&day.name, None)?.iter().all(Example::is_empty) {
            return Ok(false);
        } else {
            Some("example")
        };
        let bench = Bench { json: true, ..Bench::default() };
        let result = program.collect(Command::Bench(bench), &mut rows);
        if let Some(total) = Benchmark::total_of(&rows) {
            (self.time_ns, self.stand_in) = (Some(total.median_ns), stand_in.map(str::to_owned));
        }
        result.map(|()| true)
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
