//! What the launcher, the day programs and the site client share.
//!
//! This crate is internal: it changes with them, and days should not depend on it. It does not use
//! `common`, so editing that neither rebuilds nor breaks the launcher.

pub mod answers;
mod failure;
pub mod files;
pub mod options;
pub mod output;
pub mod puzzle;
pub mod report;
pub mod site;
pub mod text;
pub mod workspace;

pub use failure::{Failure, finish};
