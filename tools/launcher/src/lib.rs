//! Finds, builds, runs and scaffolds days, for `cargo aoc` and the programs that it hands over to.
//! This crate is internal.

pub mod build;
pub mod cargo;
pub mod code;
mod crates;
pub mod days;
mod ledger;
pub mod manifest;
mod places;
pub mod program;
mod readings;
pub mod scaffold;
pub mod snapshot;
mod sources;

// Cargo.toml says why.
use macros as _;

/// This process's command. If another of our programs started it, it ends when that one does.
pub fn command() -> anyhow::Result<cli::Command> {
    let (command, order) = cli::parse(None, std::env::args_os().skip(1).collect())?;
    output::end_with_parent(order.parent);
    store::calendar::CLOCK_SHIFT.store(order.clock_shift, std::sync::atomic::Ordering::Relaxed);
    Ok(command)
}
