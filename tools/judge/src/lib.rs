//! Decides what to run and what may be posted, and sees that it is done. This crate is internal.
//!
//! ```text
//! the board     piped watch     submit      turn keys or flags into choices, and reports into text
//!      └─────────────┼─────────────┘
//!                 Driver                    takes an offer through its question and the site's wait
//!                    │
//!                  Desk                     says which build or run to start, and keeps the results
//!                    │
//!                  judge                    facts and results → the runs wanted, and an offer or a refusal
//! ```
//!
//! Those three touch no file, process or clock. `Machine` does that for them.

mod choices;
pub mod compile;
mod desk;
mod digest;
mod doubts;
mod driver;
mod facts;
mod judgement;
mod machine;
mod offer;
mod results;
pub mod rows;
pub mod submit;
pub mod task;
mod trial;

pub use choices::{Choices, InputRuns};
pub use desk::{BuildState, Desk, Running, Ticket};
pub use digest::{Digests, sha256};
pub use doubts::{Doubt, failing_guess};
pub use driver::{Driver, Ending, Post, Posted, Stage, Work};
pub use facts::Facts;
pub use judgement::Judgement;
pub use machine::{FrontEnd, Machine, Report, TICK};
pub use offer::{LONGEST_ANSWER, Offer};
pub use results::{Ran, RunKey};
pub use trial::{Role, Trial};
