//! Makes sure that a token belongs to the account whose input we have.

use anyhow::{Context, Result, ensure};
use judge::Digests;
use store::calendar::Puzzle;
use store::verdicts::Verdicts;
use store::workspace::{self, shown};
use store::{inputs, text};

use crate::client::Client;
use crate::download;

/// If the token has changed since the download, this fetches the input again to compare it.
pub fn ensure_same(client: &Client, puzzle: Puzzle) -> Result<()> {
    let (Some(own), Some(token)) = (inputs::own(puzzle), client.secret()) else { return Ok(()) };
    let Some(old) = Digests::load(puzzle)?.filter(|old| !old.has_token(token)) else {
        return Ok(());
    };
    let (input, new) = download::fetch(client, puzzle)
        .context("your token has changed, and its input could not be compared with yours")?;
    let is_same = old.has_input(&input) || new.has_input(&text::read_file(&own)?);
    let (answers, page) = (own.with_extension("answers"), workspace::file(puzzle, ".html"));
    let theirs: String = [own, answers, Verdicts::path(puzzle), page, Digests::path(puzzle)]
        .iter()
        .filter(|file| file.exists())
        .map(|file| format!("\n  {}", shown(file)))
        .collect();
    ensure!(
        is_same,
        "your token is for another account than your input. Go back to the old token, or move these files aside and run `cargo aoc input {}`:{theirs}",
        puzzle.flags()
    );
    new.save(puzzle)
}
