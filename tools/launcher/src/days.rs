//! Finds the days by their folders, without building any.

use std::path::PathBuf;
use std::{env, fmt};

use anyhow::{Context, Result};
use cli::Which;
use output::{note, usage, warn};
use store::calendar::{FIRST_YEAR, Puzzle, day_number, last_day, latest_year, now};
use store::workspace::{list, root};
use store::{files, text};

use crate::code;
use crate::manifest::Package;

/// This file holds the name of the day that was last made, started or named to `input`.
const CURRENT: &str = "inputs/.current-day";
pub(crate) const AFRESH: &str =
    "To solve it afresh, remove its folder first: see docs/making-it-yours.md";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    /// This is `None` while the source is too broken to name a year.
    pub year: Option<u32>,
    pub number: u32,
    pub name: String,
}

impl Day {
    pub fn folder(&self) -> PathBuf {
        root().join(&self.name)
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let unknown = || format!("{}/src/lib.rs has no `aoc_lib! {{ year = … }}`", self.name);
        Puzzle::new(self.year.with_context(unknown)?, self.number)
    }

    /// Whether the user stands in its folder.
    pub fn is_here(&self) -> bool {
        env::current_dir().is_ok_and(|here| here.starts_with(self.folder()))
    }

    /// What to say of a day that came with Yule, whose answers are not the user's own work.
    pub fn word_if_shipped(&self) -> Option<String> {
        Package::read(&self.folder()).ok()?.shipped_as?;
        Some(format!("{} is solved already, as it came with Yule. {AFRESH}", self.name))
    }

    /// Makes this the day that commands mean by default. The name is not under `target`, because
    /// `cargo clean` would then send the next answer to another day.
    pub fn make_current(&self) -> Result<()> {
        files::replace(&root().join(CURRENT), format!("{}\n", self.name))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let year = self.year.map_or("????".to_owned(), |year| year.to_string());
        write!(formatter, "{year} day {} ({})", self.number, self.name)
    }
}

/// The number that a day's folder starts with, as in `day07-camel-cards`.
pub fn number_of(folder: &str) -> Option<u32> {
    day_number(folder.split(['-', '_']).next()?)
}

/// The days that `-d` and `-y` allow, the earliest first.
pub fn find(which: Which) -> Result<Vec<Day>> {
    let day = |folder: PathBuf| {
        let name = folder.file_name()?.to_str()?.to_owned();
        let number = number_of(&name)?;
        (folder.is_dir() && which.day.is_none_or(|day| day == number)).then(|| Day {
            year: code::year(&folder.join("src/lib.rs")),
            number,
            name,
        })
    };
    let mut days: Vec<Day> = list(&root())?.into_iter().filter_map(day).collect();
    days.retain(|day| day.year.zip(which.year).is_none_or(|(own, year)| own == year));
    days.sort();
    Ok(days)
}

/// Like `find`, but it is an error if no day fits.
pub fn matching(which: Which) -> Result<Vec<Day>> {
    let found = find(which)?;
    if !found.is_empty() {
        return Ok(found);
    }
    let number = which.day.map(|day| format!(" {day}")).unwrap_or_default();
    let year = which.year.map(|year| format!(" of {year}")).unwrap_or_default();
    let others: String = find(Which::default())?.iter().map(|day| format!("\n  {day}")).collect();
    let heading = if others.is_empty() { "" } else { " The days are:" };
    let calendar_day = which.day.unwrap_or(1);
    let mut years = (FIRST_YEAR..=latest_year(now())).rev();
    let with_that_day = years.find(|&year| {
        Puzzle { year, day: calendar_day }.unlocks_at() <= now() && calendar_day <= last_day(year)
    });
    let example =
        Puzzle { year: which.year.or(with_that_day).unwrap_or(FIRST_YEAR), day: calendar_day };
    Err(usage(format_args!(
        "there is no day{number}{year} here. `cargo aoc start {}` adds one.{heading}{others}",
        example.flags()
    )))
}

/// Of the days that fit, the one whose folder the user stands in. Failing that, it is the one that
/// was last made or started, or else the latest.
pub fn pick(which: Which) -> Result<Day> {
    let mut days = matching(which)?;
    if let Some(here) = days.iter().position(Day::is_here) {
        return Ok(days.remove(here));
    }
    let name = text::read_if_there(&root().join(CURRENT))?;
    let is_current =
        |day: &Day| day.name == name.trim() && (day.year.is_some() || which.year.is_none());
    let current = days.iter().position(is_current);
    let day = days.remove(current.unwrap_or(days.len() - 1));
    if let (Some(_), Some(other)) = (which.day, days.last()) {
        let advice = if other.year == day.year { "" } else { ". Pick a year with -y" };
        note(format_args!("note: using {day}, not {other}{advice}"));
    } else if let Some(Err(unknown)) =
        days.first().filter(|first| first.year.is_none() && current.is_none()).map(Day::puzzle)
    {
        warn(format_args!("using {day}, as {unknown}"));
    }
    Ok(day)
}

/// The flags that name a puzzle.
pub fn naming(puzzle: Puzzle) -> Which {
    Which { day: Some(puzzle.day), year: Some(puzzle.year) }
}

/// The puzzle's crate, if it has one.
pub fn of(puzzle: Puzzle) -> Result<Option<Day>> {
    let days = find(naming(puzzle))?;
    Ok(days.into_iter().filter(|day| day.year.is_some()).max_by_key(Day::is_here))
}
