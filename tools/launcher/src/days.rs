//! Finds the days by their folders, without building any.

use std::fmt;
use std::fs;
use std::path::PathBuf;

use base::Failure;
use base::options::Options;
use base::output::note;
use base::puzzle::day_number;
use base::workspace;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    /// Unknown while the source is too broken to say. Building the day then shows why.
    pub year: Option<u32>,
    pub number: u32,
    pub name: String,
}

impl Day {
    pub fn folder(&self) -> PathBuf {
        workspace::root().join(&self.name)
    }

    pub fn matches(&self, year: Option<u32>, number: Option<u32>) -> bool {
        number.is_none_or(|number| number == self.number)
            && self.year.zip(year).is_none_or(|(own, year)| own == year)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let year = self.year.map_or("????".to_owned(), |year| year.to_string());
        write!(formatter, "{year} day {} ({})", self.number, self.name)
    }
}

/// Every day in the workspace, the earliest first.
pub fn all() -> Result<Vec<Day>, Failure> {
    let root = workspace::root();
    let day = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let number = day_number(name.split(['-', '_']).next()?)?;
        let year = fs::read_to_string(entry.path().join("src/lib.rs"))
            .ok()
            .and_then(|source| year_in(&source));
        entry.path().is_dir().then_some(Day { year, number, name })
    };
    let mut days: Vec<Day> = fs::read_dir(&root)
        .map_err(Failure::cannot("read", &root))?
        .flatten()
        .filter_map(day)
        .collect();
    days.sort();
    Ok(days)
}

/// The days that `-d` and `-y` allow. There is at least one.
pub fn matching(options: &Options) -> Result<Vec<Day>, Failure> {
    let (found, others): (Vec<Day>, Vec<Day>) =
        all()?.into_iter().partition(|day| day.matches(options.year, options.day));
    if !found.is_empty() {
        return Ok(found);
    }
    let number = options.day.map(|day| format!(" {day}")).unwrap_or_default();
    let year = options.year.map(|year| format!(" of {year}")).unwrap_or_default();
    let list: Vec<String> = others.iter().map(|day| format!("\n  {day}")).collect();
    Err(Failure::usage(format_args!(
        "there is no day{number}{year} here. `cargo aoc new` adds one. The days are:{}",
        list.concat()
    )))
}

/// The latest day that `-d` and `-y` allow.
pub fn latest(options: &Options) -> Result<Day, Failure> {
    let mut days = matching(options)?;
    let day = days.pop().expect("at least one day matches");
    if let (Some(_), Some(other)) = (options.day, days.last()) {
        let advice = if other.year == day.year { "" } else { ". Pick a year with -y" };
        note(format_args!("note: using {day}, not {other}{advice}"));
    }
    Ok(day)
}

/// The year in `aoc_lib! { year = 2022 }`.
fn year_in(source: &str) -> Option<u32> {
    let code = source.lines().filter_map(|line| line.split("//").next());
    let code: String = code.flat_map(str::split_whitespace).collect();
    let year = |after: &str| after.get(1..)?.strip_prefix("year=")?.get(..4)?.parse().ok();
    code.split("aoc_lib!").skip(1).find_map(year)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_year_is_read_in_any_style_but_not_from_comments() {
        assert_eq!(year_in("// aoc_lib! { year = 2015 }\naoc_lib!(\n  year=2022\n);"), Some(2022));
        assert_eq!(year_in("use aoc_runner_derive::aoc_lib;"), None);
    }
}
