//! The days that each event has, when they unlock, and the clock.

use std::fmt;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use output::usage;

pub const FIRST_YEAR: u32 = 2015;
pub const SECONDS_A_DAY: u64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Puzzle {
    pub year: u32,
    pub day: u32,
}

impl Puzzle {
    /// A day that the calendar has.
    pub fn new(year: u32, day: u32) -> Result<Self> {
        if year < FIRST_YEAR {
            Err(usage(format_args!("Advent of Code began in {FIRST_YEAR}")))
        } else if (1..=last_day(year)).contains(&day) {
            Ok(Self { year, day })
        } else {
            Err(usage(format_args!("{year} has days 1 to {}, but no day {day}", last_day(year))))
        }
    }

    /// The puzzle that unlocked in the 24 hours up to `now`.
    pub fn today(now: u64) -> Option<Self> {
        let year = latest_year(now);
        let day = now.checked_sub(Self { year, day: 1 }.unlocks_at())? / SECONDS_A_DAY + 1;
        Self::new(year, day as u32).ok()
    }

    /// The first puzzle to unlock after `now`.
    pub fn next(now: u64) -> Self {
        let year = latest_year(now);
        let mut days = (1..=last_day(year)).map(|day| Self { year, day });
        days.find(|puzzle| puzzle.unlocks_at() > now).unwrap_or(Self { year: year + 1, day: 1 })
    }

    /// 05:00 UTC on the day, in seconds since 1970.
    pub fn unlocks_at(self) -> u64 {
        let leap_days = |year: u32| year / 4 - year / 100 + year / 400;
        let to_december = (self.year - 1970) * 365 + leap_days(self.year) - leap_days(1969) + 334;
        u64::from(to_december + self.day - 1) * SECONDS_A_DAY + 5 * 3600
    }

    /// The flags that name this puzzle. A hint needs them, or it may act on another day when pasted.
    pub fn flags(self) -> String {
        format!("-d {} -y {}", self.day, self.year)
    }

    /// A year's last day has only one answer.
    pub fn has_part2(self) -> bool {
        self.day != last_day(self.year)
    }

    /// The last part that has an answer.
    pub fn last_part(self) -> u8 {
        if self.has_part2() { 2 } else { 1 }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} day {}", self.year, self.day)
    }
}

pub fn last_day(year: u32) -> u32 {
    if year < 2025 { 25 } else { 12 }
}

/// The year of the latest event, counted from the day before it starts.
pub fn latest_year(now: u64) -> u32 {
    let has_begun = |&year: &u32| Puzzle { year, day: 1 }.unlocks_at() <= now + SECONDS_A_DAY;
    (FIRST_YEAR..).take_while(has_begun).last().unwrap_or(FIRST_YEAR)
}

/// The year of the event, if it is December or its eve.
pub fn current_season(now: u64) -> Option<u32> {
    let year = latest_year(now);
    (now < Puzzle { year, day: 32 }.unlocks_at()).then_some(year)
}

/// The seconds that are added to the system's clock. Only a test's order makes this other than 0.
pub static CLOCK_SHIFT: AtomicI64 = AtomicI64::new(0);

/// The time, in seconds since 1970.
pub fn now() -> u64 {
    let real = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
    real.saturating_add_signed(CLOCK_SHIFT.load(Ordering::Relaxed))
}

/// The number in a word such as `day07`.
pub fn day_number(word: &str) -> Option<u32> {
    word.strip_prefix("day")?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY14_2022: u64 = 1_670_994_000;

    #[test]
    fn puzzles_unlock_at_five_utc() {
        assert_eq!(Puzzle { year: 2022, day: 14 }.unlocks_at(), DAY14_2022);
        assert_eq!(Puzzle { year: 2024, day: 1 }.unlocks_at(), 1_733_029_200);
    }

    #[test]
    fn today_turns_over_at_the_unlock() {
        assert_eq!(Puzzle::today(DAY14_2022), Some(Puzzle { year: 2022, day: 14 }));
        assert_eq!(Puzzle::today(DAY14_2022 - 1), Some(Puzzle { year: 2022, day: 13 }));
        assert_eq!(Puzzle::today(DAY14_2022 + 12 * SECONDS_A_DAY), None);
        assert_eq!(Puzzle::today(DAY14_2022 - 13 * SECONDS_A_DAY - 1), None);
    }

    #[test]
    fn the_season_runs_from_the_eve_to_new_year() {
        let season = |days: i64| current_season(DAY14_2022.saturating_add_signed(days * 86_400));
        assert_eq!([-15, -14, 17, 18].map(season), [None, Some(2022), Some(2022), None]);
    }

    #[test]
    fn the_calendar_shrank_in_2025() {
        assert!(!Puzzle::new(2024, 25).unwrap().has_part2());
        assert!(!Puzzle::new(2025, 12).unwrap().has_part2());
        for (year, day) in [(2025, 13), (2024, 26), (2024, 0), (2014, 1)] {
            assert!(Puzzle::new(year, day).is_err());
        }
    }
}
