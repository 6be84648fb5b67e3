//! Decides what to run and what may be posted. This crate is internal.
//!
//! ```text
//! judge(facts, results, choices) → the part in hand, the runs still wanted, and an offer or a refusal
//! ```
//!
//! The board, piped `watch` and `submit` each keep those three on a [`Desk`], and do as it says. Only
//! `Facts::read`, `Running::carry_out`, `rows::Change` and `task` touch a file or a process.

mod desk;
mod facts;
mod judgement;
mod offer;
mod post;
mod results;
pub mod rows;
pub mod task;

pub use desk::{BuildState, Desk, Running, Ticket};
pub use facts::Facts;
pub use judgement::{Choices, InputRuns, Judgement, Role, Trial, judge};
pub use offer::{LONGEST_ANSWER, Offer};
pub use post::{Post, Posted, Stage};
pub use results::{Ran, Results, RunKey};
