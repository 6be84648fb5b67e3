//! The commands that talk to the site.

use clap::Args;
use serde::{Deserialize, Serialize};

use crate::flags::{self, Which, Window};

/// Store your session token
#[derive(Args, Debug)]
#[command(after_help = "\
The token is the `session` cookie of adventofcode.com, in your browser's developer tools.
The site asks whom to contact about a tool: set `repository` in Cargo.toml, or AOC_CONTACT.")]
pub struct Credentials {
    /// Without it, the token is read from a hidden prompt or from standard input
    // This is a list because clap would quote an extra word, perhaps the token, in its error.
    pub token: Vec<String>,
}

/// Wait for the unlock, fetch the puzzle, make its crate, and watch it
#[derive(Args, Debug)]
#[command(after_help = "\
Without -d it means the next unlock if that is within an hour, or else today's puzzle.
Run again, it does only what is missing.")]
pub struct Start {
    #[command(flatten)]
    pub which: Which,
}

/// Try the examples, solve your input, and send the answer
#[derive(Args, Debug)]
#[command(after_help = "\
If the answer is in doubt, as when an example fails, it asks first. With no terminal to ask
on, only --force sends such an answer. Exits 0 only if the answer is right.")]
pub struct Submit {
    #[command(flatten)]
    pub which: Which,
    /// The part, as 1 or part1. The default is the first that is not solved
    #[arg(short, long, value_parser = flags::part)]
    pub part: Option<u8>,
    /// Use a named solver, such as reference
    #[arg(short, long, value_name = "NAME")]
    pub solver: Option<String>,
    /// Send this in place of the solver's answer
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "solver")]
    pub answer: Option<String>,
    /// Send an answer that is in doubt, without asking
    #[arg(long)]
    pub force: bool,
    /// Sit out a wait that the site has set
    #[arg(long)]
    pub wait: bool,
}

/// What the board orders when `s` is pressed: one try, with no questions. The verdict comes back as a
/// record on standard output.
#[derive(Debug, Serialize, Deserialize)]
pub struct PostOrder {
    pub year: u32,
    pub day: u32,
    pub part: u8,
    /// A year's last star has no answer.
    pub answer: Option<String>,
    /// Whether no solver gave it.
    pub is_typed: bool,
    /// The digest of the source, if its default solver gave the answer.
    pub source: Option<u64>,
    pub window: Option<Window>,
}

/// Download your input
#[derive(Args, Debug)]
#[command(
    after_help = "Saves inputs/YEAR/dayNN.txt, and never overwrites an input. With -d, that day becomes the default."
)]
pub struct Input {
    #[command(flatten)]
    pub which: Which,
    /// For every day in the workspace, or those of the year given
    #[arg(short, long, conflicts_with = "day")]
    pub all: bool,
    /// Count down to the unlock
    #[arg(long)]
    pub wait: bool,
    /// Make the day's crate too, as in cargo-aoc
    #[arg(short, long)]
    pub generate: bool,
}

/// Read the puzzle
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(
    after_help = "Keeps the puzzle under inputs/, and fetches it again once part 1 is solved."
)]
pub struct Read {
    #[command(flatten)]
    pub which: Which,
    /// One part, as 1 or part1
    #[arg(short, long, value_parser = flags::part)]
    pub part: Option<u8>,
    /// Count down to the unlock
    #[arg(long)]
    pub wait: bool,
    /// Download the puzzle again
    #[arg(long)]
    pub refresh: bool,
    /// Print no puzzle, but record the accepted answers of every day in the workspace, or of the year given
    #[arg(short, long, conflicts_with_all = ["day", "part", "wait", "refresh"])]
    pub all: bool,
    #[arg(skip)]
    pub window: Option<Window>,
}

/// List the puzzle's examples, or save a block as one
#[derive(Args, Debug, Default, Serialize, Deserialize)]
#[command(
    after_help = "A block replaces an example that is empty or is another block, and none that you wrote."
)]
pub struct Example {
    #[command(flatten)]
    pub which: Which,
    /// The number of the block to save. Without it, the examples are listed
    #[arg(value_parser = flags::from_one)]
    pub block: Option<u32>,
    /// Which example to save it as: 1 is example.txt, 2 is example2.txt
    #[arg(long = "as", value_name = "N", requires = "block", value_parser = flags::from_one)]
    pub number: Option<u32>,
    /// The part to list. The default is the first that is not solved
    #[arg(short, long, conflicts_with = "block", value_parser = flags::part)]
    pub part: Option<u8>,
    /// List one JSON object per line
    #[arg(long, conflicts_with = "block")]
    pub json: bool,
}

/// Show your stars, as the site has them
#[derive(Args, Debug)]
pub struct Stars {
    /// The year. The default is the latest event
    #[arg(short, long, value_parser = flags::year)]
    pub year: Option<u32>,
}

/// Show a private leaderboard
#[derive(Args, Debug)]
#[command(
    after_help = "The site allows one request in 15 minutes, so the board is kept for that long."
)]
pub struct Leaderboard {
    /// The number at the end of the board's address, or its join code
    #[arg(value_parser = flags::board)]
    pub id: u64,
    /// Show this day's times
    #[arg(short, long, value_parser = flags::day)]
    pub day: Option<u32>,
    /// The year. The default is the latest event
    #[arg(short, long, value_parser = flags::year)]
    pub year: Option<u32>,
}
