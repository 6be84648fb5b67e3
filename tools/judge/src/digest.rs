//! `dayNN.digest.json`: a digest of the input as the site gave it, and of the token that fetched it.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use store::calendar::Puzzle;
use store::workspace::{self, shown};
use store::{files, text};

#[derive(Serialize, Deserialize)]
pub struct Digests {
    token_sha256: String,
    input_sha256: String,
}

impl Digests {
    pub fn path(puzzle: Puzzle) -> PathBuf {
        workspace::file(puzzle, ".digest.json")
    }

    pub fn load(puzzle: Puzzle) -> Result<Option<Self>> {
        let path = Self::path(puzzle);
        if !path.exists() {
            return Ok(None);
        }
        serde_json::from_str(&text::read_file(&path)?)
            .map_err(|error| anyhow!("{} is damaged ({error}): delete it", shown(&path)))
    }

    pub fn new(token: &str, input: &str) -> Self {
        Self { token_sha256: sha256(token), input_sha256: sha256(input) }
    }

    pub fn save(&self, puzzle: Puzzle) -> Result<()> {
        files::replace(&Self::path(puzzle), serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn has_token(&self, token: &str) -> bool {
        self.token_sha256 == sha256(token)
    }

    /// Editors add and remove newlines at the end of a file, so those do not count.
    pub fn has_input(&self, text: &str) -> bool {
        let lines = text.trim_end_matches('\n');
        ["\n", "", "\n\n"].iter().any(|end| self.input_sha256 == sha256(&format!("{lines}{end}")))
    }
}

pub fn sha256(text: &str) -> String {
    hmac_sha256::Hash::hash(text.as_bytes()).map(|byte| format!("{byte:02x}")).concat()
}
