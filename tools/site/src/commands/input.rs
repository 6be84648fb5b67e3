//! `cargo aoc input`.

use anyhow::{Context, Result};
use launcher::days;
use output::{note, warn};
use store::calendar::Puzzle;
use store::files;
use store::workspace::{self, shown};

use crate::client::Client;
use crate::{account, choose, download, kept, new_day, wait};

pub fn input(flags: &cli::Input) -> Result<()> {
    if !flags.all {
        let puzzle = choose::to_fetch(flags.which, flags.wait)?;
        if let (Some(_), Some(day)) = (flags.which.day, days::of(puzzle)?) {
            day.make_current()?;
        }
        save(puzzle, flags.wait).context(puzzle)?;
        return if flags.generate { generate(puzzle).context(puzzle) } else { Ok(()) };
    }
    choose::each_day(flags.which, |puzzle| save(puzzle, flags.wait))
}

/// Downloads the input, unless the user has it already.
pub fn save(puzzle: Puzzle, wait: bool) -> Result<()> {
    if let Some(path) = download::existing(puzzle)? {
        note(format_args!(
            "{puzzle}: {} is already there. To download it again, delete it first",
            shown(&path)
        ));
        return Ok(());
    }
    // A missing token should show before a countdown, not after it.
    if !wait {
        wait::for_unlock(puzzle, false)?;
    }
    let client = Client::logged_in()?;
    wait::for_unlock(puzzle, wait)?;

    let ((input, digests), path) =
        (download::fetch(&client, puzzle)?, workspace::file(puzzle, ".txt"));
    let _lock = files::lock_for(&path)?;
    if download::existing(puzzle)?.is_none() {
        // The digests go first, so that an input is never left without them.
        account::replace_digests(puzzle, &input, &digests).context("nothing was saved")?;
        files::replace(&path, input)?;
    }
    note(format_args!("{puzzle}: saved {}", shown(&path)));
    Ok(())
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
