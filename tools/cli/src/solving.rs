//! The commands that need no network.

use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};

use crate::flags::{self, BuildFlags, Days, Solvers, Source, Which};

/// Solve an Advent of Code puzzle
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(after_help = "\
With no command, the day is solved: the one whose folder you are in, or else the one that you
last made, started or named to `input`, or else the latest.
Your input belongs in inputs/YEAR/dayNN.txt. Until it is there, the examples run.
Each command has its own --help.")]
pub struct Solve {
    #[command(flatten)]
    pub days: Days,
    #[command(flatten)]
    pub solvers: Solvers,
    #[command(flatten)]
    pub source: Source,
    /// Print one JSON object per line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub build: BuildFlags,
    /// As in cargo-aoc. The generator is always timed.
    #[arg(short, long, hide = true)]
    pub generator: bool,
}

/// Compare the answers with those on record
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(after_help = "\
Runs the examples, and each input under inputs/ with an .answers file beside it.
Stars: * right, x wrong or failed, - no answer on record. Without -d, every day is checked.")]
pub struct Check {
    #[command(flatten)]
    pub days: Days,
    #[command(flatten)]
    pub solvers: Solvers,
    #[command(flatten)]
    pub source: Source,
    /// Print one JSON object per line
    #[arg(long)]
    pub json: bool,
    /// Save the answers that are not on record yet
    #[arg(long, conflicts_with_all = ["example", "set"])]
    pub record: bool,
    /// Show no prints for a part's failure. `report` sets this.
    #[arg(skip)]
    pub hides_prints: bool,
    /// The parts that have a star in the report, whose input may be on another machine.
    #[arg(skip)]
    pub has_star: [bool; 2],
    #[command(flatten)]
    pub build: BuildFlags,
}

/// Time the generator and each part
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(after_help = "Times your input, or else the day's sample, for about a second.")]
pub struct Bench {
    #[command(flatten)]
    pub days: Days,
    #[command(flatten)]
    pub solvers: Solvers,
    #[command(flatten)]
    pub source: Source,
    /// Print one JSON object per line
    #[arg(long)]
    pub json: bool,
    /// Build with symbols, and say where the program is
    #[arg(long)]
    pub profile: bool,
    /// As in cargo-aoc. The generator is always timed.
    #[arg(short, long, hide = true)]
    pub generator: bool,
    /// As in cargo-aoc, but there is no report to open.
    #[arg(short, long, hide = true)]
    pub open: bool,
    /// A file of the user's that has state which outlives a call. The launcher sets this.
    #[arg(skip)]
    pub state: Option<String>,
    /// Show no prints for a part's failure, and write one `Timed` record in place of the rows.
    #[arg(skip)]
    pub is_for_report: bool,
}

/// Play the simulation, or save it as a picture
#[derive(Args, Debug)]
#[command(after_help = "\
Plays part 2 unless -p says otherwise. The status line lists the keys.
When piped, prints the last frame as text.")]
pub struct Show {
    #[command(flatten)]
    pub which: Which,
    /// One part, as 1 or part1
    #[arg(short, long, value_parser = flags::part)]
    pub part: Option<u8>,
    #[command(flatten)]
    pub source: Source,
    /// Show the state after N steps
    #[arg(long, value_name = "N")]
    pub step: Option<u64>,
    /// Write the animation
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    pub gif: Option<PathBuf>,
    /// Write the last frame, or the one at --step
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    pub png: Option<PathBuf>,
}

/// Solve the day again at every save
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(after_help = "\
Runs the examples, then your input for the parts whose examples pass.
Keys: s submits the answer that the board offers, a lists the examples, r reads the puzzle,
e runs examples only, i runs the input past a failing example, 1 and 2 run one part only,
x stops, Enter runs again, q quits.")]
pub struct Watch {
    #[command(flatten)]
    pub which: Which,
    /// One part, as 1 or part1
    #[arg(short, long, value_parser = flags::part)]
    pub part: Option<u8>,
    /// Use a named solver, such as reference
    #[arg(short, long, value_name = "NAME")]
    pub solver: Option<String>,
    #[command(flatten)]
    pub build: BuildFlags,
}

/// Add a day without asking the site
#[derive(Args, Debug)]
#[command(after_help = "In December, the year and the day default to today's puzzle.")]
pub struct New {
    #[command(flatten)]
    pub which: Which,
    /// A name such as monkey-map
    pub name: String,
}

/// Write your stars and times into README.md
#[derive(Args, Debug)]
#[command(after_help = "\
Checks and times every day, or only those that -d and -y pick. It needs no network, and
changes nothing outside its own section.")]
pub struct Report {
    #[command(flatten)]
    pub which: Which,
}

/// Bring in a newer Yule, through git
#[derive(Args, Debug)]
#[command(after_help = "\
What you deleted stays deleted. The README, a shipped day or a sample stays as you have it if
you have changed it, and otherwise becomes Yule's newest. Your other changes are merged with
Yule's. Commit your work first.")]
pub struct Update {
    /// The address that you got Yule from. It is remembered, so give it just once
    pub url: Option<String>,
}
