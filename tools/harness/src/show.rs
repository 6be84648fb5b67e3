//! Hands a day's animation to the viewer.

use base::Failure;
use base::options::Options;

use crate::{Animate, Day};

pub fn show(day: &Day, options: &Options) -> Result<(), Failure> {
    let missing =
        || format!("{} has no animation. See docs/adding-a-view.md to give it one", day.package);
    view(day, day.animate.ok_or_else(missing).map_err(Failure::Error)?, options)
}

#[cfg(feature = "show")]
fn view(day: &Day, animate: Animate, options: &Options) -> Result<(), Failure> {
    use common::view::Part;

    let input = crate::input::Input::choose(day, options)?;
    let (part, number) = if options.part == Some(1) { (Part::One, 1) } else { (Part::Two, 2) };
    let title = format!("Day {} - Part {number}", day.puzzle.day);
    let start =
        || animate(input.as_str(), part).map_err(|error| Failure::Error(input.explain(&error)));
    crate::solver::catch_panic(&title, || viewer::show(&title, &start, options))
        .map_err(Failure::Error)?
}

#[cfg(not(feature = "show"))]
fn view(_: &Day, _: Animate, _: &Options) -> Result<(), Failure> {
    Err(Failure::error(
        "this program was built without the viewer: use `cargo aoc show`, or build it with `--features harness/show`",
    ))
}
