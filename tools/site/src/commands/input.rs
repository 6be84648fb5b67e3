//! `cargo aoc input`.

use anyhow::{Context, Result};
use launcher::days;
use output::{Stop, warn};
use store::calendar::Puzzle;

use crate::client::Refused;
use crate::{choose, download, kept, new_day, token};

pub fn input(flags: &cli::Input) -> Result<()> {
    if !flags.all {
        let puzzle = choose::to_fetch(flags.which, flags.wait)?;
        if let (Some(_), Some(day)) = (flags.which.day, days::of(puzzle)?) {
            day.make_current()?;
        }
        download::input(puzzle, flags.wait).context(puzzle)?;
        return if flags.generate { generate(puzzle).context(puzzle) } else { Ok(()) };
    }
    let mut succeeded = true;
    for day in days::matching(flags.which)? {
        match day.puzzle().and_then(|puzzle| download::input(puzzle, flags.wait).context(puzzle)) {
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

/// The crate is named after the page's title, but it is made even if the page cannot be fetched.
fn generate(puzzle: Puzzle) -> Result<()> {
    let _turn = new_day::take_turn()?;
    if days::of(puzzle)?.is_none() {
        let page = kept::load(puzzle)
            .or_else(|| kept::download(puzzle, false).context(puzzle).map_err(warn).ok());
        new_day::create(puzzle, page.as_ref())?;
    }
    Ok(())
}
