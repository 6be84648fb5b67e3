//! Checks and times one day.

use anyhow::Result;
use cli::{Bench, Check, Command, Days, Source};
use output::{Stop, note};
use serde::{Deserialize, Serialize};
use store::answers::path_beside;
use store::calendar::last_day;
use store::examples::Example;
use store::records::{Benchmark, Checked, Grade, Timed};
use store::verdicts::Verdicts;
use store::workspace::{self, root};
use store::{examples, inputs};
use yule_launcher::code;
use yule_launcher::days::Day;
use yule_launcher::program::Program;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    pub year: Option<u32>,
    pub day: u32,
    pub name: String,
    pub stars: usize,
    pub time_ns: Option<u64>,
    #[serde(default)]
    pub part_ns: [Option<u64>; 2],
    /// If the user has no input, this says what was timed instead: "sample" or "example".
    pub stand_in: Option<String>,
    pub failed: bool,
    /// What it took to show the failure. Only a run that has as much can clear it.
    pub failed_on: Option<Evidence>,
    /// Which parts the stars are for. Without this, they count from part 1.
    pub has_star: Option<[bool; 2]>,
}

/// What a day can be tried on, from the least to the most telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Source,
    Example,
    Sample,
    Input,
    /// The user's input, with its answers.
    Answers,
}

impl Row {
    /// The day's row among `rows`, or else a blank one. A day whose source is broken has no year.
    pub fn of(day: &Day, rows: &[Self]) -> Self {
        let rows =
            rows.iter().filter(|row| row.year.zip(day.year).is_none_or(|(old, new)| old == new));
        // The folder may have been renamed. A copy must not take the row of a folder that is still there.
        let is_left = |row: &&Self| {
            row.day == day.number
                && code::year(&root().join(&row.name).join("src/lib.rs")) != row.year
        };
        let own =
            rows.clone().find(|row| row.name == day.name).or_else(|| rows.clone().find(is_left));
        let row = own.cloned().unwrap_or_default();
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
        let mut failure = self.failed.then(|| self.failed_on.unwrap_or(self.timed_on()));
        let mut went_well = true;
        self.has_star = Some(self.has_star());
        let mut outcomes: Vec<(Evidence, Result<()>)> = Vec::new();
        let tried =
            to_check.and_then(|to_check| self.try_all(day, &to_check, &to_time?, &mut outcomes));
        outcomes.push((Evidence::Source, tried));
        failure.take_if(|needed| outcomes.iter().any(|(evidence, _)| evidence >= needed));
        for (evidence, outcome) in outcomes {
            if outcome.map_err(output::report).is_err() {
                (failure, went_well) = (failure.max(Some(evidence)), false);
            }
        }
        (self.failed, self.failed_on) = (failure.is_some(), failure);
        went_well
    }

    fn timed_on(&self) -> Evidence {
        match self.stand_in.as_deref() {
            Some("example") => Evidence::Example,
            Some(_) => Evidence::Sample,
            None => Evidence::Input,
        }
    }

    /// Tries the day on all that is here, and adds how each try went to `outcomes`.
    fn try_all(
        &mut self,
        day: &Day,
        to_check: &Program,
        to_time: &Program,
        outcomes: &mut Vec<(Evidence, Result<()>)>,
    ) -> Result<()> {
        let puzzle = day.puzzle()?;
        let (own, examples) = (inputs::own(puzzle), examples::load(&day.name, None)?);
        // The input goes first, since a guess counts for nothing against a part that has its star.
        if let Some(own) = own.clone() {
            // Without the verdicts, a wrong answer could pass for a right one.
            Verdicts::load(puzzle)?;
            if path_beside(&own)?.exists() {
                let source = Source { input: Some(own), ..Source::default() };
                outcomes.push((Evidence::Answers, self.check(to_check, source)));
            }
        }
        let has_example = !examples.iter().all(Example::is_empty);
        if has_example {
            let source = Source { example: Some(None), ..Source::default() };
            outcomes.push((Evidence::Example, self.check(to_check, source)));
        }

        let (evidence, stand_in) = if own.is_some() {
            (Evidence::Input, None)
        } else if self.is_timed_on_input() {
            note(format_args!("note: {puzzle} has no input here, so its row is kept"));
            return Ok(());
        } else if workspace::file(puzzle, "-sample.txt").is_file() {
            (Evidence::Sample, Some("sample"))
        } else if has_example && self.stars == 0 {
            (Evidence::Example, Some("example"))
        } else {
            return Ok(());
        };
        let days = Days { all: true, ..Days::default() };
        let bench = Bench { days, json: true, is_for_report: true, ..Bench::default() };
        let mut records: Vec<Timed> = Vec::new();
        let timed = to_time.collect(Command::Bench(bench), &mut records);
        let Timed { rows, failed_parts } = records.pop().unwrap_or_default();
        outcomes.push((evidence, timed.and(Stop::unless(failed_parts.is_empty()))));
        // `check` runs only the parts that have an answer on record, and `bench` runs them all.
        self.change_stars(|part, had| had && !(own.is_some() && failed_parts.contains(&part)));
        if let Some(total) = Benchmark::total_of(&rows) {
            (self.time_ns, self.stand_in) = (Some(total.median_ns), stand_in.map(str::to_owned));
            self.part_ns =
                [0, 1].map(|part| Some(rows.iter().find_map(|row| row.parts()[part])?.median_ns));
        }
        Ok(())
    }

    /// Only the user's own input wins a star, but a failing example loses one too.
    fn check(&mut self, program: &Program, source: Source) -> Result<()> {
        let (is_own, has_star) = (source.input.is_some(), self.has_star());
        let check = Check { source, json: true, hides_prints: true, has_star, ..Check::default() };
        let mut rows: Vec<Checked> = Vec::new();
        let outcome = program.collect(Command::Check(check), &mut rows);
        self.change_stars(|part, had| {
            let wins = |row: &Checked| is_own && row.grade(part) == Grade::Right;
            (had || rows.iter().any(wins)) && !rows.iter().any(|row| row.fails(part))
        });
        outcome
    }

    fn has_star(&self) -> [bool; 2] {
        self.has_star.unwrap_or([self.stars > 0, self.stars > 1])
    }

    /// `has` gets each part and whether it had a star, which may have been won on another machine.
    fn change_stars(&mut self, has: impl Fn(u8, bool) -> bool) {
        let had = self.has_star();
        let has_star = [has(1, had[0]), has(2, had[1])];
        (self.stars, self.has_star) = (has_star.iter().filter(|&&has| has).count(), Some(has_star));
    }

    /// A day that `-d` or `-y` has always left out has a blank row.
    pub fn is_measured(&self) -> bool {
        self.has_star.is_some() || self.stars > 0 || self.time_ns.is_some() || self.failed
    }

    pub fn is_timed_on_input(&self) -> bool {
        self.time_ns.is_some() && self.stand_in.is_none()
    }

    /// Whether it was timed on the user's input with every part, and has not failed.
    pub fn is_whole(&self) -> bool {
        let has_part2 = self.year.is_none_or(|year| self.day < last_day(year));
        // Version 1 of the rows has no time for either part.
        let lacks_a_part = has_part2 && self.part_ns[0].is_some() != self.part_ns[1].is_some();
        self.is_timed_on_input() && !self.failed && !lacks_a_part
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
