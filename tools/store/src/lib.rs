//! The calendar, and the user's files: where they are, their formats, and how they are written.
//! This crate is internal.

pub mod answers;
pub mod calendar;
pub mod examples;
pub mod files;
pub mod inputs;
pub mod job;
pub mod letters;
pub mod records;
pub mod text;
pub mod verdicts;
pub mod workspace;

// Cargo.toml says why.
use memchr as _;
