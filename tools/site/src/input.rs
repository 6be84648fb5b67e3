//! `cargo aoc input`.

use base::output::note;
use base::puzzle::Puzzle;
use base::workspace::{self, shown};
use base::{Failure, files};

use crate::client::Client;
use crate::{page, token, unlock};

pub fn download(puzzle: Puzzle, wait: bool) -> Result<(), Failure> {
    if let Some(path) = workspace::own_input(puzzle) {
        note(format_args!(
            "{} is already there. To download it again, delete it first",
            shown(&path)
        ));
        return Ok(());
    }
    // A missing token should show before a countdown, not after it.
    if !wait {
        unlock::ensure(puzzle, false)?;
    }
    let client = Client::new(Some(token::require()?))?;
    unlock::ensure(puzzle, wait)?;

    let input = client.get(puzzle, "/input")?;
    if input.trim().is_empty() {
        return Err(Failure::error("the site's reply is empty, so nothing was saved"));
    } else if base::site::stand_in_for_input(&input).is_some() {
        let excerpt = page::excerpt(&client.redact(&input));
        return Err(Failure::error(format_args!(
            "the site sent a page in place of the input, so nothing was saved: {excerpt}"
        )));
    }
    let path = workspace::file(puzzle, ".txt");
    files::create(&path, input.as_bytes())?;
    note(format_args!("Saved {}", shown(&path)));
    Ok(())
}
