//! `cargo aoc`, end to end, in a scratch copy of the workspace.

mod checkout;
mod inputs;
mod new;
mod reports;
mod run;
mod show;
#[cfg(unix)]
mod site;
