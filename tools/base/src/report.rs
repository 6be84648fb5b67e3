//! What a day's program reports, as JSON or as a table. The launcher reads the JSON of several
//! days to print one table.

mod bench;
mod check;
mod table;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::output::{say, say_json};
pub use bench::{Benchmark, Timing};
pub use check::{Checked, CheckedPart, Verdict};

/// What the default solver is called, where it needs a name.
pub const DEFAULT_SOLVER: &str = "default";

/// A row of a table.
pub trait Record: Serialize + DeserializeOwned {
    fn table(records: &[Self]) -> String;

    fn print(records: &[Self], json: bool) {
        if json {
            records.iter().for_each(say_json);
        } else if !records.is_empty() {
            say(Self::table(records));
        }
    }
}

/// One run of one part. It has an answer or an error.
#[derive(Serialize, Deserialize)]
pub struct Solved {
    pub year: u32,
    pub day: u32,
    pub part: u8,
    pub solver: String,
    pub answer: Option<String>,
    pub error: Option<String>,
    pub generator_ns: u64,
    pub runner_ns: u64,
}
