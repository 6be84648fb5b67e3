//! Hands a day's animation to the viewer, and saves what that draws.

use anyhow::{Context, Result};

use crate::Day;

pub fn show(day: &Day, flags: &cli::Show) -> Result<()> {
    let missing = || format!("{} has no animation. See docs/views.md to give it one", day.package);
    viewing::view(day, day.animate.with_context(missing)?, flags)
}

#[cfg(not(feature = "show"))]
mod viewing {
    pub fn view(_: &crate::Day, _: crate::Animate, _: &cli::Show) -> anyhow::Result<()> {
        anyhow::bail!(
            "this program was built without the viewer: use `cargo aoc show`, or build it with `--features harness/show`"
        )
    }
}

#[cfg(feature = "show")]
mod viewing;
