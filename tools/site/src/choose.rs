//! Which puzzle a command means.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use cli::Which;
use launcher::days;
use output::{Stop, note, span, usage};
use store::calendar::{FIRST_YEAR, Puzzle, SECONDS_A_DAY, current_season, latest_year, now};
use store::{inputs, workspace};

use crate::client::Refused;
use crate::token;

const SECONDS_AN_HOUR: u64 = 3600;

/// For `input` and `read`. The puzzle need not have a crate yet.
pub fn to_fetch(which: Which, wait: bool) -> Result<Puzzle> {
    let days = days::find(which)?;
    // A crate that the user stands in, or has made ahead of its unlock, is what they mean.
    let is_settled =
        |day: &days::Day| day.is_here() || day.puzzle().is_ok_and(|own| own.unlocks_at() > now());
    if wait
        && which.year.is_none()
        && (which.day.is_some() || !days.iter().any(is_settled))
        && let Some(puzzle) = nearest_unlock(which.day, now())
    {
        return Ok(puzzle);
    }
    let (puzzle, rival) = with_rival(which)?;
    if let Some(rival @ Puzzle { year, day }) = rival {
        note(format_args!(
            "note: using {puzzle}, which has a crate. For {rival}, add -d {day} -y {year}"
        ));
    }
    Ok(puzzle)
}

/// For `--all`. It goes on past a day that fails, unless the site has refused us.
pub fn each_day(which: Which, fetch: impl Fn(Puzzle) -> Result<()>) -> Result<()> {
    let mut succeeded = true;
    for day in days::matching(which)? {
        match day.puzzle().and_then(|puzzle| fetch(puzzle).context(puzzle)) {
            Ok(()) => {}
            // The other days would only be refused too.
            Err(error)
                if matches!(Refused::status_of(&error), Some(..=403 | 500))
                    || token::require().is_err() =>
            {
                return Err(error);
            }
            Err(error) => succeeded &= output::report(error) == 0,
        }
    }
    Stop::unless(succeeded)
}

/// For an answer that no crate has produced, so nothing but the flags says whose it is.
pub fn for_typed_answer(which: Which) -> Result<Puzzle> {
    let mut fitting: BTreeSet<Puzzle> = BTreeSet::new();
    if let (Some(day), None) = (which.day, which.year) {
        for puzzle in (FIRST_YEAR..=latest_year(now())).map(|year| Puzzle { year, day }) {
            let is_begun =
                inputs::own(puzzle).is_some() || workspace::file(puzzle, ".html").exists();
            fitting.extend((is_begun || days::of(puzzle)?.is_some()).then_some(puzzle));
        }
    }
    if fitting.len() < 2 {
        let (puzzle, rival) = with_rival(which)?;
        fitting.extend(rival.into_iter().chain([puzzle]));
    }
    match Vec::from_iter(fitting)[..] {
        [puzzle] => Ok(puzzle),
        ref several => Err(usage(format_args!(
            "this could be an answer to {}: say which with -d and -y",
            several.iter().map(Puzzle::to_string).collect::<Vec<String>>().join(" or to ")
        ))),
    }
}

/// The puzzle that the flags and the crates pick, and this December's if that may be meant instead.
fn with_rival(which: Which) -> Result<(Puzzle, Option<Puzzle>)> {
    match (which.year, which.day) {
        (Some(year), Some(day)) => Ok((Puzzle::new(year, day)?, None)),
        (None, Some(day)) if days::find(which)?.is_empty() => {
            Ok((Puzzle::new(latest_year(now()), day)?, None))
        }
        _ => {
            let day = days::pick(which)?;
            let (puzzle, is_clear) =
                (day.puzzle()?, which.year.is_some() || which.day.is_none() && day.is_here());
            let rival = rival(puzzle, which.day, now()).filter(|_| !is_clear);
            Ok((puzzle, rival.filter(|&rival| !matches!(days::of(rival), Ok(Some(_))))))
        }
    }
}

/// In December, a later puzzle that is unlocked and fits the same flags: that day's, or today's.
fn rival(picked: Puzzle, day: Option<u32>, now: u64) -> Option<Puzzle> {
    let rival = match day {
        Some(day) => Puzzle::new(current_season(now)?, day).ok()?,
        None => Puzzle::today(now)?,
    };
    (rival > picked && rival.unlocks_at() <= now).then_some(rival)
}

/// The unlock within a day of now, before or after, of this day or else of any.
fn nearest_unlock(day: Option<u32>, now: u64) -> Option<Puzzle> {
    let near = Puzzle::today(now).into_iter().chain([Puzzle::next(now)]);
    let distance = |puzzle: &Puzzle| puzzle.unlocks_at().abs_diff(now);
    near.filter(|puzzle| {
        distance(puzzle) <= SECONDS_A_DAY && day.is_none_or(|day| day == puzzle.day)
    })
    .min_by_key(distance)
}

/// For `start`, where the calendar alone decides.
pub fn to_start(which: Which, now: u64) -> Result<Puzzle> {
    let (next, left) =
        (Puzzle::next(now), |puzzle: Puzzle| puzzle.unlocks_at().saturating_sub(now));
    let current = Some(next).filter(|&next| left(next) <= SECONDS_AN_HOUR).or(Puzzle::today(now));
    let puzzle = match (which.day, which.year, current) {
        (Some(day), year, _) => Puzzle::new(year.unwrap_or(latest_year(now)), day)?,
        (None, year, Some(current)) if year.is_none_or(|year| year == current.year) => current,
        (None, Some(year), _) if year != next.year => {
            return Err(usage(format_args!("say which day of {year} to start, with -d")));
        }
        _ => bail!(
            "the next event begins on 1 December {} at 05:00 UTC, in {}. Until then, -d and -y pick any past puzzle",
            next.year,
            span(left(next))
        ),
    };
    ensure!(
        left(puzzle) <= SECONDS_A_DAY,
        "{puzzle} unlocks in {}: start it within a day of that",
        span(left(puzzle))
    );
    Ok(puzzle)
}

/// For a command about a whole year.
pub fn event(year: Option<u32>) -> Result<u32> {
    let (latest, now) = (latest_year(now().saturating_sub(SECONDS_A_DAY)), now());
    let year = year.unwrap_or(latest);
    let left = Puzzle { year, day: 1 }.unlocks_at().saturating_sub(now);
    ensure!(left == 0, "{year} begins in {}", span(left));
    Ok(year)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(year: u32, day: u32) -> Option<Puzzle> {
        Some(Puzzle { year, day })
    }

    /// Some minutes after the unlock of a day of December 2027.
    fn at(day: u32, minutes: i64) -> u64 {
        Puzzle { year: 2027, day }.unlocks_at().saturating_add_signed(60 * minutes)
    }

    #[test]
    fn start_means_the_unlock_within_an_hour_or_else_today() {
        let start = |day, year, now| to_start(Which { day, year }, now);
        for (now, day) in
            [(at(1, -60), 1), (at(1, 0), 1), (at(3, -61), 2), (at(3, -60), 3), (at(13, -1), 12)]
        {
            assert_eq!(start(None, None, now).ok(), puzzle(2027, day));
        }
        assert_eq!(start(Some(14), Some(2022), at(3, 0)).ok(), puzzle(2022, 14));
        assert_eq!(start(Some(1), None, at(1, -600)).ok(), puzzle(2027, 1));
        for (failure, words) in [
            (start(None, None, at(1, -61)), "1 December 2027 at 05:00 UTC, in 1h 1m 0s"),
            (start(None, None, at(13, 0)), "1 December 2028"),
            (start(None, Some(2022), at(3, 0)), "which day of 2022"),
            (start(Some(9), None, at(3, 0)), "2027 day 9 unlocks in 6d"),
        ] {
            assert!(failure.unwrap_err().to_string().contains(words), "{words}");
        }
    }

    #[test]
    fn an_older_crate_has_a_rival_once_this_years_puzzle_is_out() {
        let old = Puzzle { year: 2021, day: 11 };
        assert_eq!(rival(old, Some(11), at(11, 0)), puzzle(2027, 11));
        assert_eq!(rival(old, Some(11), at(31, 0)), puzzle(2027, 11));
        assert_eq!(rival(old, None, at(4, 0)), puzzle(2027, 4));
        assert_eq!(rival(Puzzle { year: 2027, day: 3 }, None, at(4, 0)), puzzle(2027, 4));
        for (day, now) in [
            (Some(11), at(11, -1)),
            (Some(11), at(40, 0)),
            (Some(14), at(20, 0)),
            (None, at(20, 0)),
        ] {
            assert_eq!(rival(old, day, now), None);
        }
    }

    #[test]
    fn waiting_means_the_unlock_within_a_day() {
        for (day, now, expected) in [
            (Some(11), at(11, -1439), puzzle(2027, 11)),
            (Some(11), at(11, 1), puzzle(2027, 11)),
            (Some(11), at(11, -1441), None),
            (None, at(1, -300), puzzle(2027, 1)),
            (None, at(5, -5), puzzle(2027, 5)),
            (None, at(5, 5), puzzle(2027, 5)),
            (None, at(20, 0), None),
        ] {
            assert_eq!(nearest_unlock(day, now), expected);
        }
    }
}
