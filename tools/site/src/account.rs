//! Makes sure that a token belongs to the account whose input we have.
//!
//! `dayNN.digest.json` has a digest of the token that downloaded the input, and of the text that came.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use store::calendar::Puzzle;
use store::verdicts::Verdicts;
use store::workspace::{self, shown};
use store::{files, inputs, text};

use crate::client::Client;
use crate::download;
use crate::token::{self, Token};

#[derive(Serialize, Deserialize)]
struct Digests {
    token_sha256: String,
    input_sha256: String,
}

pub fn remember(puzzle: Puzzle, token: &Token, input: &str) -> Result<()> {
    let digests = Digests { token_sha256: digest(&token.secret), input_sha256: digest(input) };
    files::replace(&path(puzzle), serde_json::to_string_pretty(&digests)? + "\n")
}

/// If the token has changed since the download, this fetches the input again to compare it. An input
/// with no digest is trusted.
pub fn ensure_same(puzzle: Puzzle) -> Result<()> {
    let (path, Some(own)) = (path(puzzle), inputs::own(puzzle)) else { return Ok(()) };
    let Some(token) = token::find()?.filter(|_| path.exists()) else { return Ok(()) };
    let old: Digests = serde_json::from_str(&text::read_file(&path)?)
        .map_err(|error| anyhow!("{} is damaged ({error}): delete it", shown(&path)))?;
    if old.token_sha256 == digest(&token.secret) {
        return Ok(());
    }
    let input = download::fetch(&Client::new(Some(token.clone()))?, puzzle)
        .context("your token has changed, and its input could not be compared with yours")?;
    let answers = own.with_extension("answers");
    let theirs = [own, answers, Verdicts::path(puzzle), workspace::file(puzzle, ".html"), path];
    let theirs: String = theirs
        .iter()
        .filter(|file| file.exists())
        .map(|file| format!("\n  {}", shown(file)))
        .collect();
    ensure!(
        digest(&input) == old.input_sha256,
        "your token is for another account than your input. Go back to the old token, or move these files aside and run `cargo aoc input {}`:{theirs}",
        puzzle.flags()
    );
    remember(puzzle, &token, &input)
}

fn path(puzzle: Puzzle) -> PathBuf {
    workspace::file(puzzle, ".digest.json")
}

fn digest(text: &str) -> String {
    hmac_sha256::Hash::hash(text.as_bytes()).map(|byte| format!("{byte:02x}")).concat()
}
