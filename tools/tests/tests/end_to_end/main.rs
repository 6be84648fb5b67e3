//! `cargo aoc`, end to end, in a scratch copy of the workspace.

mod builds;
mod check;
mod checkout;
#[cfg(unix)]
mod credentials;
mod debugging;
#[cfg(unix)]
mod doubts;
mod examples;
mod inputs;
#[cfg(unix)]
mod killed;
#[cfg(unix)]
mod list;
mod manual;
#[cfg(unix)]
mod morning;
mod new;
#[cfg(unix)]
mod posting;
mod printed;
#[cfg(unix)]
mod processes;
mod report;
mod run;
#[cfg(unix)]
mod sequences;
mod show;
#[cfg(unix)]
mod site;
mod solvers;
#[cfg(unix)]
mod table;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod watch;
