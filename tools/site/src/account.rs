//! Makes sure that a token belongs to the account whose input and verdicts we have.

use anyhow::{Context, Result, bail};
use judge::Digests;
use store::calendar::Puzzle;
use store::verdicts::Verdicts;
use store::workspace::{self, shown};
use store::{inputs, text};

use crate::client::Client;
use crate::download;

/// If the token has changed since the download, this fetches the input again to compare it.
pub fn ensure_same(client: &Client, puzzle: Puzzle) -> Result<()> {
    let Some(token) = client.secret() else { return Ok(()) };
    if Digests::load(puzzle)?.is_none_or(|old| old.has_token(token)) {
        return Ok(());
    }
    let (input, new) = download::fetch(client, puzzle)
        .context("your token has changed, and its input could not be compared with yours")?;
    replace_digests(puzzle, &input, &new)
}

/// Saves the digests of a download, unless another account's input or verdicts would then pass for its own.
pub fn replace_digests(puzzle: Puzzle, input: &str, new: &Digests) -> Result<()> {
    let is_same = Digests::load(puzzle).ok().flatten().is_none_or(|old| old.has_input(input));
    let own = || download::existing(puzzle)?.map(|own| text::read_file(&own)).transpose();
    if is_same || !Verdicts::path(puzzle).exists() && own()?.is_none_or(|own| new.has_input(&own)) {
        return new.save(puzzle);
    }
    let (own, page) = (inputs::own_place(puzzle), workspace::file(puzzle, ".html"));
    let answers = own.with_extension("answers");
    let theirs: String = [own, answers, Verdicts::path(puzzle), page, Digests::path(puzzle)]
        .iter()
        .filter(|file| file.exists())
        .map(|file| format!("\n  {}", shown(file)))
        .collect();
    bail!(
        "your token is for another account than these files. Go back to the old token, or move them aside and run `cargo aoc input {}`:{theirs}",
        puzzle.flags()
    )
}
