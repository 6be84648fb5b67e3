//! Hands a day's animation, or else its solver's frames, to the viewer.

#[cfg(feature = "show")]
mod frames;
#[cfg(feature = "show")]
mod viewing;

use anyhow::{Error, anyhow};

use crate::Solution;

#[cfg(feature = "show")]
pub use viewing::show;

#[cfg(not(feature = "show"))]
pub fn show(day: &Solution, _: &cli::Show) -> anyhow::Result<()> {
    Err(match day.animate {
        Some(_) => anyhow!(
            "this program was built without the viewer: use `cargo aoc show {}`, or build it with `--features harness/show`",
            day.puzzle.flags()
        ),
        None => nothing_to_draw(day),
    })
}

fn nothing_to_draw(day: &Solution) -> Error {
    anyhow!(
        "{} has no animation, and drew no frame. Add this line wherever your solver has something to show, and run `cargo aoc show {}`:\n  common::frame(&grid);",
        day.package,
        day.puzzle.flags()
    )
}
