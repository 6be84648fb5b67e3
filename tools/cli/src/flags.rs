//! The flags that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};

#[derive(Args, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Which {
    /// The day, as 14 or day14
    #[arg(short, long, value_parser = day)]
    pub day: Option<u32>,
    /// The year
    #[arg(short, long, value_parser = year)]
    pub year: Option<u32>,
}

#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Days {
    #[command(flatten)]
    pub which: Which,
    /// Every day, or every day of the year given
    #[arg(long, conflicts_with_all = ["day", "input"])]
    pub all: bool,
}

#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Solvers {
    /// One part, as 1 or part1
    #[arg(short, long, value_parser = part)]
    pub part: Option<u8>,
    /// Use a named solver, such as reference
    #[arg(short, long, value_name = "NAME")]
    pub solver: Option<String>,
    /// Use every solver that the day has
    #[arg(long, conflicts_with = "solver")]
    pub all_solvers: bool,
}

#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    /// Read this file, or standard input for -
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    #[serde(with = "crate::order::any_path")]
    pub input: Option<PathBuf>,
    /// Use the day's examples, or example N alone
    #[arg(long, value_name = "N", conflicts_with = "input")]
    #[serde(with = "crate::order::flag_with_optional_value")]
    pub example: Option<Option<u32>>,
    /// Override a setting, as in --set row=10
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,
}

#[derive(Args, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct BuildFlags {
    /// Build with the dev profile, and say where the program is
    #[arg(long)]
    pub debug: bool,
    /// Build for release with symbols, and say where the program is
    #[arg(long, conflicts_with = "debug")]
    pub profile: bool,
    /// Hide cargo's progress. Only our own programs set this.
    #[arg(skip)]
    pub quiet: bool,
}

/// The terminal that a program's output will be shown on, when `watch` stands in between. All
/// that is meant for the user then goes to standard error, and standard output is kept for records.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Window {
    pub width: u16,
    pub has_colour: bool,
}

pub(crate) fn day(word: &str) -> Result<u32, String> {
    number(word, "day", 1..=25)
}

pub(crate) fn year(word: &str) -> Result<u32, String> {
    number(word, "", 2015..=9999)
}

pub(crate) fn part(word: &str) -> Result<u8, String> {
    number(word, "part", 1..=2).map(|part| part as u8)
}

pub(crate) fn from_one(word: &str) -> Result<u32, String> {
    number(word, "", 1..=999)
}

/// A join code such as `123456-1a2b3c4d` starts with the board's number.
pub(crate) fn board(word: &str) -> Result<u64, &'static str> {
    let number = word.split('-').next().and_then(|number| number.parse().ok());
    number.ok_or("expected a number such as 123456, or a join code")
}

fn number(word: &str, prefix: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = word.strip_prefix(prefix).unwrap_or(word).parse().ok();
    number.filter(|number| range.contains(number)).ok_or(format!(
        "expected {} to {}",
        range.start(),
        range.end()
    ))
}

fn setting(word: &str) -> Result<(String, String), &'static str> {
    let (name, value) = word.split_once('=').ok_or("expected NAME=VALUE, as in row=10")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
